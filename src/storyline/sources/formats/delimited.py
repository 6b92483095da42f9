"""CSV and TSV. Polars reads a block that is in order, and Python's csv module one that is not."""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice

import numpy as np
import polars as pl

from storyline.documents import FIELDS, Batch
from storyline.sources import limits
from storyline.sources.columns import fields_named
from storyline.sources.decoding import decode
from storyline.sources.file import ROW, File
from storyline.sources.tables import header_row, numbered, read_table, under_header

_NO_SEPARATOR = "\x1f"
"""For a lone column, in which a comma is part of the text."""
Rows = list[tuple[str | None, ...]]


def _first_rows(head: bytes, separator: str) -> Rows:
    csv.field_size_limit(max(csv.field_size_limit(), limits.DOCUMENT_BYTES))
    lines = io.StringIO(head.decode("utf-8", "replace"), newline=None)
    rows = csv.reader(lines, delimiter=separator, skipinitialspace=True)
    return [tuple(row[: limits.COLUMNS + 1]) for row in islice(rows, 30)]


def _separator(head: bytes) -> str:
    """The one that gives the most telling header, or else the most rows of one width."""

    def merit(separator: str) -> tuple[int, int]:
        rows = _first_rows(head, separator)
        widths = Counter(len(row) for row in rows if len(row) > 1)
        header = header_row(rows) if widths else None
        named = fields_named(rows[header]) if header is not None else 0
        return named, max(widths.values(), default=0)

    merits = {separator: merit(separator) for separator in "\t;,|"}
    best = max(merits, key=merits.__getitem__)
    if not merits[best][0] and fields_named(_first_rows(head, _NO_SEPARATOR)[0][:1]):
        return _NO_SEPARATOR
    return best if merits[best][1] else ","


def looks_like_table(head: bytes) -> bool:
    """For a file whose name does not say: is there a known header, with rows as wide under it?"""
    start = b"\n".join(head.splitlines()[:10])
    if not fields_named(re.split("[\t;,|\n]", start[:2000].decode("utf-8", "replace"))):
        return False
    rows = [row for row in _first_rows(head, _separator(head)) if row]
    if (at := header_row(rows)) is None or len(rows[at]) < 2:
        return False
    fitting = [len(row) == len(rows[at]) for row in rows[at + 1 :]]
    return sum(fitting) > 0.7 * len(fitting) and fields_named(rows[at]) >= 1 + (len(fitting) < 3)


def read_delimited(file: File) -> Iterator[Batch]:
    return read_table(map(_unescaped, under_header(_grids(file))), file)


def _unescaped(frame: pl.DataFrame) -> pl.DataFrame:
    """Take back the apostrophe with which `export` keeps a cell from being run as a formula."""
    if tuple(frame.columns[1 : len(FIELDS) + 1]) != FIELDS:
        return frame
    return frame.with_columns(pl.col(FIELDS).str.replace(r"^'('*(?:\s*[=+\-@]|[\t\r]))", "${1}"))


def _grids(file: File) -> Iterator[pl.DataFrame]:
    separator = _separator(file.head)
    top = _first_rows(file.head, separator)
    header = header_row(top)
    width = len(top[header]) if header is not None else max(map(len, top), default=1)
    if width > limits.COLUMNS:
        raise file.error(f"it has over {limits.COLUMNS:,} columns")
    separator = separator if width > 1 else _NO_SEPARATOR
    schema = {f"column_{number}": pl.String for number in range(width)}
    row, unfinished = 1, b""
    for block in file.blocks():
        block = unfinished + block
        is_last = not file.stream.peek(1)
        end = len(block) if is_last else _last_row_end(block)
        if (grid := _read_tidy(block[:end], separator, schema)) is not None:
            grid, rows, unfinished = numbered(grid, row), len(grid), block[end:]
        else:
            cells, rows, lines = _read_untidy(_text(block), separator, width, is_last, row, file)
            grid = pl.DataFrame(cells, schema={ROW: pl.UInt32, **schema}, orient="row")
            unfinished = block.split(b"\n", lines)[-1] if not is_last else b""
        row += rows
        yield grid


def _text(block: bytes) -> str:
    """One row that was pasted in from elsewhere must not decide the encoding of all the others."""
    lines = block.splitlines(keepends=True)
    texts = [line.decode("utf-8", "replace") for line in lines]
    odd = ["\ufffd" in text for text in texts if not text.isascii()]
    if 2 * sum(odd) >= len(odd):
        return decode(block)
    return "".join(decode(b) if "\ufffd" in t else t for b, t in zip(lines, texts, strict=True))


def _last_row_end(block: bytes) -> int:
    """The end of the last line that is not inside a quoted cell."""
    end, quotes = len(block), int(np.count_nonzero(np.frombuffer(block, np.uint8) == ord('"')))
    while quotes % 2 and end:
        start = block.rfind(b"\n", 0, block.rfind(b'"', 0, end)) + 1
        end, quotes = start, quotes - block.count(b'"', start, end)
    return end


def _read_tidy(
    block: bytes, separator: str, schema: dict[str, type[pl.String]]
) -> pl.DataFrame | None:
    try:
        grid = pl.read_csv(block, has_header=False, separator=separator, schema=schema)
    except pl.exceptions.PolarsError:
        return None
    cut_off = grid[-1, -1] is None and not block.endswith((b"\n", separator.encode()))
    padded = grid[0, -1] is not None and grid[0, -1].startswith(" ")
    return None if cut_off or padded else grid


def _read_untidy(
    text: str, separator: str, width: int, is_last: bool, first_row: int, file: File
) -> tuple[list[list[str | int | None]], int, int]:
    """The good rows with their numbers, and how many rows and lines were gone through."""
    lines = io.StringIO(text, newline="\n").readlines()
    padded = all(f"{separator} " in line for line in lines[:1])
    good: list[list[str | int | None]] = []
    at, row = 0, first_row
    while at < len(lines):
        rest = (lines[index] for index in range(at, len(lines)))
        reader = csv.reader(rest, delimiter=separator, strict=True, skipinitialspace=padded)
        try:
            cells, used, unclosed = next(reader), reader.line_num, False
        except csv.Error as error:
            unclosed = "end of data" in str(error)
            if unclosed and not is_last and len(text) < 2 * limits.DOCUMENT_BYTES:
                break
            # The quotes are part of the text, as in most tab-separated files.
            cells, used = lines[at].rstrip("\r\n").split(separator), 1
        at += used
        is_cut = (unclosed or len(cells) < width) and at == len(lines) and text[-1] != "\n"
        if unclosed and (len(cells) != width or text[-1] != "\n") and is_last:
            # With no quote after this one, a cell of several lines was cut off.
            tail = lines[at : at + 5]
            if not tail or any(line.count(separator) != width - 1 for line in tail):
                is_cut, at = True, len(lines)
        if is_cut and any(cells):
            file.skip("the last row is cut off", row)
        elif any(cells[width:]):
            file.skip(f"there are {len(cells)} cells where the header has {width}", row)
        else:
            good.append([row, *(cell or None for cell in (cells + [""] * width)[:width])])
        row += 1
    return good, row - first_row, at
