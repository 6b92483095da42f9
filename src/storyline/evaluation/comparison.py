"""From the scores of some systems on some cases to one report."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from storyline.errors import InputError, UsageError
from storyline.metrics import Score
from storyline.results.comparison import Comparison, Estimate, Measure, RankTest

Value = float | Score[float]
RESAMPLES = 2_000


@dataclass(frozen=True)
class Observation:
    """How one system did on one case.

    A score is a number, or a `Score` where the mean must be the F1 of mean precision and mean
    recall. `details` are further columns of the row, such as the topic.
    """

    system: str
    case: str
    scores: Mapping[str, Value]
    details: Mapping[str, Any] = field(default_factory=dict)


def compare(
    observations: Iterable[Observation],
    *,
    title: str = "Comparison",
    unit: str = "case",
    alpha: float = 0.05,
    notes: Iterable[str] = (),
    paired: bool = True,
    lower_is_better: Collection[str] = (),
) -> Comparison:
    """Means with intervals, and a rank test on each measure.

    Friedman's test uses the cases that every system has. Unless `paired`, the test is
    Kruskal-Wallis on all the observations.

    >>> scores = [Observation("lead", case, {"recall": 0.5}) for case in "abc"]
    >>> compare(scores)["recall"]["lead"].mean
    0.5
    """
    if not 0 < alpha < 1:
        raise UsageError(f"The significance level lies between 0 and 1, not at {alpha}.")
    observations = list(observations)
    if not observations:
        raise InputError(f"there is no {unit} to score")
    table: dict[str, dict[str, dict[str, Value]]] = {}
    for observation in observations:
        for name, value in observation.scores.items():
            cases = table.setdefault(name, {}).setdefault(observation.system, {})
            if observation.case in cases:
                raise UsageError(f"{observation.system} is scored twice on {observation.case}.")
            cases[observation.case] = value
    measures = tuple(
        Measure(
            name,
            tuple(
                estimate(system, [cases[case] for case in sorted(cases)])
                for system, cases in systems.items()
            ),
            _test(systems, -1 if name in lower_is_better else 1, paired, alpha),
        )
        for name, systems in table.items()
    )
    names = tuple(dict.fromkeys(observation.system for observation in observations))
    rows = tuple(map(_row, observations))
    return Comparison(title, unit, alpha, names, measures, rows, tuple(notes))


def estimate(system: str, values: Sequence[Value]) -> Estimate:
    """The mean and its percentile bootstrap interval. The seed is fixed."""
    columns = np.array(
        [(v.precision, v.recall) if isinstance(v, Score) else (v,) for v in values], float
    )
    count, rng = len(columns), np.random.default_rng(0)
    draws = (columns[rng.integers(count, size=(100, count))] for _ in range(RESAMPLES // 100))
    means = np.concatenate([[columns.mean(axis=0)], *(draw.mean(axis=1) for draw in draws)]).T
    figures = Score(means[0], means[1]).f1 if len(means) == 2 else means[0]
    low, high = np.percentile(figures[1:], [2.5, 97.5])
    return Estimate(system, float(figures[0]), float(low), float(high), count)


def _test(
    systems: Mapping[str, Mapping[str, Value]], sign: int, paired: bool, alpha: float
) -> RankTest | None:
    shared = sorted(set.intersection(*map(set, systems.values())))
    samples = {
        system: [sign * _number(cases[case]) for case in (shared if paired else cases)]
        for system, cases in systems.items()
    }
    if len(samples) < 2 or min(map(len, samples.values())) < 2:
        return None
    from storyline.evaluation.significance import friedman, kruskal_wallis

    return (friedman if paired else kruskal_wallis)(samples, alpha)


def _number(value: Value) -> float:
    return float(value.f1 if isinstance(value, Score) else value)


def _row(observation: Observation) -> dict[str, Any]:
    row = {"system": observation.system, "case": observation.case, **observation.details}
    for name, value in observation.scores.items():
        row[name] = _number(value)
        if isinstance(value, Score):
            row |= {f"{name}_precision": value.precision, f"{name}_recall": value.recall}
    return row
