"""The catchup command."""

from typing import Literal

from storyline.cli.options import Output, Selection, StoryPath
from storyline.cli.output import emit, notify
from storyline.errors import InputError


def catchup(
    path: StoryPath,
    /,
    *,
    since: str | None = None,
    peek: bool = False,
    words: int = 250,
    compact: bool = False,
    format: Literal["text", "json", "md", "csv"] | None = None,
    output: Output = None,
    selection: Selection | None = None,
) -> None:
    """Say what is new since the last catch-up, by topic, and then mark it as read.

    With --since, or with options that select documents, the read mark stays where it is.

    Example: storyline add flood.story this-week/ && storyline catchup flood.story

    Example: storyline catchup flood.story --since 2025-04-15 --format md

    Parameters
    ----------
    since
        Report what was published from this day or time on, whatever has been read.
    peek
        Leave the read mark where it is.
    words
        The length of the report.
    compact
        Drop side clauses from long English sentences, and show each cut with "…".
    """
    from storyline.store.file import is_story_file
    from storyline.story import Story

    if path.exists() and not is_story_file(path):
        remedy = f"Make one first: storyline add my.story {path}"
        raise InputError("only a story file remembers what was read", str(path), remedy=remedy)
    with Story.open(path, create=False) as whole:
        story = selection.narrow(whole) if selection else whole
        corpus = story.corpus
        news = story.catch_up(since=since, peek=True, words=words, compact=compact)
        emit(news, format, output, [path])
        if peek or since or corpus is not corpus.whole:
            return
        if whole.store.read_only:
            notify(f"{path} is read-only, so this was not marked as read.")
        else:
            whole.mark_read(news)
