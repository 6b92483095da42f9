"""The dates with which a timeline page labels its entries, whole or in part."""

import re
from dataclasses import dataclass, replace

from storyline.text.mentions.calendars import CALENDARS
from storyline.text.mentions.reading import Kind, reader_for

_YEAR = re.compile(r"(?<!\d)(?:1[89]|20)\d\d(?!\d)")
_RANGE_AFTER = re.compile(
    r"(?<=\d)(?:[–—/-]\d\d?| (?:to|and) \d\d?)(?=[,:]| [–—-] | [A-Z]| \d{4}|\s*$)"
)
_AS_WRITTEN = re.compile(r"\d{4}[/-]\d\d?[/-]\d\d?|\d\d?[/-]\d\d?[/-]\d{4}")
_LABEL = re.compile(r"(.{1,60}?)(?:(?<!\d):|:(?!\d)|：|\s[–—-]{1,2}\s|[–—](?=\s?[^\W\d])|$)\s*")
_ASIDE = re.compile(
    r"\([^()]*\)|\d\d?:\d\d(?:\s?[ap]\.?m\b\.?)?(?: [A-Z]{2,4}\b)?|\b(?:[Dd]ay|[Ww]eek) \d+"
)
_VAGUE = {"early", "mid", "late", "end", "of", "de", "on", "spring", "summer", "autumn", "winter"}


@dataclass(frozen=True)
class Stamp:
    """A date with any of its parts unknown, which are 0."""

    year: int = 0
    month: int = 0
    day: int = 0
    first_year: int = 0
    """Where a section such as "2010–2012" starts counting the years that its entries leave out."""
    in_prose: bool = False
    """Whether a sentence names it, rather than a label or a heading."""

    def within(self, outer: "Stamp") -> "Stamp":
        """This date, with the larger parts that it lacks taken from `outer`."""
        if self.year or self.first_year:
            return self
        if self.month:
            return replace(outer, month=self.month, day=self.day)
        return replace(outer, day=self.day or outer.day)


class PageDates:
    def __init__(self, language: str, day_first: bool | None) -> None:
        self._reader = reader_for(language)
        self._pattern = re.compile(
            self._reader.pattern.replace("(?-u:", "(?a:").replace("(?i-u:", "(?ai:")
        )
        weekdays = CALENDARS.get(language, CALENDARS["en"]).weekdays.replace("|", ",").split(",")
        self._fillers = {*_VAGUE, *weekdays, *(name[:3] for name in weekdays), "年", "月"}
        self._day_first = day_first
        self.unsure: str | None = None
        """A date in digits that was taken on trust, as it reads either way round."""

    def first_day(self, text: str) -> Stamp | None:
        """The first day that the text names. A range stands for its first day."""
        return self._days(text)[0]

    def whole(self, text: str) -> Stamp | None:
        """The date, month or year that the text is, if it is nothing else."""
        if len(text) > 60:
            return None
        day, rest = self._days(text)
        rest = _ASIDE.sub(" ", rest) if day else rest
        words = re.findall(r"[^\W\d_]+|\d+", rest.lower())
        months = [self._reader.months[word] for word in words if word in self._reader.months]
        months += [int(number) for number in re.findall(r"(?<!\d)(1[0-2]|0?[1-9])月", rest)]
        others = [
            w
            for w in words
            if w not in self._fillers and w not in self._reader.months and not _YEAR.fullmatch(w)
        ]
        if day:
            return None if others else day
        years = _YEAR.findall(rest)
        if len(others) > rest.count("月") or not (years or months):
            return None
        return Stamp(int(years[0]) if years else 0, months[0] if months else 0)

    def label(self, text: str) -> tuple[Stamp | None, str]:
        """The date that opens an entry, as in "April 20 – The rig burns", and what follows it."""
        found, end = None, 0
        # A range may hold a dash itself, so take the longest opening that is only dates.
        while (parts := _LABEL.match(text, end)) and (stamp := self.whole(text[: parts.end(1)])):
            found, end = stamp, parts.end()
        if not found and (parts := re.match(r"(\d\d?)(?:st|nd|rd|th|\.)?(?::| [–—-]) ", text)):
            found, end = Stamp(day=int(parts[1])), parts.end()
        return found, text[end:]

    def _days(self, text: str) -> tuple[Stamp | None, str]:
        """The first day named, and the text without any day."""
        if not _AS_WRITTEN.search(text):
            text = _RANGE_AFTER.sub("", text)
        stamps = []

        def take(name: re.Match[str]) -> str:
            reading = self._reader.read(name[0])
            if reading.kind not in (Kind.FULL_DATE, Kind.DAY_AND_MONTH):
                return name[0]
            day, month = reading.number, reading.month
            if reading.either_order and self._day_first is None:
                self.unsure = name[0]
            elif reading.either_order and not self._day_first:
                day, month = month, day
            stamps.append(Stamp(reading.year, month, day))
            return " "

        rest = self._pattern.sub(take, text)
        return (stamps[0] if stamps else None), rest


def years_in(text: str) -> list[int]:
    """The years named, with both ends of a span such as 2010–12."""
    spelled_out = re.sub(r"\b(\d\d)(\d\d)[–-](\d\d)(?![\d-])", r"\1\2 \1\3", text)
    return [int(year) for year in _YEAR.findall(spelled_out)]


def shows_day_first(page: str) -> bool | None:
    """Whether the page's dates in digits put the day first, if any of them tells."""
    for first, second in re.findall(r"(?<![\d/.-])(\d\d?)[/-](\d\d?)[/-]\d{4}", page):
        if (int(first) > 12) != (int(second) > 12):
            return int(first) > 12
    return None
