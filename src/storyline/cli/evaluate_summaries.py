"""`storyline evaluate summaries`."""

from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from storyline.cli.comparing import COMPARING, Comparing
from storyline.cli.options import Scheduler, cluster

CaseFiles = Annotated[
    Path,
    Parameter(
        name="FILE",
        help='JSON Lines. Each line has "summaries", and a "text" or a list of "documents".',
    ),
]


def evaluate_summaries(
    *files: CaseFiles,
    method: list[str] | None = None,
    model: list[str] | None = None,
    words: int = 100,
    fill: Annotated[bool, Parameter(negative="--no-fill")] = True,
    query: Annotated[bool, Parameter(negative="--no-query")] = True,
    metric: list[str] | None = None,
    folds: int = 5,
    scheduler: Scheduler = None,
    shared: Comparing = COMPARING,
) -> None:
    """Compare summarizers by ROUGE recall. Lead is always in the table.

    Example: storyline evaluate summaries abstracts.jsonl --method auto --method lexrank

    Parameters
    ----------
    method
        A method of `storyline summarize`, or all. Repeatable; auto and muse unless given.
    model
        A model file, or the name of a shipped model. Repeatable.
    words
        The limit for summaries and references.
    fill
        Cut the last sentence at the limit, as benchmarks do.
    query
        Use each case's query, where it has one.
    metric
        Such as rouge-su4 or rouge-l. Repeatable; rouge-1 and rouge-2 unless given.
    folds
        For cross-validation, which replaces a shipped model that was fitted on these texts.
    """
    from storyline.evaluation import summaries

    with cluster(scheduler) as executor:
        comparison = summaries.evaluate_summaries(
            *files,
            methods=listed(method) or ([] if model else ["auto", "muse"]),
            models=model or (),
            systems=shared.systems,
            words=words,
            fill=fill,
            queries=query,
            metrics=listed(metric) or ["rouge-1", "rouge-2"],
            folds=folds,
            keep_leaks=shared.keep_leaks,
            alpha=shared.alpha,
            executor=executor,
        )
    shared.write(comparison, *files, *(model or ()))


def listed(values: list[str] | None) -> list[str]:
    return [name.strip() for value in values or () for name in value.split(",")]
