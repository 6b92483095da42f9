"""Candidates from articles: learned scores for days, then for words, then for sentences."""

import numpy as np

from storyline.arrays import Floats, Ints, Mask, ranges, run_starts, top
from storyline.corpus import Corpus
from storyline.periods import Step
from storyline.timeline.choosing import Candidates, highest
from storyline.timeline.days import day_features
from storyline.timeline.evidence import Tie, evidence_of
from storyline.timeline.focus import Focus
from storyline.timeline.history import history_of
from storyline.timeline.network import Features, Model, chance_of
from storyline.timeline.pool import Pool, make_pool
from storyline.timeline.shape import FAULTS

_TOLD = 0.35
"""How much of its best sentence's score is added to a day's."""
_BEARABLE = 0.8
"""A day loses its place if each of its sentences has faults that cost more than this."""
_BREVITY = 2.0
"""How strongly a day of doubtful importance prefers a short sentence."""


class Reports:
    """A view's evidence for the days from `first` to `last`."""

    def __init__(self, corpus: Corpus, focus: Focus, first: int, last: int) -> None:
        self.corpus, self.focus = corpus, focus
        self.evidence = evidence = evidence_of(corpus)
        quotable = np.zeros(len(corpus.sentences), np.bool_)
        quotable[corpus.dated.quotable] = True
        if focus.required:
            quotable &= focus.sentences
        inside = (evidence.day >= first) & (evidence.day <= last)
        self._usable: Mask = inside & evidence.can_stand & quotable[evidence.sentence]
        days = evidence.day[self._usable]
        self.days: Ints = days[run_starts(days)]
        """Those that have a sentence to show."""

    def day_features(self) -> Features:
        return day_features(self.corpus, self.evidence, self.focus.sentences, self.days)

    def pool(self, days: Ints) -> Pool:
        return make_pool(self.corpus, self.focus, self._usable, days)

    def candidates(
        self, model: Model, step: Step, dates: int, per_date: int, *, background: bool
    ) -> Candidates:
        """Sentences for the best steps, with some to spare.

        Unless `background` is wanted, a day long before the story that few recall comes last.
        """
        if not len(self.days):
            return Candidates(
                self.days, np.empty(0), self.days, self.days, np.empty(0), np.empty(0)
            )
        worth = model.days(self.day_features())
        if not background:
            worth = worth - 10 * self._is_aside()
        starts = _step_starts(self.days, step)
        shortlist = _shortlist(worth, starts, dates + dates // 2 + 5, per_date + 1)
        doubt = 1 - _chances(worth, dates)[shortlist]
        pool, worth = self.pool(self.days[shortlist]), worth[shortlist]
        features = pool.sentence_features(chance_of(model.words(pool.word_features)))
        faults = np.sum([cost * features[name] for name, cost in FAULTS.items()], axis=0)
        score = (
            model.sentences(features)
            + 1.5 * np.log(self.corpus.sentences.quality[pool.sentence])
            + 0.7 * self.focus.sentences[pool.sentence]
            - faults
        )
        worth = worth + _TOLD * highest(score, pool.slot, len(worth))
        worth -= 3 * np.maximum(-highest(-faults, pool.slot, len(worth)) - _BEARABLE, 0)
        score -= _BREVITY * doubt[pool.slot] * features["length"]
        steps, step_of = np.unique(starts[shortlist], return_inverse=True)
        best, slot = highest(worth, step_of, len(steps)), step_of[pool.slot]
        score += worth[pool.slot] - best[slot]
        return Candidates(steps, best, slot, pool.sentence, score, history_of(self.corpus).rarity)

    def _is_aside(self) -> Mask:
        docs = self.corpus.dated.docs
        reported = self.evidence.day[self.evidence.tie == Tie.REPORT]
        recalls = np.searchsorted(reported, self.days + 1) - np.searchsorted(reported, self.days)
        long_before = self.days < self.corpus.documents.day[docs].min() - 14
        aside: Mask = long_before & (recalls < max(3, len(docs) / 100))
        return aside


def _chances(worth: Floats, dates: int) -> Floats:
    """Each day's chance of an entry, with the log odds shifted until `dates` are expected."""
    low, high = -30.0, 30.0
    for _ in range(16):
        shift = (low + high) / 2
        low, high = (shift, high) if chance_of(worth + shift).sum() < dates else (low, shift)
    return chance_of(worth + low)


def _step_starts(days: Ints, step: Step) -> Ints:
    if step in ("month", "year"):
        return days.astype("M8[D]").astype(f"M8[{step[0].upper()}]").astype("M8[D]").astype(int)
    return days - (days + 3) % 7 if step == "week" else days


def _shortlist(worth: Floats, starts: Ints, steps: int, days: int) -> Ints:
    """The best `days` of each of the best `steps`, in order."""
    order = np.lexsort((-worth, starts))
    firsts = np.flatnonzero(run_starts(starts))
    sizes = np.diff(firsts, append=len(starts))
    best = top(worth[order[firsts]], steps)
    return np.sort(order[ranges(firsts[best], np.minimum(sizes[best], days))])
