"""One written date to ISO 8601, keeping the day and the offset that its publisher wrote."""

import re
import unicodedata
from datetime import UTC, date, datetime, time, timedelta, timezone
from functools import cache, lru_cache
from typing import Literal

DateOrder = Literal["dmy", "mdy"]

MONTHS = (
    "january february march april may june july august september october november december"
).split()
_ENGLISH = {name[:cut]: month for month, name in enumerate(MONTHS, 1) for cut in (3, 4, None)}
_WEEKDAYS = "monday tuesday wednesday thursday friday saturday sunday".split()
_FILLERS = {day[:cut] for day in _WEEKDAYS for cut in (3, 4, 5, None)} | set(
    "t st nd rd th of at on the published updated posted edition".split()
)
# Where two languages give one word to different months, the earlier one wins.
_LOCALES = (
    "de de_AT fr es pt it nl sv da nb fi pl cs sk hu ro tr ru uk bg sr sr_Latn hr sl el he "
    "ar ar_SY ar_MA fa hi id ms ca et lv lt sw"
).split()
_ZONE_HOURS = {
    **dict.fromkeys(["z", "ut", "utc", "gmt", "wet"], 0),
    **dict.fromkeys(["bst", "cet", "mez", "met", "west", "wat"], 1),
    **dict.fromkeys(["cest", "mesz", "mest", "eet", "sast", "cat"], 2),
    **dict.fromkeys(["eest", "msk", "eat", "idt"], 3),
    **dict.fromkeys(["hkt", "sgt", "awst", "pht"], 8),
    "pkt": 5,
    "ist": 5.5,
    "wib": 7,
    "ict": 7,
    "jst": 9,
    "kst": 9,
    "acst": 9.5,
    "acdt": 10.5,
    "aest": 10,
    "aedt": 11,
    "nzst": 12,
    "nzdt": 13,
    "brt": -3,
    "adt": -3,
    "hst": -10,
    "edt": -4,
    "est": -5,
    "cdt": -5,
    "cst": -6,
    "mdt": -6,
    "mst": -7,
    "pdt": -7,
    "pst": -8,
    "akdt": -8,
    "akst": -9,
}
_US_ZONES = {"et": "New_York", "ct": "Chicago", "mt": "Denver", "pt": "Los_Angeles"}

_NUMBER = re.compile(r"\d+(?:[.,]\d+)?(?:e\+?\d\d?)?")
_COMPACT = re.compile(
    r"((?:1[89]|20)\d\d)(\d\d)(\d\d)(?:[t _]?(\d\d)(\d\d)(\d\d)?(?:\.\d+)?(z|[+-][\d:]+)?)?"
)
_CLOCK = re.compile(
    r"(?<![\d:])(?P<hour>\d\d?)(?:(?:[:h时時]|시 ?|\.(?=\d\d ?(?:[ap]\.?m\b|uhr)))(?P<minute>\d\d)"
    r"(?:[:分](?P<second>\d\d)(?:[.,]\d+)?)?|(?= ?[ap]\.?m\b))"
    r"(?: ?(?P<half>[ap])\.? ?m\b\.?)?(?: uhr)?"
    rf"(?:,? ?\(?(?P<zone>{'|'.join([*_ZONE_HOURS, *_US_ZONES])})\b)?"
    r"(?: ?(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?\b)?"
)
_WORD = re.compile(r"[^\W\d_][^\s\d.,;:/()|'_-]*")
_SERIAL_ZERO = datetime(1899, 12, 30)
_UNIX_ZERO = datetime(1970, 1, 1, tzinfo=UTC)


def parse_date(value: object, order: DateOrder | None = None) -> str | None:
    """Give `value` in the form of `Document.date`, or None if it names no one day.

    A date such as 03/04/2021 needs `order`.

    >>> parse_date("Tue, 14 May 2019 00:30:00 CEST"), parse_date("2019年5月14日")
    ('2019-05-14T00:30:00+02:00', '2019-05-14')
    >>> parse_date(1557826200000), parse_date("03/04/2021"), parse_date("03/04/2021", "dmy")
    ('2019-05-14T09:30:00+00:00', None, '2021-04-03')
    """
    written = str(value)
    if len(written) > 200:
        return None
    day_first, month_first = readings(written)
    if order:
        return day_first if order == "dmy" else month_first
    if day_first and month_first and day_first != month_first:
        return None
    return day_first or month_first


def unix_time(date: str) -> float:
    """The instant of a date that `parse_date` gave. One without a zone is taken as UTC."""
    moment = datetime.fromisoformat(date)
    return moment.replace(tzinfo=moment.tzinfo or UTC).timestamp()


@lru_cache(maxsize=1024)
def readings(written: str) -> tuple[str | None, str | None]:
    """The date read day first and month first. They differ only where the order matters."""
    text = " ".join(unicodedata.normalize("NFKC", written).casefold().split()).strip("'\"")
    text = text.replace("−", "-")
    return _read(text, "dmy"), _read(text, "mdy")


