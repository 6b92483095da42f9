"""Spending a budget down a ranking."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick, Pool

MAX_SIMILARITY = 0.7


def take_best(
    pool: Pool, budget: Budget, scores: Floats, vectors: csr_array | None = None
) -> list[Pick]:
    """Take rows best first, skipping those that do not fit and near-repeats of those taken."""
    vectors = pool.vectors if vectors is None else vectors
    # Rounding lets the earlier of two equal rows win, whatever the order of the sums.
    waiting = np.argsort(-scores.astype(np.float32), kind="stable")
    waiting = waiting[pool.eligible[waiting]]
    rows: list[int] = []
    while len(waiting := waiting[pool.costs[waiting] <= budget.longest]):
        block, waiting = np.split(waiting, [min(32 + len(rows), 256)])
        compared = np.concatenate([block, np.array(rows, np.int64)])
        repeats = (vectors[block] @ vectors[compared].T).toarray() > MAX_SIMILARITY
        barred = repeats[:, len(block) :].any(axis=1)
        for place, row in enumerate(block.tolist()):
            if not barred[place] and pool.costs[row] <= budget.longest:
                rows.append(row)
                budget = budget.after(int(pool.costs[row]))
                barred |= repeats[:, place]
    return [Pick(row, float(scores[row])) for row in rows]
