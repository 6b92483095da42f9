"""The topic tree, and what is new since the last catch-up."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date
from typing import Any

from storyline.periods import Moment, Step
from storyline.results.base import OPTIONAL, Result, plain
from storyline.results.quote import Quote


@dataclass(frozen=True)
class Topic(Result):
    """A node of the topic tree. Its counts cover its own documents and those of all below it."""

    renderer = "topics"

    id: int
    """0 at the root. A saved story never gives a node another id, nor its id to another node."""
    label: str
    documents: int
    sources: Mapping[str, int]
    """Documents by outlet, the largest first."""
    source_types: Mapping[str, int]
    active: bool
    """Whether it is still being written about at the end of the story."""
    activity: tuple[int, ...]
    """Documents in each of the root's `periods`."""
    summary: tuple[Quote, ...]
    children: tuple["Topic", ...]
    aliases: tuple[str, ...] = field(default=(), metadata=OPTIONAL)
    """Other names that were merged into the label."""
    external: bool = field(default=False, metadata=OPTIONAL)
    """The label comes from a table of broader terms, not from the text."""
    members: tuple[str, ...] | None = field(default=None, metadata=OPTIONAL)
    """When asked for: the ids of the documents that fit this node better than any other."""
    step: Step | None = field(default=None, metadata=OPTIONAL)
    periods: tuple[Moment, ...] = field(default=(), metadata=OPTIONAL)
    """At the root: where each period of `activity` starts."""

    def walk(self, depth: int = 0) -> Iterator[tuple[int, "Topic"]]:
        """This node and all below it, each with its depth, in reading order."""
        yield depth, self
        for child in self.children:
            yield from child.walk(depth + 1)

    def to_rows(self) -> list[dict[str, Any]]:
        """A row for each sentence of each summary, and one for a node that has none."""
        parents = {child.id: node.id for _, node in self.walk() for child in node.children}
        return [
            {
                "id": node.id,
                "parent": parents.get(node.id),
                "label": node.label,
                "documents": node.documents,
                "active": node.active,
                **({} if node.members is None else {"members": node.members}),
                **quote,
            }
            for _, node in self.walk()
            for quote in plain(node.summary) or [{}]
        ]


@dataclass(frozen=True)
class News:
    """What is new about one topic, dated at its newest document."""

    date: date | None
    topic: str
    topic_id: int
    sentences: tuple[Quote, ...]


@dataclass(frozen=True)
class CatchUp(Result):
    """What is new since the last catch-up. With nothing new, it has no entries."""

    renderer = "catchup"

    since: Moment | None
    """The date asked for, or else the story's newest day at the last catch-up, if there was one."""
    documents: int
    """How many documents came since."""
    entries: tuple[News, ...]
    through: int = field(default=0, metadata={"key": None})
    """The last arrival that it covers, which is where `mark_read` puts the read mark."""
    unquoted: int = field(default=0, metadata=OPTIONAL)
    """How many more documents had something new, for which there was no room."""

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {"date": plain(entry.date), "topic": entry.topic, **quote.to_dict()}
            for entry in self.entries
            for quote in entry.sentences
        ]
