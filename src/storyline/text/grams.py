"""Counting runs of terms, for finding names and phrases."""

from dataclasses import dataclass

import numpy as np

from storyline.arrays import Array, Ints, Mask
from storyline.text.terms import Vocabulary

Gram = tuple[int, ...]
LONGEST = 5
_MULTIPLIER = 0x9E3779B97F4A7C15


@dataclass(frozen=True)
class Sample:
    """The tokens that give evidence."""

    form: Ints
    term: Ints
    gap: Ints
    title_case: Mask

    @staticmethod
    def possessive(vocabulary: Vocabulary) -> Mask:
        return np.array([word.endswith(("'s", "’s")) for word in vocabulary.written], np.bool_)


def gram_key(gram: Gram) -> int:
    key = 0
    for term in gram:
        key = (key + term + 1) * _MULTIPLIER % 2**64
    return key


def extend_key(keys: Array, terms: Array) -> Array:
    """One step of `gram_key`, for many runs at once."""
    extended: Array = (keys + terms.astype(np.uint64) + np.uint64(1)) * np.uint64(_MULTIPLIER)
    return extended


def grams_at(terms: Ints, starts: Ints, lengths: Ints, least: int) -> dict[Gram, int]:
    """The counts of the given runs of `terms`, where they reach `least`."""
    keys = np.zeros(len(starts), np.uint64)
    for step in range(LONGEST):
        longer = lengths > step
        keys[longer] = extend_key(keys[longer], terms[starts[longer] + step])
    _, example, counts = np.unique(keys, return_index=True, return_counts=True)
    example, counts = example[counts >= least], counts[counts >= least]
    runs = zip(starts[example].tolist(), lengths[example].tolist(), counts.tolist(), strict=True)
    return {tuple(terms[start : start + length].tolist()): count for start, length, count in runs}
