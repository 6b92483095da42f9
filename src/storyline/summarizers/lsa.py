"""Latent semantic analysis (Steinberger & Ježek 2004)."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick, Pool
from storyline.summarizers.ranking import take_best

DIMENSIONS = 3
_SPARE_DIMENSIONS = 9
_ITERATIONS = 8


def lsa(pool: Pool, budget: Budget) -> list[Pick]:
    return take_best(pool, budget, latent_lengths(pool.vectors))


def latent_lengths(vectors: csr_array, dimensions: int = DIMENSIONS) -> Floats:
    """sqrt(Σ_k σ_k²·v_ik²) over the strongest dimensions. Over all it would be the plain norm."""
    rows = vectors.astype(np.float64)
    # Subspace iteration needs no special case for tiny or rank-deficient matrices, as ARPACK does.
    basis = np.random.default_rng(0).normal(size=(rows.shape[0], dimensions + _SPARE_DIMENSIONS))
    for _ in range(_ITERATIONS):
        basis = np.linalg.qr(rows @ (rows.T @ basis)).Q
    projected = rows.T @ basis
    strengths, axes = np.linalg.eigh(projected.T @ projected)
    lengths: Floats = np.sqrt((basis @ axes[:, -dimensions:]) ** 2 @ abs(strengths[-dimensions:]))
    return lengths
