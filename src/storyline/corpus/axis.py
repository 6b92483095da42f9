"""Cutting a story's time into equal steps."""

from dataclasses import dataclass
from datetime import UTC, timedelta, tzinfo

import numpy as np

from storyline.arrays import Ints
from storyline.corpus.view import Corpus
from storyline.errors import UsageError, choose
from storyline.periods import SECONDS_PER_DAY, Period, Step, day_of, instant_of

MAX_PERIODS = 200_000
STEP_SECONDS: dict[Step, int] = {
    "hour": 3600,
    "day": SECONDS_PER_DAY,
    "week": 7 * SECONDS_PER_DAY,
    "month": 30 * SECONDS_PER_DAY,
    "year": 365 * SECONDS_PER_DAY,
}
_MONDAY = 4  # 5 January 1970


@dataclass(frozen=True)
class Axis:
    """Consecutive periods that cover a view's dated documents. Weeks start on Monday."""

    step: Step
    edges: Ints
    """Where each period starts and the last one ends: in seconds for hours, else in days."""
    index: Ints
    """For each document of the story, its period; -1 if it is undated or not in the view."""
    zone: tzinfo

    def __len__(self) -> int:
        return len(self.edges) - 1

    def period(self, number: int) -> Period:
        start, end = self.edges[number], self.edges[number + 1] - 1
        if self.step == "hour":
            return Period(instant_of(start, self.zone), instant_of(end, self.zone))
        return Period(day_of(start), day_of(end))

    def count(self, docs: Ints) -> Ints:
        """How many of `docs` fall in each period."""
        return np.bincount(self.index[docs] + 1, minlength=len(self) + 1)[1:]


def fitting_step(corpus: Corpus, most: int) -> Step:
    """The shortest step that cuts the view into no more than about `most` periods."""
    docs = corpus.dated.docs
    if not len(docs):
        return "day"
    seconds = np.ptp(corpus.documents.time[docs[[0, -1]]])
    has_hours = corpus.documents.has_time[docs].mean() > 0.5
    for step, length in STEP_SECONDS.items():
        if seconds <= most * length and (has_hours or step != "hour"):
            return step
    return "year"


def time_axis(corpus: Corpus, step: Step, zone: tzinfo = UTC) -> Axis:
    choose("step", step, {str(name): name for name in STEP_SECONDS})
    docs = corpus.dated.docs
    index = np.full(len(corpus.documents), -1, np.int32)
    if not len(docs):
        return Axis(step, np.zeros(1, np.int64), index, zone)
    values = (corpus.documents.time if step == "hour" else corpus.documents.day)[docs]
    edges = _edges(int(values.min()), int(values.max()), step, zone)
    index[docs] = np.searchsorted(edges, values, side="right") - 1
    return Axis(step, edges, index, zone)


def _edges(first: int, last: int, step: Step, zone: tzinfo) -> Ints:
    if step in ("month", "year"):
        start, end = np.array([first, last], "M8[D]").astype(f"M8[{step[0].upper()}]")
        return np.arange(start, end + 2).astype("M8[D]").astype(np.int64)
    if step == "hour":
        # Some zones are half an hour off UTC.
        length, phase = 3600, -int((instant_of(first, zone).utcoffset() or timedelta()).seconds)
    else:
        length, phase = (7, _MONDAY) if step == "week" else (1, 0)
    if (last - first) // length > MAX_PERIODS:
        raise UsageError(f"That is more than {MAX_PERIODS:,} {step}s. Choose a longer step.")
    return np.arange(first - (first - phase) % length, last + length + 1, length)
