"""From what a name says, and the day on which it was written, to the day meant."""

import numpy as np

from storyline.text.mentions.context import FUTURE, PAST, UNKNOWN, Context
from storyline.text.mentions.reading import Kind

_NEAR = 21
"""03/04/2021 is read only in an order that brings it within this many days of its document."""


def resolve(
    readings: np.ndarray, context: Context, today: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Return the day meant by each row of `Reading` fields, and whether there is such a day."""
    kind, number, month, year, either_order = readings.T
    day = today + number
    exists = np.ones(len(day), bool)

    rows = kind == Kind.WEEKDAY
    day[rows] = _weekday(number, context, today)[rows]

    rows = kind == Kind.FULL_DATE
    day[rows], exists[rows] = _civil((year[rows] - 1970) * 12 + month[rows] - 1, number[rows])

    rows = np.flatnonzero(either_order)
    swapped, _ = _civil((year[rows] - 1970) * 12 + number[rows] - 1, month[rows])
    day[rows] = np.where(abs(swapped - today[rows]) <= _NEAR, swapped, day[rows])
    exists[rows] = abs(day[rows] - today[rows]) <= _NEAR

    rows = kind == Kind.DAY_AND_MONTH
    day[rows], exists[rows] = _without_year(
        number[rows], month[rows], context.tense[rows], context.shift[rows], today[rows]
    )
    return day, exists


def _civil(months_since_1970: np.ndarray, number: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    first, following = (
        (months_since_1970 + step).astype("M8[M]").astype("M8[D]").astype(int) for step in (0, 1)
    )
    return first + number - 1, number <= following - first


def _weekday(weekday: np.ndarray, context: Context, today: np.ndarray) -> np.ndarray:
    current = (today + 3) % 7
    ahead, back = (weekday - current) % 7, (current - weekday) % 7
    offset = np.select(
        [
            context.shift != 0,
            context.pointer == PAST,
            context.pointer == FUTURE,
            (context.tense == FUTURE) | (context.tense == UNKNOWN) & (ahead <= 3),
        ],
        [weekday - current + 7 * context.shift, ahead - 7, 7 - back, ahead],
        -back,
    )
    day: np.ndarray = today + offset
    return day


def _without_year(
    number: np.ndarray, month: np.ndarray, tense: np.ndarray, shift: np.ndarray, today: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """Take the latest such day that is not too far ahead for the tense.

    Even a sentence in the past tense may name a day ahead: "He called an election for 5 June."
    A day without a month, as Chinese and Japanese write it, comes round monthly.
    """
    this_month = today.astype("M8[D]").astype("M8[M]").astype(int)
    yearly = month > 0
    cycle = np.where(yearly, 12, 1)
    reach = np.where(yearly, np.choose(tense + 1, [60, 75, 270]), np.where(tense == FUTURE, 27, 3))
    current = np.where(yearly, this_month // 12 * 12 + month - 1, this_month)
    too_far = sum(_civil(current + n * cycle, number)[0] > today + reach for n in (0, 1))
    return _civil(current + cycle * np.where(shift != 0, shift, 1 - too_far), number)
