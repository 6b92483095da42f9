"""Dates so far from the rest of a story that they are probably mistakes."""

import numpy as np

from storyline.arrays import Ints, Mask
from storyline.corpus import UNDATED


def find_suspects(day: Ints) -> Mask:
    """The few documents that a long silence cuts off from the middle nine tenths.

    The silence is three times as long as that middle, and at least a year (ten in a story of
    under 50 documents, whose gaps say less).

    >>> find_suspects(np.array([0, 18_700, 18_701, 18_730, UNDATED])).tolist()
    [True, False, False, False, False]
    """
    days = np.sort(day[day != UNDATED]).astype(np.int64)
    if len(days) < 3:
        return np.zeros(len(day), np.bool_)
    few = max(len(days) // 20, 1)
    silence = max(3 * (days[-few - 1] - days[few]), 366 if len(days) >= 50 else 3653)
    breaks = np.flatnonzero(np.diff(days) > silence)
    first = days[breaks[breaks < few].max(initial=-1) + 1]
    last = days[breaks[breaks >= len(days) - few - 1].min(initial=len(days) - 1)]
    suspect: Mask = (day != UNDATED) & ((day < first) | (day > last))
    return suspect
