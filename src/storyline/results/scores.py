from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from storyline.results.base import Result


@dataclass(frozen=True)
class Scores(Result):
    """One output against its references: the precision, recall and F1 of each metric."""

    renderer = "scores"

    metrics: Mapping[str, Mapping[str, float]]
    only_f1: bool = False
    """Whether the JSON gives each metric as a single number, as is usual for timelines."""

    def to_dict(self) -> dict[str, Any]:
        return {name: s["f1"] if self.only_f1 else dict(s) for name, s in self.metrics.items()}

    def to_rows(self) -> list[dict[str, Any]]:
        return [{"metric": name, **score} for name, score in self.metrics.items()]
