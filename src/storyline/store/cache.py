"""Dataclasses of arrays, kept as checked blobs. Only numbers are read back, never objects."""

import re
import sqlite3
import zlib
from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from typing import Any, TypeVar, get_type_hints

import numpy as np

from storyline.arrays import Array

Value = TypeVar("Value")
_PART_BYTES = 1 << 24
_NUMBER_TYPE = re.compile(r"[<>|][biuf][1248]")


class StaleCache(Exception):
    """The cache is missing, damaged or from another version, and has to be rebuilt."""


def save(db: sqlite3.Connection, **values: Any) -> None:
    """Save each value under its owner's name. An array that two of them share is saved once."""
    saved: dict[int, str] = {}
    for owner, value in values.items():
        for name, array in arrays_of(value):
            if id(array) in saved:
                parts = [(0, "same", memoryview(saved[id(array)].encode()))]
            else:
                saved[id(array)] = f"{owner} {name}"
                data = np.ascontiguousarray(array).view(np.uint8).data
                starts = range(0, max(len(data), 1), _PART_BYTES)
                parts = [(at, array.dtype.str, data[at : at + _PART_BYTES]) for at in starts]
            db.executemany(
                "INSERT INTO cache VALUES (?, ?, ?, ?, ?, ?)",
                [
                    (owner, name, at, kind, zlib.crc32(part, _seed(kind, array.nbytes)), part)
                    for at, kind, part in parts
                ],
            )


def load(db: sqlite3.Connection, owner: str, kind: type[Value], prefix: str = "") -> Value:
    columns = {
        name: load(db, owner, hint, f"{prefix}{name}.")
        if isinstance(hint, type) and is_dataclass(hint)
        else load_array(db, owner, prefix + name)
        for name, hint in get_type_hints(kind).items()
    }
    return kind(**columns)


def load_array(db: sqlite3.Connection, owner: str, name: str, *, follow: bool = True) -> Array:
    parts = db.execute(
        "SELECT rowid, type, checksum, length(data) FROM cache"
        " WHERE owner = ? AND name = ? AND typeof(data) = 'blob' ORDER BY part",
        (owner, name),
    ).fetchall()
    if not parts:
        raise StaleCache
    kind, size = str(parts[0][1]), sum(part[3] for part in parts)
    if kind == "same" and follow:
        owner, _, name = _read(db, parts[0][0]).decode(errors="replace").partition(" ")
        return load_array(db, owner, name, follow=False)
    data, at = np.empty(size if len(parts) > 1 else 0, np.uint8), 0
    for rowid, _, checksum, length in parts:
        part = np.frombuffer(_read(db, rowid), np.uint8)
        if not _NUMBER_TYPE.fullmatch(kind) or zlib.crc32(part.data, _seed(kind, size)) != checksum:
            raise StaleCache
        if len(parts) == 1:
            return part.view(kind)
        data[at : at + length] = part
        at += length
    return data.view(kind)


def owners(db: sqlite3.Connection, prefix: str) -> list[str]:
    found = db.execute("SELECT DISTINCT owner FROM cache WHERE owner GLOB ? || '*'", (prefix,))
    return [owner for (owner,) in found]


def drop(db: sqlite3.Connection, prefix: str = "") -> None:
    db.execute("DELETE FROM cache WHERE owner GLOB ? || '*'", (prefix,))


def _read(db: sqlite3.Connection, rowid: int) -> bytes:
    with db.blobopen("cache", "data", rowid, readonly=True) as blob:
        return blob.read()


def _seed(kind: str, size: int) -> int:
    """So that the checksum also notices a changed type or a missing part."""
    return zlib.crc32(f"{kind}{size}".encode())


def arrays_of(value: Any, prefix: str = "") -> Iterator[tuple[str, Array]]:
    for field in fields(value):
        column = getattr(value, field.name)
        if is_dataclass(column):
            yield from arrays_of(column, f"{prefix}{field.name}.")
        else:
            yield prefix + field.name, column
