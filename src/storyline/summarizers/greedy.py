"""Spending a budget on whatever adds most to an objective."""

from typing import Protocol

import numpy as np

from storyline.arrays import Floats, Ints, Mask, top
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick

_EXACT_PICKS = 50


class Objective(Protocol):
    def merits(self, budget: Budget) -> Floats:
        """How good each row would be as the next pick; minus infinity if it is no use."""

    def add(self, row: int, budget: Budget) -> None: ...


def grow(objective: Objective, costs: Ints, eligible: Mask, budget: Budget) -> list[Pick]:
    """Add the row of highest merit until nothing useful fits.

    A long summary takes several rows a step, so that the number of steps stays logarithmic.
    """
    left = eligible.copy()
    picks: list[Pick] = []
    while not budget.is_spent:
        left &= costs <= budget.longest
        merits = np.where(left, objective.merits(budget), -np.inf).astype(np.float32)
        count = 1 + len(picks) // _EXACT_PICKS
        best = [int(merits.argmax())] if count == 1 else top(merits, count).tolist()
        if merits[best[0]] == -np.inf:
            break
        for row in best:
            if merits[row] > -np.inf and costs[row] <= budget.longest:
                objective.add(row, budget)
                picks.append(Pick(row, float(merits[row])))
                budget = budget.after(int(costs[row]))
                left[row] = False
    return picks
