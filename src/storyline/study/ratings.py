"""Paired ratings of two summaries of one text (Ming, Ye & Chua 2014, section 5.6.2)."""

import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from statistics import fmean

import numpy as np

from storyline.corpus import Corpus
from storyline.errors import InputError, UsageError
from storyline.evaluation.comparison import estimate
from storyline.evaluation.files import as_sentences
from storyline.evaluation.systems import load_systems
from storyline.render.quotes import counted
from storyline.results.quote import Quote
from storyline.results.topic import Topic
from storyline.story.summarize import SummaryOptions, summarize_all
from storyline.study.design import Condition, Question, RatingsDesign
from storyline.study.protocol import Findings, deal, visits_to
from storyline.study.reading import digest, document_view, read_story
from storyline.study.record import Json, Visit
from storyline.study.steps import Action, Events, Step, checked_answers, last

CHOICES = (
    "A is much better",
    "A is a little better",
    "The same",
    "B is a little better",
    "B is much better",
)
_DOCUMENTS_LISTED = 50
_MOST_TEXTS = 2_000


@dataclass(frozen=True)
class Text:
    """What is summarized: a document, or the documents of a topic."""

    name: str
    corpus: Corpus
    topic: Topic | None = None

    @property
    def description(self) -> str:
        return f"the topic “{self.name}”" if self.topic else "one document"


@dataclass(frozen=True, kw_only=True)
class RatingTask(Step):
    kind = "rating"
    needs_start = True

    corpus: Corpus
    sides: Sequence[Json]
    questions: Sequence[Question]

    def content(self, events: Events, now: float) -> Json:
        opened, corpus = last(events, "open"), self.corpus
        documents = map(corpus.document, corpus.docs[:_DOCUMENTS_LISTED])
        return {
            "sides": self.sides,
            "questions": [question.model_dump() for question in self.questions],
            "documents": [{"id": d.id, "title": d.title or d.text[:80]} for d in documents],
            "document": opened and document_view(corpus, opened.data["document"]),
        }

    def work(self, action: Action, events: Events, now: float) -> Json:
        if action.action != "open":
            return super().work(action, events, now)
        return {"document": document_view(self.corpus, action.document)["id"]}

    def finish(self, action: Action, events: Events, now: float) -> Json:
        return checked_answers(self.questions, action)


