"""Narrowing a story by query, outlet, source type, language and topic."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache, partial
from typing import Literal

import numpy as np

from storyline.arrays import Ints
from storyline.corpus import Corpus
from storyline.documents import SOURCE_TYPES
from storyline.errors import UsageError
from storyline.periods import Period
from storyline.store import Store

_VIEWS_KEPT = 12
_NAMES_SHOWN = 12


@dataclass(frozen=True)
class Filter:
    by: Literal["query", "source", "source_type", "language", "topic"]
    values: tuple[str, ...]


def view(whole: Corpus, store: Store, filters: tuple[Filter, ...], period: Period) -> Corpus:
    """The latest views are kept, and with them all that methods have worked out about them."""
    recent = whole.cached("views", lambda: lru_cache(_VIEWS_KEPT)(partial(_view, whole, store)))
    return recent(filters, period)


def _view(whole: Corpus, store: Store, filters: tuple[Filter, ...], period: Period) -> Corpus:
    if not period.is_everything:
        return view(whole, store, filters, Period()).between(period)
    if not filters:
        return whole
    corpus, last = view(whole, store, filters[:-1], period), filters[-1]
    documents = corpus.documents
    if last.by == "query":
        from storyline.search import matching

        return matching.narrow(corpus, last.values[0])
    if last.by == "topic":
        from storyline import topics

        return topics.narrow(corpus, store, last.values[0])
    types = (documents.source_type, list(SOURCE_TYPES))
    columns: list[tuple[Ints, list[str]]] = {
        "source": [(documents.source, documents.source_names.to_list()), types],
        "source_type": [types],
        "language": [(documents.language, documents.language_names.to_list())],
    }[last.by]
    chosen = [_named(value, last.by.replace("_", " "), columns) for value in last.values]
    return corpus.select(np.concatenate(chosen))


def _named(value: str, kind: str, columns: Sequence[tuple[Ints, Sequence[str]]]) -> Ints:
    """The documents whose name in one of the columns is `value`, in any letter case."""
    wanted = value.strip().casefold().replace("q&a", "qa")
    for column, names in columns:
        if numbers := [n for n, name in enumerate(names) if name.strip().casefold() == wanted]:
            return np.flatnonzero(np.isin(column, numbers))
    column, names = columns[0]
    common = [names[n] for n in np.argsort(-np.bincount(column), kind="stable") if names[n]]
    known = ", ".join(common[:_NAMES_SHOWN]) + (", …" if len(common) > _NAMES_SHOWN else "")
    raise UsageError(f"No {kind} here is called {value!r}. The story has: {known or 'none'}.")
