"""`storyline evaluate patterns`."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from storyline.cli.comparing import COMPARING, Comparing
from storyline.cli.evaluate_summaries import listed
from storyline.cli.options import Scheduler, cluster

Folders = Annotated[
    Path, Parameter(name="FOLDER", help="Topics, each with documents and reference timelines.")
]


def evaluate_patterns(
    *folders: Folders,
    method: list[str] | None = None,
    budget: list[int] | None = None,
    step: Literal["day", "week", "month", "year"] = "week",
    topic: list[str] | None = None,
    case_study: bool = False,
    scheduler: Scheduler = None,
    shared: Comparing = COMPARING,
) -> None:
    """Compare kinds of pattern by the sentences that their queries retrieve: maxMR and maxMP.

    Example: storyline evaluate patterns t17/ --budget 10 --system mine.py:find_keywords

    Parameters
    ----------
    method
        stories, published, bursts, themes, frequency, random or lead. Repeatable; all unless given.
    budget
        How many queries each method gets. Repeatable; 5, 10 and 30 unless given.
    step
        The length of a period.
    topic
        Only this topic. Repeatable.
    case_study
        The published comparison: published, bursts and themes, with 5, 10, ... 30 queries.
    """
    from storyline.evaluation import patterns

    methods = patterns.CASE_STUDY_METHODS if case_study else patterns.ALL_METHODS
    budgets = patterns.CASE_STUDY_BUDGETS if case_study else patterns.BUDGETS
    with cluster(scheduler) as executor:
        comparison = patterns.evaluate_patterns(
            *folders,
            methods=listed(method) or methods,
            budgets=budget or budgets,
            step=step,
            topics=topic or (),
            systems=shared.systems,
            keep_leaks=shared.keep_leaks,
            alpha=shared.alpha,
            executor=executor,
        )
    shared.write(comparison, *folders)
