from dataclasses import dataclass, field
from datetime import UTC, tzinfo
from pathlib import Path
from typing import TYPE_CHECKING, Literal, get_args

from storyline.errors import UsageError, choose
from storyline.periods import Period, Step

if TYPE_CHECKING:
    from storyline.store import Store

MAX_DATES = 5_000
MAX_PER_DATE = 50
MAX_SENTENCES = 20_000
MAX_FOCUS = 50


@dataclass(frozen=True, kw_only=True)
class Request:
    """What is asked of a timeline. The method settles whatever is left open."""

    period: Period = field(default_factory=Period)
    """Bounds the entries. Later documents that look back still count as evidence."""
    dates: int | None = None
    """The most entries to give."""
    per_date: int | None = None
    """The most sentences in an entry."""
    step: Step | Literal["auto"] = "auto"
    focus: tuple[str, ...] = ()
    """Each sentence must have one of these in it, in any case."""
    zone: tzinfo = UTC
    weights: Path | None = None
    """From `storyline train timeline`, in place of those that ship with the events method."""
    compact: bool = False
    """Drop side clauses from long English sentences, and show each cut with "…"."""
    detector: str = "calibrated"
    """For updates: calibrated, ratio (Ming et al.) or divergence (Sumblr)."""
    threshold: float | None = None
    """For updates: the detector's ratio. Higher gives fewer."""
    store: "Store | None" = field(default=None, compare=False)
    """Where the updates that were issued are kept."""

    def __post_init__(self) -> None:
        choose("step", self.step, dict.fromkeys(["auto", *get_args(Step)]))
        for number, most, what in (
            (self.dates, MAX_DATES, "dates"),
            (self.per_date, MAX_PER_DATE, "sentences for a date"),
        ):
            if number is not None and not 1 <= number <= most:
                raise UsageError(f"The number of {what} must be from 1 to {most:,}, not {number}.")
        if (self.dates or 1) * (self.per_date or 1) > MAX_SENTENCES:
            raise UsageError(f"A timeline holds no more than {MAX_SENTENCES:,} sentences.")
        if len(self.focus) > MAX_FOCUS:
            raise UsageError(f"Give no more than {MAX_FOCUS} focus words.")
        if not all(any(character.isalnum() for character in word) for word in self.focus):
            raise UsageError("A focus word needs a letter or a digit.")
