"""The rows that hold the user's edits."""

from typing import Literal, NamedTuple

from storyline.store.file import Store


class Place(NamedTuple):
    """Where a sentence stands in a row of the documents."""

    row: int
    field: Literal["text", "title"]
    start: int
    stop: int


class Choices(NamedTuple):
    pinned: bool = False
    hidden: bool = False
    date: str | None = None
    listed: str | None = None
    """The date that it had on the timeline, which a pin keeps."""
    note: str | None = None


def sentences(store: Store) -> tuple[tuple[Place, Choices], ...]:
    columns = ", ".join(Place._fields + Choices._fields)
    with store.reading() as db:
        found = db.execute(f"SELECT {columns} FROM sentence_edits ORDER BY 1, 2, 3").fetchall()
    return tuple((Place(*row[:4]), Choices(*row[4:])) for row in found)


def set_sentence(store: Store, place: Place, choices: Choices) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM sentence_edits WHERE (row, field, start) = (?, ?, ?)", place[:3])
        if choices._replace(listed=None) != Choices():
            values = place + choices
            db.execute(
                f"INSERT INTO sentence_edits VALUES ({', '.join('?' * len(values))})", values
            )


def topic_names(store: Store) -> dict[int, str]:
    with store.reading() as db:
        return dict(db.execute("SELECT topic, name FROM topic_names ORDER BY topic"))


def set_topic_name(store: Store, topic: int, name: str | None) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM topic_names WHERE topic = ?", (topic,))
        if name:
            db.execute("INSERT INTO topic_names VALUES (?, ?)", (topic, name))