def _read(text: str, order: DateOrder) -> str | None:
    try:
        if compact := _COMPACT.fullmatch(text):
            year, month, day, hour, minute, second, zone = compact.groups("")
            clock = f" {hour}:{minute}:{second or '00'}{zone}" if hour else ""
            text = f"{year}-{month}-{day}{clock}"
        elif _NUMBER.fullmatch(text):
            return _counted(float(text.replace(",", ".")))
        if not (match := _CLOCK.search(text)):
            return _day(text, order).isoformat()
        # What follows in brackets names the zone again: "GMT+0200 (Central European Time)".
        rest = text[: match.start()] + " " + re.split(r"[(\[]", text[match.end() :])[0]
        afternoon = any(word in rest for word in ("下午", "午後", "오후"))
        return _moment(_day(rest, order), match, afternoon).isoformat()
    except (ValueError, OverflowError):
        return None


def _counted(number: float) -> str:
    """A spreadsheet's count of days, or Unix time in any unit from seconds to nanoseconds."""
    if 10_000 <= number < 80_000:
        moment = _SERIAL_ZERO + timedelta(seconds=round(number * 86_400))
        return moment.date().isoformat() if number.is_integer() else moment.isoformat()
    for unit in (1, 1e3, 1e6, 1e9):
        if 1e8 <= number / unit < 1e10:
            return (_UNIX_ZERO + timedelta(seconds=int(number / unit))).isoformat()
    raise ValueError(number)


def _day(text: str, order: DateOrder) -> date:
    numbers = re.findall(r"\d+", text)
    if len(numbers) == 3 and len(numbers[0]) == 4:
        return date(*map(int, numbers))
    if len(numbers) == 3 and not _month(text.partition(numbers[0])[2].partition(numbers[2])[0]):
        day, month, year = numbers if order == "dmy" else (numbers[1], numbers[0], numbers[2])
        return date(_year(year), int(month), int(day))
    day, year = reversed(numbers) if numbers and len(numbers[0]) == 4 else numbers
    return date(_year(year), _month(text), int(day))


def _year(digits: str) -> int:
    if len(digits) not in (2, 4):
        raise ValueError(digits)
    year = int(digits)
    return year if len(digits) == 4 else year + (2000 if year < 69 else 1900)


def _month(text: str) -> int:
    """The last month named, since a weekday comes first and "mar" is also a Spanish Tuesday."""
    words = [word for word in _WORD.findall(text) if word not in _FILLERS]
    names = _ENGLISH if all(word in _ENGLISH for word in words) else _month_names()
    return next((names[word] for word in reversed(words) if word in names), 0)


@cache
def _month_names() -> dict[str, int]:
    from babel.dates import get_month_names

    names = _ENGLISH | {"mrz": 3, "maerz": 3, "fevrier": 2, "aout": 8, "decembre": 12}
    for locale in _LOCALES:
        for width in ("wide", "abbreviated"):
            for context in ("format", "stand-alone"):
                for month, name in get_month_names(width, context, locale).items():
                    for word in _WORD.findall(name.casefold())[-1:]:
                        names.setdefault(word, month)
                        if locale == "he":
                            names[f"ב{word}"] = month  # "in May" is one word
    return names


def _moment(day: date, clock: re.Match[str], afternoon: bool) -> datetime:
    hour, minute, second = (int(clock[part] or 0) for part in ("hour", "minute", "second"))
    if (clock["half"] or afternoon) and hour <= 12:
        hour = hour % 12 + (0 if clock["half"] == "a" else 12)
    if (hour, minute, second) == (24, 0, 0):
        day, hour = day + timedelta(days=1), 0
    moment = datetime.combine(day, time(hour, minute, min(second, 59)))
    if clock["sign"]:
        offset = timedelta(hours=int(clock["hours"]), minutes=int(clock["minutes"] or 0))
        return moment.replace(tzinfo=timezone(offset if clock["sign"] == "+" else -offset))
    if clock["zone"] in _US_ZONES:
        from zoneinfo import ZoneInfo

        daylight = moment.replace(tzinfo=ZoneInfo(f"America/{_US_ZONES[clock['zone']]}"))
        return daylight if day.year > 1900 else moment  # before then, offsets had seconds
    if clock["zone"]:
        return moment.replace(tzinfo=timezone(timedelta(hours=_ZONE_HOURS[clock["zone"]])))
    return moment


def date_in_name(name: str) -> str | None:
    """The date in a file's name, or else in the nearest folder's.

    >>> date_in_name("2020-01-01/2019/05/14/flood.txt"), date_in_name("notes_20190514.md")
    ('2019-05-14', '2019-05-14')
    """
    patterns = (
        r"(?<![^\W_])(?:19|20)\d\d(?:([-_./ \\])\d\d?\1\d\d?|\d{4})(?!\d)",
        r"(?<!\d)\d\d?([-_.])\d\d?\1(?:19|20)\d\d(?!\d)",
        r"(?<![^\W_])(?:\d\d?[-_. ]{0,2}[^\W\d_]{3,}|[^\W\d_]{3,}[-_. ]\d\d?,?)[-_. ](?:19|20)\d\d",
    )
    found = [
        (match.end(), day)
        for pattern in patterns
        for match in re.finditer(pattern, name)
        if (day := parse_date(match[0]))
    ]
    return max(found)[1] if found else None
