"""Counts over any stretch of a very long array, without reading most of it."""

import numpy as np

from storyline.arrays import Ints

_CHECKPOINTS = 32


class RunningCounts:
    """How often each of the `watched` values occurs before each of some evenly spaced places."""

    def __init__(self, values: Ints, watched: Ints, n_values: int) -> None:
        self.watched, self._values = watched, values
        self._column = np.full(n_values, len(watched), np.int32)
        self._column[watched] = np.arange(len(watched))
        self._spacing = len(values) // _CHECKPOINTS + 1
        self._before = np.zeros((_CHECKPOINTS + 1, len(watched)), np.int32)
        for point in range(_CHECKPOINTS):
            stretch = values[point * self._spacing : (point + 1) * self._spacing]
            self._before[point + 1] = self._before[point] + self.among(stretch)

    def among(self, values: Ints) -> Ints:
        counts = np.bincount(self._column.take(values), minlength=len(self.watched) + 1)
        return counts[:-1].astype(np.int32)

    def before(self, place: int) -> Ints:
        point = round(place / self._spacing)
        nearest = point * self._spacing
        saved: Ints = self._before[point]
        if nearest <= place:
            return np.add(saved, self.among(self._values[nearest:place]))
        return np.subtract(saved, self.among(self._values[place:nearest]))
