"""STORIES (Subašić & Berendt 2010): the pairs of terms that set a period apart."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from heapq import heapify, heappop, heappush

import numpy as np

from storyline.arrays import Ints, Ragged, find_keys, sum_rows, top
from storyline.patterns.pairs import COMMON
from storyline.patterns.queries import best_paths, distinct
from storyline.patterns.stage import MAX_QUERY_TERMS, Pairs, Patterns, Stage, Terms
from storyline.patterns.weights import prominence, ranked_by, weights

PUBLISHED_MIN_COUNT, PUBLISHED_MIN_RELEVANCE = 5, 2.0
_LEAST_ODDS = 3
_CHOICE = 150
_CANDIDATES = 600
_SAID_BEFORE = 0.3
_CROWDING = 0.2
_SENTENCES_PER_PATH = 20


def stories(stage: Stage) -> Patterns:
    options = stage.options
    ranked = ranked_pairs(stage, _CANDIDATES + options.edges)
    if stage.is_published or options.chosen_weight != "surprise":
        return as_ranked(stage, ranked[: options.edges])
    edges, sentences = _varied(stage, ranked)
    return replace(as_ranked(stage, edges), specific=lambda: _paths(stage, edges, sentences))


def as_ranked(stage: Stage, edges: Pairs) -> Patterns:
    """The paper's queries: the edges themselves, and paths by their mean weight."""
    ends = stage.terms_of(edges)
    return Patterns(
        ranked_by(stage),
        edges=lambda: edges,
        generic=lambda: iter(ends),
        specific=lambda: best_paths(ends, edges.weight.tolist()),
    )


def ranked_pairs(stage: Stage, wanted: int, of: Sequence[int] = ()) -> Pairs:
    """The heaviest pairs (`of` some terms) past both thresholds. Ties go to the higher count."""
    least_relevance, table = _least_relevance(stage), stage.table
    for least_count in _least_counts(stage):
        passed = stage.pairs_counted(least_count)
        if of:
            passed = passed[np.isin(table.a[passed.pair], of) | np.isin(table.b[passed.pair], of)]
        if least_relevance:
            passed = passed[np.flatnonzero(stage.time_relevance(passed) >= least_relevance)]
        # Ranking needs something to choose from, but not at the price of pairs seen once.
        has_choice = stage.is_published or least_count <= 2 or len(passed) >= _CHOICE
        if len(passed) >= stage.options.edges and has_choice:
            break
    return _heaviest(replace(passed, weight=weights(stage, passed)), wanted)


