"""The pattern that finds a day's name in a language, and what each name says."""

import re
from collections.abc import Iterable
from enum import IntEnum
from functools import cache
from typing import NamedTuple

from storyline.text.mentions.calendars import CALENDARS, Calendar, spellings


class Kind(IntEnum):
    FULL_DATE = 0
    DAY_AND_MONTH = 1
    WEEKDAY = 2
    RELATIVE = 3


class Reading(NamedTuple):
    kind: int
    number: int
    """The day of the month, the weekday from Monday as 0, or the days from today."""
    month: int = 0
    year: int = 0
    either_order: bool = False
    """Whether the day and the month could be each other, as in 03/04/2021."""


NO_DAY = Reading(-1, 0)

EDGE = r"(?-u:\b)"
"""A word boundary by ASCII, which is many times faster than the Unicode one."""

_YEAR = "(?:1[89]|20)[0-9]{2}"
_DAY = "[0-3]?[0-9]"
_IN_DIGITS = rf"{EDGE}(?:{_YEAR}[-/.][01]?[0-9][-/.]{_DAY}|{_DAY}[-/.]{_DAY}[-/.]{_YEAR}){EDGE}"
_COUNTS = spellings("a|one,two,three,four,five,six,seven,eight,nine,ten", 1)
_HAN_DIGITS = "一二三四五六七八九"
_NO_CALENDAR = Calendar("", "", "")


def _any_of(words: Iterable[str]) -> str:
    return "|".join(sorted(words, key=len, reverse=True)).replace("'", "['’]")


class Reader:
    """Reads the names of days in one language. Any language has dates in digits."""

    def __init__(self, language: str) -> None:
        self.english = language == "en"
        self.calendar = calendar = CALENDARS.get(language, _NO_CALENDAR)
        self.months = spellings(calendar.months, 1)
        self.words = (
            {word: Reading(Kind.WEEKDAY, n) for word, n in spellings(calendar.weekdays).items()}
            | {w: Reading(Kind.RELATIVE, n) for w, n in spellings(calendar.relative, -2).items()}
            | dict.fromkeys(spellings(calendar.lookalikes), NO_DAY)
        )

    @property
    def pattern(self) -> str:
        month, words = f"(?:{_any_of(self.months)})", _any_of(self.words)
        if not words:
            return _IN_DIGITS
        if self.english:
            day, year = f"{_DAY}(?:st|nd|rd|th)?", f"(?: ?,? {_YEAR})?"
            dates = rf"{day} (?:of )?{month}{year}|{month}\.? (?:the )?{day}{year}"
            ago = f"(?:{_any_of(_COUNTS)}|[0-9]{{1,2}}) days? ago"
            return f"{_IN_DIGITS}|{EDGE}(?i-u:{dates}|{words}|{ago}){EDGE}"
        if not self.calendar.spaced:
            number = f"(?:[0-9]{{1,2}}|[{_HAN_DIGITS}十]{{1,3}})"
            dates = f"(?:{_YEAR}[年년] ?)?{number}[月월] ?{number}[日号號일]|{EDGE}{_DAY}日"
            return f"{_IN_DIGITS}|{dates}|{words}"
        day = rf"(?:{EDGE}{_DAY}|[٠-٩]{{1,2}})(?:\.|er|º|°)? (?:de |من )?"
        year = rf"(?:,? (?:de |del |عام )?(?:{_YEAR}{EDGE}|[٠-٩]{{4}}))?"
        return f"{_IN_DIGITS}|(?i:{day}{month}{year}|{words})"

    def read(self, name: str) -> Reading:
        """Say what a match of `pattern` means, as far as it can be told without its sentence."""
        lower = name.lower().replace("’", "'")
        if lower in self.words:
            return self.words[lower]
        if lower.endswith(" ago"):
            count = lower.split()[0]
            return Reading(Kind.RELATIVE, -(_COUNTS.get(count) or int(count)))
        numbers = [_number(n) for n in re.findall(rf"\d+|[{_HAN_DIGITS}十]+", lower)]
        month = max((word for word in self.months if word in lower), key=len, default=None)
        if not numbers:
            return NO_DAY
        if month is None:
            return self._read_numbers(numbers, "." in name)
        is_verb = self.english and month in ("may", "march", "mar") and month in name
        if is_verb and len(numbers) == 1 and not re.search(r"\d[a-z]", lower):
            return NO_DAY
        return _date(numbers[0], self.months[month], *numbers[1:])

    def _read_numbers(self, numbers: list[int], dotted: bool) -> Reading:
        if len(numbers) == 1:
            return Reading(Kind.DAY_AND_MONTH, numbers[0]) if 1 <= numbers[0] <= 31 else NO_DAY
        if len(numbers) == 2 or numbers[0] > 99:
            return _date(*reversed(numbers))
        day, month, year = numbers
        if month > 12:
            return _date(month, day, year)
        either_order = self.english and not dotted and day <= 12 and day != month
        return _date(day, month, year)._replace(either_order=either_order)


def _number(written: str) -> int:
    if written.isdecimal():
        return int(written)
    tens, ten, units = written.rpartition("十")
    value = _HAN_DIGITS.find(units) + 1 if units else 0
    return value + 10 * (_HAN_DIGITS.find(tens) + 1) if ten else value


def _date(day: int, month: int, year: int = 0) -> Reading:
    if not (1 <= day <= 31 and 1 <= month <= 12):
        return NO_DAY
    return Reading(Kind.FULL_DATE if year else Kind.DAY_AND_MONTH, day, month, year)


reader_for = cache(Reader)
