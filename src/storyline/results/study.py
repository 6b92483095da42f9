from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from storyline.results.base import OPTIONAL, Result
from storyline.results.comparison import Comparison

Row = Mapping[str, Any]


@dataclass(frozen=True, kw_only=True)
class StudyReport(Result):
    """What a user study has found so far."""

    renderer = "study"

    title: str
    warning: str | None = field(default=None, metadata=OPTIONAL)
    began: int
    completed: int
    withdrew: int
    comparisons: tuple[Comparison, ...]
    """Of the interfaces, on each group of measures."""
    summary: tuple[Row, ...]
    """A row for each assessor of extracts, or each criterion of ratings."""
    notes: tuple[str, ...]
    tables: Mapping[str, Sequence[Row]]
    """Tidy rows by name, the main table first."""
    extracts: tuple[Row, ...] = field(default=(), metadata=OPTIONAL)
    """Documents with the extracts that were kept, as `train muse` reads them."""

    def to_rows(self) -> list[dict[str, Any]]:
        return [dict(row) for row in next(iter(self.tables.values()))]
