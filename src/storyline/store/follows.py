"""The sources that a story follows, and how far each has been read."""

import json
from dataclasses import asdict, dataclass, field, fields
from typing import Any

from storyline.store.file import Store


@dataclass(frozen=True)
class Follow:
    """Times are Unix seconds."""

    source: str
    key: str
    query: str | None = None
    full_text: bool = False
    cursor: dict[str, Any] = field(default_factory=dict)
    articles: dict[str, str] = field(default_factory=dict)
    """Digests of the items whose articles were fetched."""
    last_success: float | None = None
    last_error: str | None = None
    last_error_time: float | None = None
    failures: int = 0
    """In a row."""
    not_before: float = 0
    """When the server said that it may be asked again."""


_COLUMNS = [column.name for column in fields(Follow)]
_AS_JSON = ("cursor", "articles")


def load(store: Store) -> dict[str, Follow]:
    with store.reading() as db:
        found = db.execute(f"SELECT {', '.join(_COLUMNS)} FROM follows ORDER BY source").fetchall()
    rows = [dict(zip(_COLUMNS, row, strict=True)) for row in found]
    return {
        row["source"]: Follow(**row | {name: json.loads(row[name]) for name in _AS_JSON})
        for row in rows
    }


def save(store: Store, follow: Follow) -> None:
    row = asdict(follow) | {name: json.dumps(getattr(follow, name)) for name in _AS_JSON}
    places = ", ".join(f":{name}" for name in _COLUMNS)
    with store.writing() as db:
        db.execute(f"INSERT OR REPLACE INTO follows ({', '.join(_COLUMNS)}) VALUES ({places})", row)


def delete(store: Store, source: str) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM follows WHERE source = ?", (source,))


def documents_by_source(store: Store, first_row: int) -> dict[str, int]:
    """How many documents each source has brought since `first_row`."""
    with store.reading() as db:
        counts = "SELECT feed, count(*) FROM documents WHERE row >= ? GROUP BY feed"
        return dict(db.execute(counts, (first_row,)).fetchall())
