from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from storyline.cli.comparing import COMPARING, Comparing
from storyline.cli.options import Scheduler, cluster


def evaluate_timelines(
    folder: Annotated[Path, Parameter(name="FOLDER")],
    /,
    *,
    method: list[str] | None = None,
    topic: list[str] | None = None,
    also_train_on: list[Path] | None = None,
    weights: str | None = None,
    margin: int = 0,
    all_articles: bool = False,
    scheduler: Scheduler = None,
    shared: Comparing = COMPARING,
) -> None:
    """Score timelines against references, with each topic left out of training.

    Examples:
      storyline evaluate timelines t17/ --rows rows.csv
      storyline evaluate timelines entities/ --margin 7 --also-train-on t17/
      storyline evaluate timelines mine/ --weights shipped --system ours=outputs.json

    Parameters
    ----------
    folder
        Topics, each a folder with documents.jsonl, timelines/NAME.json and perhaps keywords.json.
    method
        events unless given, or facts or updates. Repeat it for several.
    topic
        Score only this topic. Repeat it for several.
    also_train_on
        A folder of further topics to learn from. Repeat it for several.
    weights
        Fit nothing, and use a file from storyline train timeline, or "shipped".
    margin
        Keep articles this many days outside a reference's range. Entities is run with 7.
    all_articles
        Keep every article, as storyline timeline --from --to does.
    """
    from storyline.evaluation import timelines

    with cluster(scheduler) as executor:
        comparison = timelines.evaluate_timelines(
            folder,
            methods=method or ["events"],
            systems=shared.systems,
            topics=topic or (),
            also_train_on=also_train_on or (),
            weights=weights,
            margin=None if all_articles else margin,
            keep_leaks=shared.keep_leaks,
            alpha=shared.alpha,
            executor=executor,
        )
    shared.write(comparison, folder, *(also_train_on or ()), *([weights] if weights else []))
