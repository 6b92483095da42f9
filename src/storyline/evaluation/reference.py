"""A reference timeline from a timeline page, such as those of Wikipedia."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from itertools import pairwise
from typing import Literal

import numpy as np

from storyline.errors import InputError
from storyline.evaluation.files import ReferenceTimeline
from storyline.evaluation.page_blocks import Block, read_blocks
from storyline.evaluation.page_dates import PageDates, Stamp, shows_day_first, years_in
from storyline.story import Story

MOST_CHARACTERS = 20_000_000
_BACK_MATTER = re.compile(
    "references|notes|footnotes|citations|sources|see also|external links|further reading|"
    "bibliography|contents|einzelnachweise|weblinks|références|referencias",
    re.I,
)
_SETS_YEAR = re.compile(r"In (?:\w+ ){0,2}(\d{4})\b")
# Ranks go on from those of headings: lines that are only a date, then the entries themselves.
_YEAR_LINE, _MONTH_LINE, _DAY_LINE, _ENTRY = range(10, 14)


def reference_from_page(
    page: str,
    *,
    year: int | None = None,
    language: str | None = None,
    date_order: Literal["dmy", "mdy"] | None = None,
    origin: str | None = None,
) -> ReferenceTimeline:
    """The sentences of an HTML, wikitext or plain page that have a day.

    A sentence takes the day of its list item, table row or heading, or else the first day that it
    names. `year` is that of the first entries, where the page gives none.

    >>> reference_from_page("== 2021 ==\\n* 30 March – The [[dam]] fails.")
    {'2021-03-30': ['The dam fails.']}
    """
    if len(page) > MOST_CHARACTERS:
        raise InputError(f"the page has over {MOST_CHARACTERS // 10**6} million characters", origin)
    try:
        blocks = list(read_blocks(page))
    except RecursionError as error:
        raise InputError("the page is nested too deeply", origin) from error
    dates = PageDates(
        language or _language(blocks), date_order == "dmy" if date_order else shows_day_first(page)
    )
    passages = list(_passages(_unwrapped(blocks, dates), dates))
    dated = list(_dated_sentences(passages, dates))
    if dates.unsure:
        remedy = "Pass --date-order dmy or --date-order mdy."
        raise InputError(f"{dates.unsure} could be day-first or month-first", origin, None, remedy)
    in_title = years_in(blocks[0].cells[0]) if blocks else []
    stamps = _with_years([stamp for stamp, _ in dated], year or next(iter(in_title), 0))
    timeline: dict[str, dict[str, None]] = {}
    for stamp, (_, sentence) in zip(stamps, dated, strict=True):
        if not stamp.year:
            raise InputError("its first dates have no year", origin, remedy="Pass --year.")
        if day := _iso(stamp):
            timeline.setdefault(day, {})[sentence] = None
    if not timeline:
        raise InputError("no sentence on the page has a day", origin)
    return {day: list(timeline[day]) for day in sorted(timeline)}


def _language(blocks: Sequence[Block]) -> str:
    text = "\n".join(cell for block in blocks for cell in block.cells)[:20_000]
    return (Story.read({"text": text}).corpus.language if text else "") or "en"


def _unwrapped(blocks: Iterable[Block], dates: PageDates) -> Iterator[Block]:
    """Join the lines of plain text that were wrapped, and not those that open an entry."""
    runs: list[list[Block]] = []
    for block in blocks:
        if block.kind == "wrapped":
            text, above = block.cells[0], runs[-1][-1].cells[0]
            label, rest = dates.label(text)
            ends_sentence = not rest and text.endswith(".")
            if (not label or ends_sentence) and not (len(runs[-1]) == 1 and dates.whole(above)):
                runs[-1].append(block)
                continue
        runs.append([block])
    for run in runs:
        yield replace(run[0], cells=(" ".join(b.cells[0] for b in run),)) if run[1:] else run[0]


def _passages(blocks: Iterable[Block], dates: PageDates) -> Iterator[tuple[Stamp, str]]:
    """Each text, with what its place says of its date.

    A date rules what lies under it, until the next block of its rank or above.
    """
    scopes = [(-1, Stamp())]
    skipped_rank, row_width = None, 0

    def enter(rank: int, stamp: Stamp | None) -> Stamp:
        while scopes[-1][0] >= rank:
            scopes.pop()
        scopes.append((rank, (stamp or Stamp()).within(scopes[-1][1])))
        return scopes[-1][1]

    for block in blocks:
        text = block.cells[0]
        if block.kind == "heading":
            if skipped_rank is None or block.level <= skipped_rank:
                skipped_rank = block.level if _BACK_MATTER.fullmatch(text) else None
            enter(block.level, _heading_date(block, dates))
        elif skipped_rank is not None:
            continue
        elif block.kind == "row":
            stamps, text = _read_row(block.cells, dates)
            if stamps:
                row_width = len(block.cells)
            elif block.cells[0] and len(block.cells) >= row_width:
                # No cell from above spans this row, so the date above is not its own.
                enter(_DAY_LINE, None)
            for stamp in sorted(stamps, key=_line_rank):
                enter(_line_rank(stamp), stamp)
            yield enter(_ENTRY, None), text
        else:
            label, text = dates.label(text)
            yield (
                enter(_line_rank(label) if label and not text else _ENTRY + block.level, label),
                text,
            )


def _line_rank(stamp: Stamp) -> int:
    return _DAY_LINE if stamp.day else _MONTH_LINE if stamp.month else _YEAR_LINE


def _heading_date(heading: Block, dates: PageDates) -> Stamp:
    text = heading.cells[0]
    years = years_in(text)
    stamp = dates.label(text)[0] or (dates.first_day(text) if heading.level > 1 else None)
    if stamp and len(years) < 2:
        return stamp
    return Stamp(first_year=years[0] if years and heading.level > 1 else 0)


def _read_row(cells: Sequence[str], dates: PageDates) -> tuple[list[Stamp], str]:
    """The parts of a row's date, and its longest other cell."""
    stamps = [dates.whole(cell) for cell in cells]
    others = [cell for cell, stamp in zip(cells, stamps, strict=True) if not stamp]
    known = [stamp for stamp in stamps if stamp]
    if days := [stamp for stamp in known if stamp.day]:
        known = [*(stamp for stamp in known if not stamp.day), days[0]]
    elif others and re.fullmatch(r"\d\d?", others[0]):
        known.append(Stamp(day=int(others[0])))
    return known, max(others, key=len, default="")


