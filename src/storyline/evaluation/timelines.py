"""The timeline benchmark, and training on its folders."""

from collections.abc import Callable, Iterable, Sequence
from concurrent.futures import Executor
from dataclasses import asdict, dataclass
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

from storyline.corpus import Corpus
from storyline.errors import UsageError, choose
from storyline.evaluation.comparison import Observation, compare
from storyline.evaluation.datasets import TopicFolder, read_topics
from storyline.evaluation.files import Location, as_timeline
from storyline.evaluation.systems import OutsideSystem, Systems, load_systems
from storyline.evaluation.timeline_tasks import Task, story_of, tasks_of
from storyline.evaluation.timeline_training import Lesson, fit, lesson_of
from storyline.metrics import DatedSentences, timeline_scores
from storyline.progress import track
from storyline.results.comparison import Comparison
from storyline.timeline import METHODS
from storyline.timeline.events import events_timeline
from storyline.timeline.network import SHIPPED, Model

Item = TypeVar("Item")
Value = TypeVar("Value")


@dataclass(frozen=True)
class Protocol:
    margin: int | None = 0
    """Keep articles up to this many days outside a reference's range; `None` keeps them all."""
    keep_leaks: bool = False

    def __post_init__(self) -> None:
        if self.margin is not None and self.margin < 0:
            raise UsageError(f"The margin is a number of days from 0 up, not {self.margin}.")


def train_timeline(
    *folders: Location,
    keep_leaks: bool = False,
    notes: list[str] | None = None,
    executor: Executor | None = None,
) -> Model:
    """Fit the events method to every topic in `folders`. Warnings are added to `notes`."""
    if not folders:
        raise UsageError("Name a folder of topics to train on.")
    topics = [topic for folder in folders for topic in read_topics(folder)]
    return fit(_lessons(topics, keep_leaks, [] if notes is None else notes, executor))


def evaluate_timelines(
    folder: Location,
    *,
    methods: Sequence[str] = ("events",),
    systems: Systems = (),
    topics: Sequence[str] = (),
    also_train_on: Sequence[Location] = (),
    weights: Location | None = None,
    margin: int | None = 0,
    keep_leaks: bool = False,
    alpha: float = 0.05,
    executor: Executor | None = None,
) -> Comparison:
    """Score timelines against each reference in `folder`, or in its `topics`.

    The events method is fitted anew for each topic, on the other topics of `folder` and
    `also_train_on`. `weights`, a file or "shipped", are used as they are instead.
    """
    methods = list(dict.fromkeys(methods))
    for method in methods:
        choose("method", method, METHODS)
    protocol, outside = Protocol(margin, keep_leaks), load_systems(systems, methods)
    scored = read_topics(folder, topics)
    notes: list[str] = []
    models: list[Model | None] = [None] * len(scored)
    if "events" in methods and weights is not None:
        models = [_unseen(weights, scored)] * len(scored)
    elif "events" in methods:
        known = [topic for place in (folder, *also_train_on) for topic in read_topics(place)]
        models = [*_held_out_models(known, scored, keep_leaks, executor)]

    observations: list[Observation] = []
    run = partial(_run, methods=methods, outside=outside, protocol=protocol)
    # The user's own functions may not survive being sent to a worker.
    here = any(callable(system.source) for system in outside)
    pairs = list(zip(scored, models, strict=True))
    for found, remarks in _each(run, pairs, "Scoring topics", None if here else executor):
        observations += found
        notes += remarks
    title = f"Timelines of {Path(folder).resolve().name}"
    return compare(observations, title=title, unit="timeline", alpha=alpha, notes=notes)


def _each(
    function: Callable[[Item], Value], items: Sequence[Item], work: str, executor: Executor | None
) -> Iterable[Value]:
    return track((executor.map if executor else map)(function, items), work, len(items))


def _unseen(weights: Location, topics: Sequence[TopicFolder]) -> Model:
    model = Model.load(SHIPPED if str(weights) == "shipped" else Path(weights))
    if seen := [topic.name for topic in topics if topic.name in model.topics]:
        raise UsageError(
            f"These weights were fitted on {', '.join(seen)}, so the scores would flatter them. "
            "Leave --weights out, and each topic is left out of training."
        )
    return model


def _held_out_models(
    known: Sequence[TopicFolder],
    scored: Sequence[TopicFolder],
    keep_leaks: bool,
    executor: Executor | None,
) -> Iterable[Model]:
    if len({topic.name for topic in known}) < 2:
        raise UsageError(
            "With one topic there is nothing else to train on. "
            "Pass --weights shipped, or --also-train-on FOLDER."
        )
    lessons = _lessons(known, keep_leaks, [], executor)
    folds = [[each for each in lessons if each.topic != topic.name] for topic in scored]
    return _each(fit, folds, "Fitting without each topic", executor)


def _lessons(
    topics: Sequence[TopicFolder], keep_leaks: bool, notes: list[str], executor: Executor | None
) -> list[Lesson]:
    lessons: list[Lesson] = []
    study = partial(_study, keep_leaks=keep_leaks)
    for learned, remarks in _each(study, topics, "Reading topics", executor):
        lessons += learned
        notes += remarks
    return lessons


def _study(topic: TopicFolder, keep_leaks: bool) -> tuple[list[Lesson], list[str]]:
    notes: list[str] = []
    with story_of(topic, notes, keep_leaks) as story:
        lessons = [
            lesson_of(topic.name, task.articles(story.corpus, 7), task) for task in tasks_of(topic)
        ]
    return [lesson for lesson in lessons if lesson], notes


def _run(
    pair: tuple[TopicFolder, Model | None],
    methods: Sequence[str],
    outside: Sequence[OutsideSystem],
    protocol: Protocol,
) -> tuple[list[Observation], list[str]]:
    topic, model = pair
    notes: list[str] = []
    observations = []
    with story_of(topic, notes, protocol.keep_leaks) as story:
        for task in tasks_of(topic):
            corpus = task.articles(story.corpus, protocol.margin)
            outputs = {name: _ours(name, corpus, task, model) for name in methods}
            outputs |= {system.name: _theirs(system, corpus, task) for system in outside}
            request = task.request
            details = {"topic": topic.name, "dates": request.dates, "per_date": request.per_date}
            observations += [
                Observation(name, task.case, timeline_scores(output, task.reference), details)
                for name, output in outputs.items()
            ]
    return observations, notes


def _ours(method: str, corpus: Corpus, task: Task, model: Model | None) -> DatedSentences:
    make = partial(events_timeline, model=model) if method == "events" else METHODS[method]
    return as_timeline(make(corpus, task.request).to_dict(), method)


def _theirs(system: OutsideSystem, corpus: Corpus, task: Task) -> DatedSentences:
    documents: list[dict[str, Any]] = []
    if callable(system.source):
        documents = [asdict(corpus.document(doc)) for doc in corpus.docs]
    output = system.output(
        task.case,
        documents,
        start=min(task.reference),
        end=max(task.reference),
        dates=task.request.dates,
        per_date=task.request.per_date,
        keywords=list(task.request.focus),
    )
    return as_timeline(output, f"{system.name}, {task.case}")
