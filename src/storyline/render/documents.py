"""Exported documents, a line at a time."""

import json
from collections.abc import Iterable, Iterator
from typing import Any

from storyline.documents import FIELDS
from storyline.render.escape import csv_lines

# Some readers of JSON Lines would take these for the end of a line, and terminals obey the rest.
_UNSAFE = {code: f"\\u{code:04x}" for code in (*range(0x7F, 0xA0), 0x2028, 0x2029)}


def _json_lines(records: Iterable[dict[str, Any]], revisions: bool) -> Iterator[str]:
    encode = json.JSONEncoder(ensure_ascii=False).encode
    for record in records:
        text = encode(record)
        yield (text if text.isprintable() else text.translate(_UNSAFE)) + "\n"


def _csv(records: Iterable[dict[str, Any]], revisions: bool) -> Iterator[str]:
    columns = (*FIELDS, "revision") if revisions else FIELDS
    yield csv_lines([columns])
    for record in records:
        yield csv_lines([map(record.get, columns)])


FORMATS = {"jsonl": _json_lines, "json": _json_lines, "csv": _csv}
