"""Sentences and documents as sparse rows over the story's terms."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, Ragged, offsets_of, run_starts, sum_rows
from storyline.corpus.view import Corpus


def count_matrix(rows: Ragged, n_terms: int) -> csr_array:
    """How often each term occurs in each row, with sorted columns."""
    # One vectorised sort of (row, term) keys is faster than SciPy's sort within each row.
    shift = max(n_terms - 1, 1).bit_length()
    key_type: type[np.unsignedinteger] = np.uint32 if len(rows) << shift < 2**32 else np.uint64
    bounds = np.arange(len(rows) + 1, dtype=key_type) << key_type(shift)
    keys = np.repeat(bounds[:-1], rows.lengths)
    keys |= rows.values.astype(key_type)
    keys.sort()
    first = run_starts(keys)
    starts = np.flatnonzero(first)
    counts = np.diff(starts, append=len(keys)).astype(np.float32)
    terms = (keys[starts] & key_type((1 << shift) - 1)).astype(np.int32)
    offsets = offsets_of(sum_rows(first, rows.offsets)).astype(np.int32)
    matrix = csr_array((counts, terms, offsets), shape=(len(rows), n_terms))
    matrix.has_canonical_format = True
    return matrix


def by_document(corpus: Corpus, terms: Ragged, sentences: Ints, docs: Ints) -> Ragged:
    """The `terms` of `sentences`, joined into one row for each of `docs`, which must hold them."""
    taken = terms.take(sentences)
    firsts = np.searchsorted(sentences, corpus.documents.sentences[docs])
    return Ragged(taken.values, taken.offsets[np.append(firsts, len(sentences))])


def inverse_frequency(counts: csr_array) -> Floats:
    """idf(t) = 1 + ln((1 + rows) / (1 + rows with t))."""
    frequency = np.bincount(counts.indices, minlength=counts.shape[1])
    idf: Floats = (1 + np.log((1 + counts.shape[0]) / (1 + frequency))).astype(np.float32)
    return idf


def unit_rows(matrix: csr_array, weights: Floats | None = None) -> csr_array:
    """Weigh the columns, then scale each row to length 1. An empty row stays empty."""
    data = matrix.data if weights is None else matrix.data * weights[matrix.indices]
    norms = np.sqrt(sum_rows(data * data, matrix.indptr, data.dtype))
    data = data / np.repeat(np.where(norms > 0, norms, 1), np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def sentence_vectors(corpus: Corpus, sentences: Ints, idf: Floats | None = None) -> csr_array:
    """Unit TF-IDF rows of content words. Unless given, the idf is that of these sentences."""
    counts = count_matrix(corpus.content_words.take(sentences), len(corpus.terms))
    return unit_rows(counts, inverse_frequency(counts) if idf is None else idf)
