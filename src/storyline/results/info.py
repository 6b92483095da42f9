from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

from storyline.results.base import Result
from storyline.results.follows import Followed


@dataclass(frozen=True)
class Added(Result):
    """What became of the documents that were read."""

    renderer = "added"

    read: int
    added: int
    rewritten: int
    unchanged: int
    """The story had them already."""
    skipped: int
    """Rows and files that could not be read. They are not part of `read`."""
    undated: int
    suspect: int
    copies: int | None
    """`None` after a small addition to a very large story: they are found when it is next read."""
    notes: tuple[str, ...]
    problems: tuple[str, ...]


@dataclass(frozen=True)
class Info(Result):
    """What a story holds."""

    renderer = "info"

    documents: int
    sentences: int
    words: int
    start: date | None = field(metadata={"key": "from"})
    end: date | None = field(metadata={"key": "to"})
    skipped: int
    """In the latest reading."""
    undated: int
    suspect: tuple[str, ...]
    """The ids of documents dated so far from the rest that they are kept off the timeline."""
    copies: int
    rewritten: int
    sources: Mapping[str, int]
    source_types: Mapping[str, int]
    languages: Mapping[str, int]
    follows: tuple[Followed, ...]
