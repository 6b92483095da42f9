"""How much of a good summary's wording a sentence can be expected to have."""

from collections.abc import Sequence

import numpy as np

from storyline.arrays import Floats, Ints
from storyline.corpus import Corpus
from storyline.summarizers.budget import Budget
from storyline.summarizers.cover import Cover, Worth
from storyline.summarizers.grams import words_and_pairs
from storyline.summarizers.pool import Pool

_COPIES = 16
_PAIR_WORTH = 0.5
_OWN_VOTE = 0.9
"""How much of one sentence's vote is discounted, so that what was said only once earns little."""


class ExpectedOverlap:
    """A summary is modelled as words drawn from the weighted sentences, so that the count of each
    word and pair is Poisson. The k-th copy of one is then worth the chance of k or more."""

    def __init__(self, corpus: Corpus, sentences: Ints, weights: Floats, budget: Budget) -> None:
        pool = Pool(corpus, sentences, np.ones(len(sentences), np.bool_))
        grams, votes = words_and_pairs(pool), weights[pool.words.rows]
        scale = budget.rough_words / max(votes.sum(), 1e-9)
        values = [
            worth * at_least(scale * (layer.sum(votes) - _OWN_VOTE * layer.max(votes)), copies)
            for layer, worth, copies in zip(grams, (1, _PAIR_WORTH), (_COPIES, 2), strict=True)
        ]
        self._cover = Cover(Worth.of(pool, grams, values), pool.costs, np.ones(len(pool)))
        self._budget, self._taken = budget, 0

    def after(self, picked: Sequence[int]) -> Floats:
        """What each sentence would add to those `picked`, for its length."""
        for row in picked[self._taken :]:
            self._cover.add(row, self._budget)
        self._taken = len(picked)
        merits: Floats = np.maximum(self._cover.merits(self._budget), 1e-9)
        return merits


def at_least(means: Floats, most: int) -> Floats:
    """P(N ≥ k) for k from 1 to `most`, where each N is Poisson with one of the `means`.

    >>> at_least(np.array([1.0]), 3).round(3).tolist()
    [[0.632, 0.264, 0.08]]
    """
    steps = np.column_stack([np.exp(-means), means[:, None] / np.arange(1, most)])
    chances: Floats = np.maximum(1 - np.cumprod(steps, axis=1).cumsum(axis=1), 0)
    return chances
