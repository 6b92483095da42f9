"""Reading and writing the rows of documents."""

import json
import sqlite3
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import TYPE_CHECKING

from storyline.arrays import Ints
from storyline.documents import FIELDS, Document
from storyline.errors import StoreError
from storyline.store.file import Store

if TYPE_CHECKING:
    import polars as pl

_COLUMNS = ", ".join(FIELDS)
_ROWS_PER_INSERT = 500
_CHARACTERS_PER_FRAME = 8_000_000


def fetch(store: Store, row: int) -> Document:
    return fetch_revision(store, row)[0]


def fetch_revision(store: Store, row: int) -> tuple[Document, int | None]:
    """The document in a row, and its revision number if it has since been rewritten."""
    found = store.one(f"SELECT {_COLUMNS}, revision FROM documents WHERE row = ?", row)
    if found is None:
        raise StoreError("A document was removed while the story was being read. Try again.")
    return Document(*found[:-1]), found[-1]


def fetch_many(store: Store, rows: Sequence[int]) -> Iterator[Document]:
    query = f"SELECT {_COLUMNS} FROM (SELECT value FROM json_each(?)) CROSS JOIN documents"
    for at in range(0, len(rows), 2000):
        with store.reading() as db:
            chosen = json.dumps(rows[at : at + 2000])
            found = db.execute(f"{query} ON row = value", (chosen,)).fetchall()
        yield from (Document(*values) for values in found)


def earlier_texts(store: Store) -> dict[str, list[tuple[int, int]]]:
    """For each rewritten document's id, its (revision, row) pairs, oldest first."""
    earlier: dict[str, list[tuple[int, int]]] = {}
    with store.reading() as db:
        query = "SELECT id, revision, row FROM documents INDEXED BY revisions"
        for id, revision, row in sorted(db.execute(f"{query} WHERE revision IS NOT NULL")):
            earlier.setdefault(id, []).append((revision, row))
    return earlier


def current(db: sqlite3.Connection) -> tuple[Ints, "pl.Series"]:
    """The row and id of every document's current text."""
    import polars as pl

    # Two JSON arrays cross from SQLite to Polars without a Python object for each document.
    rows, ids = db.execute(
        "SELECT json_group_array(row), json_group_array(id) FROM documents WHERE revision IS NULL"
    ).fetchone()
    row = pl.Series([rows]).str.json_decode(pl.List(pl.Int64))[0]
    return row.to_numpy(), pl.Series([ids]).str.json_decode(pl.List(pl.String))[0]


def next_row(db: sqlite3.Connection) -> int:
    found = db.execute("SELECT seq FROM sqlite_sequence WHERE name = 'documents'").fetchone()
    return int(found[0]) + 1 if found else 1


def insert(db: sqlite3.Connection, frame: "pl.DataFrame") -> None:
    """Insert documents, whose `row` column must go on from `next_row`."""
    names = [name for name in (*FIELDS, "feed") if frame[name].null_count() < len(frame)]
    one_row = f"({', '.join('?' * len(names))})"
    # Many rows a statement: each call gives up Python's lock, and has to wait for it again.
    for part in frame.select(names).iter_slices(40 * _ROWS_PER_INSERT):
        values = list(chain.from_iterable(zip(*(column.to_list() for column in part), strict=True)))
        for at in range(0, len(values), _ROWS_PER_INSERT * len(names)):
            some = values[at : at + _ROWS_PER_INSERT * len(names)]
            rows = ", ".join([one_row] * (len(some) // len(names)))
            db.execute(f"INSERT INTO documents ({', '.join(names)}) VALUES {rows}", some)


def frames(db: sqlite3.Connection) -> Iterator["pl.DataFrame"]:
    """Every row, earlier revisions too, a batch at a time."""
    import polars as pl

    schema = {"row": pl.Int64, "feed": pl.String, **dict.fromkeys(FIELDS, pl.String)}
    batch, size = [], 0
    for values in db.execute(f"SELECT row, feed, {_COLUMNS} FROM documents"):
        batch.append(values)
        size += len(values[5]) + 100
        if size > _CHARACTERS_PER_FRAME:
            yield pl.DataFrame(batch, schema, orient="row")
            batch, size = [], 0
    yield pl.DataFrame(batch, schema, orient="row")
