"""Comparing kinds of pattern by the sentences that they retrieve (Subašić & Berendt 2010, 2013)."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from dataclasses import dataclass, replace

import numpy as np

from storyline.errors import UsageError, choose
from storyline.evaluation.comparison import Observation, compare
from storyline.evaluation.datasets import TopicFolder, read_topics
from storyline.evaluation.files import Location
from storyline.evaluation.pattern_cases import Case, cases_of
from storyline.evaluation.pattern_systems import BASELINES, FINDERS, outside_queries
from storyline.evaluation.systems import OutsideSystem, Systems, load_systems
from storyline.patterns.options import MAX_EDGES
from storyline.periods import Step
from storyline.progress import track
from storyline.results.comparison import Comparison, Measure
from storyline.search.likelihood import retrieve
from storyline.story import Story

ALL_METHODS = (*FINDERS, *BASELINES)
BUDGETS = (5, 10, 30)
CASE_STUDY_METHODS = ("published", "bursts", "themes")
CASE_STUDY_BUDGETS = (5, 10, 15, 20, 25, 30)


def evaluate_patterns(
    *folders: Location,
    methods: Sequence[str] = ALL_METHODS,
    budgets: Sequence[int] = BUDGETS,
    step: Step = "week",
    topics: Sequence[str] = (),
    systems: Systems = (),
    keep_leaks: bool = False,
    alpha: float = 0.05,
    executor: Executor | None = None,
) -> Comparison:
    """maxMR and maxMP of each method's generic and specific queries, period by period.

    An outside function is called as `function(story, start, end)`, with the topic's whole `Story`.
    """
    methods, budgets = list(dict.fromkeys(methods)), sorted(set(budgets))
    for method in methods:
        choose("method", method, dict.fromkeys(ALL_METHODS))
    choose("step", step, dict.fromkeys(["day", "week", "month", "year"]))
    if not budgets or budgets[0] < 1 or budgets[-1] > MAX_EDGES:
        raise UsageError(f"A budget is a number of queries from 1 to {MAX_EDGES}.")
    if not folders:
        raise UsageError("Name a folder of topics, each with documents and reference timelines.")
    found = [topic for folder in folders for topic in read_topics(folder, topics)]
    trial = _Trial(methods, load_systems(systems, methods), budgets, step, keep_leaks)
    results = executor.map(trial.run, found) if executor else map(trial.run, found)
    observations: list[Observation] = []
    notes: list[str] = []
    for own_observations, own_notes in track(results, "Scoring patterns", len(found)):
        observations += own_observations
        notes += own_notes
    title = f"Patterns as queries, by {step}"
    comparison = compare(observations, title=title, unit="period", alpha=alpha)
    return replace(comparison, notes=(*_findings(comparison), *notes))


@dataclass(frozen=True)
class _Trial:
    methods: list[str]
    outside: list[OutsideSystem]
    budgets: list[int]
    step: Step
    keep_leaks: bool

    def run(self, topic: TopicFolder) -> tuple[list[Observation], list[str]]:
        notes: list[str] = []
        with Story.read(topic.documents(notes, keep_leaks=self.keep_leaks)) as story:
            observations = [
                Observation(
                    system,
                    case.name,
                    case.scores(retrieved, self.budgets),
                    {"topic": topic.name, "documents": len(case.view)},
                )
                for case in cases_of(topic, story.corpus, self.step)
                for system, retrieved in self._retrieved(story, case)
            ]
        return observations, notes

    def _retrieved(self, story: Story, case: Case) -> Iterator[tuple[str, list[int | None]]]:
        """Every system draws on the same sentences: those of the period that can be quoted."""
        view, budget, sentences = case.view, self.budgets[-1], case.view.quotable
        found = {name: FINDERS[name](case, budget) for name in self.methods if name in FINDERS}
        for system in self.outside:
            output = system.output(case.name, story, case.period.start, case.period.end)
            found[system.name] = outside_queries(view, output, budget, system.name)
        for name, kinds in found.items():
            for kind, queries in kinds.items():
                yield f"{name} {kind}", retrieve(view, sentences, queries)
        for name in self.methods:
            if name in BASELINES:
                order = np.argsort(BASELINES[name](view, sentences), kind="stable")
                yield name, sentences[order[:budget]].tolist()


def _findings(comparison: Comparison) -> Iterator[str]:
    """The case study's two questions, over the settings of maxMR: each metric at each budget."""
    settings = [each for each in comparison.measures if each.test and "maxMR" in each.name]
    names = [name.removesuffix(" generic") for name in comparison.systems if " generic" in name]
    if not settings or not names:
        return

    def is_on_top(setting: Measure, name: str) -> bool:
        top = setting.test.top if setting.test else ()
        return f"{name} generic" in top or f"{name} specific" in top

    def is_helped(setting: Measure, name: str) -> bool:
        generic, specific = f"{name} generic", f"{name} specific"
        if (test := setting.test) is None:
            return False
        p = next(pair.p for pair in test.pairs if {pair.a, pair.b} == {generic, specific})
        return p < comparison.alpha and test.mean_ranks[specific] < test.mean_ranks[generic]

    for question, holds in (
        ("Robustness: in the top group", is_on_top),
        ("Structure: specific queries significantly above generic ones", is_helped),
    ):
        counts = (f"{name} {sum(holds(each, name) for each in settings)}" for name in names)
        yield f"{question}, of {len(settings)} settings of maxMR: {', '.join(counts)}."
