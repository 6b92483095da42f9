"""Two-state bursts in batches of documents (Kleinberg 2002), for all terms at once."""

import math
from dataclasses import dataclass
from datetime import UTC, datetime, tzinfo

import numpy as np

from storyline.arrays import Array, Floats, Ints, Mask, best_of_group, top
from storyline.corpus import Corpus
from storyline.corpus.axis import STEP_SECONDS, Axis, fitting_step, time_axis
from storyline.patterns.queries import keyword_conjunctions
from storyline.patterns.stage import Group, Patterns, Stage, duration, voiced_documents
from storyline.patterns.stories import edges_within
from storyline.patterns.vocabulary import document_terms
from storyline.periods import Period, Step

RATE, COST = 2.0, 1.0
"""Kleinberg's s and γ."""
_CELLS_AT_ONCE = 8_000_000
_FEWEST_BATCHES, _MOST_BATCHES = 8, 5_000


@dataclass(frozen=True)
class Bursts:
    """Maximal runs of the high state, from batch `first` to batch `last`."""

    term: Ints
    first: Ints
    last: Ints
    weight: Floats


def burst_states(holders: Array, sizes: Array, cost: float) -> tuple[Mask, Floats]:
    """The cheapest states of each term, and what the high state saves in each batch.

    `holders[t, w]` of the `sizes[t]` documents in batch t have term w. Going up costs `cost`.
    With two states, Viterbi needs only the difference between their costs, and the way back
    can be read from it.
    """
    low = holders.sum(axis=0) / sizes.sum()
    low = np.clip(low, 1e-12, 1 - 1e-6)
    high = np.maximum(np.minimum(RATE * low, 1 - 1e-4), low)
    without = np.log1p(-high) - np.log1p(-low)
    saving = holders * (np.log(high / low) - without)
    saving += np.multiply.outer(sizes, without)
    dearer = np.empty_like(saving)
    carried = np.full(holders.shape[1], cost)
    for batch in range(len(sizes)):
        np.subtract(carried, saving[batch], out=dearer[batch])
        np.minimum(np.maximum(dearer[batch], 0), cost, out=carried)
    states, can_stay = dearer < 0, dearer < cost
    for batch in range(len(sizes) - 2, -1, -1):
        states[batch] |= states[batch + 1] & can_stay[batch]
    return states, saving


def find_bursts(batches: Ints, terms: Ints, sizes: Ints) -> Bursts:
    """The bursts of all terms, given the batch and term of each (document, term) that occurs."""
    cost = COST * math.log(max(len(sizes), 2))
    # An empty batch costs nothing in either state, and a rare term cannot pay for going up.
    filled = np.flatnonzero(sizes)
    rows = (np.cumsum(sizes > 0) - 1)[batches]
    possible = np.flatnonzero(np.bincount(terms) * math.log(RATE) > cost)
    column = np.full(terms.max(initial=0) + 1, -1)
    column[possible] = np.arange(len(possible))
    columns = column[terms]
    width = max(_CELLS_AT_ONCE // max(len(filled), 1), 1)
    found: list[tuple[Array, ...]] = [(np.empty(0, np.int64),) * 3 + (np.empty(0),)]
    for start in range(0, len(possible), width):
        some = possible[start : start + width]
        inside = (columns >= start) & (columns < start + width)
        cells = rows[inside] * len(some) + (columns[inside] - start)
        holders = np.bincount(cells, minlength=len(filled) * len(some)).reshape(len(filled), -1)
        states, saving = burst_states(holders, sizes[filled], cost)
        term, row = np.nonzero(states.T)
        starts = np.flatnonzero(np.diff(term * (len(filled) + 1) + row, prepend=-2) > 1)
        ends = np.append(starts[1:], len(row))[: len(starts)] - 1
        weight = np.add.reduceat(saving[row, term], starts)
        found.append((some[term[starts]], filled[row[starts]], filled[row[ends]], weight))
    return Bursts(*map(np.concatenate, zip(*found, strict=True)))


def story_bursts(corpus: Corpus, step: Step, zone: tzinfo = UTC) -> tuple[Axis, Bursts]:
    def make() -> tuple[Axis, Bursts]:
        axis, counts = time_axis(corpus, step, zone), document_terms(corpus)
        batches = np.repeat(axis.index[corpus.docs], np.diff(counts.indptr))
        sizes = axis.count(np.flatnonzero(voiced_documents(corpus)))
        return axis, find_bursts(batches[batches >= 0], counts.indices[batches >= 0], sizes)

    return corpus.cached(("bursts", step, zone), make)


def bursts(stage: Stage) -> Patterns:
    """The terms that burst in the period, by the weight of the whole burst."""
    start = stage.period.start
    zone = start.tzinfo if isinstance(start, datetime) and start.tzinfo else UTC
    axis, found = story_bursts(stage.corpus, _batch_step(stage), zone)
    # A batch that straddles an end of the period is in it if most of its documents are.
    here, in_all = axis.count(stage.view.docs), axis.count(stage.corpus.docs)
    inside = np.flatnonzero((2 * here > in_all) if (2 * here > in_all).any() else here)
    first, last = (inside[0], inside[-1]) if len(inside) else (0, -1)
    meeting = np.flatnonzero((found.first <= last) & (found.last >= first))
    meeting = meeting[best_of_group(found.term[meeting], found.weight[meeting])]
    groups = tuple(
        Group(
            (int(found.term[burst]),),
            float(found.weight[burst]),
            Period(axis.period(found.first[burst]).start, axis.period(found.last[burst]).end),
        )
        for burst in meeting[top(found.weight[meeting], stage.options.edges)]
    )
    keywords = [group.terms[0] for group in groups]
    return Patterns(
        "burst",
        edges=lambda: edges_within(stage, [tuple(keywords)]),
        generic=lambda: (group.terms for group in groups),
        specific=lambda: keyword_conjunctions(keywords, [group.weight for group in groups]),
        groups=groups,
    )


def _batch_step(stage: Stage) -> Step:
    """The longest step that fits in the period and leaves the story enough batches."""
    span = stage.corpus.span()
    if span is None or stage.is_whole:
        return fitting_step(stage.corpus, 60)
    # The margin lets February count as a month.
    period = 1.1 * duration(stage.bounds).total_seconds()
    room = min(duration(span).total_seconds() / _FEWEST_BATCHES, period)
    finest = fitting_step(stage.corpus, _MOST_BATCHES)
    steps = [step for step, length in STEP_SECONDS.items() if length <= room]
    return max([finest, *steps], key=STEP_SECONDS.__getitem__)
