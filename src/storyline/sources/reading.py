"""The one way in: any mix of inputs to batches of documents."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from contextlib import nullcontext
from dataclasses import asdict, dataclass
from functools import partial
from itertools import chain, groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from storyline.documents import Batch, Document, ReadLog, ReadOptions
from storyline.errors import InputError, UsageError
from storyline.sources.addresses import is_address, public_address

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd
    import polars as pl

    from storyline.sources.file import File, Part
    from storyline.sources.walking import Found


@dataclass(frozen=True)
class Upload:
    """A file that is already in memory. Nothing that it mentions is fetched."""

    name: str
    content: bytes


Input: TypeAlias = Union[
    str,
    os.PathLike[str],
    Upload,
    Document,
    Mapping[str, Any],
    "pl.DataFrame",
    "pl.LazyFrame",
    "pd.DataFrame",
    Iterable["Input"],
]
"""A path, a folder, "-", a URL, a frame, a dict, a document, an upload, or any number of them."""


def read(
    inputs: Iterable[Input], options: ReadOptions, log: ReadLog, executor: "Executor | None" = None
) -> Iterator[Batch]:
    """Read every input, whatever its format.

    A row or file that cannot be read goes into `log`, and the rest are read. If that leaves no
    document at all, the first problem is raised. `executor` extracts pages in parallel.
    """
    from storyline.sources.batches import gather

    if options.date_order not in (None, "dmy", "mdy"):
        raise UsageError(f"The date order is dmy or mdy, not {options.date_order!r}.")
    earlier_problems, found = len(log.problems), False
    for batch in gather(_parts(inputs, options, log, executor), log):
        found = True
        yield batch
    if not found and len(log.problems) > earlier_problems:
        raise log.problems[earlier_problems]


def _parts(
    inputs: Iterable[Input], options: ReadOptions, log: ReadLog, executor: "Executor | None"
) -> Iterator[tuple[str, "Part"]]:
    from storyline.sources.extracting import read_found
    from storyline.sources.file import File
    from storyline.sources.records import read_records
    from storyline.sources.tables import read_frames

    parts: Iterator[Part]
    for kind, group in groupby(_each(inputs), _kind):
        if kind == "records":
            origin = "the records"
            parts = read_records(_in_lists(group), File(origin, options, log))
        elif kind == "frames":
            origin = "the table"
            file = File(origin, options, log)
            parts = (part for frame in group for part in read_frames([_as_polars(frame)], file))
        else:
            items = list(group)
            names = [_name(item) for item in items]
            origin = names[0] if len(names) == 1 else f"{names[0]} and {len(names) - 1} more"
            files = (File(name, options, log) for name in names)
            parts = read_found(chain.from_iterable(map(_found, items, files)), log, executor)
        for part in parts:
            yield origin, part


def _kind(item: object) -> str:
    return "records" if isinstance(item, Mapping) else "frames" if _is_frame(item) else "files"


def _in_lists(records: Iterator[Any]) -> Iterator[list[Any]]:
    rows = enumerate(records, 1)
    return iter(lambda: list(islice(rows, 20_000)), [])


def _name(item: str | os.PathLike[str] | Upload) -> str:
    """What to call an input. One that does not exist is refused before any is read."""
    if isinstance(item, Upload):
        return item.name
    if item == "-":
        return "standard input"
    if isinstance(item, str) and is_address(item):
        return public_address(item)
    name = os.fspath(item)
    if not os.path.exists(name):  # noqa: PTH110 (Path.exists raises on a name that is too long)
        raise InputError("there is no such file or folder", public_address(name)[:200] or '""')
    return name


def _found(item: str | os.PathLike[str] | Upload, file: "File") -> "Found":
    from storyline.sources import formats
    from storyline.sources.walking import walk, walk_path

    if isinstance(item, Upload):
        yield from walk(file, partial(io.BytesIO, item.content))
    elif isinstance(item, str) and is_address(item):
        from storyline.sources.fetching.articles import walk_address

        yield from walk_address(item, file)
    else:
        if item == "-":
            found = walk(file, lambda: nullcontext(sys.stdin.buffer))
        else:
            found = walk_path(Path(item), file)
        for inner, kind in found:
            # Only a list that the user named is fetched, never one that turns up in a folder.
            if kind is formats.ADDRESSES and not inner.in_collection:
                from storyline.sources.fetching.articles import walk_list

                yield from walk_list(inner)
            else:
                yield inner, kind


def _is_frame(item: object) -> bool:
    return type(item).__name__ in ("DataFrame", "LazyFrame")


def _as_polars(frame: Any) -> "pl.DataFrame":
    import polars as pl

    from storyline.sources.records import as_text

    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.lazy().collect()
    # A pandas frame. Polars would need pyarrow to take it, and fails on columns of mixed types.
    has_index = frame.index.names != [None] or frame.index.dtype.kind == "M"
    if has_index and not {*frame.index.names} & {*frame.columns}:
        frame = frame.reset_index()
    columns = {str(name): list(map(as_text, values.tolist())) for name, values in frame.items()}
    return pl.DataFrame(columns, schema=dict.fromkeys(columns, pl.String))


def _each(item: Input) -> Iterator[Any]:
    if isinstance(item, Document):
        yield asdict(item)
    elif isinstance(item, str | os.PathLike | Mapping | Upload) or _is_frame(item):
        yield item
    elif isinstance(item, Iterable) and not isinstance(item, bytes):
        for inner in item:
            yield from _each(inner)
    else:
        raise UsageError(f"Cannot read a {type(item).__name__}. Give paths, frames or dicts.")
