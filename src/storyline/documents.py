"""Documents as readers deliver them and as a story keeps them."""

from dataclasses import dataclass, field, fields
from typing import TYPE_CHECKING, Literal

from storyline.errors import InputError

if TYPE_CHECKING:
    import polars as pl

SOURCE_TYPES = ("news", "blog", "qa", "post", "mail")


@dataclass(frozen=True, slots=True)
class Document:
    """One dated text.

    `date` is ISO 8601 as the publisher wrote it: `2019-05-14`, `2019-05-14T09:30:00` (no zone
    known, taken as UTC) or `2019-05-14T09:30:00+02:00`. Its first ten characters are the
    document's day. `source_type` is one of `SOURCE_TYPES`.
    """

    id: str
    date: str | None
    title: str | None
    text: str
    source: str | None
    source_type: str
    url: str | None


FIELDS = tuple(column.name for column in fields(Document))


@dataclass(frozen=True)
class Batch:
    """Some documents of one input, in columns.

    `frame` has the string columns `FIELDS`, in that order. `id` is null where the input gives
    none, `text` is empty for a bare headline, and `source_type` is never null. `origin` names
    the input. `feed` is set when the input is a feed or a service, whose ids are its own: new
    text under one of them is a rewrite.
    """

    frame: "pl.DataFrame"
    origin: str
    feed: str | None = None


@dataclass(frozen=True, kw_only=True)
class ReadOptions:
    """What the user says about the input, where Storyline would otherwise work it out."""

    text_column: str | None = None
    """The column that holds the text."""
    date_column: str | None = None
    """The column that holds the date."""
    title_column: str | None = None
    """The column that holds the title."""
    source_column: str | None = None
    """The column that names the outlet."""
    source_type_column: str | None = None
    """The column that holds the source type: news, blog, qa, post or mail."""
    url_column: str | None = None
    """The column that holds the address."""
    id_column: str | None = None
    """The column that holds the id."""
    date_order: Literal["dmy", "mdy"] | None = None
    """How to read a date such as 03/04/2021."""


@dataclass
class ReadLog:
    """What the readers have to tell the user. They fill it in as they go."""

    notes: list[str] = field(default_factory=list)
    """Choices made on the user's behalf, and what was left out on purpose. A sentence each."""
    problems: list[InputError] = field(default_factory=list)
    """The first few rows or files that could not be read."""
    skipped: int = 0

    def skip(self, problem: InputError, count: int = 1) -> None:
        self.skipped += count
        if len(self.problems) < 20:
            self.problems.append(problem)
