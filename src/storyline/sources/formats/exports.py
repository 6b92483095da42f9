"""The JSON of platforms and services, as one table of where each keeps each field."""

import html
import re
from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

import polars as pl

from storyline.documents import FIELDS, Batch
from storyline.sources.file import ROW, File, Record, note
from storyline.sources.markup import text_of_html
from storyline.sources.records import Json, Numbered, as_text, pluck
from storyline.sources.tables import read_table

PAGE = "^"
"""The key under which a record holds the object that it was listed in."""

Getter = Callable[[Json], str | None]


def at(*paths: str, through: Callable[[str], str] = str) -> Getter:
    """The first of these paths that holds something."""

    def get(record: Json) -> str | None:
        for path in paths:
            value = pluck(record, path) if "." in path else record.get(path)
            if value is not None and (text := as_text(value)):
                return through(text)
        return None

    return get


def filled(*templates: str) -> Getter:
    """The first of these templates whose every `{path}` holds something."""
    split = [re.split(r"[{}]", template) for template in templates]

    def get(record: Json) -> str | None:
        for pieces in split:
            values = [as_text(pluck(record, p)) if n % 2 else p for n, p in enumerate(pieces)]
            if all(values[1::2]):
                return "".join(filter(None, values))
        return None

    return get


def _objects(record: object, path: str) -> list[Json]:
    items = pluck(record, path)
    return [item for item in items if isinstance(item, dict)] if isinstance(items, list) else []


_WHOLE_TWEET = ("note_tweet.text", "extended_tweet.full_text", "full_text", "text")
_own_tweet_text = at(*_WHOLE_TWEET, through=html.unescape)


def _tweet_text(tweet: Json) -> str | None:
    """A repost's own text is cut short, so take the original's where it came along."""
    text, original = _own_tweet_text(tweet), tweet.get("retweeted_status")
    for link in _objects(tweet, "referenced_tweets"):
        if link.get("type") == "retweeted":
            included = [link, *_objects(tweet, f"{PAGE}.includes.tweets")]
            original = next(
                (t for t in included if t.get("id") == link.get("id") and "text" in t), 0
            )
    if not (isinstance(original, dict) and (whole := _own_tweet_text(original))):
        return text
    credit = re.match(r"RT @\w+: ", text or "")
    return f"{credit[0] if credit else ''}{whole}"


def _telegram_text(message: Json) -> str | None:
    parts = message.get("text")
    if not isinstance(parts, list):
        return as_text(parts)
    return "".join(as_text(pluck(part, "text") or part) or "" for part in parts)


def _reddit_text(text: str) -> str:
    return "" if text in ("[deleted]", "[removed]") else html.unescape(text)


def _bluesky_url(post: Json) -> str | None:
    found = re.fullmatch(r"at://([^/]+)/app\.bsky\.feed\.post/(\w+)", at("uri")(post) or "")
    return found and f"https://bsky.app/profile/{found[1]}/post/{found[2]}"


def _is_for_few(activity: Json) -> bool:
    """ActivityPub marks a post that anyone may see by addressing it to the public."""
    audience = "\n".join(at(path)(activity) or "" for path in ("to", "cc")).split()
    return not {"https://www.w3.org/ns/activitystreams#Public", "as:Public", "Public"} & {*audience}


def _nothing(record: Json) -> None:
    return None


class Export(NamedTuple):
    marks: str
    """Keys that together tell this export from any other. "|" parts alternatives."""
    source_type: str
    id: Getter
    date: Getter
    text: Getter
    url: Getter
    source: Getter = _nothing
    title: Getter = _nothing
    is_private: Callable[[Json], object] = _nothing

    def document(self, record: Json) -> Record:
        return Record(
            self.id(record),
            self.date(record),
            self.title(record),
            self.text(record),
            self.source(record),
            self.source_type,
            self.url(record),
        )


