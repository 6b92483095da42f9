"""A sample of the story in a latent space, where the contexts of terms can be compared."""

from dataclasses import dataclass
from typing import Self

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, find_keys, mix, top
from storyline.corpus import Corpus
from storyline.corpus.vectors import unit_rows
from storyline.topics.counts import damped, document_counts, frequencies, sample_documents

MOST_DOCUMENTS = 24_000
MOST_WORDS = 2_000_000
MOST_TERMS = 12_000
DIMENSIONS = 96


@dataclass(frozen=True)
class Space:
    docs: Ints
    terms: Ints
    """The term in each column of `counts` and `vectors`, in rising order."""
    idf: Floats
    """For every term of the story; 0 for those that have no column."""
    counts: csr_array
    vectors: csr_array
    """Unit TF-IDF rows."""
    axes: Floats
    """Columns by dimensions: the leading right singular vectors of `vectors`."""
    places: Floats
    """Documents by dimensions."""

    @classmethod
    def of(cls, corpus: Corpus, needed: Ints) -> Self:
        """The `needed` terms get a column, however rare they are."""
        docs = sample_documents(corpus, corpus.distinct_docs, MOST_DOCUMENTS, MOST_WORDS)
        counts = document_counts(corpus, docs)
        frequency = frequencies(counts)
        common = np.flatnonzero(frequency >= 2)
        terms = np.union1d(common[top(frequency[common], MOST_TERMS)], needed).astype(np.int64)
        idf = np.zeros(len(corpus.terms), np.float32)
        idf[terms] = np.log((len(docs) + 2) / (frequency[terms] + 1))
        counts = counts[:, terms]
        vectors = unit_rows(damped(counts), idf[terms])
        axes = _leading_axes(vectors, min(DIMENSIONS, max(len(docs) // 2, 1), len(terms)))
        return cls(docs, terms, idf, counts, vectors, axes, vectors @ axes)

    def naming(self, groups: list[Ints]) -> csr_array:
        """Columns by groups of terms: 1 where the column is one of the group's."""
        columns = np.searchsorted(self.terms, np.concatenate([self.terms[:0], *groups]))
        owners = np.repeat(np.arange(len(groups)), [len(group) for group in groups])
        ones = np.ones(len(columns), np.float32)
        return csr_array((ones, (columns, owners)), shape=(len(self.terms), len(groups)))

    def contexts(self, salience: csr_array) -> Floats:
        """For each column of `salience`, the direction of the documents that dwell on it."""
        return unit(salience.power(2).T @ self.places)

    def company(
        self, corpus: Corpus, groups: list[Ints], salience: csr_array
    ) -> tuple[Floats, Floats]:
        """As `contexts`, less the terms' own words; and how far that is from the story's mean.

        The distance is squared, and is about 0 for a term that is strewn at random.
        """
        weights = salience.power(2).T.tocsr()
        total = np.maximum(weights.sum(axis=1), 1e-12)
        own = np.zeros((len(groups), self.axes.shape[1]), np.float32)
        for row, group in enumerate(groups):
            if len(group):
                words = np.append(corpus.terms.parts[group[0]], group[0])
                columns = find_keys(self.terms, words[self.idf[words] > 0])
                own[row] = self.idf[self.terms[columns]] @ self.axes[columns] / self.idf[group[0]]
        own *= (salience.power(3).sum(axis=0) / total)[:, None]
        means = weights @ self.places / total[:, None] - own
        mean = self.places.mean(axis=0)
        spread = weights.power(2) @ ((self.places - mean) ** 2).sum(axis=1) / total**2
        spread -= (own**2).sum(axis=1) * weights.power(2).sum(axis=1) / total**2
        return unit(means), np.maximum(
            ((means - mean) ** 2).sum(axis=1) - np.maximum(spread, 0), 1e-6
        )

    @property
    def centre(self) -> Floats:
        return unit(self.places.sum(axis=0))


def unit(vectors: Floats) -> Floats:
    scaled: Floats = vectors / np.maximum(np.linalg.norm(vectors, axis=-1, keepdims=True), 1e-9)
    return scaled


def _leading_axes(matrix: csr_array, dimensions: int) -> Floats:
    """Subspace iteration from fixed random signs (Halko, Martinsson and Tropp 2011)."""
    signs = mix(np.arange(matrix.shape[1] * dimensions)) & np.uint64(2)
    axes: Floats = signs.reshape(matrix.shape[1], dimensions).astype(np.float32) - 1
    for _ in range(3):
        spread = (matrix.T @ (matrix @ axes)).astype(np.float64)
        strengths, turns = np.linalg.eigh(spread.T @ spread)
        kept = strengths > 1e-10 * strengths.max(initial=0)
        axes = (spread @ (turns[:, kept] / np.sqrt(strengths[kept]))).astype(np.float32)
    return axes
