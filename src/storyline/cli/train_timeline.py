from pathlib import Path
from typing import Annotated

from cyclopts import Parameter

from storyline.cli.options import Output, Scheduler, cluster
from storyline.cli.output import check_output, notify, write
from storyline.render.escape import line


def train_timeline(
    *folders: Annotated[Path, Parameter(name="FOLDER")],
    output: Output = None,
    keep_leaks: bool = False,
    scheduler: Scheduler = None,
) -> None:
    """Fit the events timeline to your own reference timelines, and write its weights as JSON.

    Examples:
      storyline train timeline topics/ -o weights.json
      storyline timeline news.jsonl --weights weights.json

    Parameters
    ----------
    folders
        Topics, each a folder with documents.jsonl, timelines/NAME.json and perhaps keywords.json.
    keep_leaks
        Keep documents that contain a reference.
    """
    from storyline.evaluation import timelines

    if output:
        check_output(output, folders)
    notes: list[str] = []
    with cluster(scheduler) as executor:
        model = timelines.train_timeline(
            *folders, keep_leaks=keep_leaks, notes=notes, executor=executor
        )
    for note in [*notes, f"Fitted on {', '.join(model.topics)}."]:
        notify(line(note))
    write([model.to_json()], output, folders)
