"""Choosing entries together, so that none repeats another."""

from dataclasses import dataclass

import numpy as np

from storyline.arrays import Floats, Ints, run_starts
from storyline.corpus import Corpus
from storyline.text.wording import content_of, forms_of


@dataclass(frozen=True)
class Candidates:
    """Sentences for some slots of time. Both kinds of score are on a scale of log odds."""

    when: Ints
    """The day on which each slot starts, or for an hour the second. In order."""
    worth: Floats
    """How much each slot deserves an entry."""
    slot: Ints
    sentence: Ints
    score: Floats
    """How well each sentence tells its slot."""
    rarity: Floats
    """For each term of the story, its weight when sentences are compared."""


@dataclass(frozen=True)
class Taste:
    same: float = 0.65
    """The cosine from which a sentence is a repeat, and is left out."""
    echo: float = 1.0
    """What a sentence loses for each unit of squared cosine with another entry."""
    echo_within: float = 2.5
    """For each unit of cosine with a sentence of its own entry."""
    padding: float = 2.5
    """A sentence that scores this far below its entry's first would only pad the entry."""


_CONSIDERED = 12
"""How many of a slot's best sentences are compared, besides twice those that it needs."""


def highest(values: Floats, groups: Ints, count: int) -> Floats:
    """The highest value in each of `count` groups, or minus infinity."""
    best = np.full(count, -np.inf, values.dtype)
    np.maximum.at(best, groups, values)
    return best


def choose_entries(
    corpus: Corpus, candidates: Candidates, dates: int, per_date: int, taste: Taste
) -> dict[int, list[int]]:
    """The sentences of the chosen slots, best slot first.

    Slots are taken greedily. One whose best sentence echoes an entry loses as much as that
    sentence does, and waits its turn again.
    """
    order = np.lexsort((candidates.sentence, -candidates.score.round(4), candidates.slot))
    bounds = np.searchsorted(candidates.slot[order], np.arange(len(candidates.when) + 1))
    worth = np.where(np.diff(bounds) > 0, candidates.worth.round(4), -np.inf)
    lost = np.zeros(len(worth))
    told = _Told(corpus, candidates.rarity)
    chosen: dict[int, list[int]] = {}
    while len(chosen) < dates and (worth - lost).max(initial=-np.inf) > -np.inf:
        slot = int((worth - lost).argmax())
        rows = order[bounds[slot] : bounds[slot + 1]][: _CONSIDERED + 2 * per_date]
        sentences, score = candidates.sentence[rows], candidates.score[rows].round(4)
        vectors = told.vectors(sentences)
        echo = told.likeness(vectors)
        value = np.where(echo < taste.same, score - taste.echo * echo**2, -np.inf)
        loss = score[0] - value.max()
        if loss > lost[slot] + 1e-6:
            lost[slot] = loss
            if slot != (worth - lost).argmax() or loss == np.inf:
                continue
        picks = _pick(value, vectors.dense @ vectors.dense.T, per_date, taste)
        told.add(vectors, picks)
        chosen[slot] = sentences[picks].tolist()
        worth[slot] = -np.inf
    return chosen


def _pick(value: Floats, likeness: Floats, count: int, taste: Taste) -> list[int]:
    picks: list[int] = []
    echo = np.zeros(len(value))
    while len(picks) < count:
        left = np.where(echo < taste.same, value - taste.echo_within * echo, -np.inf)
        left[picks] = -np.inf
        if left.max() <= value.max() - taste.padding:
            break
        picks.append(int(left.argmax()))
        echo = np.maximum(echo, likeness[picks[-1]])
    return picks


@dataclass(frozen=True)
class _Vectors:
    """Unit rows over just the `terms` that they use."""

    terms: Ints
    dense: Floats


class _Told:
    """The sentences chosen so far."""

    def __init__(self, corpus: Corpus, rarity: Floats) -> None:
        self._corpus, self._rarity = corpus, rarity
        self._column = np.full(len(rarity), -1, np.int32)
        self._terms, self._rows = np.empty(0, np.int64), np.empty(0, np.int64)
        self._weights = np.empty(0, np.float32)
        self._count = 0

    def vectors(self, sentences: Ints) -> _Vectors:
        words = content_of(self._corpus, forms_of(self._corpus, sentences))
        terms, columns = np.unique(words.values, return_inverse=True)
        dense = np.zeros((len(sentences), len(terms)), np.float32)
        dense[words.rows, columns] = self._rarity[words.values]
        dense /= np.maximum(np.linalg.norm(dense, axis=1, keepdims=True), 1e-6)
        return _Vectors(terms, dense)

    def likeness(self, vectors: _Vectors) -> Floats:
        """Each vector's greatest cosine with a chosen sentence."""
        self._column[vectors.terms] = np.arange(len(vectors.terms))
        columns = self._column[self._terms]
        self._column[vectors.terms] = -1
        shared = np.flatnonzero(columns >= 0)
        products = vectors.dense[:, columns[shared]] * self._weights[shared]
        starts = np.flatnonzero(run_starts(self._rows[shared]))
        cosines: Floats = np.add.reduceat(products, starts, axis=1).max(axis=1, initial=0)
        return cosines

    def add(self, vectors: _Vectors, picks: list[int]) -> None:
        picked = vectors.dense[picks]
        rows, columns = np.nonzero(picked)
        self._terms = np.append(self._terms, vectors.terms[columns])
        self._weights = np.append(self._weights, picked[rows, columns])
        self._rows = np.append(self._rows, rows + self._count)
        self._count += len(picks)
