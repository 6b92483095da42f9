"""A period of a story, with its pairs counted, and what any method finds in it."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, fields
from datetime import UTC, datetime, time, timedelta
from functools import cached_property
from itertools import islice
from typing import Literal

import numpy as np

from storyline.arrays import Array, Floats, Ints, Mask, Ragged, count_keys, ranges
from storyline.corpus import Corpus
from storyline.patterns.options import GraphOptions
from storyline.patterns.pairs import COMMON, PairTable, transposed
from storyline.patterns.vocabulary import pair_table
from storyline.periods import Period

Terms = tuple[int, ...]
QueryKind = Literal["generic", "specific"]

MAX_QUERY_TERMS = 5
_NEARLY_ALL = 0.9
_LONG = 400_000  # pairs


@dataclass(frozen=True)
class Pairs:
    """Some pairs of a stage, in columns."""

    pair: Ints
    """An index into the stage's table."""
    count: Ints
    weight: Array

    def __len__(self) -> int:
        return len(self.pair)

    def __getitem__(self, chosen: Ints | Mask | slice) -> "Pairs":
        return Pairs(*(getattr(self, column.name)[chosen] for column in fields(self)))


class Stage:
    """The documents of `period`, beside the whole of `corpus`."""

    def __init__(self, corpus: Corpus, period: Period, options: GraphOptions) -> None:
        self.corpus, self.period, self.options = corpus, period, options
        self.view = corpus.between(period)
        self.is_published = options.chosen_vocabulary != "own"

    @property
    def is_whole(self) -> bool:
        """Too little of the story is left to compare the period with."""
        return len(self.view) >= _NEARLY_ALL * len(self.corpus.dated)

    @cached_property
    def bounds(self) -> Period:
        """The period, with an open end closed at the view's first or last day."""
        span = self.view.span() or Period()
        return Period(self.period.start or span.start, self.period.end or span.end)

    @cached_property
    def table(self) -> PairTable:
        return pair_table(self.corpus, self.options)

    @cached_property
    def _stretches(self) -> tuple[Ints, Ints]:
        """Where each document's pairs start in the table, and how many it has."""
        firsts, offsets = self.corpus.documents.sentences, self.table.by_sentence.offsets
        starts = offsets[firsts[self.view.docs]]
        return starts, offsets[firsts[1:][self.view.docs]] - starts

    @cached_property
    def n_counted(self) -> int:
        return int(self._stretches[1].sum())

    @cached_property
    def _counted(self) -> Ints:
        """Every pair counted in the period, as often as it was."""
        (starts, lengths), values = self._stretches, self.table.by_sentence.values
        if len(starts) and starts[-1] + lengths[-1] - starts[0] == self.n_counted:
            return values[starts[0] : starts[0] + self.n_counted]
        return values[ranges(starts, lengths)]

    @cached_property
    def pairs(self) -> Pairs:
        pair, count = count_keys(self._counted)
        return Pairs(pair, count, count)

    def pairs_counted(self, least: int) -> Pairs:
        """The pairs that the period has at least this often."""
        pairs = self.usual_pairs if least >= COMMON else self.pairs
        return pairs[np.flatnonzero(pairs.count >= least)]

    @cached_property
    def usual_pairs(self) -> Pairs:
        """As `pairs`, but a long period leaves out those that are rare in the story."""
        if self.n_counted <= _LONG:
            return self.pairs
        (starts, lengths), common = self._stretches, self.table.common
        ends = starts + lengths
        count = common.before(int(ends[-1])) - common.before(int(starts[0]))
        # Publishers' days overlap in time, so a few documents in between may be of other periods.
        gaps = np.flatnonzero(starts[1:] > ends[:-1])
        if len(gaps):
            between = ranges(ends[gaps], starts[gaps + 1] - ends[gaps])
            count -= common.among(self.table.by_sentence.values[between])
        return Pairs(common.watched, count, count)[np.flatnonzero(count)]

    @cached_property
    def sizes(self) -> tuple[int, int]:
        """The documents that count, in the period and in the story."""
        if self.is_published:
            return len(self.view), len(self.corpus)
        counted = voiced_documents(self.corpus)
        return int(np.count_nonzero(counted[self.view.docs])), int(np.count_nonzero(counted))

    @property
    def share(self) -> float:
        """The period's part of all the pairs counted."""
        return self.n_counted / max(len(self.table.by_sentence.values), 1)

    @cached_property
    def term_counts(self) -> Ints:
        """How often the period has each term; in a long period, going by a sample."""
        stride, units = 1 + self.n_counted // _LONG, self.corpus.units
        by_document = self.corpus.whole.cached(
            "units by document",
            lambda: Ragged(units.values, units.offsets[self.corpus.documents.sentences]),
        )
        sample = by_document.take(self.view.docs[::stride]).values
        return np.maximum(np.bincount(sample, minlength=len(self.corpus.terms)) * stride, 1)

    def local_relevance(self, pairs: Pairs) -> Floats:
        return pairs.count / max(self.sizes[0], 1)

    def time_relevance(self, pairs: Pairs) -> Floats:
        """TR = (c_i / N_i) / (c / N): equation 1 of Subašić & Berendt (2010)."""
        here, in_all = self.sizes
        relevance: Floats = (
            pairs.count * float(in_all) / (self.table.total[pairs.pair] * float(here))
        )
        return relevance

    def terms_of(self, pairs: Pairs) -> list[tuple[int, int]]:
        a, b = self.table.a[pairs.pair], self.table.b[pairs.pair]
        return list(zip(a.tolist(), b.tolist(), strict=True))

    def sentences_of(self, pairs: Pairs) -> Ragged:
        """For each pair, the sentences in which it was counted."""
        table, document = self.table, self.corpus.sentences.document
        if table.total[pairs.pair].sum() < self.n_counted:
            rows = table.by_pair.take(pairs.pair)
            return rows.keep(self.view.doc_mask.take(document.take(rows.values)))
        # The period is short beside the story, so reading it is less work.
        is_wanted, order = np.zeros(len(table.total), np.bool_), np.argsort(pairs.pair)
        is_wanted[pairs.pair] = True
        rows = table.by_sentence.take(self.view.all_sentences)
        rows = rows.keep(is_wanted.take(rows.values))
        numbers = order[pairs.pair[order].searchsorted(rows.values)]
        found = transposed(Ragged(numbers, rows.offsets), len(pairs))
        return Ragged(self.view.all_sentences[found.values], found.offsets)


