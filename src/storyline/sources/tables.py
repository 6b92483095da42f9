"""Tables of strings to documents: the step that CSV, JSON, workbooks and frames share."""

import re
from collections.abc import Iterable, Iterator
from itertools import chain

import polars as pl

from storyline.documents import FIELDS, Batch
from storyline.errors import InputError
from storyline.sources.batches import source_type_of, usable
from storyline.sources.columns import choose_columns, fields_named, plain
from storyline.sources.date_columns import read_dates
from storyline.sources.dates import DateOrder, date_in_name, readings
from storyline.sources.file import ROW, AmbiguousDates, File, note

SAMPLE_ROWS = 200
_POST_COLUMNS = {"threadid", "subreddit", "tweet", "tweetid", "retweetcount"}

Layout = dict[str, pl.Expr]
"""How to get each field from a table's columns."""


def numbered(frame: pl.DataFrame, first: int) -> pl.DataFrame:
    return frame.with_row_index(ROW, first)


def sample_of(frame: pl.DataFrame) -> pl.DataFrame:
    return frame.drop(ROW, strict=False).gather_every(len(frame) // SAMPLE_ROWS + 1)


def column(name: str) -> pl.Expr:
    """The column of exactly this name; `pl.col` would take `*` or `^...$` for a pattern."""
    is_pattern = name == "*" or (name.startswith("^") and name.endswith("$"))
    return pl.col(f"^{re.escape(name)}$" if is_pattern else name)


def choose_layout(sample: pl.DataFrame, file: File) -> Layout:
    chosen = choose_columns(sample, file.name, file.options, file.log)
    layout = {field: column(name) for field, name in chosen.items()}
    named = {plain(name): name for name in sample.columns if name != chosen.get("date")}
    if "date" in chosen and (time := named.get("time") or named.get("uhrzeit")):
        clock = column(time).str.extract(r"^(?:1899-12-3[01].)?(\d\d?:\d\d.*)")
        day = layout["date"].str.replace(r"[T ]00:00:00[.0]*$", "")
        together = pl.when(~day.str.contains(":")).then(day + " " + clock)
        layout["date"] = pl.coalesce(together, layout["date"])
    elif "date" not in chosen or plain(chosen["date"]) == "day":
        parts = [named.get(part) for part in ("year", "month", "day")]
        if all(parts):
            layout["date"] = pl.concat_str([column(part) for part in parts if part], separator="-")
    if named.keys() & _POST_COLUMNS:
        layout.setdefault("source_type", pl.lit("post"))
    return layout


def read_table(
    frames: Iterable[pl.DataFrame], file: File, layout: Layout | None = None
) -> Iterator[Batch]:
    """Read one table, which comes as frames of string columns and `ROW`."""
    dates = _DateOrder(file)
    for frame in frames:
        if frame.is_empty():
            continue
        layout = layout or choose_layout(sample_of(frame), file)
        fields = frame.select(
            ROW, **{field: layout.get(field, pl.lit(None)).cast(pl.String) for field in FIELDS}
        )
        if not fields["date"].count() and not file.url and (day := date_in_name(file.name)):
            note(file.log, "A table without dates is dated by its file's or folder's name.")
            fields = fields.with_columns(date=pl.lit(day))
        names = layout["date"].meta.root_names() if "date" in layout else []
        fields = fields.with_columns(source_type=source_type_of(fields["source_type"]))
        yield from dates.settle(usable(fields, file.name, file.log), names[0] if names else "date")
    dates.finish()


class _DateOrder:
    """Holds rows back until one of them shows whether the column's days or months come first."""

    def __init__(self, file: File) -> None:
        self.file = file
        self.order: DateOrder | None = file.options.date_order
        self.waiting: list[pl.DataFrame] = []
        self.column = "date"
        self.warned = False

    def settle(self, fields: pl.DataFrame, column: str) -> Iterator[Batch]:
        self.column = column
        fields = fields.hstack(read_dates(fields["date"]))
        self.waiting.append(fields)
        day_first, month_first = fields["dmy"], fields["mdy"]
        if not self.order and not day_first.equals(month_first):
            only_dmy = fields.filter(day_first.is_not_null() & month_first.is_null())
            only_mdy = fields.filter(day_first.is_null() & month_first.is_not_null())
            fewer, more = sorted([only_dmy, only_mdy], key=len)
            # A stray row the other way round is a typing error. Many are a mixed column.
            if len(fewer) * 20 > len(more):
                raise self._refusal(
                    fewer, f"and {more['date'][0]!r} put day and month in different orders"
                )
            if more.is_empty():
                return
            self.order = "dmy" if more is only_dmy else "mdy"
        if self.order or len(self.waiting) == 1:
            while self.waiting:
                yield self._dated(self.waiting.pop(0))

    def finish(self) -> None:
        if self.waiting:
            unclear = self.waiting[0].filter(pl.col("dmy") != pl.col("mdy"))
            raise self._refusal(unclear, "could be day-first or month-first")

    def _dated(self, fields: pl.DataFrame) -> Batch:
        dates = fields[self.order or "dmy"]
        if dates.null_count() > fields["date"].null_count() and not self.warned:
            unread = fields.filter(dates.is_null() & (pl.col("date").str.strip_chars() != ""))
            for row, written in unread.select(ROW, "date").head(1).rows():
                cause = f"{written[:60]!r} is not a date, so its document is kept undated"
                note(self.file.log, str(InputError(cause, self.file.name, row)))
                self.warned = True
        return Batch(fields.with_columns(date=dates).select(FIELDS), self.file.name)

    def _refusal(self, rows: pl.DataFrame, trouble: str) -> AmbiguousDates:
        return AmbiguousDates(
            f"in column {self.column!r}, the date {rows['date'][0]!r} {trouble}",
            self.file.name,
            rows[ROW][0],
            "Pass --date-order dmy or --date-order mdy, or write dates as YYYY-MM-DD.",
        )


def header_row(rows: list[tuple[str | None, ...]]) -> int | None:
    """Where the header is among a sheet's first rows. A title or blank rows may come before it."""
    filled = [[cell for cell in row if cell and cell.strip()] for row in rows]
    widest = max(map(len, filled), default=0)

    def could_be(cells: list[str]) -> bool:
        return 2 * len(cells) > widest and not any(
            len(cell) > 100 or any(readings(cell)) for cell in cells
        )

    possible = [index for index, cells in enumerate(filled) if could_be(cells)]
    best = max(possible, key=lambda index: fields_named(filled[index]), default=None)
    if best is not None and fields_named(filled[best]):
        return best
    first = next((index for index, cells in enumerate(filled) if 2 * len(cells) > widest), None)
    return first if first in possible else None


def under_header(grids: Iterator[pl.DataFrame]) -> Iterator[pl.DataFrame]:
    """Name the columns of a sheet's cells by its header, and drop blank and repeated rows."""
    if (first := next(grids, None)) is None:
        return
    top = first.drop(ROW).head(30).rows()
    at = header_row(top)
    cells = top[at] if at is not None else (None,) * (first.width - 1)
    names: dict[str, str] = {}
    for number, (old, cell) in enumerate(zip(first.drop(ROW).columns, cells, strict=True), 1):
        name = (cell or "").strip() or f"column {number}"
        names[old] = f"{name} {number}" if name in names.values() else name
    blank = pl.all_horizontal(pl.exclude(ROW).is_null())
    header_again = pl.all_horizontal(
        pl.col(old).eq_missing(cell) for old, cell in zip(names, cells, strict=True)
    )
    for grid in chain([first.slice(0 if at is None else at + 1)], grids):
        yield grid.remove(blank | header_again).rename(names)


def as_strings(frame: pl.DataFrame) -> pl.DataFrame:
    """Typed columns as a CSV file would hold them. Fields of a struct become `struct.field`."""
    columns, pending = [], frame.get_columns()[::-1]
    while pending:
        series = pending.pop()
        if series.dtype == pl.Struct:
            inner = series.struct.unnest().get_columns()
            pending += [field.alias(f"{series.name}.{field.name}") for field in inner[::-1]]
        elif series.dtype == pl.List(pl.String):
            columns.append(series.list.join("\n\n"))
        elif series.dtype.is_float():
            columns.append(series.fill_nan(None).cast(pl.String).str.strip_suffix(".0"))
        elif not (series.dtype.is_nested() or series.dtype in (pl.Binary, pl.Object, pl.Duration)):
            columns.append(series.cast(pl.String))
    return pl.DataFrame(map(_days_if_midnight, columns))


def _days_if_midnight(cells: pl.Series) -> pl.Series:
    """Workbooks and pandas keep a plain day as midnight."""
    midnight = r"^([0-9-]{10}) 00:00:00(?:\.0+)?$"
    if cells.head(20).str.contains(midnight).any() and cells.str.contains(midnight).all():
        return cells.str.head(10)
    return cells


def read_frames(frames: Iterable[pl.DataFrame], file: File) -> Iterator[Batch]:
    """Read a table of typed columns, given in one or more parts."""

    def parts() -> Iterator[pl.DataFrame]:
        row = 1
        for frame in frames:
            yield numbered(as_strings(frame), row)
            row += len(frame)

    return read_table(parts(), file)
