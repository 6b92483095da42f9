"""KL-Sum (Haghighi & Vanderwende 2009): a summary whose words are distributed as the text's are."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, sum_rows
from storyline.summarizers.budget import Budget
from storyline.summarizers.greedy import grow
from storyline.summarizers.pool import Pick, Pool, own_counts, share

SMOOTHING = 0.05


def kl_sum(pool: Pool, budget: Budget) -> list[Pick]:
    counts = own_counts(pool.content)
    return match_distribution(pool, budget, counts, counts.sum(axis=0, dtype=np.float64))


def match_distribution(pool: Pool, budget: Budget, counts: csr_array, target: Floats) -> list[Pick]:
    """Add the sentence that most lowers KL(target ‖ the summary's smoothed word distribution)."""
    divergence = _Divergence(counts, share(target, target.sum()))
    return grow(divergence, pool.costs, pool.eligible, budget)


class _Divergence:
    def __init__(self, counts: csr_array, target: Floats) -> None:
        self.counts, self.weights = counts, target[counts.indices]
        self.lengths = counts.sum(axis=1)
        self.summary = np.full(counts.shape[1], SMOOTHING)

    def merits(self, budget: Budget) -> Floats:
        """The fall in divergence."""
        closer = self.weights * np.log1p(self.counts.data / self.summary[self.counts.indices])
        diluted = np.log1p(share(self.lengths, self.summary.sum()))
        falls = sum_rows(closer, self.counts.indptr, np.float64) - diluted
        return np.where(self.lengths > 0, falls, -np.inf)

    def add(self, row: int, budget: Budget) -> None:
        entries = slice(*self.counts.indptr[row : row + 2])
        self.summary[self.counts.indices[entries]] += self.counts.data[entries]
