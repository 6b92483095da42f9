"""Greedy centroid summaries (Gholipour Ghalandari 2017)."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats
from storyline.summarizers.budget import Budget
from storyline.summarizers.greedy import grow
from storyline.summarizers.pool import Pick, Pool, share
from storyline.summarizers.products import squared_norms
from storyline.summarizers.ranking import MAX_SIMILARITY, Cosines


def centroid(pool: Pool, budget: Budget) -> list[Pick]:
    """Add the sentence that brings the sum of the summary's vectors closest to the sum of all."""
    return grow(_Closeness(pool.vectors), pool.costs, pool.eligible, budget)


class _Closeness:
    def __init__(self, vectors: csr_array) -> None:
        centre = vectors.sum(axis=0, dtype=np.float64)
        self.cosines = Cosines(vectors)
        self.toward_centre = vectors @ share(centre, np.linalg.norm(centre))
        # What each row would add to the squared length of the summary's vector.
        self.growth = squared_norms(vectors)
        self.reach = self.length = 0.0
        self.repeats = np.zeros(vectors.shape[0], np.bool_)

    def merits(self, budget: Budget) -> Floats:
        closeness = share(self.reach + self.toward_centre, np.sqrt(self.length + self.growth))
        return np.where(self.repeats, -np.inf, closeness)

    def add(self, row: int, budget: Budget) -> None:
        likeness = self.cosines.to(row)
        self.reach += self.toward_centre[row]
        self.length += self.growth[row]
        self.growth += 2 * likeness
        self.repeats |= likeness > MAX_SIMILARITY
