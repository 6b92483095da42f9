"""Opening a story file, and its transactions."""

import os
import sqlite3
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from storyline.errors import InputError, StoreError

APPLICATION_ID = int.from_bytes(b"STRY")
FORMAT_VERSION = 1
WAIT_SECONDS = 30
"""How long a writer waits for another one."""

_CAUSES = {
    sqlite3.SQLITE_BUSY: "another program is writing to it. Try again when that is done",
    sqlite3.SQLITE_FULL: "the disk is full. Nothing was changed",
    sqlite3.SQLITE_READONLY: "it is read-only. Nothing was changed",
    sqlite3.SQLITE_IOERR: "the disk is full or failing. Nothing was changed",
    sqlite3.SQLITE_CANTOPEN: "it cannot be opened. Check that its folder exists and is writable",
    sqlite3.SQLITE_CORRUPT: "it is damaged or cut short. Restore it from a copy",
    sqlite3.SQLITE_NOTADB: "it is damaged or cut short. Restore it from a copy",
    sqlite3.SQLITE_TOOBIG: "a document is too large for it. Nothing was changed",
}


def is_story_file(path: Path) -> bool:
    """By its name, or else by its first bytes. Unlike `Path`, `os.path` takes any long address."""
    return path.suffix.lower() == ".story" or (os.path.isfile(path) and _has_our_header(path))  # noqa: PTH113


def _has_our_header(path: Path) -> bool:
    with path.open("rb") as file:
        header = file.read(72)
    return header.startswith(b"SQLite format 3\0") and int.from_bytes(header[68:]) == APPLICATION_ID