class Ratings:
    def __init__(self, design: RatingsDesign, folder: Path) -> None:
        self.design, self.notes = design, list[str]()
        self._story = read_story(folder / design.documents)
        texts = list(self._texts())
        sides = (self._sides(side, texts, folder) for side in (design.baseline, design.treatment))
        self._pairs = [
            (text, baseline, treatment)
            for text, baseline, treatment in zip(texts, *sides, strict=True)
            if baseline != treatment and baseline["sentences"] and treatment["sentences"]
        ]
        if not self._pairs:
            raise InputError(
                "the baseline and the treatment look the same for every text", "study.toml"
            )
        if alike := len(texts) - len(self._pairs):
            self.notes.append(
                f"Not rated, as the two are alike or one is empty: {counted(alike, 'text')}."
            )
        self._hands = list(
            islice(deal(self._pairs, design.pairs_each, design.seed), design.participants)
        )

    def fingerprint(self) -> str:
        return digest((text.name, *sides) for text, *sides in self._pairs)

    def steps(self, seat: int) -> list[Step]:
        hand = self._hands[seat]
        # Each rater has the treatment first as often as second.
        firsts = [(seat + number) % 2 == 0 for number in range(len(hand))]
        random.Random(f"{self.design.seed} {seat}").shuffle(firsts)
        return [
            RatingTask(
                title=f"Pair {number} of {len(hand)}",
                text=f"Compare two summaries of {text.description}.",
                button="Submit these ratings",
                corpus=text.corpus,
                sides=[treatment, baseline] if is_first else [baseline, treatment],
                questions=[Question(name=c, text=c, options=CHOICES) for c in self.design.criteria],
                context={
                    "task": "rating",
                    "text": text.name,
                    "treatment_side": "A" if is_first else "B",
                },
            )
            for number, ((text, baseline, treatment), is_first) in enumerate(
                zip(hand, firsts, strict=True), 1
            )
        ]

    def analyse(self, finished: Sequence[Visit], *, paired: bool, alpha: float) -> Findings:
        rows = [row for visit in visits_to("rating", finished) for row in _ratings(visit)]
        summary = [
            _criterion(criterion, own)
            for criterion in self.design.criteria
            if (own := [row for row in rows if row["criterion"] == criterion])
        ]
        note = (
            f"Ratings are of {self.design.treatment.name} against {self.design.baseline.name}: -1 "
            "worse, 0 the same, 1 marginally and 2 significantly better. The mean and its 95% "
            "interval are over raters. As that scale leans upwards, p is from Wilcoxon's test on "
            "each rater's mean difference, from -2 to 2."
        )
        return Findings(tables={"ratings": rows}, summary=summary, notes=[note])

    def _texts(self) -> Iterator[Text]:
        corpus = self._story.corpus
        if self.design.texts == "documents":
            docs = corpus.distinct_docs.tolist()
            for doc in random.Random(self.design.seed).sample(docs, min(len(docs), _MOST_TEXTS)):
                yield Text(corpus.documents.id[doc], corpus.select(np.array([doc])))
            return
        for _, topic in self._story.topics(words=self.design.words, members=True).walk():
            ids = [id for _, node in topic.walk() for id in node.members or ()]
            ids += [quote.document for quote in topic.summary]
            yield Text(
                topic.label, corpus.select(np.array(list(map(corpus.find, ids)), np.int32)), topic
            )

    def _sides(self, condition: Condition, texts: Sequence[Text], folder: Path) -> Iterator[Json]:
        outside = (
            condition.outputs and load_systems({condition.name: folder / condition.outputs})[0]
        )
        for text in texts:
            if outside:
                output = as_sentences(outside.output(text.name), condition.name)
                sentences: list[Json] = [{"text": sentence} for sentence in output]
            else:
                sentences = [
                    _sentence(quote, condition) for quote in self._summary(text, condition)
                ]
            if "order" not in condition.aids:
                random.Random(f"{self.design.seed} {text.name}").shuffle(sentences)
            side: Json = {"sentences": sentences}
            if "counts" in condition.aids:
                sources = (text.corpus.document(doc).source_type for doc in text.corpus.docs)
                side["counts"] = dict(Counter(sources).most_common())
            if "active" in condition.aids and text.topic and text.topic.active:
                side["active"] = True
            yield side

    def _summary(self, text: Text, condition: Condition) -> Sequence[Quote]:
        if condition.method != "topics":
            options = SummaryOptions(method=condition.method, words=self.design.words)
            return summarize_all(text.corpus, options).sentences
        if text.topic is None:
            raise UsageError('The method "topics" needs texts = "topics".')
        return text.topic.summary


def _sentence(quote: Quote, condition: Condition) -> Json:
    sentence: Json = {"text": quote.display or quote.text}
    if "bold" in condition.aids and quote.strong:
        sentence["strong"] = True
    if "citations" in condition.aids:
        cited = ("document", "field", "start", "source", "source_type")
        sentence["citation"] = {name: getattr(quote, name) for name in cited}
    return sentence


def _ratings(visit: Visit) -> Iterator[Json]:
    side = visit.context["treatment_side"]
    for criterion, choice in visit.events[-1].data.items():
        difference = (CHOICES.index(choice) - 2) * (1 if side == "B" else -1)
        yield {
            "participant": visit.participant,
            "text": visit.context["text"],
            "treatment_side": side,
            "criterion": criterion,
            "rating": max(difference, -1),
            "difference": difference,
            "seconds": round(visit.events[-1].at - visit.events[0].at, 3),
        }


def _criterion(criterion: str, rows: Sequence[Json]) -> Json:
    from scipy.stats import wilcoxon

    def by_rater(column: str) -> list[float]:
        raters = dict.fromkeys(row["participant"] for row in rows)
        return [fmean(row[column] for row in rows if row["participant"] == r) for r in raters]

    mean, differences = estimate(criterion, by_rater("rating")), by_rater("difference")
    counts = Counter(row["rating"] for row in rows)
    return {
        "criterion": criterion,
        "raters": mean.cases,
        "mean": mean.mean,
        "low": mean.low,
        "high": mean.high,
        **{f"rated {rating}": counts[rating] for rating in (-1, 0, 1, 2)},
        "p": float(wilcoxon(differences).pvalue) if any(differences) and mean.cases > 1 else 1.0,
    }
