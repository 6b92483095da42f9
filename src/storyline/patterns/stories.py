"""STORIES (Subašić & Berendt 2010): the pairs of terms that set a period apart."""

from collections.abc import Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush

import numpy as np

from storyline.arrays import Array, Floats
from storyline.patterns.queries import best_paths
from storyline.patterns.stage import Pairs, Patterns, Stage, Terms

PUBLISHED_MIN_COUNT, PUBLISHED_MIN_RELEVANCE = 5, 2.0
_CANDIDATES_PER_EDGE = 10
_SAID_BEFORE = 0.5
_CROWDING = 0.1


def stories(stage: Stage) -> Patterns:
    edges = best_edges(stage, stage.pairs)
    ends = stage.terms_of(edges)
    return Patterns(
        ranked_by(stage),
        edges=lambda: edges,
        generic=lambda: iter(ends),
        specific=lambda: best_paths(ends, edges.weight.tolist()),
    )


def ranked_by(stage: Stage) -> str:
    weight = stage.options.chosen_weight
    return "association" if weight == "surprise" and stage.is_whole else weight


def best_edges(stage: Stage, pairs: Pairs, *, varied: bool = True) -> Pairs:
    """The heaviest of `pairs` that pass both thresholds. Ties go to the higher count."""
    wanted = stage.options.edges
    pairs = weighed(stage, _past_thresholds(stage, pairs))
    if stage.is_published or stage.options.chosen_weight != "surprise" or not varied:
        return _heaviest(pairs, wanted)
    return _varied(stage, _heaviest(pairs, max(wanted, 30) * _CANDIDATES_PER_EDGE), wanted)


def edges_within(stage: Stage, groups: Sequence[Terms]) -> Pairs:
    """The fewest, commonest pairs that join each group's terms, so that it can be drawn."""
    is_member = np.zeros(len(stage.corpus.terms), np.bool_)
    is_member[[term for group in groups for term in group]] = True
    pairs, table = stage.pairs, stage.table
    pairs = pairs[is_member[table.a[pairs.pair]] & is_member[table.b[pairs.pair]]]
    pairs = _heaviest(pairs, len(pairs))
    chosen: set[int] = set()
    for group in groups:
        joined = {term: {term} for term in group}
        for number, (a, b) in enumerate(stage.terms_of(pairs)):
            if a in joined and b in joined and b not in joined[a]:
                chosen.add(number)
                joined.update(dict.fromkeys(both := joined[a] | joined[b], both))
    return pairs[np.array(sorted(chosen), np.int64)]


def surprise(count: Array, total: Array, share: float) -> Floats:
    """How unlikely it is that `count` of `total` occurrences fall in this `share` of the text.

    Half the binomial G statistic, c ln(c / Cp) + (C − c) ln((C − c) / C(1 − p)), and negative
    where the count is below what is expected.

    >>> surprise(np.array([2, 20, 1]), np.array([2, 30, 100]), 0.1).round(1).tolist()
    [4.6, 28.0, -7.1]
    """
    share = min(share, 1 - 1e-9)
    rest = total - count
    here = count * np.log(count / (total * share))
    elsewhere = rest * np.log(np.maximum(rest, 1) / (total * (1 - share)))
    signed: Floats = np.copysign(here + elsewhere, count - total * share)
    return signed


def weighed(stage: Stage, pairs: Pairs) -> Pairs:
    if not len(pairs):
        return pairs
    match ranked_by(stage):
        case "time":
            weight = stage.time_relevance(pairs)
        case "local":
            weight = stage.local_relevance(pairs)
        case "association":
            weight = _association(stage, pairs)
        case _:
            share = len(stage.rows.values) / len(stage.table.by_sentence.values)
            weight = surprise(pairs.count, stage.table.total[pairs.pair], share)
    return replace(pairs, weight=weight)


def _past_thresholds(stage: Stage, pairs: Pairs) -> Pairs:
    options = stage.options
    least_relevance = options.min_relevance
    if least_relevance is None and not stage.is_whole and options.chosen_weight != "local":
        least_relevance = PUBLISHED_MIN_RELEVANCE if stage.is_published else 1
    if options.min_count:
        counts = [options.min_count]
    else:
        # A small period gets a lower threshold rather than an empty graph.
        counts = [*range(PUBLISHED_MIN_COUNT, 0, -1)] if stage.is_published else [2, 1]
    for least_count in counts:
        passed = pairs[np.flatnonzero(pairs.count >= least_count)]
        if least_relevance:
            passed = passed[np.flatnonzero(stage.time_relevance(passed) >= least_relevance)]
        if len(passed) >= options.edges:
            break
    return passed


def _association(stage: Stage, pairs: Pairs) -> Floats:
    """count · ln(1 + count / the count expected if the two terms were independent)."""
    a, b = stage.table.a[pairs.pair], stage.table.b[pairs.pair]
    n_terms = len(stage.corpus.terms)
    margins = np.bincount(a, pairs.count, n_terms) + np.bincount(b, pairs.count, n_terms)
    expected = margins[a] * margins[b] / margins.sum()
    weight: Floats = pairs.count * np.log1p(pairs.count / expected)
    return weight


def _heaviest(pairs: Pairs, wanted: int) -> Pairs:
    if len(pairs) > wanted:
        pairs = pairs[np.flatnonzero(pairs.weight >= np.partition(pairs.weight, -wanted)[-wanted])]
    return pairs[np.lexsort((-pairs.count, -pairs.weight))[:wanted]]


def _varied(stage: Stage, pairs: Pairs, wanted: int) -> Pairs:
    """Choose edges one by one. Each weighs less for the sentences and nodes of those before it."""
    sentences, ends = stage.sentences_of(pairs), stage.terms_of(pairs)
    fresh = np.ones(len(stage.corpus.sentences), np.float32)
    degree: dict[int, int] = {}
    queue = [(-weight, number, 0) for number, weight in enumerate(pairs.weight.tolist())]
    heapify(queue)
    chosen: list[int] = []
    weights: list[float] = []
    while queue and len(chosen) < wanted:
        weight, number, age = heappop(queue)
        own = sentences[number]
        if age == len(chosen):
            chosen.append(number)
            weights.append(-weight)
            fresh[own] *= _SAID_BEFORE
            for term in ends[number]:
                degree[term] = degree.get(term, 0) + 1
        else:
            crowding = 1 + _CROWDING * sum(degree.get(term, 0) for term in ends[number])
            weight = float(pairs.weight[number] * fresh.take(own).sum()) / len(own) / crowding
            heappush(queue, (-weight, number, len(chosen)))
    return replace(pairs[np.array(chosen, np.int64)], weight=np.array(weights))
