"""The options that mean the same in every command, and the story that they open."""

from collections.abc import Iterator, Sequence
from concurrent.futures import Executor
from contextlib import contextmanager
from dataclasses import dataclass, fields
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from cyclopts import Parameter

from storyline.cli.output import notify
from storyline.documents import ReadOptions
from storyline.errors import InputError, UsageError

if TYPE_CHECKING:
    from storyline.story import Story

Inputs = Annotated[
    str,
    Parameter(
        name="INPUT", help="Files, folders, addresses, - for standard input, or one story file."
    ),
]
StoryPath = Annotated[Path, Parameter(name="STORY", help="A story file, such as flood.story.")]
Output = Annotated[
    Path | None, Parameter(name=["--output", "-o"], help="Write to this file, whole or not at all.")
]
Scheduler = Annotated[
    str | None, Parameter(help="Run the work on the Dask cluster at this address.")
]


@Parameter(name="*", group="Reading")
@dataclass(frozen=True, kw_only=True)
class Reading(ReadOptions):
    scheduler: Scheduler = None

    @property
    def options(self) -> dict[str, Any]:
        return {option.name: getattr(self, option.name) for option in fields(ReadOptions)}


@Parameter(name="*", group="Which documents")
@dataclass(frozen=True, kw_only=True)
class Scope:
    """As `Selection`, for a command that has its own use for --query."""

    start: Annotated[str | None, Parameter(name="--from")] = None
    """The first day or time: 2010-05-24, 2010-05 or 2010-05-24T14:00."""
    end: Annotated[str | None, Parameter(name="--to")] = None
    """The last day or time, included."""
    source: list[str] | None = None
    """An outlet or a source type. Repeat it for several."""
    source_type: list[str] | None = None
    """One of news, blog, qa, post and mail. Repeat it for several."""
    language: list[str] | None = None
    """A language code such as en. Repeat it for several."""
    topic: str | None = None
    """A node of the topic tree, by its label."""
    timezone: str | None = None
    """The zone in which hours are read and shown, such as Europe/Kyiv. UTC unless given."""

    def narrow(self, story: "Story") -> "Story":
        story = story.in_timezone(self.timezone).between(self.start, self.end)
        return story.where(
            source=self.source,
            source_type=self.source_type,
            language=self.language,
            topic=self.topic,
        )


@Parameter(name="*", group="Which documents")
@dataclass(frozen=True, kw_only=True)
class Selection(Scope):
    query: Annotated[str | None, Parameter(allow_leading_hyphen=True)] = None
    """Only documents that match: words, "a phrase", this OR that, -not."""

    def narrow(self, story: "Story") -> "Story":
        return super().narrow(story).where(self.query)


@contextmanager
def cluster(address: str | None) -> Iterator[Executor | None]:
    """The executor of the Dask cluster at `address`, if there is one."""
    if address is None:
        yield None
        return
    from storyline.story.workers import dask_executor

    with dask_executor(address) as executor:
        yield executor


@contextmanager
def opened(
    inputs: Sequence[str | Path], reading: Reading | None = None, scope: Scope | None = None
) -> Iterator["Story"]:
    """The story that a command's inputs and options describe. What was read goes to the user."""
    from storyline.render.added import notice
    from storyline.story import Story

    if not inputs:
        raise UsageError(
            "Name a file, a folder, an address or a story to read, or - for standard input."
        )
    reading = reading or Reading()
    with cluster(reading.scheduler) as executor:
        story = Story.read(*inputs, executor=executor, **reading.options)
    with story:
        if story.reading is not None:
            if not story.reading.read:
                raise InputError("no documents were found", ", ".join(map(str, inputs)))
            notify(notice(story.reading, saved=False))
        selected = scope.narrow(story) if scope else story
        if scope and not len(selected) and len(story):
            notify(
                "No document was published in that period."
                if len(selected.background)
                else "No document matches these options."
            )
        yield selected
