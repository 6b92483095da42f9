"""The commands that keep a story file: add, remove, info, export and sample."""

from pathlib import Path
from typing import Annotated, Literal

from cyclopts import Parameter

from storyline.cli.options import Inputs, Output, Reading, Selection, StoryPath, cluster, opened
from storyline.cli.output import emit, format_for, notify, write
from storyline.errors import InputError, UsageError


def add(
    path: StoryPath,
    /,
    *inputs: Inputs,
    format: Literal["text", "json"] = "text",
    reading: Reading | None = None,
) -> None:
    """Add documents to a story file, or make one. Adding the same again changes nothing.

    Example: storyline add flood.story articles.csv this-week/
    """
    from storyline.store.file import is_story_file
    from storyline.story import Story

    if not inputs or not (path.exists() or is_story_file(path)):
        raise UsageError(
            "Name the story, ending in .story, then what to add: add my.story news.csv."
        )
    reading = reading or Reading()
    with Story.open(path) as story, cluster(reading.scheduler) as executor:
        try:
            added = story.add(*inputs, executor=executor, **reading.options)
            if not added.read:
                raise InputError("no documents were found", ", ".join(inputs))
        except BaseException:
            story.store.discard_if_new()
            raise
    emit(added, format, None)


def remove(
    path: StoryPath,
    /,
    *ids: Annotated[str, Parameter(name="ID", help="The documents' ids, as export prints them.")],
    selection: Selection | None = None,
) -> None:
    """Erase documents from a story file, for good: by id, or all that the options select.

    Example: storyline remove flood.story sample-07

    Example: storyline remove flood.story --source "Some Blog" --to 2025-03-31
    """
    from storyline.render.quotes import counted
    from storyline.story import Story

    if ids and selection:
        raise UsageError("Give ids, or options that select documents, but not both.")
    with Story.open(path, create=False) as story:
        removed = (selection.narrow(story) if selection else story).remove(*ids)
    write([f"Removed {counted(removed, 'document')}.\n"], None)


def info(
    *inputs: Inputs,
    format: Literal["text", "json", "csv"] | None = None,
    output: Output = None,
    selection: Selection | None = None,
    reading: Reading | None = None,
) -> None:
    """Say what a story or an input holds: its dates, sources, languages and copies.

    Example: storyline info articles.csv
    """
    with opened(inputs, reading, selection) as story:
        emit(story.info(), format, output, inputs)


def export(
    *inputs: Inputs,
    format: Literal["jsonl", "json", "csv"] | None = None,
    revisions: Annotated[
        bool, Parameter(help="Add the earlier texts of rewritten documents.")
    ] = False,
    output: Output = None,
    selection: Selection | None = None,
    reading: Reading | None = None,
) -> None:
    """Print the documents, in order of time. JSON Lines is the default, and what json gives.

    Example: storyline export flood.story --query "drinking water" -o water.csv
    """
    from storyline.render.documents import FORMATS
    from storyline.story.export import records

    lines = FORMATS[format or format_for(output, FORMATS, "jsonl")]
    with opened(inputs, reading, selection) as story:
        write(lines(records(story, revisions=revisions), revisions), output, inputs)


def sample(*, output: Output = None) -> None:
    """Print the bundled sample story, which is fiction, as JSON Lines.

    Example: storyline sample -o news.jsonl
    """
    from storyline.sample import DOCUMENTS

    write([Path(DOCUMENTS).read_text(encoding="utf-8")], output)
    notify("The sample story is fiction: its people, places and outlets are invented.")
