"""The evaluate updates command."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from storyline.cli.comparing import COMPARING, Comparing
from storyline.cli.options import Scheduler, cluster


def evaluate_updates(
    path: Annotated[Path, Parameter(name="DATA")],
    /,
    *,
    experiment: Literal["summaries", "detectors", "tree", "subtopics"] = "summaries",
    topic: list[str] | None = None,
    sweep: bool = False,
    points: Path | None = None,
    per_day: int = 10,
    accepted: Path | None = None,
    scheduler: Scheduler = None,
    shared: Comparing = COMPARING,
) -> None:
    """Compare update summaries, update detectors, or the topic tree with their baselines.

    Example: storyline evaluate updates timelines/t17

    Example: storyline evaluate updates news.jsonl --experiment detectors --sweep

    Parameters
    ----------
    path
        A JSON Lines file of successive batches, or a folder of topics with timelines or nuggets.
        For detectors and subtopics, a file is any file of documents.
    experiment
        ROUGE against subtraction; update points; ROUGE and time with and without the tree; or the
        precision of subtopics.
    topic
        Only this topic. Repeat it for several.
    sweep
        Try every detector at thresholds from 1.012 to 1.5.
    points
        The true update points, a day a line, in place of spliced streams.
    per_day
        The documents a day in spliced streams.
    accepted
        The accepted subtopics, one a line.
    """
    from storyline.evaluation import updates

    with cluster(scheduler) as executor:
        comparison = updates.evaluate_updates(
            path,
            experiment,
            topics=topic or (),
            systems=shared.systems,
            sweep=sweep,
            points=points,
            per_day=per_day,
            accepted=accepted,
            keep_leaks=shared.keep_leaks,
            alpha=shared.alpha,
            executor=executor,
        )
    shared.write(comparison, *filter(None, [path, points, accepted]))