def _dated_sentences(
    passages: Sequence[tuple[Stamp, str]], dates: PageDates
) -> Iterator[tuple[Stamp, str]]:
    passages = [(stamp, text) for stamp, text in passages if text]
    if not passages:
        return
    corpus = Story.read({"id": str(n), "text": text} for n, (_, text) in enumerate(passages)).corpus
    said_year = 0
    for number, (place, _) in enumerate(passages):
        for sentence in map(corpus.text, corpus.sentences_of(np.array([corpus.find(str(number))]))):
            named = None if place.day else dates.first_day(sentence)
            stamp = named.within(place) if named else place
            if stamp.day and stamp.month:
                yield replace(stamp, year=stamp.year or said_year, in_prose=bool(named)), sentence
                said_year = 0
            elif said := _SETS_YEAR.match(sentence):
                said_year = int(said[1])


def _with_years(stamps: Sequence[Stamp], year: int) -> Iterator[Stamp]:
    """A missing year is that of the date before, turning over where the months start again.

    Entries follow entries and prose follows prose, so a byline or an aside upsets no list.
    """
    steps = [_days_between(a, b) for a, b in pairwise(stamps)]
    direction = -1 if sum(np.sign(step) for step in steps if abs(step) < 183) < 0 else 1
    latest: dict[bool, Stamp] = {}
    section = 0
    for stamp in stamps:
        if stamp.first_year not in (0, section):
            year = section = stamp.first_year
            latest.clear()
        elif before := latest.get(stamp.in_prose):
            year = before.year + direction * (_days_between(before, stamp) * direction < -150)
        year = stamp.year or year
        latest[stamp.in_prose] = replace(stamp, year=year)
        yield latest[stamp.in_prose]


def _days_between(earlier: Stamp, later: Stamp) -> int:
    """Roughly, and as if they were in one year."""
    return (later.month - earlier.month) * 31 + later.day - earlier.day


def _iso(stamp: Stamp) -> str | None:
    try:
        return date(stamp.year, stamp.month, stamp.day).isoformat()
    except ValueError:
        return None