EXPORTS = {
    "X": Export(
        "id_str created_at full_text | id_str created_at text | id text edit_history_tweet_ids"
        "| id text author_id conversation_id | id text author_id public_metrics",
        "post",
        id=at("id_str", "id"),
        date=at("created_at"),
        text=_tweet_text,
        url=filled("https://x.com/i/status/{id_str}", "https://x.com/i/status/{id}"),
        source=filled("X"),
        is_private=lambda tweet: any(
            pluck(tweet, path) in (True, "true") for path in ("user.protected", "scopes.followers")
        ),
    ),
    "Reddit": Export(
        "subreddit created_utc body | subreddit created_utc title",
        "post",
        id=at("id"),
        date=at("created_utc"),
        title=at("title", through=html.unescape),
        text=at("selftext", "body", through=_reddit_text),
        url=at("permalink", through=lambda to: "https://www.reddit.com" * (to[0] == "/") + to),
        source=filled("r/{subreddit}"),
    ),
    "Mastodon archive": Export(
        "type actor object",
        "post",
        id=at("object.id"),
        date=at("object.published", "published"),
        text=at("object.content", through=text_of_html),
        url=at("object.url", "object.id"),
        is_private=_is_for_few,
    ),
    "Mastodon": Export(
        "account content visibility",
        "post",
        id=at("uri", "id"),
        date=at("created_at"),
        text=at("reblog.content", "content", through=text_of_html),
        url=at("reblog.url", "url", "uri"),
        is_private=lambda status: status["visibility"] not in ("public", "unlisted"),
    ),
    "Bluesky": Export(
        "uri author record",
        "post",
        id=at("uri"),
        date=at("record.createdAt", "indexedAt"),
        text=at("record.text"),
        url=_bluesky_url,
        source=at("author.handle"),
    ),
    "Telegram": Export(
        "id date text text_entities | id type date text from_id | id type date text actor"
        "| id type date text from | id type date text date_unixtime",
        "post",
        id=at("id"),
        date=at("date_unixtime", "date"),
        text=_telegram_text,
        url=_nothing,
        source=filled(f"{{{PAGE}.name}}", "Telegram"),
    ),
    "Hacker News": Export(
        "objectID created_at_i | objectID created_at author",
        "post",
        id=at("objectID"),
        date=at("created_at", "created_at_i"),
        title=at("title", "story_title"),
        text=at("comment_text", "story_text", through=text_of_html),
        url=filled("https://news.ycombinator.com/item?id={objectID}"),
        source=filled("Hacker News"),
    ),
    "Stack Exchange": Export(
        "question_id creation_date | comment_id post_id creation_date",
        "qa",
        id=at("comment_id", "answer_id", "question_id"),
        date=at("creation_date"),
        title=at("title", through=html.unescape),
        text=at("body", "excerpt", "body_markdown", through=text_of_html),
        url=at("link"),
    ),
    "GDELT": Export(
        "seendate url title",
        "news",
        id=at("url"),
        date=at("seendate"),
        title=at("title", "url"),  # A few come untitled, and are still worth their link.
        text=at("text", "content", "body", "context"),
        url=at("url"),
        source=at("domain"),
    ),
    "WordPress": Export(
        "date_gmt guid content",
        "blog",
        id=at("id"),
        date=filled("{date_gmt}Z"),
        title=at("title.rendered", through=text_of_html),
        text=at("content.rendered", through=text_of_html),
        url=at("link"),
    ),
}
_MARKS = [
    (frozenset(keys.split()), export)
    for export in EXPORTS.values()
    for keys in export.marks.split("|")
]


def export_of(record: Json) -> Export | None:
    keys = record.keys()
    for marks, export in _MARKS:
        if keys >= marks:
            return export
    return None


def read_exports(groups: Iterable[list[Numbered]], file: File) -> Iterator[Batch]:
    private = 0

    def documents(group: list[Numbered]) -> Iterator[tuple[object, ...]]:
        nonlocal private
        for row, record in group:
            if not (export := export_of(record)):
                file.skip("it is not a post like the others", row)
            elif export.is_private(record):
                private += 1
            else:
                yield row, *export.document(record)

    schema = {ROW: pl.UInt32, **dict.fromkeys(FIELDS, pl.String)}
    tables = (pl.DataFrame(list(documents(group)), schema, orient="row") for group in groups)
    yield from read_table(tables, file, {field: pl.col(field) for field in FIELDS})
    note_private(file, private)


def note_private(file: File, count: int) -> None:
    if count:
        posts = "post" if count == 1 else "posts"
        note(file.log, f"{file.name}: left out {count:,} direct or followers-only {posts}.")
