"""The archive that X gives its users: JSON behind an assignment, in several files."""

import html
import json
from collections.abc import Iterator

from storyline.documents import Batch
from storyline.sources.file import File, NotDocuments
from storyline.sources.formats.exports import note_private, read_exports
from storyline.sources.records import Json, pluck


def _entries(script: bytes | None) -> list[Json]:
    """Each entry is an object with one key, such as "tweet". Older archives have no such layer."""
    entries = json.loads(script.partition(b"=")[2].strip().rstrip(b";")) if script else []
    return [next(iter(entry.values())) if len(entry) == 1 else entry for entry in entries]


def read_x_archive(file: File) -> Iterator[Batch]:
    kind = file.head.split(b".")[2].decode("ascii", "replace")
    if kind.startswith("direct_message"):
        conversations = _entries(file.content())
        note_private(file, sum(len(talk.get("messages", [])) for talk in conversations))
        return
    if kind == "twitter_circle_tweet":
        note_private(file, len(_entries(file.content())))
        return
    if kind not in ("tweet", "tweets", "community_tweet"):
        raise NotDocuments("this part of an X archive holds no public posts", file.name)
    tweets = _entries(file.content())
    # Nothing in a post says that it went to a circle, or that the account is protected.
    circle = {tweet.get("id_str") for tweet in _entries(file.beside("twitter-circle-tweet.js"))}
    changes = _entries(file.beside("protected-history.js"))
    latest = max(changes, key=lambda change: str(change.get("protectedAt")), default={})
    if str(latest.get("action")).lower() == "protect":
        note_private(file, len(tweets))
        return
    long_texts = [pluck(note, "core.text") or "" for note in _entries(file.beside("note-tweet.js"))]
    public = [
        (row, _completed(tweet, long_texts))
        for row, tweet in enumerate(tweets, 1)
        if not circle or tweet.get("id_str") not in circle
    ]
    if not file.in_collection:  # Otherwise the circle's own file is read, and counts them.
        note_private(file, len(tweets) - len(public))
    yield from read_exports([public], file)


def _completed(tweet: Json, long_texts: list[str]) -> Json:
    """A long post is cut short here. Its whole text is kept apart, under another id."""
    start, cut, _ = html.unescape(tweet.get("full_text", "")).rpartition("…")
    ending = start[-80:].strip()
    whole = next((text for text in long_texts if ending in text), None) if cut and ending else None
    return {**tweet, "full_text": html.escape(whole)} if whole and len(ending) > 60 else tweet
