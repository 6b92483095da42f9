"""Summaries by data reconstruction, the non-negative form (He et al. 2012)."""

import numpy as np

from storyline.arrays import Floats, top
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick, Pool
from storyline.summarizers.ranking import take_best

MAX_CANDIDATES = 300
SPARSITY = 1.0
_ITERATIONS = 100
_TINY = 1e-12


def dsdr_nonnegative(pool: Pool, budget: Budget) -> list[Pick]:
    """An iteration is cubic, so only the most central sentences take part. The rest follow them."""
    centrality = pool.vectors @ pool.vectors.sum(axis=0)
    rows = np.sort(top(centrality, MAX_CANDIDATES))
    scores = -1 / (1 + centrality)
    scores[rows] = reconstruction_weights((pool.vectors[rows] @ pool.vectors[rows].T).toarray())
    return take_best(pool, budget, scores)


def reconstruction_weights(gram: Floats, iterations: int = _ITERATIONS) -> Floats:
    """The β that minimise Σ_i (‖v_i − Vᵀa_i‖² + Σ_j a_ij²/β_j) + γ·Σ_j β_j, with a ≥ 0."""
    gram = gram.astype(np.float64)
    coefficients = np.full(gram.shape, 1 / len(gram))
    for _ in range(iterations):
        weights: Floats = np.sqrt((coefficients**2).sum(axis=0) / SPARSITY)
        coefficients *= gram / (coefficients @ gram + coefficients / weights + _TINY)
        # Arithmetic on numbers that have all but vanished is very slow.
        np.maximum(coefficients, _TINY, out=coefficients)
    return weights
