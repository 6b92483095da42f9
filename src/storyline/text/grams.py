"""Counting and finding runs of terms, for names and phrases."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storyline.arrays import Array, Ints, Mask, find_keys
from storyline.corpus import Gap
from storyline.corpus.columns import Phrases
from storyline.text.segment import concatenate

Gram = tuple[int, ...]
LONGEST = 5
_MULTIPLIER = np.uint64(0x9E3779B97F4A7C15)
_FILTER_BITS = 20


@dataclass(frozen=True)
class Sample:
    """The tokens that give evidence."""

    form: Ints
    term: Ints
    gap: Ints
    title_case: Mask


def grams_at(terms: Ints, starts: Ints, lengths: Ints, least: int) -> dict[Gram, int]:
    """The counts of the given runs of `terms`, where they reach `least`."""
    _, example, counts = np.unique(
        _keys(terms, starts, lengths), return_index=True, return_counts=True
    )
    example, counts = example[counts >= least], counts[counts >= least]
    runs = zip(starts[example].tolist(), lengths[example].tolist(), counts.tolist(), strict=True)
    return {tuple(terms[start : start + length].tolist()): count for start, length, count in runs}


class Matcher:
    """Finds every occurrence of some grams that no punctuation interrupts."""

    def __init__(self, grams: Sequence[Gram]) -> None:
        lengths = np.array([len(gram) for gram in grams], np.int64)
        terms = np.array([term for gram in grams for term in gram], np.int32)
        starts = np.cumsum(lengths) - lengths
        keys = _keys(terms, starts, lengths)
        self._order = np.argsort(keys)
        self._keys = keys[self._order]
        # A table of hashed openings rules out nearly every token at the cost of one look-up.
        self._openings = np.zeros(1 << _FILTER_BITS, np.bool_)
        self._openings[_slot(terms[starts], terms[starts + 1])] = True

    def matches(self, terms: Ints, gaps: Ints) -> Phrases:
        """They may overlap, and their `term` is the gram's number."""
        at = np.flatnonzero(self._openings.take(_slot(terms[:-1], terms[1:])))
        gaps = np.append(gaps, np.uint8(Gap.START))
        key, found = _extend(np.zeros(len(at), np.uint64), terms[at]), []
        for length in range(2, LONGEST + 1):
            joined = gaps[at + length - 1] < Gap.BREAK
            at = at[joined]
            key = _extend(key[joined], terms[at + length - 1])
            index = find_keys(self._keys, key)
            hit = index >= 0
            found.append(
                Phrases(at[hit], np.full(hit.sum(), length, np.uint8), self._order[index[hit]])
            )
        return concatenate(found)


def _keys(terms: Ints, starts: Ints, lengths: Ints) -> Array:
    keys = np.zeros(len(starts), np.uint64)
    for step in range(LONGEST):
        longer = lengths > step
        keys[longer] = _extend(keys[longer], terms[starts[longer] + step])
    return keys


def _extend(keys: Array, terms: Array) -> Array:
    extended: Array = (keys + terms.astype(np.uint64) + np.uint64(1)) * _MULTIPLIER
    return extended


def _slot(first: Array, second: Array) -> Array:
    slot: Array = first.view(np.uint32) * np.uint32(0x9E3779B1)
    slot += second.view(np.uint32) * np.uint32(0x85EBCA6B)
    slot >>= np.uint32(32 - _FILTER_BITS)
    return slot
