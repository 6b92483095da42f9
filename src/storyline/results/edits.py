"""What the user has made of a story."""

from dataclasses import dataclass, field
from typing import Any

from storyline.periods import Moment
from storyline.results.base import Result, plain
from storyline.results.quote import Quote


@dataclass(frozen=True)
class Edit:
    """One sentence's edits. Its pin and its note are on the quotation."""

    sentence: Quote
    hidden: bool
    date: Moment | None
    """The date that the user gave it."""
    listed: Moment | None = field(metadata={"key": None})
    """Its date on the timeline unless the user gave one."""


@dataclass(frozen=True)
class Edits(Result):
    renderer = "edits"

    sentences: tuple[Edit, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        return [
            {"hidden": edit.hidden, "date": plain(edit.date), **edit.sentence.to_dict()}
            for edit in self.sentences
        ]
