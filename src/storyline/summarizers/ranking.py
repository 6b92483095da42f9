"""Spending a budget down a ranking, without repeats."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, ranges
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick, Pool

MAX_SIMILARITY = 0.7


def take_best(pool: Pool, budget: Budget, scores: Floats, redundancy: float = 0) -> list[Pick]:
    """Take rows best first, skipping those that do not fit and near-repeats of those taken.

    Each pick also lowers the other scores by `redundancy` times their cosine to it.
    """
    cosines = Cosines(pool.vectors)
    # Rounding lets the earlier of two equal rows win, whatever the order of the sums.
    merits = np.where(pool.eligible, scores, -np.inf).astype(np.float32)
    picks: list[Pick] = []
    while True:
        merits[pool.costs > budget.longest] = -np.inf
        row = int(merits.argmax())
        if merits[row] == -np.inf:
            return picks
        picks.append(Pick(row, float(merits[row])))
        budget = budget.after(int(pool.costs[row]))
        likeness = cosines.to(row)
        merits -= redundancy * likeness
        merits[likeness > MAX_SIMILARITY] = merits[row] = -np.inf


class Cosines:
    """Between unit rows. Only the rows that share a term are visited."""

    def __init__(self, vectors: csr_array) -> None:
        self.by_row, self.by_term = vectors, vectors.tocsc()
        self.holders = np.diff(self.by_term.indptr)

    def to(self, row: int) -> Floats:
        own = slice(*self.by_row.indptr[row : row + 2])
        terms = self.by_row.indices[own]
        shared = ranges(self.by_term.indptr[terms], self.holders[terms])
        products = np.repeat(self.by_row.data[own], self.holders[terms]) * self.by_term.data[shared]
        sums = np.bincount(self.by_term.indices[shared], products, self.by_row.shape[0])
        return sums.astype(np.float64, copy=False)
