"""RSS, Atom and JSON Feed."""

import io
import re
from collections.abc import Iterator
from typing import Any
from urllib.parse import urljoin

from storyline.documents import Batch
from storyline.sources import limits
from storyline.sources.addresses import public_address
from storyline.sources.batches import frame_of, usable
from storyline.sources.dates import parse_date
from storyline.sources.file import File, Record
from storyline.sources.formats.exports import at
from storyline.sources.markup import text_of_html
from storyline.sources.records import Json

# What a feed's generator, title or address says about its kind.
_KINDS = {
    "post": r"reddit\.com|mastodon|bsky\.app|ycombinator\.com",
    "qa": r"stackexchange\.com|stackoverflow\.com",
    "blog": r"blog|medium\.com|substack|jekyll|\bhugo\b|\bghost\b|wordpress\.com|tumblr",
}


def _batch(records: list[Record], about: Json, address: str | None, file: File) -> Batch:
    description = " ".join(str(about.get(key)) for key in ("generator", "title", "link")).lower()
    kind = next((kind for kind, sign in _KINDS.items() if re.search(sign, description)), "news")
    frame = frame_of(record._replace(source_type=kind) for record in records)
    return Batch(
        usable(frame, file.name, file.log),
        file.name,
        public_address(file.url or address or file.name),
    )


def _link(link: str | None, file: File) -> str | None:
    try:
        return link and urljoin(file.url or "", link.strip())
    except ValueError:
        return None


def _plain(detail: Any) -> str:
    if not detail:
        return ""
    return str(text_of_html(detail["value"]) if "html" in detail["type"] else detail["value"])


def read_feed(file: File) -> Iterator[Batch]:
    import feedparser

    content = file.content(limits.DOCUMENT_BYTES)
    if re.search(rb"<!ENTITY[^>]{200}", content):
        raise file.error("the feed declares long entities, which could expand without end")
    parsed = feedparser.parse(io.BytesIO(content), sanitize_html=False, resolve_relative_uris=False)
    if parsed.bozo and not parsed.entries and not parsed.feed:
        raise file.error(f"it is not a valid feed ({parsed.bozo_exception})")
    outlet = _plain(parsed.feed.get("title_detail"))
    records = []
    for entry in parsed.entries:
        link = _link(entry.get("link"), file)
        texts = map(_plain, [*entry.get("content", []), entry.get("summary_detail")])
        # feedparser's own reading of a date loses the offset, and is sometimes wrong.
        written = (dict.get(entry, key) for key in ("published", "created", "updated"))
        dates = (parse_date(date, file.options.date_order) for date in written if date)
        records.append(
            Record(
                id=entry.get("id") or link,
                date=next(filter(None, dates), None),
                title=_plain(entry.get("title_detail")),
                text=max(texts, key=len),
                source=entry.get("source", {}).get("title") or outlet,
                url=link,
            )
        )
    own = [link.get("href") for link in parsed.feed.get("links", []) if link.get("rel") == "self"]
    yield _batch(records, parsed.feed, own[0] if own else parsed.feed.get("link"), file)


def read_json_feed(feed: Json, file: File) -> Iterator[Batch]:
    records = [
        Record(
            id=at("id", "url")(item),
            date=parse_date(at("date_published", "date_modified")(item)),
            title=at("title")(item),
            text=at("content_text")(item)
            or at("content_html", through=text_of_html)(item)
            or at("summary")(item),
            source=at("title")(feed),
            url=_link(at("url", "external_url")(item), file),
        )
        for item in feed.get("items") or []
    ]
    about = {"title": feed.get("title"), "link": feed.get("home_page_url")}
    yield _batch(records, about, at("feed_url", "home_page_url")(feed), file)