def duration(period: Period) -> timedelta:
    """Of a period with both ends."""
    if period.start is None or period.end is None:
        return timedelta()
    first, last = (
        moment if isinstance(moment, datetime) else datetime.combine(moment, of_day, UTC)
        for moment, of_day in ((period.start, time()), (period.end, time(23, 59, 59)))
    )
    return timedelta(seconds=last.timestamp() - first.timestamp() + 1)


def voiced_documents(corpus: Corpus) -> Mask:
    """The view's documents that say anything of their own."""

    def make() -> Mask:
        voiced = np.zeros(len(corpus.documents), np.bool_)
        voiced[corpus.sentences.document[corpus.voices]] = True
        return voiced

    return corpus.cached("voiced documents", make)


@dataclass(frozen=True)
class Group:
    """A bursting keyword with the span of its burst, or a theme with its model of words."""

    terms: Terms
    weight: float
    span: Period | None = None
    model: tuple[Ints, Floats] | None = None


@dataclass(frozen=True)
class Patterns:
    """What a method found in a stage, best first."""

    ranked_by: str
    edges: Callable[[], Pairs]
    generic: Callable[[], Iterator[Terms]]
    """Queries made of its best elements."""
    specific: Callable[[], Iterator[Terms]]
    """Queries that follow the structure of its patterns."""
    groups: tuple[Group, ...] = ()

    def queries(self, kind: QueryKind, count: int) -> list[Terms]:
        return list(islice(self.generic() if kind == "generic" else self.specific(), count))
