"""A story's inputs as batches: whatever the readers take, and other story files."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from os import PathLike
from pathlib import Path

from storyline import sources
from storyline.documents import Batch, ReadLog, ReadOptions
from storyline.store.file import is_story_file
from storyline.story.facade import Story
from storyline.story.workers import Processes


def batches(
    inputs: Sequence[sources.Input], options: ReadOptions, log: ReadLog, executor: Executor | None
) -> Iterator[Batch]:
    others = []
    for given in inputs:
        if isinstance(given, str | PathLike) and is_story_file(Path(given)):
            with Story.open(given, create=False) as story:
                yield from sources.read([story.documents()], ReadOptions(), log)
        else:
            others.append(given)
    if others:
        yield from sources.read(others, options, log, executor or Processes())
