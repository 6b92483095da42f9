"""The small files that evaluations read: outputs and references."""

import gzip
import json
import re
import sys
import zlib
from collections.abc import Mapping
from contextlib import nullcontext
from datetime import date
from os import PathLike
from pathlib import Path
from typing import Any
from unicodedata import normalize

from storyline.errors import InputError
from storyline.results.base import Result

Location = str | PathLike[str]
ReferenceTimeline = dict[str, list[str]]
"""Each ISO day, in order, with its sentences."""

MOST_BYTES = 200_000_000
_SHAPES = 'Give the JSON of `storyline timeline`, or {"2010-04-20": ["A sentence.", ...]}.'


def read_text(path: Location) -> str:
    from storyline.sources import decode

    opener = gzip.open if str(path).endswith(".gz") else open
    try:
        with nullcontext(sys.stdin.buffer) if str(path) == "-" else opener(path, "rb") as file:
            content = file.read(MOST_BYTES + 1)
    except (OSError, EOFError, zlib.error) as error:
        cause = getattr(error, "strerror", None) or error
        raise InputError(f"it cannot be read ({cause})", str(path)) from error
    if len(content) > MOST_BYTES:
        raise InputError(f"it is larger than {MOST_BYTES // 10**6} MB", str(path))
    return decode(content)


def parse_json(text: str, origin: str, row: int | None = None) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"this is not JSON ({error.msg})", origin, row or error.lineno) from error
    except (RecursionError, ValueError) as error:
        raise InputError("this JSON is too deep, or has too long a number", origin, row) from error


def read_json(path: Location) -> Any:
    return parse_json(read_text(path), str(path))


def read_timeline(path: Location) -> ReferenceTimeline:
    return as_timeline(read_json(path), str(path))


def read_summary(path: Location) -> list[str]:
    """The sentences of a text file, one a line, or of a summary's JSON."""
    text = read_text(path)
    is_json = re.match(r'\s*\{\s*"', text) or Path(path).suffix.lower() == ".json"
    return as_sentences(parse_json(text, str(path)) if is_json else text, str(path))


def as_timeline(value: object, origin: str) -> ReferenceTimeline:
    """A `Timeline`, its JSON, or a mapping from days to sentences, as such a mapping."""
    if isinstance(value, Result):
        value = value.to_dict()
    if not isinstance(value, Mapping):
        raise InputError("this is not a timeline", origin, remedy=_SHAPES)
    try:
        entries = (
            [(e["date"], e["sentences"]) for e in value["entries"]]
            if "entries" in value
            else value.items()
        )
    except (KeyError, TypeError) as error:
        raise InputError("an entry lacks its date or sentences", origin, remedy=_SHAPES) from error
    timeline: ReferenceTimeline = {}
    for when, sentences in entries:
        timeline.setdefault(_day(when, origin), []).extend(as_sentences(sentences, origin))
    return {day: timeline[day] for day in sorted(timeline) if timeline[day]}


def as_sentences(value: object, origin: str) -> list[str]:
    """A text with a sentence a line, a list of sentences or quotations, or a summary's JSON."""
    if isinstance(value, Result):
        value = value.to_dict()
    if isinstance(value, Mapping):
        value = value.get("sentences")
    if isinstance(value, str):
        value = value.splitlines()
    if isinstance(value, list | tuple):
        texts = [
            item.get("text") if isinstance(item, Mapping) else getattr(item, "text", item)
            for item in value
        ]
        if all(isinstance(text, str) for text in texts):
            return [normalize("NFC", str(text)) for text in texts if str(text).strip()]
    raise InputError("sentences must be text, or a list of texts or quotations", origin)


def _day(when: object, origin: str) -> str:
    parts = re.match(r"\s*(\d{4})[-/.](\d\d?)[-/.](\d\d?)(?!\d)", str(when))
    try:
        if parts:
            return date(*map(int, parts.groups())).isoformat()
    except ValueError:
        pass
    raise InputError(f"{str(when)[:40]!r} is not a day", origin, remedy=_SHAPES)
