from dataclasses import dataclass
from datetime import datetime
from typing import Any, Literal

from storyline.results.base import Result, plain


@dataclass(frozen=True)
class Followed:
    """A source that a story follows."""

    source: str
    feed: str | None
    """The feed that a site's address led to."""
    query: str | None
    full_text: bool
    last_success: datetime | None
    last_error: str | None
    last_error_time: datetime | None
    not_before: datetime | None
    """Until then a refresh passes it over: the server asked so, or it keeps failing."""


@dataclass(frozen=True)
class Follows(Result):
    renderer = "follows"

    sources: tuple[Followed, ...]
    problems: tuple[str, ...] = ()

    def to_rows(self) -> list[dict[str, Any]]:
        return list(plain(self.sources))


@dataclass(frozen=True)
class Outcome:
    """What one refresh got from one source. One that failed part-way may still have documents."""

    source: str
    status: Literal["updated", "unchanged", "failed", "waiting"]
    documents: int = 0
    """New or rewritten."""
    error: str | None = None


@dataclass(frozen=True)
class Refreshed(Result):
    renderer = "refreshed"

    added: int
    rewritten: int
    sources: tuple[Outcome, ...]
    notes: tuple[str, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        return list(plain(self.sources))
