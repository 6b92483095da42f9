from dataclasses import dataclass, field
from typing import Any

from storyline.periods import Moment, Step
from storyline.results.base import OPTIONAL, Result
from storyline.results.quote import Quote


@dataclass(frozen=True)
class Entry:
    """What happened on one day, or in one longer or shorter step."""

    date: Moment
    """The day, the first day of a longer step, or the start of the hour."""
    sentences: tuple[Quote, ...]
    topic: str | None = field(default=None, metadata=OPTIONAL)
    """The label of the topic that it belongs to."""
    weight: float | None = field(default=None, metadata=OPTIONAL)
    """How much it matters beside the other entries, from 0 to 1."""


@dataclass(frozen=True)
class Timeline(Result):
    """Dated quotations, earliest first."""

    renderer = "timeline"

    entries: tuple[Entry, ...]
    upcoming: tuple[Entry, ...] = field(default=(), metadata=OPTIONAL)
    """Plans for days after the story's last document."""
    step: Step = "day"
    timezone: str | None = field(default=None, metadata=OPTIONAL)
    """The zone in which hours are given, when the step is an hour."""
    focus: tuple[str, ...] = field(default=(), metadata=OPTIONAL)
    """The words that stand for the subject."""
    reason: str | None = field(default=None, metadata=OPTIONAL)
    """Why there are no entries, in one sentence."""

    def to_rows(self) -> list[dict[str, Any]]:
        """A row for each quotation."""
        return [
            {
                "date": entry.date.isoformat(),
                "upcoming": upcoming,
                **({"topic": entry.topic} if entry.topic else {}),
                **quote.to_dict(),
            }
            for upcoming, entries in ((False, self.entries), (True, self.upcoming))
            for entry in entries
            for quote in entry.sentences
        ]
