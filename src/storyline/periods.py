"""Stretches of time. Days are the publisher's own; hours are instants, shown in one time zone."""

import calendar
import re
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Literal, Self, SupportsInt
from zoneinfo import ZoneInfo, ZoneInfoNotFoundError

from storyline.errors import UsageError

Step = Literal["hour", "day", "week", "month", "year"]
Moment = date | datetime
"""A whole day, or an instant with its zone."""

SECONDS_PER_DAY = 86_400
_EPOCH = date(1970, 1, 1)


def day_number(day: date) -> int:
    """Days since 1970, which is how the arrays hold a day."""
    return day.toordinal() - _EPOCH.toordinal()


def day_of(number: SupportsInt) -> date:
    return _EPOCH + timedelta(days=int(number))


def instant_of(seconds: SupportsInt, zone: tzinfo = UTC) -> datetime:
    return (datetime(1970, 1, 1, tzinfo=UTC) + timedelta(seconds=int(seconds))).astimezone(zone)


def time_zone(name: str | None) -> tzinfo:
    if name is None or name.upper() == "UTC":
        return UTC
    try:
        return ZoneInfo(name)
    except (ZoneInfoNotFoundError, ValueError, OSError) as error:
        raise UsageError(
            f"No time zone is called {name!r}. Give a name such as Europe/Paris."
        ) from error


def parse_moment(value: str | Moment, zone: tzinfo = UTC, *, last: bool = False) -> Moment:
    """Read a year, month, day or time. A year or month stands for its first day, or its `last`.

    >>> parse_moment("2024-02", last=True)
    datetime.date(2024, 2, 29)
    """
    try:
        if isinstance(value, str):
            value = _parse_text(value.strip(), last)
        if isinstance(value, datetime):
            value = value.astimezone(zone) if value.tzinfo else value.replace(tzinfo=zone)
    except (ValueError, OverflowError) as error:
        raise UsageError(
            f"{value!r} is not a date. Write 2010-05-24, 2010-05, or 2010-05-24T14:00."
        ) from error
    return value


def _parse_text(text: str, last: bool) -> Moment:
    if parts := re.fullmatch(r"(\d{4})(?:[-/.](\d\d?)(?:[-/.](\d\d?))?)?", text):
        year, month = int(parts[1]), int(parts[2] or (12 if last else 1))
        day = int(parts[3] or (calendar.monthrange(year, month)[1] if last else 1))
        return date(year, month, day)
    return date.fromisoformat(text) if len(text) <= 8 else datetime.fromisoformat(text)


@dataclass(frozen=True)
class Period:
    """From `start` to `end`, both included. An end that is `None` is open."""

    start: Moment | None = None
    end: Moment | None = None

    @classmethod
    def parse(
        cls, start: str | Moment | None, end: str | Moment | None, zone: tzinfo = UTC
    ) -> Self:
        first = parse_moment(start, zone) if start else None
        last = parse_moment(end, zone, last=True) if end else None
        if first and last and _seconds(first, zone) > _seconds(last, zone, last=True):
            raise UsageError(f"The period ends ({end}) before it starts ({start}).")
        return cls(first, last)

    @property
    def is_everything(self) -> bool:
        return self.start is None and self.end is None

    def within(self, other: "Period") -> "Period":
        """The part of this period that is also in the other."""
        starts = [moment for moment in (self.start, other.start) if moment]
        ends = [moment for moment in (self.end, other.end) if moment]
        return Period(
            max(starts, key=_seconds, default=None),
            min(ends, key=lambda moment: _seconds(moment, last=True), default=None),
        )


def _seconds(moment: Moment, zone: tzinfo = UTC, *, last: bool = False) -> float:
    if not isinstance(moment, datetime):
        moment = datetime.combine(
            moment, datetime.max.time() if last else datetime.min.time(), zone
        )
    return moment.timestamp()
