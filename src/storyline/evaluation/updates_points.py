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
DAYS = 60
"""The length of a spliced stretch, which makes the grace period six days each way."""
PARTS = 4
RAMP = 0.2
"""The share of a stretch over which a gradual change takes place."""
_MOST_A_DAY = 10


@dataclass(frozen=True)
class Case:
    name: str
    stream: Stream
    times: Ints
    """Of each check."""
    gold: Sequence[float]


def point_score(
    found: Sequence[float], gold: Sequence[float], start: float, end: float
) -> Score[float]:
    """A gold point is matched, once, within a tenth of the way to each of its neighbours.

    >>> point_score([11, 12, 25], [10, 30], 0, 50)
    Score(precision=0.3333333333333333, recall=0.5)
    """
    points = [start, *gold, end]
    matches = sum(
        any(point - (point - before) / 10 <= at <= point + (after - point) / 10 for at in found)
        for before, point, after in zip(points, points[1:], points[2:], strict=False)
    )
    return Score(matches / max(len(found), 1), matches / max(len(gold), 1))


def score_detectors(
    task: Task, sweep: bool = False, points: Sequence[date] = ()
) -> list[Observation]:
    """On the user's `points` if there are any, and else on spliced and shuffled streams."""
    corpus, observations = Story.read(task.documents).corpus, []
    for case in [_given(corpus, points)] if points else _made(corpus):
        for name, detector in DETECTORS.items() if len(case.times) else ():
            for options in [{"threshold": value} for value in SWEEP] if sweep else [{}]:
                # The first point only opens the story.
                found = [float(case.times[p.at]) for p in detector(case.stream, **options)][1:]
                scores: dict[str, float | Score[float]]
                if case.gold:
                    score = point_score(found, case.gold, case.times[0], case.times[-1] + 1)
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
    return Case("given", stream, days, sorted(set(map(day_number, points))))


def _made(corpus: Corpus) -> Iterator[Case]:
    random = np.random.default_rng(0)
    docs = corpus.dated.distinct_docs
    docs = docs[np.diff(corpus.documents.sentences)[docs] > 0]
    tree = story_tree(corpus)
    kinds = {
        # Every other slice of time, so that no two stretches touch.
        "weeks": np.array_split(docs, 2 * _parts(len(docs) // 2) - 1)[::2],
        "subtopics": [tree.documents(branch, docs) for branch in tree.children[0]],
    }
    for kind, pools in kinds.items():
        pools = sorted((pool for pool in pools if len(pool) >= DAYS), key=len)[-PARTS:]
        if len(pools) > 1:
            for name, ramp in (("abrupt", 0.0), ("gradual", RAMP)):
                yield spliced(corpus, f"{kind}-{name}", pools, ramp, random)
    rate = min(max(len(docs) // DAYS, 1), _MOST_A_DAY)
    days = min(len(docs) // rate, PARTS * DAYS)
    checks = Ragged(random.permutation(docs)[: days * rate], np.arange(days + 1) * rate)
    yield Case("shuffled", Stream(corpus, checks), np.arange(days), ())


def _parts(documents: int) -> int:
    return min(max(documents // DAYS, 2), PARTS)


def spliced(
    corpus: Corpus, name: str, pools: Sequence[Ints], ramp: float, random: np.random.Generator
) -> Case:
    """Each pool, shuffled, for `DAYS` days. With a `ramp`, neighbours fade into each other."""
    rate = min(min(map(len, pools)) // DAYS, _MOST_A_DAY)
    docs = np.concatenate([random.permutation(pool)[: DAYS * rate] for pool in pools])
    times = np.arange(len(docs)) / rate + random.uniform(-0.5, 0.5, len(docs)) * ramp * DAYS
    days = np.arange(len(pools) * DAYS + 1)
    checks = Ragged(docs[np.argsort(times, kind="stable")], days * rate)
    return Case(name, Stream(corpus, checks), days[:-1], days[DAYS:-1:DAYS].tolist())
