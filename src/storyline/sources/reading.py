"""The one way in: any mix of inputs to batches of documents."""

import io
import os
import sys
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import asdict, dataclass
from itertools import groupby, islice
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeAlias, Union

from storyline.documents import Batch, Document, ReadLog, ReadOptions
from storyline.errors import InputError, UsageError

if TYPE_CHECKING:
    from concurrent.futures import Executor

    import pandas as pd
    import polars as pl

    from storyline.sources.file import Part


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
    from storyline.sources.file import File
    from storyline.sources.unpacking import buffered, open_file
    from storyline.sources import json_files, delimited
    from storyline.sources.records import read_records
    from storyline.sources.tables import read_frames

    for is_record, group in groupby(_each(inputs), lambda item: isinstance(item, Mapping)):
        if is_record:
            rows = enumerate(group, 1)
            file = File("the records", buffered(io.BytesIO().read), b"", options, log)
            for part in read_records(iter(lambda: list(islice(rows, 20_000)), []), file):
                yield file.name, part
            continue
        for item in group:
            if _is_frame(item):
                file = File("the table", buffered(io.BytesIO().read), b"", options, log)
                parts = read_frames([_as_polars(item)], file)
            else:
                if isinstance(item, Upload):
                    name, stream = item.name, io.BytesIO(item.content)
                elif item == "-":
                    name, stream = "standard input", sys.stdin.buffer
                elif Path(item).is_file():
                    name, stream = str(item), Path(item).open("rb")
                else:
                    raise InputError("there is no such file", str(item))
                file = open_file(name, buffered(stream.read), options, log)
                if (
                    file.head.startswith(b"{")
                    and file.head.split(b"\n")[0].strip()[-1:] != b"{"
                    and file.suffix != "json"
                ):
                    parts = json_files.read_json_lines(file)
                elif file.head.lstrip()[:1] in b"[{":
                    parts = json_files.read_json(file)
                else:
                    parts = delimited.read_delimited(file)
            for part in parts:
                yield file.name, part


def _is_frame(item: object) -> bool:
    return type(item).__name__ in ("DataFrame", "LazyFrame")


def _as_polars(frame: Any) -> "pl.DataFrame":
    import polars as pl

    from storyline.sources.records import as_text

    if isinstance(frame, pl.DataFrame | pl.LazyFrame):
        return frame.lazy().collect()
    return pl.DataFrame(
        [
            pl.Series(str(name), [as_text(v) for v in values], pl.String)
            for name, values in frame.items()
        ]
    )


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
