"""TextRank (Mihalcea & Tarau 2004): PageRank on the words that sentences share."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, Ragged
from storyline.summarizers.budget import Budget
from storyline.summarizers.pagerank import pagerank
from storyline.summarizers.pool import Pick, Pool, own_counts
from storyline.summarizers.ranking import take_best


def textrank(pool: Pool, budget: Budget) -> list[Pick]:
    return take_best(pool, budget, textrank_scores(pool.content))


def textrank_backward(pool: Pool, budget: Budget) -> list[Pick]:
    """Each sentence votes only for earlier ones, which suits news."""
    return take_best(pool, budget, textrank_scores(pool.content, backward=True))


def textrank_scores(words: Ragged, backward: bool = False) -> Floats:
    """Ranks on the edges w_ij = shared words / (log|S_i| + log|S_j|), in linear memory.

    A sentence of one word counts as two, or a pair of them would divide by zero.
    """
    holds = own_counts(words).sign().astype(np.float64)
    factors = _length_factors(np.maximum(words.lengths, 2))
    if backward:
        edges = _Backward(holds, factors)
        return pagerank(edges.from_later, edges.to_earlier())
    itself = np.diff(holds.indptr) * (factors**2).sum(axis=1)

    def receive(ranks: Floats) -> Floats:
        shared = holds @ (holds.T @ (factors * ranks[:, None]))
        received: Floats = np.einsum("ij,ij->i", shared, factors) - itself * ranks
        return received

    return pagerank(receive, receive(np.ones(len(words))))


def _length_factors(lengths: Ints) -> Floats:
    """Rows f with f_i · f_j = 1 / (log n_i + log n_j). A Cauchy matrix has a low numerical rank."""
    distinct, index = np.unique(lengths, return_inverse=True)
    strengths, axes = np.linalg.eigh(1 / np.add.outer(np.log(distinct), np.log(distinct)))
    kept = strengths > 1e-7
    factors: Floats = (axes[:, kept] * np.sqrt(strengths[kept]))[index]
    return factors


class _Backward:
    """Sums over the earlier or later sentences with a word, as running totals down its column."""

    def __init__(self, holds: csr_array, factors: Floats) -> None:
        by_word = holds.tocsc()
        self.size, self.rows = holds.shape[0], by_word.indices
        self.starts = np.repeat(by_word.indptr[:-1], np.diff(by_word.indptr))
        self.ends = np.repeat(by_word.indptr[1:], np.diff(by_word.indptr))
        self.factors = factors.T[:, self.rows].copy()

    def from_later(self, ranks: Floats) -> Floats:
        totals = np.cumsum(self.factors * ranks[self.rows], axis=1)
        return self._by_row(totals.take(self.ends - 1, axis=1) - totals)

    def to_earlier(self) -> Floats:
        totals = np.cumsum(self.factors, axis=1) - self.factors
        return self._by_row(totals - totals.take(self.starts, axis=1))

    def _by_row(self, sums: Floats) -> Floats:
        weights = np.einsum("ij,ij->j", sums, self.factors)
        return np.bincount(self.rows, weights, self.size).astype(np.float64)
