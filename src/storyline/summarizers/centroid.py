"""Greedy centroid summaries (Gholipour Ghalandari 2017)."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats
from storyline.summarizers.budget import Budget
from storyline.summarizers.greedy import grow
from storyline.summarizers.pool import Pick, Pool, share
from storyline.summarizers.products import dense_row, squared_norms
from storyline.summarizers.ranking import MAX_SIMILARITY


def centroid(pool: Pool, budget: Budget) -> list[Pick]:
    """Add the sentence that brings the sum of the summary's vectors closest to the sum of all."""
    return grow(_Closeness(pool.vectors), pool.costs, pool.eligible, budget)


class _Closeness:
    def __init__(self, vectors: csr_array) -> None:
        self.vectors, self.lengths = vectors, squared_norms(vectors)
        self.centre = vectors.sum(axis=0, dtype=np.float64)
        self.centre = share(self.centre, np.linalg.norm(self.centre))
        self.toward_centre = vectors @ self.centre
        self.summary = np.zeros(vectors.shape[1])
        self.repeats = np.zeros(vectors.shape[0], np.bool_)

    def merits(self, budget: Budget) -> Floats:
        lengths = self.summary @ self.summary + 2 * (self.vectors @ self.summary) + self.lengths
        cosines = share(self.summary @ self.centre + self.toward_centre, np.sqrt(lengths))
        return np.where(self.repeats, -np.inf, cosines)

    def add(self, row: int, budget: Budget) -> None:
        vector = dense_row(self.vectors, row)
        self.summary += vector
        self.repeats |= self.vectors @ vector > MAX_SIMILARITY
