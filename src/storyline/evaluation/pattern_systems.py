"""What is compared: our methods, plain baselines, and other people's patterns as queries."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice
from typing import Any

import numpy as np

from storyline.arrays import Ints, mix, top
from storyline.corpus import Corpus
from storyline.errors import InputError
from storyline.evaluation.pattern_cases import Case
from storyline.patterns.graphs import METHODS
from storyline.patterns.options import GraphOptions
from storyline.patterns.queries import (
    best_paths,
    distinct,
    group_conjunctions,
    group_words,
    keyword_conjunctions,
)
from storyline.patterns.stage import QueryKind, Stage, Terms
from storyline.patterns.vocabulary import is_telling
from storyline.text.query import query_terms

Queries = dict[QueryKind, list[Terms]]
Finder = Callable[[Case, int], Queries]

_SHAPES = (
    'Give {"keywords": [WORD...]}, {"groups": [[WORD...]...]} or {"edges": [[A, B, WEIGHT]...]}, '
    "best first."
)


def _method(**options: Any) -> Finder:
    def find(case: Case, budget: int) -> Queries:
        chosen = GraphOptions(edges=max(budget, GraphOptions.edges), **options)
        patterns = METHODS[chosen.method](Stage(case.view.whole, case.period, chosen))
        return {kind: patterns.queries(kind, budget) for kind in ("generic", "specific")}

    return find


def _frequency(case: Case, budget: int) -> Queries:
    """The period's commonest terms, as keywords."""
    terms = case.view.units.take(case.view.voices).values
    counts = np.bincount(terms[is_telling(case.view)[terms]])
    best = top(counts, min(max(budget, GraphOptions.edges), int(np.count_nonzero(counts))))
    conjunctions = keyword_conjunctions(best.tolist(), counts[best].tolist())
    return {
        "generic": [(term,) for term in best[:budget].tolist()],
        "specific": list(islice(conjunctions, budget)),
    }


FINDERS: dict[str, Finder] = {
    "stories": _method(),
    "published": _method(published=True),
    "bursts": _method(method="bursts"),
    "themes": _method(method="themes"),
    "frequency": _frequency,
}

# These have no patterns: each gives every sentence a place in line.
BASELINES: dict[str, Callable[[Corpus, Ints], Any]] = {
    "random": lambda view, sentences: mix(view.sentences.key[sentences]),
    "lead": Corpus.positions,
}


def outside_queries(corpus: Corpus, output: Any, budget: int, origin: str) -> Queries:
    """The queries for someone's keywords, groups or graph, made as ours are."""
    generic: Iterable[tuple[str, ...]]
    match output:
        case {"keywords": [*words]} if _are_words(words):
            words = words[: max(budget, GraphOptions.edges)]
            generic = distinct((word,) for word in words)
            specific = keyword_conjunctions(words, range(len(words), 0, -1))
        case {"groups": [*groups]} if all(map(_are_words, groups)):
            groups = [list(dict.fromkeys(group)) for group in groups]
            generic, specific = group_words(groups), group_conjunctions(groups)
        case {"edges": [*edges]}:
            read = [_edge(edge, -rank, origin) for rank, edge in enumerate(edges)]
            ends = [(a, b) for a, b, _ in read]
            generic, specific = distinct(ends), best_paths(ends, [edge[2] for edge in read])
        case [] | None:
            generic = specific = iter(())
        case _:
            raise InputError("these patterns have no known shape", origin, remedy=_SHAPES)

    def as_terms(queries: Iterable[Sequence[str]]) -> list[Terms]:
        spelt = (query_terms(corpus, " ".join(query)) for query in islice(queries, budget))
        return [tuple(term for term in terms if term is not None) for terms in spelt]

    return {"generic": as_terms(generic), "specific": as_terms(specific)}


def _are_words(words: Any) -> bool:
    return isinstance(words, list | tuple) and all(isinstance(word, str) for word in words)


def _edge(edge: Any, by_rank: float, origin: str) -> tuple[str, str, float]:
    match edge:
        case [str(a), str(b), int(weight) | float(weight)] | {
            "a": str(a),
            "b": str(b),
            "weight": int(weight) | float(weight),
        }:
            return a, b, weight
        case [str(a), str(b)] | {"a": str(a), "b": str(b)}:
            return a, b, by_rank
    raise InputError(f"{edge!r} is not an edge", origin, remedy=_SHAPES)
