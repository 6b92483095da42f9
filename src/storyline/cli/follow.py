"""The commands that keep a story current: follow, unfollow and refresh."""

import re
import time
from typing import Annotated, Literal

from cyclopts import Parameter

from storyline.cli.options import StoryPath
from storyline.cli.output import emit, notify, write
from storyline.errors import StoreError, StorylineError, UsageError

Source = Annotated[
    str, Parameter(name="SOURCE", help="A feed, a site, an OPML file, or a search as below.")
]
_UNIT_SECONDS = {"s": 1, "m": 60, "h": 3600, "d": 86_400}


def follow(
    path: StoryPath,
    /,
    *sources: Source,
    query: Annotated[
        str | None, Parameter(allow_leading_hyphen=True, help="Keep only the items that match.")
    ] = None,
    full_text: Annotated[
        bool, Parameter(help="Fetch each linked article, where robots.txt allows.")
    ] = False,
    format: Literal["text", "json"] = "text",
) -> None:
    """Follow feeds, sites and public searches. With no source, list those that are followed.

    Searches: gdelt:QUERY, hn:QUERY, stackexchange:SITE:QUERY, mastodon:#TAG@SERVER,
    mastodon:@NAME@SERVER, bluesky:HANDLE.

    Example: storyline follow flood.story https://example.org/news.rss --query "flood OR dam"

    Example: storyline follow flood.story "gdelt:river flood" --full-text
    """
    from storyline.store.file import is_story_file
    from storyline.story import Story

    if not (path.exists() or is_story_file(path)):
        raise UsageError("Name the story, ending in .story, then the sources: follow my.story URL.")
    with Story.open(path, create=bool(sources)) as story:
        try:
            listed = story.follow(*sources, query=query, full_text=full_text) if sources else None
        except BaseException:
            story.store.discard_if_new()
            raise
        emit(listed or story.follows(), format, None)
    if sources:
        notify(f"Now fetch with: storyline refresh {path}")


def unfollow(path: StoryPath, /, *sources: Source) -> None:
    """Stop following sources. Their documents stay.

    Example: storyline unfollow flood.story https://example.org/news.rss
    """
    from storyline.render.quotes import counted
    from storyline.story import Story

    with Story.open(path, create=False) as story:
        stopped = story.unfollow(*sources)
    write([f"Stopped following {counted(stopped, 'source')}. The documents stay.\n"], None)


def refresh(
    path: StoryPath,
    /,
    *,
    every: Annotated[
        str | None, Parameter(help="Keep going at this interval: 90s, 15m, 2h or 1d.")
    ] = None,
    force: Annotated[bool, Parameter(help="Also try the sources that keep failing.")] = False,
    format: Literal["text", "json", "csv"] = "text",
) -> None:
    """Fetch what is new from the followed sources. It is an error only if every one fails.

    Example: storyline refresh flood.story && storyline catchup flood.story

    Example: storyline refresh flood.story --every 30m
    """
    from storyline.story import Story

    interval = None if every is None else _seconds(every)
    with Story.open(path, create=False) as story:
        while interval:
            started = time.monotonic()
            try:
                emit(story.refresh(force=force), format, None)
            except StoreError as error:  # Another program may be writing just now.
                notify(str(error))
            time.sleep(max(interval - (time.monotonic() - started), 0))
        refreshed = story.refresh(force=force)
    emit(refreshed, format, None)
    if all(outcome.status == "failed" for outcome in refreshed.sources):
        raise StorylineError("No source could be fetched.")


def _seconds(interval: str) -> float:
    found = re.fullmatch(r"(\d{1,5}(?:\.\d+)?) ?([smhd])[a-z]*", interval.strip().lower())
    if not found or (seconds := float(found[1]) * _UNIT_SECONDS[found[2]]) < 1:
        raise UsageError("--every takes a second or more, with its unit: 90s, 15m, 2h or 1d.")
    return seconds
