"""Products of sparse rows that would be too large to form."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, offsets_of, ranges, sum_rows

_TABLE_CELLS = 2**19
_DIRECT_PRODUCTS = 500_000
_DIRECT_PER_TERM = 100


def squared_similarities(candidates: csr_array, targets: csr_array) -> Floats:
    """Σ_i (t_i · c)² for each candidate c, which is cᵀ(TᵀT)c: a sum over c's pairs of terms."""
    n_terms = candidates.shape[1]
    frequencies = [np.bincount(rows.indices, minlength=n_terms) for rows in (candidates, targets)]
    if frequencies[0] @ frequencies[1] <= max(_DIRECT_PRODUCTS, _DIRECT_PER_TERM * n_terms):
        return squared_norms(candidates @ targets.T)

    # TᵀT is built for a few terms at a time, in a table that stays in the processor's cache.
    block = max(_TABLE_CELLS // n_terms, 1)
    table = np.zeros(block * n_terms)
    sums = np.zeros(candidates.shape[0])
    target_pairs = None if targets is candidates else _term_pairs(targets, block)
    for rows, starts, cells, products in _term_pairs(candidates, block):
        filled, amounts = (cells, products) if target_pairs is None else next(target_pairs)[2:]
        np.add.at(table, filled, amounts)
        if len(rows):
            parts = table.take(cells) * products
            # A term with itself comes first and counts once; every other pair counts twice.
            np.add.at(sums, rows, 2 * np.add.reduceat(parts, starts) - parts[starts])
        table[filled] = 0
    return sums


def _term_pairs(matrix: csr_array, block: int) -> Iterator[tuple[Ints, Ints, Ints, Floats]]:
    """For each block of terms, their entries paired with themselves and the later ones in the row.

    Yields each entry's row and first pair, then each pair's cell in the table and its product.
    """
    n_terms = matrix.shape[1]
    entries = csr_array(
        (np.arange(matrix.nnz), matrix.indices, matrix.indptr), matrix.shape
    ).tocsc()
    rows, firsts = entries.indices.astype(np.intp), entries.data
    partners = matrix.indptr[1:][rows] - firsts
    lines = np.repeat(np.arange(n_terms) % block * n_terms, np.diff(entries.indptr))
    values = matrix.data[firsts]
    for term in range(0, n_terms, block):
        own = slice(entries.indptr[term], entries.indptr[min(term + block, n_terms)])
        seconds = ranges(firsts[own], partners[own])
        cells = np.repeat(lines[own], partners[own]) + matrix.indices.take(seconds)
        products = np.repeat(values[own], partners[own]) * matrix.data.take(seconds)
        yield rows[own], offsets_of(partners[own])[:-1], cells, products


def dense_row(matrix: csr_array, row: int) -> Floats:
    entries = slice(matrix.indptr[row], matrix.indptr[row + 1])
    dense = np.zeros(matrix.shape[1])
    dense[matrix.indices[entries]] = matrix.data[entries]
    return dense


def squared_norms(matrix: csr_array) -> Floats:
    return sum_rows(matrix.data.astype(np.float64) ** 2, matrix.indptr, np.float64)
