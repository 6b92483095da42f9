"""Keeping users' text as text in a terminal, in Markdown and in a spreadsheet."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any
from urllib.parse import quote

# Control characters, and the marks that would reverse the text around a quotation.
_CONTROLS = re.compile("[\x00-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ufffe\uffff]")
_MARKDOWN = re.compile(r"[\\`*_\[\]<>|~#$]|&(?=#?\w+;)|^[-+=]|(?<=^\d)[.)]|(?<=^\d\d)[.)]")
_FORMULA = re.compile(r"^(?='*(?:\s*[=+\-@]|[\t\r]))")


def line(text: str) -> str:
    """One line with no control characters, fit for a terminal or for XML."""
    return " ".join(_CONTROLS.sub(" ", text).split())


def markdown(text: str) -> str:
    return _MARKDOWN.sub(r"\\\g<0>", line(text))


def link(url: str | None) -> str | None:
    """The address, if it is one that is safe to click."""
    if url is None or not url.lower().startswith(("http://", "https://")):
        return None
    return quote(url, safe="%/:?#@!$&*+,;=~")


def cell(value: Any) -> Any:
    """A value that no spreadsheet will run: text that opens like a formula gets an apostrophe."""
    if isinstance(value, list | tuple | dict):
        return json.dumps(value, ensure_ascii=False)
    return _FORMULA.sub("'", value) if isinstance(value, str) else value


def csv_lines(rows: Iterable[Iterable[Any]]) -> str:
    out = io.StringIO()
    csv.writer(out).writerows(map(cell, row) for row in rows)
    return out.getvalue()


def csv_table(rows: Sequence[Mapping[str, Any]]) -> str:
    columns = list(dict.fromkeys(column for row in rows for column in row))
    return csv_lines([columns, *([row.get(column) for column in columns] for row in rows)])