class Store:
    """A story's SQLite database, on disk or in memory. Threads may share it."""

    def __init__(
        self, path: Path | None = None, *, create: bool = False, read_only: bool = False
    ) -> None:
        self.path = path
        self._writable = True
        self._is_new = path is not None and not path.exists()
        self._write_lock = threading.RLock()
        self._writing_thread: int | None = None
        if path is not None:
            self._check(path, create and not read_only)
        self.read_only = read_only or not self._writable
        with self._plain_errors():
            self._writer = self._connect()
            try:
                self._prepare()
            except BaseException:
                self._writer.close()
                raise
            # On disk, readers have their own connection, so that a long write does not stop them.
            self._reader = self._connect() if path else self._writer
            self._read_lock = threading.RLock() if path else self._write_lock

    def close(self) -> None:
        with self._write_lock, self._read_lock:
            self._reader.close()
            self._writer.close()

    def discard_if_new(self) -> None:
        """Close the story and, if opening made the file and it is still empty, delete it."""
        unused = self._is_new and self.state("generation") is None
        self.close()
        # A log that outlives the last of our connections is another program's.
        if unused and self.path is not None and not Path(f"{self.path}-wal").exists():
            self.path.unlink(missing_ok=True)

    @property
    def is_writing(self) -> bool:
        """Whether this thread is inside `writing`."""
        return self._writing_thread == threading.get_ident()

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One consistent state of the file. Inside `writing`, it includes what is being written."""
        if self.is_writing:
            yield self._writer
            return
        with self._read_lock, self._plain_errors(), _transaction(self._reader, "BEGIN"):
            yield self._reader

    @contextmanager
    def writing(self, *, wait: bool = True) -> Iterator[sqlite3.Connection]:
        """All of the block's changes, or none. A block inside another is part of that one."""
        if self.is_writing:
            yield self._writer
            return
        if self.read_only or not self._write_lock.acquire(blocking=wait):
            raise self._error(sqlite3.SQLITE_READONLY if self.read_only else sqlite3.SQLITE_BUSY)
        try:
            self._writing_thread = threading.get_ident()
            with self._plain_errors():
                self._writer.execute(f"PRAGMA busy_timeout = {wait * WAIT_SECONDS * 1000}")
                with _transaction(self._writer, "BEGIN IMMEDIATE"):
                    yield self._writer
        finally:
            self._writing_thread = None
            self._write_lock.release()

    def one(self, query: str, *values: object) -> Any:
        """The row that a query finds, if any. A lone statement needs no transaction around it."""
        writing = self.is_writing
        with self._write_lock if writing else self._read_lock, self._plain_errors():
            found = (self._writer if writing else self._reader).execute(query, values).fetchall()
        return found[0] if found else None

    def state(self, name: str) -> Any:
        found = self.one("SELECT value FROM state WHERE name = ?", name)
        return found[0] if found else None

    def set_state(self, name: str, value: str | int | None) -> None:
        with self.writing() as db:
            db.execute("INSERT OR REPLACE INTO state VALUES (?, ?)", (name, value))

    def scrub(self) -> None:
        """Leave nothing that was deleted in free pages or in the write-ahead log."""
        with self._write_lock, self._read_lock, self._plain_errors():
            self._writer.execute("VACUUM")
            if self._writer.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()[0]:
                raise StoreError(
                    f"{self.path}: the documents are removed, but another program is reading the"
                    " story, and their text stays in its log until that program closes it."
                )

    def copy_to(self, path: Path) -> None:
        """Write the story to a new file, whole or not at all."""
        from storyline.files import replacing

        if path.exists():
            raise InputError("this file exists already", str(path), remedy="Choose another name.")
        with replacing(path) as draft, self.reading() as db:
            copy = sqlite3.connect(draft)
            try:
                db.backup(copy)
            finally:
                copy.close()

    def _check(self, path: Path, create: bool) -> None:
        """Refuse what is not ours before SQLite, which may write on opening, has touched it."""
        if not path.exists():
            if not create:
                raise InputError("no such story", str(path), remedy="Make it with `storyline add`.")
        elif not path.is_file() or (path.stat().st_size and not _has_our_header(path)):
            raise InputError("this is not a story file. It was left as it is", str(path))
        else:
            self._writable = all(os.access(p, os.W_OK) for p in (path, path.resolve().parent))

    def _connect(self) -> sqlite3.Connection:
        address = ":memory:" if self.path is None else self.path.resolve().as_uri()
        if self.path is not None and not self._writable:
            # Reading a write-ahead log takes a lock file, which a read-only folder cannot get.
            has_log = Path(f"{self.path.resolve()}-wal").exists()
            address += "?mode=ro" if has_log else "?immutable=1"
        db = sqlite3.connect(
            address, WAIT_SECONDS, isolation_level=None, check_same_thread=False, uri=True
        )
        for setting in ("trusted_schema = OFF", "foreign_keys = ON", "secure_delete = ON"):
            db.execute(f"PRAGMA {setting}")
        return db

    def _prepare(self) -> None:
        db = self._writer
        if not db.execute("PRAGMA user_version").fetchone()[0]:
            db.execute("PRAGMA page_size = 16384")
            with _transaction(db, "BEGIN IMMEDIATE"):
                # Another program may have been first.
                if not db.execute("PRAGMA user_version").fetchone()[0]:
                    _create_tables(db)
        if (version := db.execute("PRAGMA user_version").fetchone()[0]) > FORMAT_VERSION:
            cause = (
                f"a newer Storyline saved it (format {version}; this one reads {FORMAT_VERSION})"
            )
            raise InputError(cause, str(self.path), remedy="Upgrade Storyline to open it.")
        programs = "type IN ('trigger', 'view') OR (type = 'table' AND rootpage = 0)"
        if db.execute(f"SELECT 1 FROM sqlite_schema WHERE {programs}").fetchone():
            raise InputError("it holds SQL programs, which no story file does", str(self.path))
        if self.path is not None and not self.read_only:
            db.execute("PRAGMA journal_mode = WAL")

    @contextmanager
    def _plain_errors(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise self._error(getattr(error, "sqlite_errorcode", 0) & 0xFF, error) from error

    def _error(self, code: int, detail: object = None) -> StoreError:
        return StoreError(f"{self.path or 'The story'}: {_CAUSES.get(code, detail)}.")


@contextmanager
def _transaction(db: sqlite3.Connection, begin: str) -> Iterator[None]:
    if db.in_transaction:
        yield
        return
    db.execute(begin)
    try:
        yield
        db.commit()
    finally:
        db.rollback()


def _create_tables(db: sqlite3.Connection) -> None:
    # `executescript` would commit first.
    for script in sorted(Path(__file__).with_name("schema").glob("*.sql")):
        for statement in script.read_text(encoding="utf-8").split(";\n"):
            db.execute(statement)
    db.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    db.execute(f"PRAGMA user_version = {FORMAT_VERSION}")
