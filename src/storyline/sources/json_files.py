"""JSON Lines and JSON."""

import json
import re
from collections.abc import Iterator
from itertools import chain
from typing import Any

import polars as pl

from storyline.documents import Batch
from storyline.errors import InputError
from storyline.sources.decoding import decode
from storyline.sources.file import File, Part
from storyline.sources.records import (
    Json,
    Numbered,
    layout_for,
    paths_of,
    pluck,
    read_records,
    table_of,
)
from storyline.sources.tables import SAMPLE_ROWS, numbered, read_table


def read_json(file: File) -> Iterator[Part]:
    try:
        value = json.loads(file.text(), strict=False)
    except ValueError as error:
        raise InputError(f"it is not valid JSON ({error})", file.name) from error
    records = value if isinstance(value, list) else [value]
    return read_records(iter([list(enumerate(records, 1))]), file)


def read_json_lines(file: File) -> Iterator[Batch]:
    blocks = file.blocks()
    first = next(blocks, b"")
    sample = _sample(first)
    if not sample:
        raise file.error("no line is a JSON object")
    layout = layout_for(sample, file)
    paths = paths_of(layout)
    # Polars would give a list of paragraphs as its JSON.
    in_columns = not any(isinstance(pluck(r, path), list) for r in sample for path in paths)
    in_columns &= not any("." in key for record in sample for key in record)

    def tables() -> Iterator[pl.DataFrame]:
        row = 1
        for block in chain([first], blocks):
            table = _read_columns(block, paths) if in_columns else None
            if table is None:
                yield table_of(list(_parse_lines(block, row, file)), paths)
            else:
                yield numbered(table, row)
            row += block.count(b"\n") if table is None else len(table)

    yield from read_table(tables(), file, layout)


def _parse_line(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        return json.loads(decode(line), strict=False)


def _sample(block: bytes) -> list[Json]:
    """The records of lines spread over the block."""
    records, start = [], 0
    while start < len(block):
        end = block.find(b"\n", start) + 1 or len(block)
        try:
            if (line := block[start:end]).strip():
                records.append(_parse_line(line))
        except (ValueError, RecursionError):
            pass
        start = block.find(b"\n", max(end - 1, start + len(block) // SAMPLE_ROWS)) + 1 or len(block)
    return [record for record in records if isinstance(record, dict)]


def _parse_lines(block: bytes, first_row: int, file: File) -> Iterator[Numbered]:
    for row, line in enumerate(block.split(b"\n"), first_row):
        if not line.strip():
            continue
        try:
            record = _parse_line(line)
        except RecursionError:
            file.skip("it is nested too deeply", row)
        except ValueError as error:
            cause = re.sub(r"(?: at)?: line .*", "", str(error))
            file.skip(f"it is not valid JSON ({cause[:1].lower()}{cause[1:]})", row)
        else:
            if isinstance(record, dict):
                yield row, record
            else:
                file.skip("it is not a JSON object", row)


def _read_columns(block: bytes, paths: list[str]) -> pl.DataFrame | None:
    """The block as Polars reads it, or None if some line needs a closer look."""
    try:
        nested = pl.read_ndjson(block, schema=_schema([path.split(".") for path in paths]))
        columns = []
        for path in paths:
            top, *keys = path.split(".")
            series = nested[top]
            for key in keys:
                series = series.struct.field(key)
            columns.append(series.alias(path))
    except pl.exceptions.PolarsError:
        return None
    return pl.DataFrame(columns)


def _schema(paths: list[list[str]]) -> dict[str, pl.DataType]:
    inside = {top: [p[1:] for p in paths if p[0] == top and p[1:]] for top, *_ in paths}
    return {top: pl.Struct(_schema(keys)) if keys else pl.String() for top, keys in inside.items()}