def _least_counts(stage: Stage) -> Sequence[int]:
    """θ1. Unless the reader set it, it falls while too few pairs pass."""
    if stage.options.min_count:
        return [stage.options.min_count]
    fitting = min(max(math.isqrt(stage.sizes[0]) // 2, 1), COMMON)
    return range(PUBLISHED_MIN_COUNT if stage.is_published else fitting, 0, -1)


def _least_relevance(stage: Stage) -> float:
    """θ2. By default a pair must be three times as common in the period as outside it."""
    if stage.options.min_relevance is not None:
        return stage.options.min_relevance
    if stage.is_whole or stage.options.chosen_weight == "local":
        return 0
    share = stage.sizes[0] / max(stage.sizes[1], 1)
    # Time relevance cannot pass 1 / share, so a long period could never reach the paper's value.
    if stage.is_published and share * PUBLISHED_MIN_RELEVANCE <= 1:
        return PUBLISHED_MIN_RELEVANCE
    return _LEAST_ODDS / (1 + (_LEAST_ODDS - 1) * share)


def _heaviest(pairs: Pairs, wanted: int) -> Pairs:
    if len(pairs) > wanted:
        pairs = pairs[np.flatnonzero(pairs.weight >= np.partition(pairs.weight, -wanted)[-wanted])]
    return pairs[np.lexsort((-pairs.count, -pairs.weight))[:wanted]]


def _varied(stage: Stage, pairs: Pairs) -> tuple[Pairs, Ragged]:
    """Choose edges one by one, and give the sentences of each.

    A pair's weight is scaled by the mean prominence of its sentences. A sentence counts for less
    once it has given an edge, and so does a pair whose terms already have edges.
    """
    sentences, ends = stage.sentences_of(pairs), stage.terms_of(pairs)
    worth = prominence(stage.corpus).copy()
    scales = pairs.weight.clip(0) / sentences.lengths
    first = scales * sum_rows(worth[sentences.values], sentences.offsets, np.float32)
    queue = [(-weight, number, 0) for number, weight in enumerate(first.tolist())]
    heapify(queue)
    degree: Counter[int] = Counter()
    chosen: dict[int, float] = {}
    # Weights only fall, so a pair need be weighed again only when it comes to the top.
    while queue and len(chosen) < stage.options.edges:
        weight, number, age = heappop(queue)
        a, b = ends[number]
        if age < len(chosen):
            weight = float(scales[number] * worth.take(sentences[number]).sum())
            crowding = 1 + _CROWDING * (degree[a] + degree[b])
            heappush(queue, (-weight / crowding, number, len(chosen)))
        elif not _repeats(stage, a, b):
            chosen[number] = -weight
            worth[sentences[number]] *= _SAID_BEFORE
            degree.update((a, b))
    numbers = np.array(list(chosen), np.int64)
    return replace(pairs[numbers], weight=np.array(list(chosen.values()))), sentences.take(numbers)


def _repeats(stage: Stage, a: int, b: int) -> bool:
    """One is a word of the other, as "kill" is of "top kill"."""
    parts = stage.corpus.terms.parts
    return a in parts[b].tolist() or b in parts[a].tolist()


def _paths(stage: Stage, edges: Pairs, sentences: Ragged) -> Iterator[Terms]:
    """Each edge, grown at its ends along the pairs that its own sentences have most.

    The paper's paths of highest mean weight all run through the same few edges, and join pairs
    from unrelated sentences.
    """
    ends = stage.terms_of(edges)
    return distinct(_grown(stage, ends[edge], sentences[edge]) for edge in range(len(edges)))


def _grown(stage: Stage, path: Terms, sentences: Ints) -> Terms:
    worth = prominence(stage.corpus)[sentences]
    best = top(worth, _SENTENCES_PER_PATH)
    rows, worth = stage.table.by_sentence.take(sentences[best]), worth[best]
    known, pair = np.unique(rows.values, return_inverse=True)
    row, at = rows.rows, find_keys(stage.usual_pairs.pair, known)
    strength = np.full(len(known), 1e-2)
    strength[at >= 0] = weights(stage, stage.usual_pairs[at[at >= 0]]).clip(1e-6) ** 0.3
    a, b = stage.table.a[known], stage.table.b[known]
    visited = (a == path[0]) * 1 + (a == path[1]) + (b == path[0]) + (b == path[1])
    while len(path) < MAX_QUERY_TERMS:
        at_head, at_tail = (a == path[0]) | (b == path[0]), (a == path[-1]) | (b == path[-1])
        support = np.bincount(pair, worth[row]) * strength * ((at_head | at_tail) & (visited == 1))
        if not support[step := support.argmax()]:
            break
        term = int(b[step] if a[step] in path else a[step])
        path = (term, *path) if at_head[step] else (*path, term)
        visited += (a == term) | (b == term)
        worth[row[pair == step]] *= 3
    return path


def edges_within(stage: Stage, groups: Sequence[Terms]) -> Pairs:
    """The fewest, commonest pairs that join each group's terms, so that it can be drawn."""
    is_member = np.zeros(len(stage.corpus.terms), np.bool_)
    is_member[[term for group in groups for term in group]] = True
    pairs, table = stage.usual_pairs, stage.table
    pairs = pairs[is_member[table.a[pairs.pair]] & is_member[table.b[pairs.pair]]]
    pairs = _heaviest(replace(pairs, weight=pairs.count), len(pairs))
    ends = stage.terms_of(pairs)
    chosen: set[int] = set()
    for group in groups:
        joined = {term: {term} for term in group}
        for number, (a, b) in enumerate(ends):
            if a in joined and b in joined and b not in joined[a]:
                chosen.add(number)
                joined.update(dict.fromkeys(both := joined[a] | joined[b], both))
    return pairs[np.array(sorted(chosen), np.int64)]
