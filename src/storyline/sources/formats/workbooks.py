"""Tables with typed cells: xlsx, xls, ods and Parquet."""

from collections.abc import Iterator
from dataclasses import replace

import polars as pl

from storyline.documents import Batch
from storyline.sources.columns import fields_named
from storyline.sources.file import ROW, File, note
from storyline.sources.tables import as_strings, numbered, read_frames, read_table, under_header

_ROWS_AT_ONCE = 50_000


def read_workbook(file: File) -> Iterator[Batch]:
    """Read every visible sheet whose header names as much as the best one's."""
    import fastexcel

    book = fastexcel.read_excel(file.content())
    tables: dict[str, pl.DataFrame] = {}
    for name in book.sheet_names:
        sheet = book.load_sheet(name, header_row=None, skip_rows=0, dtypes="string")
        if sheet.visible == "visible" and sheet.height and sheet.width:
            table = next(under_header(iter([numbered(sheet.to_polars(), 1)])))
            tables[name] = table.with_columns(as_strings(table.drop(ROW)))
    known = {name: min(fields_named(table.drop(ROW).columns), 2) for name, table in tables.items()}
    for name, table in tables.items():
        if known[name] < max(known.values()):
            note(file.log, f"{file.name}: left out the sheet {name!r}, which holds no documents.")
        else:
            place = replace(file, name=f"{file.name}, sheet {name}") if len(tables) > 1 else file
            yield from read_table([table], place)


def read_parquet(file: File) -> Iterator[Batch]:
    table = pl.scan_parquet(file.seekable(), glob=False, hive_partitioning=False)
    return read_frames(table.collect_batches(chunk_size=_ROWS_AT_ONCE), file)
