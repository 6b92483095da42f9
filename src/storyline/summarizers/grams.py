"""The words and word pairs of a pool, counted apart for each summary."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from storyline.arrays import Array, Ints, ranges, run_starts
from storyline.summarizers.pool import Pool

START = -1
"""What a sentence's first word is paired with."""


@dataclass(frozen=True)
class Grams:
    """Tokens grouped by key. Gram `g` is the tokens `order[starts[g]:starts[g + 1]]`, in turn."""

    order: Ints
    starts: Ints

    @classmethod
    def of(cls, keys: Ints) -> "Grams":
        order = np.argsort(keys, kind="stable")
        return cls(order, np.flatnonzero(run_starts(keys[order])))

    def __len__(self) -> int:
        return len(self.starts)

    @cached_property
    def counts(self) -> Ints:
        return np.diff(self.starts, append=len(self.order))

    @cached_property
    def first(self) -> Ints:
        """Each gram's first token."""
        return self.order[self.starts]

    @cached_property
    def of_token(self) -> Ints:
        grams = np.empty(len(self.order), np.int64)
        grams[self.order] = np.repeat(np.arange(len(self)), self.counts)
        return grams

    def sum(self, values: Array) -> Array:
        """Add up one value a token for each gram."""
        return np.bincount(self.of_token, values, len(self))

    def max(self, values: Array) -> Array:
        highest = values[self.first]
        np.maximum.at(highest, self.of_token, values)
        return highest

    def repeats(self, within: Ints) -> Ints:
        """For each token, how often its gram came before it `within` its sentence or document."""
        fresh = run_starts(within[self.order])
        fresh[self.starts] = True
        lengths = np.diff(np.flatnonzero(fresh), append=len(fresh))
        repeats = np.empty(len(self.order), np.int64)
        repeats[self.order] = ranges(np.zeros_like(lengths), lengths)
        return repeats


def words_and_pairs(pool: Pool) -> tuple[Grams, Grams]:
    """Each token as a word, and as a pair with the word before it. Both are in order of summary."""
    words = Grams.of(pool.summary[pool.words.rows] << 32 | pool.words.values)
    return words, Grams.of(words.of_token << 32 | previous(pool, words.of_token) - START)


def previous(pool: Pool, values: Ints) -> Ints:
    """For each token the value of the one before it in its sentence, or `START`."""
    return np.where(run_starts(pool.words.rows), START, np.roll(values, 1))
