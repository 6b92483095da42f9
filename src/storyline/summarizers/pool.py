"""The sentences that a summary is chosen from, and the signature that all methods share."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

import numpy as np

from storyline.arrays import Floats, Ints, Mask, Ragged, first_of_group, run_starts
from storyline.corpus import Corpus, Flag, Kind
from storyline.summarizers.budget import Budget

if TYPE_CHECKING:
    from scipy.sparse import csr_array

    from storyline.summarizers.models import Model

Value = TypeVar("Value")

_SLICE_WORDS = 100


@dataclass(frozen=True)
class Request:
    """What the reader asks for, apart from the length."""

    query: tuple[int, ...] | None = None
    """The terms of the question that the story has."""
    known: Ragged | None = None
    """The sentences already read, in this story's terms. A word that it lacks is -1."""
    model: "Model | None" = None
    explain: bool = False
    seed: int = 0


class Pick(NamedTuple):
    row: int
    score: float
    reasons: tuple[tuple[str, float], ...] = ()
    """The largest parts of the score, if the request asks for them and the method has any."""


@dataclass(frozen=True, eq=False)
class Pool:
    """Sentences of a corpus, in rising order. All of them count; the `eligible` may be chosen.

    A row is a place in `sentences`. A pool that is `separate` stands for one summary a document:
    methods get its `parts`, and can compute for all of those at once through `shared`.
    """

    corpus: Corpus
    sentences: Ints
    eligible: Mask
    request: Request = Request()
    separate: bool = False
    origin: "tuple[Pool, slice] | None" = None
    _shared: dict[Any, Any] = field(default_factory=dict, init=False)

    def __len__(self) -> int:
        return len(self.sentences)

    def take(self, rows: Ints | Mask | slice) -> "Pool":
        return replace(
            self, sentences=self.sentences[rows], eligible=self.eligible[rows], origin=None
        )

    def parts(self) -> Iterator["Pool"]:
        """One pool for each document."""
        bounds = [*np.flatnonzero(run_starts(self.document)).tolist(), len(self)]
        for rows in map(slice, bounds, bounds[1:]):
            own = self.sentences[rows], self.eligible[rows]
            yield Pool(self.corpus, *own, self.request, origin=(self, rows))

    def shared(self, compute: Callable[["Pool"], Value]) -> tuple[Value, slice]:
        """`compute` of the pool that this is a part of, made once, and this part's rows in it."""
        whole, rows = self.origin or (self, slice(0, len(self)))
        if compute not in whole._shared:
            whole._shared[compute] = compute(whole)
        return whole._shared[compute], rows

    # One value a row

    @cached_property
    def costs(self) -> Ints:
        return self.corpus.sentences.words[self.sentences].astype(np.int64)

    @cached_property
    def document(self) -> Ints:
        """The row's document, numbered from 0 within the pool."""
        return np.cumsum(run_starts(self.corpus.sentences.document[self.sentences])) - 1

    @cached_property
    def summary(self) -> Ints:
        """Which summary the row may go to."""
        return self.document if self.separate else np.zeros(len(self), np.int64)

    @cached_property
    def position(self) -> Ints:
        """How many rows of its document come before it."""
        return np.arange(len(self)) - np.flatnonzero(run_starts(self.document))[self.document]

    @cached_property
    def words(self) -> Ragged:
        return self.corpus.words.take(self.sentences)

    @cached_property
    def content(self) -> Ragged:
        return self.words.keep(self.corpus.terms.kind[self.words.values] >= Kind.NUMBER)

    @cached_property
    def vectors(self) -> "csr_array":
        """Unit TF-IDF rows of content words, over only the terms that the pool has."""
        from storyline.corpus.vectors import inverse_frequency, unit_rows

        counts = own_counts(self.content)
        return unit_rows(counts, inverse_frequency(counts))

    # One value a document

    @cached_property
    def docs(self) -> Ints:
        """The index of each document in the corpus."""
        return self.corpus.sentences.document[self.sentences[run_starts(self.document)]]

    @cached_property
    def titles(self) -> Ragged:
        """The words of each document's title."""
        sentences = self.corpus.sentences_of(self.docs)
        sentences = sentences[self.corpus.sentences.flags[sentences] & Flag.TITLE > 0]
        words = self.corpus.words.take(sentences)
        firsts = np.searchsorted(self.corpus.sentences.document[sentences], self.docs)
        return Ragged(words.values, words.offsets[np.append(firsts, len(sentences))])

    @property
    def language(self) -> str:
        documents = self.corpus.documents
        return documents.language_names[np.bincount(documents.language[self.docs]).argmax()]


Summarizer = Callable[[Pool, Budget], list[Pick]]
"""Chooses from a pool with at least one eligible row. Only the last pick may pass the budget."""


def one_pool(corpus: Corpus, request: Request) -> Pool:
    """For one summary of the whole view. A sentence that several documents carry counts once."""
    return _readable(corpus, corpus.voices, request, separate=False)


def separate_pools(corpus: Corpus, docs: Ints, request: Request) -> Pool:
    """For a summary of each of `docs`, which keeps the sentences that other documents have too."""
    sentences = corpus.sentences_of(docs)
    table = corpus.sentences
    sentences = sentences[table.flags[sentences] & Flag.BOILERPLATE == 0]
    pairs = table.document[sentences].astype(np.int64) << 32 | table.original[sentences]
    names, numbered = np.unique(pairs, return_inverse=True)
    firsts = np.sort(first_of_group(numbered, len(names)))
    return _readable(corpus, sentences[firsts], request, separate=True)


def _readable(corpus: Corpus, sentences: Ints, request: Request, separate: bool) -> Pool:
    """A title stands in only for a document without text, as in a list of headlines."""
    table = corpus.sentences
    is_title = table.flags[sentences] & Flag.TITLE > 0
    last = corpus.documents.sentences[1:][table.document[sentences]] - 1
    keep = (~is_title | (table.flags[last] & Flag.TITLE > 0)) & (table.words[sentences] > 0)
    sentences = sentences[keep]
    # A transcript without full stops has only slices to offer, and a teaser only its cut-off line.
    eligible = (table.quality[sentences] > 0) | (table.words[sentences] >= _SLICE_WORDS)
    document = table.document[sentences]
    eligible |= ~np.isin(document, document[eligible]) if separate else ~eligible.any()
    return Pool(corpus, sentences, eligible, request, separate)


def own_counts(rows: Ragged) -> "csr_array":
    """How often each value occurs in each row, with a column for only the values that occur."""
    from storyline.corpus.vectors import count_matrix

    terms, columns = np.unique(rows.values, return_inverse=True)
    return count_matrix(Ragged(columns, rows.offsets), len(terms))


def share(part: Any, whole: Any) -> Floats:
    """`part / whole`, for a `part` that is 0 wherever `whole` is."""
    shares: Floats = part / np.where(whole == 0, 1, whole)
    return shares
