"""Bounded samples of a story, and the terms in them. Nothing here reads every token."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Ints, Ragged, mix, offsets_of, ranges, sum_rows
from storyline.corpus import Corpus, Flag, Kind
from storyline.corpus.vectors import count_matrix

OPENING = 40
"""A document is judged by this many sentences, so that one endless page costs no more."""


def sample(keys: Ints, most: int) -> Ints:
    """The positions of at most `most` keys, in order. A key's luck depends on it alone."""
    if len(keys) <= most:
        return np.arange(len(keys))
    return np.sort(np.argsort(mix(keys), kind="stable")[:most])


def sample_documents(corpus: Corpus, docs: Ints, most: int, most_words: int) -> Ints:
    """Some of `docs` that have text: at most `most`, with about `most_words` in their openings."""
    first, lengths = _openings(corpus, docs, OPENING)
    docs, first, lengths = docs[lengths > 0], first[lengths > 0], lengths[lengths > 0]
    words = (corpus.sentences.tokens[first + lengths] - corpus.sentences.tokens[first]).sum()
    most = min(most, int(len(docs) * most_words / max(words, 1)) + 1)
    return docs[sample(corpus.sentences.key[first], most)]


def openings(corpus: Corpus, docs: Ints, length: int = OPENING) -> Ragged:
    """The first sentences of each document, boilerplate left out."""
    first, lengths = _openings(corpus, docs, length)
    sentences = Ragged(ranges(first, lengths), offsets_of(lengths))
    return sentences.keep(corpus.sentences.flags[sentences.values] & Flag.BOILERPLATE == 0)


def _openings(corpus: Corpus, docs: Ints, length: int) -> tuple[Ints, Ints]:
    first = corpus.documents.sentences[docs]
    return first, np.minimum(corpus.documents.sentences[1:][docs] - first, length)


def tokens_of(corpus: Corpus, sentences: Ints) -> Ragged:
    first = corpus.sentences.tokens[sentences]
    lengths = corpus.sentences.tokens[1:][sentences] - first
    return Ragged(ranges(first, lengths), offsets_of(lengths))


def words_of(corpus: Corpus, sentences: Ints, least: int = Kind.NUMBER) -> Ragged:
    """The terms of each sentence's words, from the kind `least` on."""
    forms = Ragged(corpus.tokens.form, corpus.sentences.tokens).take(sentences)
    words = Ragged(corpus.forms.term[forms.values], forms.offsets)
    return words.keep(corpus.terms.kind[words.values] >= least)


def phrases_of(corpus: Corpus, sentences: Ints) -> Ragged:
    """The rows of `corpus.phrases` that lie in each sentence."""
    bounds, starts = corpus.sentences.tokens, corpus.phrases.token
    first = np.searchsorted(starts, bounds[sentences].astype(starts.dtype))
    lengths = np.searchsorted(starts, bounds[1:][sentences].astype(starts.dtype)) - first
    return Ragged(ranges(first, lengths), offsets_of(lengths))


def term_counts(corpus: Corpus, sentences: Ints, groups: Ints | None = None) -> csr_array:
    """Counts of weighty words and of phrases: a row a sentence, or between offsets `groups`."""
    words, places = words_of(corpus, sentences, Kind.WORD), phrases_of(corpus, sentences)
    phrases = Ragged(corpus.phrases.term[places.values], places.offsets)
    if groups is not None:
        words, phrases = (Ragged(rows.values, rows.offsets[groups]) for rows in (words, phrases))
    return count_matrix(words, len(corpus.terms)) + count_matrix(phrases, len(corpus.terms))


def document_counts(corpus: Corpus, docs: Ints, length: int = OPENING) -> csr_array:
    sentences = openings(corpus, docs, length)
    return term_counts(corpus, sentences.values, sentences.offsets)


def damped(counts: csr_array) -> csr_array:
    """1 + ln(count)."""
    return csr_array((1 + np.log(counts.data), counts.indices, counts.indptr), shape=counts.shape)


def frequencies(matrix: csr_array) -> Ints:
    """How many rows have each column."""
    return np.bincount(matrix.indices, minlength=matrix.shape[1])


def scale_rows(matrix: csr_array, factors: np.ndarray) -> csr_array:
    data = matrix.data * np.repeat(factors.astype(matrix.dtype), np.diff(matrix.indptr))
    return csr_array((data, matrix.indices, matrix.indptr), shape=matrix.shape)


def row_sums(matrix: csr_array) -> np.ndarray:
    return sum_rows(matrix.data, matrix.indptr, matrix.dtype)
