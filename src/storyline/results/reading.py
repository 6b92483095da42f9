"""What a reader needs to check a quotation: its document, its context and its copies."""

from dataclasses import dataclass, field

from storyline.periods import Moment, Step
from storyline.results.base import OPTIONAL, Result
from storyline.results.quote import Quote


@dataclass(frozen=True)
class Passage:
    before: str
    """The text between the last sentence and this one."""
    sentence: Quote


@dataclass(frozen=True)
class Page:
    """A document cut into its sentences. A very long one comes in parts."""

    document: str
    published: str | None
    source: str | None
    source_type: str
    url: str | None
    language: str
    title: tuple[Passage, ...]
    text: tuple[Passage, ...]
    after: str
    earlier: int | None = field(default=None, metadata=OPTIONAL)
    """An offset in the text that opens the part before this one."""
    later: int | None = field(default=None, metadata=OPTIONAL)
    revision: int | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True)
class Context:
    """The sentences on either side of a quotation."""

    title: str | None
    before: str
    after: str


@dataclass(frozen=True)
class Copies:
    """A sentence in each document that carries it, earliest first."""

    total: int
    outlets: int
    sentences: tuple[Quote, ...]


@dataclass(frozen=True)
class Overview(Result):
    """How many documents there are in each period of the whole story."""

    renderer = "overview"

    step: Step
    starts: tuple[Moment, ...]
    ends: tuple[Moment, ...]
    counts: tuple[int, ...]

    def to_rows(self) -> list[dict[str, object]]:
        return [
            {"from": start.isoformat(), "to": end.isoformat(), "documents": count}
            for start, end, count in zip(self.starts, self.ends, self.counts, strict=True)
        ]
