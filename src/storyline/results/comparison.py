from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from storyline.results.base import Result


@dataclass(frozen=True)
class Pair:
    a: str
    b: str
    p: float


@dataclass(frozen=True)
class RankTest:
    """An omnibus test on ranks, followed by Nemenyi's comparison of each pair of systems."""

    name: str
    statistic: float
    p: float
    cases: int
    mean_ranks: Mapping[str, float]
    """1 is best."""
    critical_difference: float | None
    """The least gap in mean rank that is significant, where it is the same for all pairs."""
    pairs: tuple[Pair, ...]
    top: tuple[str, ...]
    """The system of best rank, then those that are not significantly below it."""


@dataclass(frozen=True)
class Estimate:
    """A system's mean, with its 95% bootstrap interval."""

    system: str
    mean: float
    low: float
    high: float
    cases: int


@dataclass(frozen=True)
class Measure:
    name: str
    estimates: tuple[Estimate, ...]
    test: RankTest | None
    """Absent when there is only one system, or only one case."""

    def __getitem__(self, system: str) -> Estimate:
        return {estimate.system: estimate for estimate in self.estimates}[system]


@dataclass(frozen=True)
class Comparison(Result):
    """Some systems on the same cases. `comparison["ar1"]["events"].mean` is one figure."""

    renderer = "comparison"

    title: str
    unit: str
    """What a case is: a timeline, a period, a document."""
    alpha: float
    systems: tuple[str, ...]
    measures: tuple[Measure, ...]
    rows: tuple[Mapping[str, Any], ...]
    """One for each system and case."""
    notes: tuple[str, ...] = ()

    def __getitem__(self, name: str) -> Measure:
        return {measure.name: measure for measure in self.measures}[name]

    def to_rows(self) -> list[dict[str, Any]]:
        return [dict(row) for row in self.rows]
