"""Summaries by data reconstruction, the linear form (He et al. 2012).

The summary is the set of rows from which ridge regression best rebuilds all the others. The
published greedy step works on the Gram matrix K = VVᵀ. Here K is never formed: after some picks it
is V(I − UᵀU)Vᵀ, where U has one row a pick, so a step costs four sparse products.
"""

from collections.abc import Callable
from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints
from storyline.errors import UsageError
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pick, Pool
from storyline.summarizers.products import dense_row, squared_norms, squared_similarities

RIDGE = 0.1
MAX_SENTENCES = 1_000


@dataclass(frozen=True)
class Picks:
    rows: Ints
    """In the order chosen."""
    gains: Floats
    """How far each pick lowered the loss: the summed squared error, with its ridge penalty."""


def dsdr(pool: Pool, budget: Budget) -> list[Pick]:
    if min(budget.rough_words // 25, len(pool)) > MAX_SENTENCES:
        raise UsageError(
            f"DSDR chooses up to about {MAX_SENTENCES:,} sentences. "
            "Ask for a shorter summary, or use another method."
        )
    rows = np.flatnonzero(pool.eligible)
    picks = reconstruct(
        pool.vectors[rows],
        targets=None if len(rows) == len(pool) else pool.vectors,
        count=budget.sentences,
        words=budget.words,
        costs=pool.costs[rows],
        fill=budget.fill,
    )
    return list(map(Pick, rows[picks.rows].tolist(), picks.gains.tolist()))


def reconstruct(
    candidates: csr_array,
    *,
    count: int | None = None,
    words: int | None = None,
    costs: Ints | None = None,
    fill: bool = False,
    targets: csr_array | None = None,
    basis: csr_array | None = None,
    preference: Floats | None = None,
    rate: Callable[[Floats, list[int]], Floats] | None = None,
    min_gain: float = 1e-6,
    max_similarity: float = 0.9,
    ridge: float = RIDGE,
) -> Picks:
    """Greedily choose the rows of `candidates` that best reconstruct `targets` (or themselves).

    Each step takes the row j with the largest `preference[j]` × Σ_i K_ij² / (K_jj + ridge), among
    those whose `costs` still fit in `words`, until there are `count` or no gain passes `min_gain`.
    With `fill` the last pick may pass `words`. The rows of `basis` are held from the start. A row
    whose cosine to a pick or to a row of the basis passes `max_similarity` is not chosen, since the
    ridge would otherwise reward repeats. `rate` turns the gains and the picks so far into what is
    maximised in place of the gains.
    """
    held = csr_array((0, candidates.shape[1])) if basis is None else basis
    if targets is None:
        candidates, held = _used_columns(candidates, held)
        targets = candidates
    else:
        candidates, held, targets = _used_columns(candidates, held, targets)
    residual = _Residual(candidates, targets, ridge, max_similarity)
    if preference is not None:
        residual.open &= preference > 0
    for row in range(held.shape[0]):
        residual.remove(dense_row(held, row))

    rows: list[int] = []
    gains: list[float] = []
    while count is None or len(rows) < count:
        if words is not None and costs is not None:
            room = words - costs[rows].sum()
            residual.open &= room > 0 if fill else costs <= room
        gain = residual.gains()
        usable = residual.open & (gain > min_gain)
        if not usable.any():
            break
        rated = gain if rate is None else rate(gain, rows)
        merit = np.where(usable, rated if preference is None else rated * preference, -np.inf)
        # Rounding lets the earlier of two equal rows win, whatever the order of the sums.
        best = int(merit.astype(np.float32).argmax())
        rows.append(best)
        gains.append(gain[best])
        residual.open[best] = False
        residual.remove(dense_row(candidates, best))
    return Picks(np.array(rows, np.int64), np.array(gains))


def reconstruction_errors(rows: csr_array, basis: csr_array) -> Floats:
    """For each row u, min over a of ‖u − basisᵀa‖: a plain norm, with no ridge.

    >>> reconstruction_errors(csr_array([[3.0, 4.0]]), csr_array([[1.0, 0.0]])).tolist()
    [4.0]
    """
    basis = basis.astype(np.float64)
    strengths, axes = np.linalg.eigh((basis @ basis.T).toarray())
    kept = strengths > 1e-9 * strengths.max(initial=0)
    coordinates = (rows @ basis.T).toarray() @ (axes[:, kept] / np.sqrt(strengths[kept]))
    errors: Floats = np.sqrt(np.maximum(squared_norms(rows) - (coordinates**2).sum(axis=1), 0))
    return errors


class _Residual:
    """The diagonal of K and the squared lengths of its columns, as picks are taken out of it."""

    def __init__(
        self, candidates: csr_array, targets: csr_array, ridge: float, max_similarity: float
    ) -> None:
        self.candidates, self.targets = candidates, targets
        self.ridge, self.max_similarity = ridge, max_similarity
        self.diagonal = squared_norms(candidates)
        self.norms = np.sqrt(self.diagonal)
        self.energy = squared_similarities(candidates, targets)
        self.open = np.ones(candidates.shape[0], np.bool_)
        self.directions = np.zeros((0, candidates.shape[1]))

    def gains(self) -> Floats:
        gains: Floats = self.energy / (self.diagonal + self.ridge)
        return gains

    def remove(self, vector: Floats) -> None:
        limit = self.max_similarity * np.linalg.norm(vector) + 1e-6
        self.open &= self.candidates @ vector <= limit * self.norms
        direction = self._project(vector)
        direction /= np.sqrt(direction @ vector + self.ridge)
        along_targets = self.targets @ direction
        along = along_targets if self.targets is self.candidates else self.candidates @ direction
        across = self.candidates @ self._project(self.targets.T @ along_targets)
        self.energy += along * (along * (along_targets @ along_targets) - 2 * across)
        self.diagonal -= along**2
        self.directions = np.vstack([self.directions, direction])

    def _project(self, vector: Floats) -> Floats:
        projected: Floats = vector - (self.directions @ vector) @ self.directions
        return projected


def _used_columns(*matrices: csr_array) -> list[csr_array]:
    """The matrices in double precision, without the columns that are empty in all of them."""
    used = np.zeros(matrices[0].shape[1], np.bool_)
    for matrix in matrices:
        used[matrix.indices] = True
    column = np.cumsum(used, dtype=np.int32) - 1
    narrowed = [
        csr_array(
            (matrix.data.astype(np.float64), column[matrix.indices], matrix.indptr),
            shape=(matrix.shape[0], int(used.sum())),
        )
        for matrix in matrices
    ]
    for matrix in narrowed:
        matrix.sort_indices()
    return narrowed
