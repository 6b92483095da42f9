"""Candidates from posts and headlines, which seldom name a day or look back.

What happened in a step is what was suddenly said in it, beside the steps before.
"""

from dataclasses import dataclass
from datetime import tzinfo

import numpy as np

from storyline.arrays import Floats, Ints, Mask, Ragged, mix, run_starts, sum_rows, top
from storyline.corpus import Corpus, Kind
from storyline.corpus.axis import Axis, time_axis
from storyline.periods import Step
from storyline.text.manner import manner
from storyline.text.wording import content_of, cues_of, forms_of, is_forecast
from storyline.timeline.choosing import Candidates, highest
from storyline.timeline.focus import Focus
from storyline.timeline.novelty import surprise
from storyline.timeline.pool import number_keys
from storyline.timeline.years import settled_mentions

_MOST_SENTENCES = 500_000
"""The busiest steps are sampled so that no more than about this many sentences are read."""
_MEMORY: dict[Step, int] = {"hour": 6, "day": 14, "week": 8, "month": 6, "year": 3}
"""How many earlier steps set what is expected."""
_PRIOR = 300
"""The story's own rate of a word counts as this many earlier sentences."""


@dataclass(frozen=True)
class Stream:
    """The sentences that may be quoted, and the steps."""

    axis: Axis
    sentence: Ints
    slot: Ints
    score: Floats
    volume: Ints
    """The sentences in each step."""
    rarity: Floats

    def candidates(self, focus: Focus, allowed: Mask, dates: int) -> Candidates:
        """Sentences for the best of the `allowed` steps, with some to spare."""
        in_focus = focus.sentences[self.sentence]
        rows = np.flatnonzero(allowed[self.slot] & (in_focus | (not focus.required)))
        slot, score = self.slot[rows], self.score[rows] + np.float32(0.3) * in_focus[rows]
        worth = highest(score, slot, len(self.axis)) + 0.7 * np.log1p(self.volume)
        slots = np.sort(top(worth, 2 * dates + 5))
        number = np.full(len(self.axis), -1)
        number[slots] = np.arange(len(slots))
        kept = number[slot] >= 0
        return Candidates(
            self.axis.edges[slots],
            worth[slots],
            number[slot[kept]],
            self.sentence[rows[kept]],
            score[kept],
            self.rarity,
        )


def stream_of(corpus: Corpus, step: Step, zone: tzinfo) -> Stream:
    return corpus.cached(("stream", step, zone), lambda: _read(corpus.dated, step, zone))


def _read(corpus: Corpus, step: Step, zone: tzinfo) -> Stream:
    axis = time_axis(corpus, step, zone)
    slot_of, can_stand = _slots(corpus, axis)
    sentences = corpus.voices[slot_of[corpus.voices] >= 0]
    volume = np.bincount(slot_of[sentences], minlength=len(axis))
    sentences = sentences[_sample(corpus, sentences, slot_of[sentences], volume)]
    slot = slot_of[sentences]
    forms = forms_of(corpus, sentences)
    terms = content_of(corpus, forms)
    kind = corpus.terms.kind[terms.values]
    uses = np.sort((terms.rows.astype(np.int64) << 32 | terms.values)[kind != Kind.CALENDAR])
    uses = uses[run_starts(uses)]
    terms = Ragged(uses & 0xFFFFFFFF, np.searchsorted(uses >> 32, np.arange(len(sentences) + 1)))

    # A repost is a vote, though a weaker one than saying the thing afresh.
    copies = corpus.copies[sentences]
    news = _news(terms, slot, 1 + 0.5 * np.log(copies), len(axis), _MEMORY[step])
    news[corpus.terms.kind[terms.values] == Kind.LIGHT] *= 0.1
    told = sum_rows(news**0.4, terms.offsets, np.float32)
    cues = cues_of(corpus, forms)
    score = (
        1.6 * np.log((told + 1) / (terms.lengths + 4) ** 0.6)
        + 0.15 * np.log(copies)
        + manner(corpus, sentences, forms, cues)
    )
    quotable = np.zeros(len(corpus.sentences), np.bool_)
    quotable[corpus.quotable] = True
    kept = (quotable & can_stand)[sentences] & ~is_forecast(cues)
    rarity = np.log((len(terms) + 2) / (np.bincount(terms.values, minlength=len(corpus.terms)) + 1))
    return Stream(
        axis,
        sentences[kept],
        slot[kept],
        score[kept].astype(np.float32),
        volume,
        rarity,
    )


def _slots(corpus: Corpus, axis: Axis) -> tuple[Ints, Mask]:
    """Each sentence's step, and whether it may be shown as what happened then.

    A sentence that reports an earlier day belongs to that day, and to no hour.
    """
    document, mentions = corpus.sentences.document, settled_mentions(corpus)
    slot, can_stand = axis.index[document], np.ones(len(document), np.bool_)
    can_stand[mentions.sentence] = False
    reports = np.flatnonzero(~mentions.planned & (slot[mentions.sentence] >= 0))
    reports = reports[run_starts(mentions.sentence[reports])]
    naming, day = mentions.sentence[reports], mentions.day[reports]
    if axis.step == "hour":
        can_stand[naming] = day == corpus.documents.day[document[naming]]
        can_stand &= corpus.documents.has_time[document]
    else:
        slot[naming] = np.searchsorted(axis.edges, day, side="right") - 1
        can_stand[naming] = True
    return slot, can_stand


def _sample(corpus: Corpus, sentences: Ints, slot: Ints, volume: Ints) -> Mask:
    """By the hash of each sentence. A much copied one is the likelier to stay."""
    most = int(volume.max(initial=0))
    while most > 20 and np.minimum(volume, most).sum() > _MOST_SENTENCES:
        most = most * 4 // 5
    lot = mix(corpus.sentences.key[sentences]) / 2.0**64
    kept: Mask = lot * volume[slot] <= most * corpus.copies[sentences].astype(np.float64)
    return kept


def _news(terms: Ragged, slot: Ints, weight: Floats, slots: int, memory: int) -> Floats:
    """The surprise of each use of a term. One that is soon dropped again is a tangent."""
    rows = terms.rows
    keys, cell = number_keys(terms.values * slots + slot[rows])
    count, size = np.bincount(cell, weight[rows]), np.bincount(slot, weight, slots)
    term, at = np.divmod(keys, slots)
    counted, sized = np.append(0, np.cumsum(count)), np.append(0, np.cumsum(size))

    def between(start: Ints, end: Ints) -> tuple[Floats, Floats]:
        """The term's uses, and all the sentences, from one step up to another."""
        start, end = start.clip(0, slots), end.clip(0, slots)
        first, last = (np.searchsorted(keys, term * slots + edge) for edge in (start, end))
        return counted[last] - counted[first], sized[end] - sized[start]

    earlier, all_earlier = between(at - memory, at)
    later, all_later = between(at + 1, at + 1 + memory // 2)
    usual = np.bincount(term, count)[term] / max(size.sum(), 1)
    rate = (earlier + _PRIOR * usual) / (all_earlier + _PRIOR)
    lasting = ((later + 1) / (all_later * rate + 1)).clip(0.5, 4) / 2
    news: Floats = (surprise(count - 1, size[at] * rate + 0.5) * lasting)[cell]
    return news
