"""Continuous LexRank (Erkan & Radev 2004): PageRank on the cosines between sentences."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats
from storyline.summarizers.budget import Budget
from storyline.summarizers.pagerank import pagerank
from storyline.summarizers.pool import Pick, Pool
from storyline.summarizers.ranking import take_best


def lexrank(pool: Pool, budget: Budget) -> list[Pick]:
    return take_best(pool, budget, lexrank_scores(pool.vectors))


def lexrank_scores(vectors: csr_array) -> Floats:
    """The graph VVᵀ, self-links included as published, is applied as V(Vᵀx) and never formed."""
    rows = vectors.astype(np.float64)
    columns = rows.T

    def receive(ranks: Floats) -> Floats:
        received: Floats = rows @ (columns @ ranks)
        return received

    return pagerank(receive, receive(np.ones(rows.shape[0])))
