"""The opening sentences: the baseline that news summarizers find hardest to beat."""

import numpy as np

from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick, Pool


def lead(pool: Pool, budget: Budget) -> list[Pick]:
    """Every document's first sentence, then every second one, until the next does not fit."""
    order = np.argsort(pool.position, kind="stable")
    order = order[pool.eligible[order] & (pool.costs[order] <= budget.longest)][: budget.sentences]
    ends = np.cumsum(pool.costs[order])
    fits = ends - pool.costs[order] < budget.words if budget.fill else ends <= budget.words
    return [Pick(row, 1 / (1 + int(pool.position[row]))) for row in order[fits].tolist()]
