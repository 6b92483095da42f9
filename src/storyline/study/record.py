"""The record of a study: who has a link, and everything that they did. One SQLite file."""

import json
import secrets
import sqlite3
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from threading import RLock
from typing import Any

from storyline.errors import StoreError

Json = dict[str, Any]

_SCHEMA = """
PRAGMA journal_mode = WAL;
PRAGMA synchronous = NORMAL;
PRAGMA secure_delete = ON;
PRAGMA foreign_keys = ON;
CREATE TABLE IF NOT EXISTS settings (name TEXT PRIMARY KEY, value TEXT NOT NULL);
CREATE TABLE IF NOT EXISTS participants (
    name TEXT PRIMARY KEY,
    token TEXT NOT NULL UNIQUE,
    seat INTEGER NOT NULL UNIQUE,
    step INTEGER NOT NULL DEFAULT 0
);
CREATE TABLE IF NOT EXISTS events (
    id INTEGER PRIMARY KEY,
    participant TEXT NOT NULL REFERENCES participants (name) ON DELETE CASCADE,
    key TEXT NOT NULL,
    step INTEGER NOT NULL,
    at REAL NOT NULL,
    action TEXT NOT NULL,
    context TEXT NOT NULL,
    data TEXT NOT NULL,
    UNIQUE (participant, key)
);
CREATE INDEX IF NOT EXISTS events_by_step ON events (participant, step);
"""


@dataclass(frozen=True)
class Participant:
    name: str
    """A random pseudonym."""
    token: str
    """The secret in their link."""
    seat: int
    """From 0. It decides their order of interfaces, or what they are dealt."""
    step: int


@dataclass(frozen=True)
class Event:
    at: float
    action: str
    data: Json


@dataclass(frozen=True)
class Visit:
    """What one participant did at one step."""

    participant: str
    step: int
    context: Json
    """The task, and its interface, story, period or document."""
    events: list[Event]


class Record:
    """Threads may share it. What a `transaction` wrote outlives a killed process."""

    def __init__(self, path: Path) -> None:
        self.path, self._lock = path, RLock()
        # It holds the links, so only its owner may read it.
        if not path.exists():
            path.touch(0o600)
        with self._guarded():
            self._db = sqlite3.connect(path, 30, isolation_level=None, check_same_thread=False)
            self._db.executescript(_SCHEMA)

    def close(self) -> None:
        self._db.close()

    @contextmanager
    def transaction(self) -> Iterator[None]:
        with self._guarded(), self._db:
            self._db.execute("BEGIN IMMEDIATE")
            yield

    def setting(self, name: str) -> str | None:
        found = self._run("SELECT value FROM settings WHERE name = ?", name)
        return str(found[0][0]) if found else None

    def set(self, name: str, value: str) -> None:
        self._run("REPLACE INTO settings VALUES (?, ?)", name, value)

    def secret(self, name: str) -> str:
        """A random token, made when it is first asked for."""
        self._run("INSERT OR IGNORE INTO settings VALUES (?, ?)", name, secrets.token_urlsafe(24))
        return str(self.setting(name))

    def participants(self) -> list[Participant]:
        return [Participant(*row) for row in self._run("SELECT * FROM participants ORDER BY seat")]

    def participant(self, token: str) -> Participant | None:
        found = self._run("SELECT * FROM participants WHERE token = ?", token)
        return Participant(*found[0]) if found else None

    def fill_seats(self, count: int) -> None:
        """Make a new pseudonym and link for each of the first `count` seats that is empty."""
        taken = {participant.seat for participant in self.participants()}
        for seat in set(range(count)) - taken:
            name, token = f"P-{secrets.token_hex(5)}", secrets.token_urlsafe(24)
            self._run("INSERT INTO participants VALUES (?, ?, ?, 0)", name, token, seat)

    def withdraw(self, participant: Participant) -> None:
        """Free the seat, and erase all that they did: from free pages and the log too."""
        with self.transaction():
            self._run("DELETE FROM participants WHERE name = ?", participant.name)
            self.set("withdrawn", str(self.withdrawn + 1))
        self._run("PRAGMA wal_checkpoint(TRUNCATE)")

    @property
    def withdrawn(self) -> int:
        return int(self.setting("withdrawn") or 0)

    def has(self, participant: Participant, key: str) -> bool:
        query = "SELECT 1 FROM events WHERE participant = ? AND key = ?"
        return bool(self._run(query, participant.name, key))

    def append(
        self, participant: Participant, key: str, context: Mapping[str, Any], event: Event
    ) -> None:
        """Store an event at the participant's step. One that is a `finish` moves them on."""
        self._run(
            "INSERT INTO events VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)",
            *(participant.name, key, participant.step, event.at, event.action),
            *(json.dumps(context), json.dumps(event.data)),
        )
        if event.action == "finish":
            self._run("UPDATE participants SET step = step + 1 WHERE name = ?", participant.name)

    def events(self, participant: Participant) -> list[Event]:
        """Those of the step where the participant is."""
        query = "SELECT at, action, data FROM events WHERE participant = ? AND step = ? ORDER BY id"
        rows = self._run(query, participant.name, participant.step)
        return [Event(at, action, json.loads(data)) for at, action, data in rows]

    def visits(self) -> list[Visit]:
        """The whole record, by seat and step."""
        visits: list[Visit] = []
        for name, step, context, at, action, data in self._run(
            "SELECT name, events.step, context, at, action, data FROM events"
            " JOIN participants ON name = participant ORDER BY seat, id"
        ):
            if not visits or (visits[-1].participant, visits[-1].step) != (name, step):
                visits.append(Visit(name, step, json.loads(context), []))
            visits[-1].events.append(Event(at, action, json.loads(data)))
        return visits

    def _run(self, query: str, *values: object) -> list[Any]:
        with self._guarded():
            return self._db.execute(query, values).fetchall()

    @contextmanager
    def _guarded(self) -> Iterator[None]:
        try:
            with self._lock:
                yield
        except sqlite3.Error as error:
            raise StoreError(f"{self.path} cannot be used: {error}.") from error
