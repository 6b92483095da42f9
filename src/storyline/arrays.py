"""Small array tools: rows of unequal length, and tables of strings."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import Any, Self

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.integer[Any]]
Floats = NDArray[np.floating[Any]]
Mask = NDArray[np.bool_]
Array = NDArray[Any]

BLOCK = 1 << 19
"""How many values a pass over a whole story handles at once, to stay in the caches."""


def offsets_of(lengths: Array) -> Ints:
    """Where each row starts, and where the last one ends.

    >>> offsets_of(np.array([2, 0, 3])).tolist()
    [0, 2, 2, 5]
    """
    offsets = np.zeros(len(lengths) + 1, np.int64)
    np.cumsum(lengths, out=offsets[1:])
    return offsets


def ranges(starts: Array, lengths: Array) -> Ints:
    """Many ranges, end to end.

    >>> ranges(np.array([5, 0]), np.array([3, 2])).tolist()
    [5, 6, 7, 0, 1]
    """
    offsets = offsets_of(lengths)
    indexes = np.repeat(starts - offsets[:-1], lengths)
    indexes += np.arange(offsets[-1])
    return indexes


def sum_rows(values: Array, offsets: Array, dtype: Any = np.int64) -> Array:
    """The sum of each row of `values`; 0 for an empty row."""
    sums = np.zeros(len(offsets) - 1, dtype)
    filled = np.flatnonzero(np.diff(offsets))
    sums[filled] = np.add.reduceat(values[: offsets[-1]], offsets[filled], dtype=dtype)
    return sums


def tally(values: Array, size: int) -> Ints:
    """`np.bincount`, a block at a time: it would copy a long array to twice its size."""
    counts = np.zeros(size, np.int64)
    for at in range(0, len(values), step := max(BLOCK, 4 * size)):
        counts += np.bincount(values[at : at + step], minlength=size)
    return counts


def blocks(offsets: Array) -> list[slice]:
    """Runs of whole rows with about `BLOCK` values each; at least one, if only an empty one."""
    cuts = np.unique(np.searchsorted(offsets[:-1], np.arange(BLOCK, offsets[-1], BLOCK)))
    return [slice(a, b) for a, b in pairwise([0, *cuts.tolist(), len(offsets) - 1])]


def run_starts(values: Array) -> Mask:
    """True where a value differs from the one before it."""
    starts = np.ones(len(values), np.bool_)
    np.not_equal(values[1:], values[:-1], out=starts[1:])
    return starts


def count_keys(keys: Array) -> tuple[Array, Ints]:
    """The distinct keys, in order, and how often each occurs."""
    keys = np.sort(keys)
    starts = np.flatnonzero(run_starts(keys))
    return keys[starts], np.diff(starts, append=len(keys))


def find_keys(known: Array, keys: Array) -> Ints:
    """The index of each key in the sorted array `known`, or -1."""
    if not len(known):
        return np.full(len(keys), -1)
    at = np.minimum(np.searchsorted(known, keys), len(known) - 1)
    return np.where(known[at] == keys, at, -1)


def first_of_group(groups: Array, n_groups: int) -> Ints:
    """The first position at which each group occurs; `len(groups)` if it does not."""
    first = np.full(n_groups, len(groups), np.int64)
    np.minimum.at(first, groups, np.arange(len(groups)))
    return first


def best_of_group(groups: Array, scores: Array) -> Ints:
    """The position of the highest score in each group that occurs; the first one on a tie."""
    order = np.lexsort((-scores, groups))
    return order[run_starts(groups[order])]


def top(scores: Array, count: int) -> Ints:
    """The positions of the `count` highest scores, best first; earlier ones win ties."""
    if 0 < count < len(scores):
        kept = np.flatnonzero(scores >= np.partition(scores, -count)[-count])
    else:
        kept = np.arange(len(scores))
    return kept[np.argsort(-scores[kept].astype(np.float64), kind="stable")[:count]]


def mix(values: Array) -> NDArray[np.uint64]:
    """Scatter integers over 64 bits (the SplitMix64 finaliser), the same on every machine."""
    mixed = values.astype(np.uint64) + np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        mixed ^= mixed >> np.uint64(shift)
        mixed *= np.uint64(factor)
    mixed ^= mixed >> np.uint64(31)
    return mixed


@dataclass(frozen=True)
class Ragged:
    """Rows of unequal length: row `i` is `values[offsets[i]:offsets[i + 1]]`."""

    values: Array
    offsets: Ints

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, row: int) -> Array:
        return self.values[self.offsets[row] : self.offsets[row + 1]]

    @property
    def lengths(self) -> Ints:
        return np.diff(self.offsets)

    @property
    def rows(self) -> Ints:
        """The row of each value."""
        return np.repeat(np.arange(len(self), dtype=np.int32), self.lengths)

    def take(self, rows: Array, most: int | None = None) -> "Ragged":
        """The chosen rows, each cut to `most` values if that is given."""
        starts = self.offsets[rows]
        lengths = self.offsets[1:][rows] - starts
        if most is not None:
            lengths = np.minimum(lengths, most)
        return Ragged(self.values[ranges(starts, lengths)], offsets_of(lengths))

    def part(self, rows: slice) -> "Ragged":
        """A run of rows, without a copy of their values."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        return Ragged(self.values[offsets[0] : offsets[-1]], offsets - offsets[0])

    def keep(self, mask: Mask) -> "Ragged":
        """The same rows, with only the values at which `mask` is true."""
        return Ragged(np.compress(mask, self.values), offsets_of(sum_rows(mask, self.offsets)))


@dataclass(frozen=True)
class Strings:
    """Many strings in one array: UTF-8, with a NUL before each and after the last."""

    data: NDArray[np.uint8]

    @classmethod
    def of(cls, strings: Iterable[str]) -> Self:
        return cls(np.frombuffer("\0".join(["", *strings, ""]).encode(), np.uint8))

    @classmethod
    def concatenate(cls, tables: Sequence["Strings"]) -> Self:
        return cls(np.concatenate([np.zeros(1, np.uint8), *(table.data[1:] for table in tables)]))

    @cached_property
    def _bytes(self) -> bytes:
        return self.data.tobytes()

    @cached_property
    def _ends(self) -> Ints:
        return np.flatnonzero(self.data == 0)

    def __len__(self) -> int:
        return len(self._ends) - 1

    def __getitem__(self, index: int | np.integer[Any]) -> str:
        return self._bytes[self._ends[index] + 1 : self._ends[index + 1]].decode()

    def to_list(self) -> list[str]:
        return str(self.data.data, "utf-8").split("\0")[1:-1]

    def take(self, indexes: Array) -> "Strings":
        taken = Ragged(self.data[1:], self._ends).take(indexes).values
        return Strings(np.concatenate([self.data[:1], taken]))

    def find(self, string: str) -> int | None:
        """The index of the first string equal to this one."""
        at = self._bytes.find(f"\0{string}\0".encode(errors="replace"))
        return None if at < 0 or "\0" in string else int(np.searchsorted(self._ends, at))

    def containing(self, part: str) -> Ints:
        """The indexes of the strings that have `part` in them."""
        needle, found, at = part.encode(errors="replace"), [], 0
        while needle and (at := self._bytes.find(needle, at + 1)) > 0:
            found.append(at)
        return np.unique(np.searchsorted(self._ends, found) - 1)
