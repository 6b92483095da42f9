"""Nested records, as JSON or dicts give them, to tables. A column is a path: `source.name`."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from typing import Any

import polars as pl

from storyline.documents import FIELDS, Batch
from storyline.sources.decoding import without_surrogates
from storyline.sources.file import ROW, File
from storyline.sources.tables import SAMPLE_ROWS, Layout, choose_layout, column, read_table

Json = Mapping[Any, Any]
Numbered = tuple[int, Json]


def as_text(value: object) -> str | None:
    if isinstance(value, str):
        return without_surrogates(value)
    if isinstance(value, list | tuple):
        return "\n\n".join(without_surrogates(p) for p in value if isinstance(p, str)) or None
    if isinstance(value, float):
        return None if value != value else repr(float(value)).removesuffix(".0")
    if isinstance(value, bool):
        return str(value).lower()
    if value is None or isinstance(value, Mapping):
        return None
    text = str(value)
    return None if text in ("NaT", "<NA>") else text


def flatten(record: Json, prefix: str = "", depth: int = 4) -> dict[str, str | None]:
    flat: dict[str, str | None] = {}
    for key, value in record.items():
        if isinstance(value, Mapping) and depth:
            flat |= flatten(value, f"{prefix}{key}.", depth - 1)
        else:
            flat[without_surrogates(f"{prefix}{key}")] = as_text(value)
    return flat


def pluck(record: object, path: str) -> Any:
    """The value at a dotted path, or None."""
    if not isinstance(record, dict | Mapping):
        return None
    if path in record:
        return record[path]
    key, _, rest = path.partition(".")
    return pluck(record.get(key), rest) if rest else None


def table_of(records: list[Numbered], paths: Iterable[str]) -> pl.DataFrame:
    columns = [
        pl.Series(path, [as_text(pluck(record, path)) for _, record in records], pl.String)
        for path in paths
    ]
    return pl.DataFrame([pl.Series(ROW, [row for row, _ in records], pl.UInt32), *columns])


def spread(items: list[Any]) -> list[Any]:
    return items[:: len(items) // SAMPLE_ROWS + 1]


def layout_for(sample: list[Json], file: File) -> Layout:
    rows = [flatten(record) for record in sample]
    paths = list(dict.fromkeys(chain.from_iterable(rows)))[:500]
    frame = pl.DataFrame([pl.Series(p, [row.get(p) for row in rows], pl.String) for p in paths])
    layout = choose_layout(frame, file)
    # A key that the sample lacks may still turn up in other records.
    unseen = [f for f in FIELDS if not any(path.split(".")[0] == f for path in paths)]
    return {field: column(field) for field in unseen} | layout


def paths_of(layout: Layout) -> list[str]:
    return sorted({path for expr in layout.values() for path in expr.meta.root_names()})


def read_records(groups: Iterator[list[Numbered]], file: File) -> Iterator[Batch]:
    """Read one table of records, which comes a list at a time."""
    if first := next(filter(None, groups), None):
        layout = layout_for([record for _, record in spread(first)], file)
        tables = (table_of(group, paths_of(layout)) for group in chain([first], groups))
        yield from read_table(tables, file, layout)
