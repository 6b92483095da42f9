"""JSON Lines and JSON."""

import json
import re
from collections.abc import Iterator
from itertools import chain, islice
from typing import Any

import polars as pl

from storyline.documents import Batch
from storyline.sources.decoding import decode
from storyline.sources.file import File, NotDocuments
from storyline.sources.formats.exports import export_of, read_exports
from storyline.sources.formats.wrappers import names_text, records_in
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

_BETWEEN_VALUES = re.compile(r"[\s,\]]*")
_ITEMS_AT_ONCE = 20_000


def read_json(file: File) -> Iterator[Batch]:
    return read_values(_values(file.text(), file), file)


def read_values(values: Iterator[Any], file: File) -> Iterator[Batch]:
    """Read JSON values, each a document or a page of them."""
    first = list(islice(values, 1))
    if first and str(pluck(first[0], "version")).startswith("https://jsonfeed.org/"):
        from storyline.sources.formats.feeds import read_json_feed

        return read_json_feed(first[0], file)
    records = (record for value in chain(first, values) for record in records_in(value))
    rows = enumerate(records, 1)
    return _read_groups(iter(lambda: list(islice(rows, _ITEMS_AT_ONCE)), []), file)


def _values(text: str, file: File) -> Iterator[Any]:
    """The items of an array one by one, so that a file that is cut off still gives the rest."""
    decoder = json.JSONDecoder(strict=False)
    at = text.find("[") + 1 if text[:1000].lstrip().startswith("[") else 0
    while (gap := _BETWEEN_VALUES.match(text, at)) and gap.end() < len(text):
        try:
            value, at = decoder.raw_decode(text, gap.end())
        except (ValueError, RecursionError) as error:
            file.skip(_fault(error), text.count("\n", 0, getattr(error, "pos", at)) + 1)
            return
        yield value


def _fault(error: Exception) -> str:
    if isinstance(error, RecursionError):
        return "it is nested too deeply"
    cause = re.sub(r"(?: starting)?(?: at)?: .*", "", str(error))
    return f"it is not valid JSON ({cause[:1].lower()}{cause[1:]})"


def _read_groups(groups: Iterator[list[Numbered]], file: File) -> Iterator[Batch]:
    first = next(filter(None, groups), [])
    is_export = not file.options.text_column and any(export_of(r) for _, r in first[:20])
    is_lone = file.in_collection and len(first) == 1 and not file.options.text_column
    if is_lone and not is_export and not names_text(first[0][1]):
        raise NotDocuments("it holds settings or the like", file.name)
    return (read_exports if is_export else read_records)(chain([first], groups), file)


def read_json_lines(file: File) -> Iterator[Batch]:
    blocks = file.blocks()
    first = next(blocks, b"")
    sample = _sample(first)
    if not sample or any(export_of(r) or next(records_in(r), None) is not r for r in sample[:20]):
        yield from _read_groups(_unwrapped(chain([first], blocks), file), file)
        return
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


def _unwrapped(blocks: Iterator[bytes], file: File) -> Iterator[list[Numbered]]:
    first_row = 1
    for block in blocks:
        lines = _parse_lines(block, first_row, file)
        yield [(row, record) for row, line in lines for record in records_in(line)]
        first_row += block.count(b"\n")


def _parse_line(line: bytes) -> Any:
    try:
        return json.loads(line)
    except ValueError:
        return json.loads(decode(line).rstrip().removesuffix(","), strict=False)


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
        except (ValueError, RecursionError) as error:
            file.skip(_fault(error), row)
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
    # Polars reads half of an emoji as NUL.
    table = pl.DataFrame(columns)
    has_half = any(table.select(pl.all().str.contains("\0", literal=True).any()).row(0))
    return None if has_half else table


def _schema(paths: list[list[str]]) -> dict[str, pl.DataType]:
    inside = {top: [p[1:] for p in paths if p[0] == top and p[1:]] for top, *_ in paths}
    return {top: pl.Struct(_schema(keys)) if keys else pl.String() for top, keys in inside.items()}
