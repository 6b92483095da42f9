"""Candidates from articles: learned scores for days, then for words, then for sentences."""

import numpy as np

from storyline.arrays import Floats, Ints, Mask, run_starts, top
from storyline.corpus import Corpus
from storyline.timeline.choosing import Candidates
from storyline.timeline.days import day_features
from storyline.timeline.evidence import Tie, evidence_of
from storyline.timeline.focus import Focus
from storyline.timeline.network import Features, Model, chance_of
from storyline.timeline.history import history_of
from storyline.timeline.pool import Pool, make_pool

from storyline.timeline.shape import FAULTS

K = dict(faults=1.0, length=0.3, quality=2.0, told=0.4, focus=0.7)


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

    def candidates(self, model: Model, dates: int, group: Ints, *, background: bool) -> Candidates:
        """Sentences for the best days, with some to spare. `group` is each day's step.

        Unless `background` is wanted, a day long before the story that few recall comes last.
        """
        worth = model.days(self.day_features())
        if not background:
            worth = worth - 10 * self._is_aside()
        shortlist = _shortlist(worth, group, dates + dates // 2 + 5)
        pool = self.pool(self.days[shortlist])
        features = pool.sentence_features(chance_of(model.words(pool.word_features)))
        score = (
            model.sentences(features)
            + K["quality"] * np.log(self.corpus.sentences.quality[pool.sentence])
            + K["focus"] * self.focus.sentences[pool.sentence]
            - K["faults"] * sum(cost * features[name] for name, cost in FAULTS.items())
            - K["length"] * features["length"]
        )
        best = np.full(len(shortlist), -np.inf)
        np.maximum.at(best, pool.slot, score)
        worth = worth[shortlist] + K["told"] * np.nan_to_num(best, neginf=0)
        rarity = history_of(self.corpus).rarity
        return Candidates(pool.days, worth, pool.slot, pool.sentence, score, rarity)

    def _is_aside(self) -> Mask:
        docs = self.corpus.dated.docs
        reported = self.evidence.day[self.evidence.tie == Tie.REPORT]
        recalls = np.searchsorted(reported, self.days + 1) - np.searchsorted(reported, self.days)
        long_before = self.days < self.corpus.documents.day[docs].min() - 14
        aside: Mask = long_before & (recalls < max(3, len(docs) / 100))
        return aside


def _shortlist(worth: Floats, group: Ints, count: int) -> Ints:
    """The best two days of each of the `count` best steps, in order."""
    order = np.lexsort((-worth, group))
    firsts = np.flatnonzero(run_starts(group[order]))
    firsts = firsts[top(worth[order[firsts]], count)]
    seconds = np.minimum(firsts + 1, len(order) - 1)
    seconds = seconds[group[order[seconds]] == group[order[firsts]]]
    return np.unique(order[np.concatenate([firsts, seconds])])
