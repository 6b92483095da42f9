"""How much of a good summary's wording a sentence can be expected to have."""

from collections.abc import Sequence

import numpy as np

from storyline.arrays import Floats, Ints
from storyline.corpus import Corpus, Kind
from storyline.summarizers.auto import learned_chances
from storyline.summarizers.budget import Budget
from storyline.summarizers.cover import Cover, Worth
from storyline.summarizers.evidence import Evidence
from storyline.summarizers.models import shipped
from storyline.summarizers.pool import Pool

_COPIES = 16
_PAIR_WORTH = 1.5
_OWN_VOTE = 0.9
"""How much of one sentence's vote is discounted, so that what was said only once earns little."""
_SMALL_WORDS = 0.1
_LEARNED_SHARE = 0.6
_LEARNED_WORDS = 250
"""The length of the summaries on which the default summarizer was fitted."""


class ExpectedOverlap:
    """A summary is modelled as words drawn from the weighted sentences, so that the count of each
    word and pair is Poisson. The k-th copy of one is then worth the chance of k or more.

    With `learned`, those chances are averaged with the default summarizer's, which is slower.
    """

    def __init__(
        self, corpus: Corpus, sentences: Ints, weights: Floats, budget: Budget, *, learned: bool
    ) -> None:
        pool = Pool(corpus, sentences, np.ones(len(sentences), np.bool_))
        evidence = Evidence(pool)
        grams, values = (evidence.words, evidence.pairs), []
        for layer, copies in zip(grams, (_COPIES, 2), strict=True):
            # A document that says a thing twice has not two votes for it.
            votes = weights[evidence.row] / (1 + 0.5 * layer.repeats(evidence.doc))
            scale = budget.rough_words / max(votes.sum(), 1e-9)
            means = scale * (layer.sum(votes) - _OWN_VOTE * layer.max(votes))
            values.append(at_least(means, copies))
        if learned:
            share = _LEARNED_SHARE * min(budget.rough_words / _LEARNED_WORDS, 1) ** 0.5
            chances = learned_chances(evidence, shipped("auto-many"))
            for own, theirs in zip(values, chances, strict=True):
                own *= 1 - _LEARNED_SHARE
                own[:, : theirs.shape[1]] += share * theirs
        else:
            # A summary of two sentences has no room to be typical in its small words.
            values[0][evidence.kind < Kind.WORD] *= _SMALL_WORDS
            is_small = (evidence.kind < Kind.WORD)[evidence.words.of_token]
            values[1][(is_small | np.roll(is_small, 1))[evidence.pairs.first]] *= _SMALL_WORDS
        values[1] *= _PAIR_WORTH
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
