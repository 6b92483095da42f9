"""Scoring update points, on streams whose changes are known because they were put there."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, date

import numpy as np

from storyline.arrays import Ints, Ragged
from storyline.corpus import Corpus
from storyline.evaluation.comparison import Observation
from storyline.evaluation.updates_tasks import Task
from storyline.metrics import Score
from storyline.periods import day_number
from storyline.story import Story
from storyline.timeline.updates import stream_of
from storyline.topics import story_tree
from storyline.topics.detectors import DETECTORS, Stream

SWEEP = (1.012, 1.05, 1.1, 1.15, 1.2, 1.25, 1.3, 1.35, 1.4, 1.45, 1.5)
PER_DAY = 10
SHORTEST, LONGEST = 10, 60
"""The days in a spliced stretch, which is as long as its story has documents for."""
GRACE = 6
"""Days after a spliced change: the paper's grace period for stretches of 60 days."""
RAMP = 6
"""The days that a gradual change takes."""
PARTS = 4

Window = tuple[float, float]


@dataclass(frozen=True)
class Case:
    name: str
    stream: Stream
    times: Ints
    """Of each check."""
    windows: Sequence[Window]
    """For each true change, the times at which an update counts as finding it."""


def grace_periods(gold: Sequence[float], start: float, end: float) -> list[Window]:
    """The paper's: a tenth of the way from each gold point to each of its neighbours.

    >>> grace_periods([10, 30], 0, 50)
    [(9.0, 12.0), (28.0, 32.0)]
    """
    points = [start, *gold, end]
    return [
        (point - (point - before) / 10, point + (after - point) / 10)
        for before, point, after in zip(points, points[1:], points[2:], strict=False)
    ]


def point_score(found: Sequence[float], windows: Sequence[Window]) -> Score[float]:
    """Each window is matched once.

    >>> point_score([11, 12, 25, 40], [(9, 12), (28, 32)])
    Score(precision=0.25, recall=0.5)
    """
    matches = sum(any(first <= at <= last for at in found) for first, last in windows)
    return Score(matches / max(len(found), 1), matches / max(len(windows), 1))


def score_detectors(
    task: Task, sweep: bool = False, points: Sequence[date] = (), per_day: int = PER_DAY
) -> list[Observation]:
    """On the user's `points` if there are any, and else on spliced and shuffled streams."""
    corpus, observations = Story.read(task.documents).corpus, []
    for case in [_given(corpus, points)] if points else _made(corpus, per_day):
        for name, detector in DETECTORS.items() if len(case.times) else ():
            for options in [{"threshold": value} for value in SWEEP] if sweep else [{}]:
                # The first point only opens the story.
                found = [float(case.times[p.at]) for p in detector(case.stream, **options)][1:]
                scores: dict[str, float | Score[float]]
                if case.windows:
                    score = point_score(found, case.windows)
                    scores = {"f1": score, "precision": score.precision, "recall": score.recall}
                else:
                    scores = {"false-updates": len(found) / len(case.times)}
                system = " ".join([name, *map(str, options.values())])
                details = {"topic": task.name, "stream": case.name}
                observations.append(
                    Observation(system, f"{task.name}/{case.name}", scores, details)
                )
    return observations


def _given(corpus: Corpus, points: Sequence[date]) -> Case:
    stream, days = stream_of(corpus, "day", UTC)
    gold = sorted(set(map(day_number, points)))
    return Case(
        "given", stream, days, grace_periods(gold, days[0], days[-1] + 1) if len(days) else ()
    )


def _made(corpus: Corpus, per_day: int) -> Iterator[Case]:
    random = np.random.default_rng(0)
    docs = corpus.dated.distinct_docs
    docs = docs[np.diff(corpus.documents.sentences)[docs] > 0]
    tree, least = story_tree(corpus), SHORTEST * per_day
    slices = min(max(len(docs) // least, 3), 2 * PARTS - 1)
    kinds = {
        # Every other slice of time, so that no two stretches touch.
        "weeks": np.array_split(docs, slices - 1 + slices % 2)[::2],
        "subtopics": [tree.documents(branch, docs) for branch in tree.children[0]],
    }
    for kind, pools in kinds.items():
        pools = sorted((pool for pool in pools if len(pool) >= least), key=len)[-PARTS:]
        if len(pools) > 1:
            for name, ramp in (("abrupt", 0), ("gradual", RAMP)):
                yield spliced(corpus, f"{kind}-{name}", pools, per_day, ramp, random)
    days = min(len(docs) // per_day, PARTS * LONGEST)
    checks = Ragged(random.permutation(docs)[: days * per_day], np.arange(days + 1) * per_day)
    yield Case("shuffled", Stream(corpus, checks), np.arange(days), ())


def spliced(
    corpus: Corpus,
    name: str,
    pools: Sequence[Ints],
    per_day: int,
    ramp: int,
    random: np.random.Generator,
) -> Case:
    """Each pool, shuffled, for an equal stretch. With a `ramp`, neighbours fade into each other."""
    length = min(min(map(len, pools)) // per_day, LONGEST)
    docs = np.concatenate([random.permutation(pool)[: length * per_day] for pool in pools])
    times = np.arange(len(docs)) / per_day + random.uniform(-0.5, 0.5, len(docs)) * ramp
    days = np.arange(len(pools) * length + 1)
    checks = Ragged(docs[np.argsort(times, kind="stable")], days * per_day)
    windows = [(day - ramp / 2, day + GRACE) for day in days[length:-1:length].tolist()]
    return Case(name, Stream(corpus, checks), days[:-1], windows)
