"""Facts (Subašić & Berendt 2010): the sentences that a story graph's best paths retrieve."""

from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import chain, islice

import numpy as np

from storyline.arrays import Ints, Mask, top
from storyline.corpus import Corpus
from storyline.corpus.axis import Axis, time_axis
from storyline.errors import UsageError
from storyline.patterns.options import MAX_EDGES, GraphOptions
from storyline.patterns.stage import Stage
from storyline.patterns.stories import stories
from storyline.patterns.weights import prominence
from storyline.periods import Period
from storyline.results.timeline import Entry, Timeline
from storyline.search.likelihood import SentenceRanker, words_of
from storyline.timeline.focus import holding
from storyline.timeline.request import Request
from storyline.timeline.steps import entry_step

_DATES = 12
_LONG = 45  # steps with documents
_FEWEST_EDGES = 10
_TRIES = 5
_QUALITY = 10
_SAME_FACT = 0.6


@dataclass
class _Facts:
    """The sentences taken so far, under the step in which each was published."""

    corpus: Corpus
    axis: Axis
    per_date: int
    allowed: Mask | None
    by_slot: dict[int, list[int]] = field(default_factory=dict)
    said: list[set[int]] = field(default_factory=list)

    def add_from(self, period: Period, dates: int) -> None:
        """Take facts of a period, until `dates` steps in all have their fill."""
        most = (dates - len(self.by_slot)) * self.per_date
        edges = min(max(3 * most, _FEWEST_EDGES), MAX_EDGES)
        stage = Stage(self.corpus, period, GraphOptions(edges=edges))
        sentences = stage.view.dated.quotable
        if self.allowed is not None:
            sentences = sentences[self.allowed[sentences]]
        slots = self.axis.index[self.corpus.sentences.document[sentences]]
        quality = self.corpus.sentences.quality[sentences]
        prior = np.log(prominence(self.corpus)[sentences]) + _QUALITY * quality
        room = np.full(len(self.axis), self.per_date)
        room[list(self.by_slot)] -= np.array(list(map(len, self.by_slot.values())), np.int64)
        for scores in self._answers(stage, sentences, most):
            if len(self.by_slot) >= dates:
                room *= np.isin(np.arange(len(room)), list(self.by_slot))
            # A fact is what its query finds best, not whatever fits on a date that has room.
            is_open = (scores >= 0.6 * scores.max(initial=0)) & (scores > 0) & (room[slots] > 0)
            rows = np.flatnonzero(is_open)
            for row in rows[top(scores[rows] + prior[rows], _TRIES)]:
                if self._add(int(sentences[row]), int(slots[row])):
                    room[slots[row]] -= 1
                    most -= 1
                    break
            if not most or not room[slots].any():
                return

    def _answers(self, stage: Stage, sentences: Ints, batch: int) -> Iterator[np.ndarray]:
        paths = stories(stage).specific()
        while queries := [words_of(self.corpus, path) for path in islice(paths, batch)]:
            ranker = SentenceRanker(self.corpus, sentences, chain.from_iterable(queries))
            yield from map(ranker.scores, queries)

    def _add(self, sentence: int, slot: int) -> bool:
        words = set(self.corpus.content_words[sentence].tolist())
        if any(len(words & said) >= _SAME_FACT * min(len(words), len(said)) for said in self.said):
            return False
        self.said.append(words)
        self.by_slot.setdefault(slot, []).append(sentence)
        return True


def facts_timeline(corpus: Corpus, request: Request) -> Timeline:
    """Facts at the dates of their documents. A long period is cut into shorter ones first."""
    inside = corpus.between(request.period).dated
    if not len(inside):
        return Timeline((), reason="No dated document was published in this period.")
    step = entry_step(inside) if request.step == "auto" else request.step
    if step == "hour" and not corpus.documents.has_time[inside.docs].any():
        raise UsageError("These documents have no times of day. Choose a step of a day or more.")
    axis = time_axis(inside, step, request.zone)
    filled = int(np.count_nonzero(axis.count(inside.docs)))
    dates = min(request.dates or _DATES, filled)
    is_long = filled > _LONG or Stage(corpus, request.period, GraphOptions()).is_whole
    # The fewer the dates, the more each has to hold.
    per_date = request.per_date or (1 if request.dates else max(_DATES // dates, 2 - is_long))
    facts = _Facts(
        corpus, axis, per_date, holding(corpus, request.focus) if request.focus else None
    )
    if is_long:
        for due, period in enumerate(_stages(inside, axis, dates), 1):
            facts.add_from(period.within(request.period), due)
    else:
        facts.add_from(request.period, dates)

    entries = tuple(
        Entry(start, corpus.quotes(sentences))
        for slot, sentences in sorted(facts.by_slot.items())
        if (start := axis.period(slot).start)
    )
    return Timeline(
        entries,
        step=step,
        timezone=str(request.zone) if step == "hour" else None,
        focus=request.focus,
        reason=None if entries else "The story graph retrieves no sentence that reads well alone.",
    )


def _stages(inside: Corpus, axis: Axis, count: int) -> list[Period]:
    """`count` periods of whole steps, which are shorter where the story is busier.

    A step takes up room by the root of its documents, so that a quiet end is told too.
    """
    volume = axis.count(inside.docs)
    filled = np.flatnonzero(volume)
    room = np.sqrt(volume[filled])
    ideal = (np.cumsum(room) - room / 2).searchsorted(np.arange(count) * room.sum() / count)
    # Every period needs a step of its own.
    slack = np.maximum.accumulate(ideal - np.arange(count)).clip(max=len(filled) - count)
    firsts = slack + np.arange(count)
    lasts = np.append(firsts[1:], len(filled)) - 1
    return [
        Period(axis.period(first).start, axis.period(last).end)
        for first, last in zip(filled[firsts], filled[lasts], strict=True)
    ]
