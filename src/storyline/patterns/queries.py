"""Turning graphs, keywords and groups into queries (Subašić & Berendt 2013)."""

from collections import defaultdict
from collections.abc import Hashable, Iterable, Iterator, Sequence
from heapq import heapify, heappop
from itertools import chain, combinations, zip_longest
from typing import TypeVar

from storyline.patterns.stage import MAX_QUERY_TERMS

Term = TypeVar("Term", bound=Hashable)
Item = TypeVar("Item")

# A dense graph has too many paths to list, and those of high mean weight use the heaviest edges.
_EDGES_IN_PATHS = 60


def best_paths(
    edges: Sequence[tuple[Term, Term]], weights: Sequence[float]
) -> Iterator[tuple[Term, ...]]:
    """Simple paths of up to five nodes by mean edge weight, the longer first on a tie.

    Paths through the same nodes make the same query, so only the best of them is given.

    >>> list(best_paths([("a", "b"), ("b", "c")], [3, 1]))
    [('a', 'b'), ('a', 'b', 'c'), ('b', 'c')]
    """
    partners: dict[Term, list[tuple[Term, float]]] = defaultdict(list)
    for (a, b), weight in list(zip(edges, weights, strict=True))[:_EDGES_IN_PATHS]:
        partners[a].append((b, weight))
        partners[b].append((a, weight))
    paths: list[tuple[tuple[Term, ...], float]] = [((term,), 0.0) for term in partners]
    ranked: list[tuple[float, int, int, tuple[Term, ...]]] = []
    for length in range(1, MAX_QUERY_TERMS):
        paths = [
            ((*path, term), total + weight)
            for path, total in paths
            for term, weight in partners[path[-1]]
            if term not in path
        ]
        ranked += [
            (-round(total / length, 9), -length, number, path)
            for number, (path, total) in enumerate(paths)
        ]
    heapify(ranked)
    return distinct(heappop(ranked)[-1] for _ in range(len(ranked)))


def keyword_conjunctions(
    keywords: Sequence[Term], weights: Sequence[float]
) -> Iterator[tuple[Term, ...]]:
    """Pairs of keywords by their mean weight."""
    pairs = combinations(range(len(keywords)), 2)
    ranked = sorted(pairs, key=lambda pair: -weights[pair[0]] - weights[pair[1]])
    if len(keywords) == 1:
        yield (keywords[0],)
    yield from ((keywords[a], keywords[b]) for a, b in ranked)


def group_words(groups: Iterable[Sequence[Term]]) -> Iterator[tuple[Term, ...]]:
    """The best word of each group, then the second best of each, and so on."""
    return distinct((word,) for word in _in_turn(groups))


def group_conjunctions(groups: Iterable[Sequence[Term]]) -> Iterator[tuple[Term, ...]]:
    """The five best words of each group, then the next best choice of five, and so on."""
    choices = (combinations(group, min(len(group), MAX_QUERY_TERMS)) for group in groups if group)
    return distinct(_in_turn(choices))


def distinct(queries: Iterable[tuple[Term, ...]]) -> Iterator[tuple[Term, ...]]:
    seen: set[frozenset[Term]] = set()
    for query in queries:
        if (terms := frozenset(query)) not in seen:
            seen.add(terms)
            yield query


def _in_turn(rows: Iterable[Iterable[Item]]) -> Iterator[Item]:
    return (item for item in chain.from_iterable(zip_longest(*rows)) if item is not None)
