"""What a story has issued, and keeps as it was: topic nodes, updates and the read mark."""

import json
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import astuple, dataclass, replace
from typing import Literal

from storyline.arrays import Ints, Strings
from storyline.documents import Document
from storyline.periods import Step
from storyline.results.quote import Quote
from storyline.store.file import Store

NO_SUBJECT = "All documents"


@dataclass(frozen=True)
class Node:
    id: int
    parent: int | None
    label: str
    aliases: tuple[str, ...]
    stems: tuple[str, ...]
    """Of the label, then of each alias. Unlike the ids of terms, they last as the story grows."""


@dataclass(frozen=True)
class Growth:
    nodes: tuple[Node, ...]
    next_id: int
    through: int
    """The last row that had arrived when the tree last grew."""


@dataclass(frozen=True)
class Citation:
    row: int
    field: Literal["text", "title"]
    start: int
    end: int
    key: str
    copies: int
    strong: bool

    def quote(self, document: Document, revision: int | None) -> Quote:
        return Quote(
            text=getattr(document, self.field)[self.start : self.end],
            document=document.id,
            field=self.field,
            start=self.start,
            end=self.end,
            published=document.date,
            source=document.source,
            source_type=document.source_type,
            url=document.url,
            copies=self.copies,
            revision=revision,
            strong=bool(self.strong),
        )


@dataclass(frozen=True)
class Update:
    """Moments are in seconds if the step is an hour, and else in days."""

    step: Step
    at: int
    """The start of the step in which it was issued."""
    since: int
    """The start of the step in which the change began."""
    newest: int
    """The moment of its newest document."""
    documents: int
    """How many came after the change."""
    through: int
    """The last row that had arrived."""
    sentences: tuple[Citation, ...]


def is_current(store: Store, rows: Ints) -> bool:
    """Whether the story still has just these rows, so that nothing removed can be written back."""
    with store.reading() as db:
        query = "SELECT count(*), ifnull(max(row), 0) FROM documents"
        total, last = db.execute(query).fetchone()
        (earlier,) = db.execute(
            "SELECT count(*) FROM documents WHERE revision IS NOT NULL"
        ).fetchone()
    return bool(total - earlier == len(rows) and last == rows.max(initial=0))


def growth(store: Store) -> Growth:
    with store.reading() as db:
        nodes = tuple(
            Node(id, parent, label, tuple(json.loads(aliases)), tuple(json.loads(stems)))
            for id, parent, label, aliases, stems in db.execute("SELECT * FROM topic_nodes")
        )
        return Growth(nodes, store.state("next topic") or 1, store.state("topics through") or 0)


def save_growth(store: Store, grown: Growth) -> None:
    with store.writing() as db:
        db.execute("DELETE FROM topic_nodes")
        db.executemany(
            "INSERT INTO topic_nodes VALUES (?, ?, ?, ?, ?)",
            [
                (node.id, node.parent, node.label, json.dumps(node.aliases), json.dumps(node.stems))
                for node in grown.nodes
            ],
        )
        store.set_state("next topic", grown.next_id)
        store.set_state("topics through", grown.through)


def forget_topics(store: Store, stems: Strings) -> None:
    """After a removal, erase the labels and aliases that are not among the story's `stems`."""
    before = growth(store)
    kept: list[Node] = []
    heirs: dict[int | None, int | None] = {}
    for node in before.nodes:
        parent = heirs.get(node.parent, node.parent)
        names = zip((node.label, *node.aliases), node.stems, strict=False)
        if left := [(label, stem) for label, stem in names if stems.find(stem) is not None]:
            labels, own = zip(*left, strict=True)
            kept.append(Node(node.id, parent, labels[0], labels[1:], own))
        elif parent is None:
            kept.append(Node(node.id, None, NO_SUBJECT, (), ()))
        else:
            heirs[node.id] = parent
    save_growth(store, replace(before, nodes=tuple(kept)))


def updates(store: Store, series: str) -> list[Update]:
    with store.reading() as db:
        cited = defaultdict(list)
        for owner, *citation in db.execute(
            "SELECT s.* FROM update_sentences s JOIN updates ON id = owner WHERE series = ?"
            " ORDER BY s.rowid",
            (series,),
        ):
            cited[owner].append(Citation(*citation))
        found = db.execute("SELECT * FROM updates WHERE series = ? ORDER BY id", (series,))
        return [
            Update(step, at, since, newest, documents, through, tuple(cited[id]))
            for id, _, step, at, since, newest, documents, through in found
        ]


def save_updates(store: Store, series: str, new: Sequence[Update]) -> None:
    with store.writing() as db:
        for update in new:
            *facts, sentences = astuple(update)
            owner = db.execute(
                "INSERT INTO updates VALUES (NULL, ?, ?, ?, ?, ?, ?, ?)", (series, *facts)
            ).lastrowid
            db.executemany(
                "INSERT INTO update_sentences VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                [(owner, *citation) for citation in sentences],
            )


def read_mark(store: Store) -> tuple[int, int | None]:
    """The last row that was caught up on, and the story's newest day at the time."""
    with store.reading():
        return store.state("read through") or 0, store.state("read day")


def move_read_mark(store: Store, through: int, day: int | None) -> None:
    """The mark only ever moves forward."""
    with store.writing():
        if through > read_mark(store)[0]:
            store.set_state("read through", through)
            store.set_state("read day", day)
