"""Gold extracts: assessors pick the sentences of a document, as with Litvak and Last's TAHA."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean

from storyline.corpus import Corpus
from storyline.errors import InputError
from storyline.metrics import Rouge
from storyline.render.quotes import counted
from storyline.study.design import ExtractsDesign
from storyline.study.protocol import Findings, deal, visits_to
from storyline.study.reading import (
    body_sentences,
    digest,
    document_view,
    picked,
    read_story,
    sentence_of,
)
from storyline.study.record import Json, Visit
from storyline.study.steps import Action, Events, Refusal, Step, elapsed


@dataclass(frozen=True, kw_only=True)
class ExtractTask(Step):
    kind = "extract"
    needs_start = True

    design: ExtractsDesign
    corpus: Corpus
    document: str

    def content(self, events: Events, now: float) -> Json:
        return {
            "document": document_view(self.corpus, self.document),
            "picked": list(picked(events).values()),
            "words": _words(events),
            "min_words": self.design.min_words,
            "max_words": self.design.max_words,
            "seconds_left": max(self.design.reading_seconds - elapsed(events, now), 0),
        }

    def work(self, action: Action, events: Events, now: float) -> Json:
        if action.action not in ("pick", "unpick") or action.document != self.document:
            return super().work(action, events, now)
        sentence = sentence_of(self.corpus, action)
        if sentence["field"] == "title":
            raise Refusal("The title cannot be part of the extract.")
        return sentence

    def finish(self, action: Action, events: Events, now: float) -> Json:
        design, words = self.design, _words(events)
        if not design.min_words <= words <= design.max_words:
            raise Refusal(f"Pick {design.min_words} to {design.max_words} words. You have {words}.")
        if elapsed(events, now) < design.reading_seconds:
            raise Refusal("Please read on: the least time for this document has not passed.")
        return {"words": words}


def _words(events: Events) -> int:
    return sum(sentence["words"] for sentence in picked(events).values())


def can_meet(lengths: Sequence[int], least: int, most: int) -> bool:
    """Whether some of the lengths add up to between `least` and `most`.

    >>> can_meet([60, 50, 45], 95, 100), can_meet([60, 50], 95, 100)
    (True, False)
    """
    sums = 1  # bit n is set when some of them add up to n
    for length in lengths:
        sums = (sums | sums << length) & ((2 << most) - 1)
    return bool(sums >> least)


class Extracts:
    def __init__(self, design: ExtractsDesign, folder: Path) -> None:
        self.design, self.notes = design, list[str]()
        self._story = read_story(folder / design.documents)
        self._corpus = corpus = self._story.corpus
        usable = [
            corpus.documents.id[doc] for doc in corpus.distinct_docs.tolist() if self._fits(doc)
        ]
        limits = f"extract of {design.min_words} to {design.max_words} words"
        if not usable:
            raise InputError(f"no document allows an {limits}", design.documents)
        if left_out := len(corpus) - len(usable):
            self.notes.append(
                f"Not dealt, being copies or allowing no {limits}: {counted(left_out, 'document')}."
            )
        if design.participants * design.documents_each < 2 * len(usable):
            self.notes.append(
                f"Agreement needs two extracts of a document, and not all {len(usable):,} will get "
                "two. Use fewer documents, or raise participants or documents_each."
            )
        self._hands = list(
            islice(deal(usable, design.documents_each, design.seed), design.participants)
        )

    def fingerprint(self) -> str:
        return digest(self._story.documents())

    def steps(self, seat: int) -> list[Step]:
        design, hand = self.design, self._hands[seat]
        return [
            ExtractTask(
                title=f"Document {number} of {len(hand)}",
                text="Read it all, then click its most important sentences until you have "
                f"{design.min_words} to {design.max_words} words.",
                button="Submit this extract",
                design=design,
                corpus=self._corpus,
                document=document,
                context={"task": "extract", "document": document},
            )
            for number, document in enumerate(hand, 1)
        ]

    def analyse(self, finished: Sequence[Visit], *, paired: bool, alpha: float) -> Findings:
        rows = [_extract(visit) for visit in visits_to("extract", finished)]
        agreement = _agreement(rows)
        assessors = []
        for name, own in _grouped(rows, "participant").items():
            scores = [
                agreement[name, r["document"]] for r in own if (name, r["document"]) in agreement
            ]
            mean = fmean(scores) if scores else None
            is_kept = mean is None or mean >= self.design.min_agreement
            seconds = round(fmean(row["seconds"] for row in own), 1)
            assessors.append(
                {
                    "participant": name,
                    "extracts": len(own),
                    "agreement": mean,
                    "mean_seconds": seconds,
                    "kept": is_kept,
                }
            )
            for row in own:
                row |= {"agreement": agreement.get((name, row["document"])), "kept": is_kept}
        kept = [row for row in rows if row["kept"]]
        gold = [
            self._gold(document, own)
            for document, own in sorted(_grouped(kept, "document").items())
        ]
        extracts, documents = counted(len(rows), "extract"), counted(len(gold), "document")
        notes = [f"Kept {len(kept):,} of {extracts}, of {documents}."]
        for whose, scores_of in (("all", agreement), ("the kept", _agreement(kept))):
            if scores_of:
                notes.append(
                    f"ROUGE-1 agreement among {whose} extracts: {fmean(scores_of.values()):.3f}."
                )
        tables = {"extracts": rows, "assessors": assessors}
        return Findings(tables=tables, summary=assessors, notes=notes, extracts=gold)

    def _fits(self, doc: int) -> bool:
        lengths = self._corpus.sentences.words[body_sentences(self._corpus, [doc])].tolist()
        most = self.design.max_words
        return sum(lengths) > most and can_meet(lengths, self.design.min_words, most)

    def _gold(self, document: str, rows: Sequence[Json]) -> Json:
        whole = self._story.document(document)
        summaries = [row["extract"] for row in rows]
        return {"id": document, "title": whole.title, "text": whole.text, "summaries": summaries}


def _extract(visit: Visit) -> Json:
    sentences = [sentence for _, sentence in sorted(picked(visit.events).items())]
    return {
        "participant": visit.participant,
        "document": visit.context["document"],
        "words": _words(visit.events),
        "seconds": round(visit.events[-1].at - visit.events[0].at, 3),
        "extract": "\n".join(" ".join(sentence["text"].split()) for sentence in sentences),
    }


def _grouped(rows: Sequence[Json], column: str) -> dict[str, list[Json]]:
    groups: dict[str, list[Json]] = {}
    for row in rows:
        groups.setdefault(row[column], []).append(row)
    return groups


def _agreement(rows: Sequence[Json]) -> dict[tuple[str, str], float]:
    """By assessor and document: ROUGE-1 recall against the others' extracts of it."""
    return {
        (row["participant"], document): Rouge().score(row["extract"], others, "rouge-1").recall
        for document, group in _grouped(rows, "document").items()
        for row in group
        if (others := [other["extract"] for other in group if other is not row])
    }
