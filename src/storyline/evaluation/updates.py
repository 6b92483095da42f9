"""The experiments of Ming, Ye and Chua (2014), on the user's own data."""

from collections.abc import Callable, Sequence
from concurrent.futures import Executor
from datetime import date
from functools import partial
from pathlib import Path

from storyline.errors import InputError, UsageError, choose
from storyline.evaluation.comparison import Observation, compare
from storyline.evaluation.files import Location, read_text
from storyline.evaluation.systems import Systems, load_systems
from storyline.evaluation.updates_points import PER_DAY, score_detectors
from storyline.evaluation.updates_subtopics import score_subtopics
from storyline.evaluation.updates_summaries import METHODS, score_tree, score_updates
from storyline.evaluation.updates_tasks import Task, read_tasks
from storyline.progress import track
from storyline.results.comparison import Comparison

_UNITS = {"summaries": "period", "detectors": "stream", "tree": "story", "subtopics": "story"}


def evaluate_updates(
    path: Location,
    experiment: str = "summaries",
    *,
    topics: Sequence[str] = (),
    systems: Systems = (),
    sweep: bool = False,
    points: Location | None = None,
    per_day: int = PER_DAY,
    accepted: Location | None = None,
    keep_leaks: bool = False,
    alpha: float = 0.05,
    executor: Executor | None = None,
) -> Comparison:
    """Run one experiment: summaries, detectors, tree or subtopics. `docs/updates.md` has each."""
    unit = choose("experiment", experiment, _UNITS)
    for given, option, owner in (
        (systems, "--system", "summaries"),
        (sweep, "--sweep", "detectors"),
        (points, "--points", "detectors"),
        (accepted, "--accepted", "subtopics"),
    ):
        if given and experiment != owner:
            raise UsageError(f"{option} goes with --experiment {owner}.")
    if per_day < 1:
        raise UsageError(f"A stream has 1 or more documents a day, not {per_day}.")
    if experiment == "subtopics" and not accepted:
        raise UsageError("Give the accepted topics, one a line, with --accepted FILE.")

    outside = load_systems(systems, METHODS)
    scorers: dict[str, Callable[[Task], list[Observation]]] = {
        "summaries": partial(score_updates, outside=outside),
        "detectors": partial(
            score_detectors, sweep=sweep, points=_days(points) if points else (), per_day=per_day
        ),
        "tree": score_tree,
        "subtopics": partial(score_subtopics, accepted=_lines(accepted) if accepted else ()),
    }
    notes: list[str] = []
    tasks = read_tasks(path, topics, notes, keep_leaks, scored=experiment in ("summaries", "tree"))
    here = any(callable(system.source) for system in outside)
    scored = (map if here or not executor else executor.map)(scorers[experiment], tasks)
    observations = [one for found in track(scored, "Scoring stories") for one in found]
    return compare(
        observations,
        title=f"Updates ({experiment}) of {Path(path).resolve().name}",
        unit=unit,
        alpha=alpha,
        notes=notes,
        lower_is_better=("seconds", "false-updates"),
    )


def _lines(path: Location) -> list[str]:
    lines = [line.strip() for line in read_text(path).splitlines() if line.strip()]
    if not lines:
        raise InputError("it is empty", str(path), remedy="Write one entry a line.")
    return lines


def _days(path: Location) -> list[date]:
    try:
        return [date.fromisoformat(line) for line in _lines(path)]
    except ValueError as error:
        raise InputError(str(error), str(path), remedy="Write one YYYY-MM-DD a line.") from error
