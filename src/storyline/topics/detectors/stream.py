"""A story as a detector sees it: batches of documents, one for each check."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Ints, Ragged, mix, offsets_of
from storyline.corpus import Corpus
from storyline.corpus.vectors import unit_rows
from storyline.topics.counts import damped, document_counts, frequencies, sample

MOST_PER_CHECK = 4_000
MOST_WORDS = 12_000_000


@dataclass(frozen=True)
class Point:
    """An update is due at the check `at`, for a change that began at the check `since`."""

    at: int
    since: int


@dataclass(frozen=True)
class Stream:
    corpus: Corpus
    checks: Ragged
    """The documents that came in time for each check. No row is empty."""
    past: tuple[Point, ...] = ()
    """The updates already issued. A detector goes on from the last of them."""

    def between(self, first: int, last: int) -> Ints:
        """The documents of these checks and those between them."""
        return self.checks.values[self.checks.offsets[first] : self.checks.offsets[last + 1]]

    def sentences(self, first: int, last: int, most: int) -> Ints:
        """A sample of the well-written sentences of these checks."""
        sentences = self.corpus.sentences_of(np.sort(self.between(first, last)))
        sentences = sentences[self.corpus.sentences.quality[sentences] >= 0.5]
        return sentences[sample(self.corpus.sentences.key[sentences], most)]

    @cached_property
    def profiles(self) -> tuple[csr_array, Ints]:
        """Unit TF-IDF rows for a sample of each check's documents, and each check's offset."""
        docs, check = self.checks.values, self.checks.rows
        words = np.diff(self.corpus.sentences.tokens[self.corpus.documents.sentences])[docs]
        affordable = MOST_WORDS / (np.minimum(words, 1000).mean() + 1) / len(self.checks)
        most = np.clip(affordable, 50, MOST_PER_CHECK)
        if self.checks.lengths.max() > most:
            luck = mix(self.corpus.documents.time[docs] + docs) / 2.0**64
            kept = luck * self.checks.lengths[check] < most
            docs, check = docs[kept], check[kept]
        counts = document_counts(self.corpus, docs)
        frequency = frequencies(counts)
        idf = np.log((len(docs) + 2) / (frequency + 1)).astype(np.float32)
        # A term of one document lengthens its vector, but joins it to no other.
        vectors = unit_rows(damped(counts), idf)[:, np.flatnonzero(frequency > 1)]
        filled = np.diff(vectors.indptr) > 0
        return vectors[filled], offsets_of(np.bincount(check[filled], minlength=len(self.checks)))
