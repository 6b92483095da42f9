from dataclasses import dataclass
from dataclasses import field as with_options
from typing import Literal

from storyline.results.base import OPTIONAL, Result


@dataclass(frozen=True)
class Quote(Result):
    """A sentence with its source. `document[field][start:end] == text`, in code points."""

    renderer = "quotes"

    text: str
    document: str
    field: Literal["text", "title"]
    start: int
    end: int
    published: str | None
    source: str | None
    source_type: str
    url: str | None
    copies: int
    """How many documents carry the sentence, this one included."""
    display: str | None = with_options(default=None, metadata=OPTIONAL)
    """The sentence as shown, when it is shortened."""
    revision: int | None = with_options(default=None, metadata=OPTIONAL)
    """Which earlier text of the document it quotes, when the document was since rewritten."""
    marks: tuple[tuple[int, int], ...] = with_options(default=(), metadata=OPTIONAL)
    """The spans of `text` that match a query."""
    strong: bool = with_options(default=False, metadata=OPTIONAL)
    """One of the sentences that say most in its summary."""
    pinned: bool = with_options(default=False, metadata=OPTIONAL)
    note: str | None = with_options(default=None, metadata=OPTIONAL)
    """The user's own words about it."""
