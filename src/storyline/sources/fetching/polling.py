"""Ask one followed source what is new. Nothing here knows of stories."""

import io
import re
import time
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

import httpx
import polars as pl

from storyline.documents import FIELDS, ReadLog, ReadOptions
from storyline.errors import InputError
from storyline.sources import formats
from storyline.sources.addresses import is_address, public_address
from storyline.sources.batches import gather
from storyline.sources.extracting import read_found
from storyline.sources.fetching.articles import walk_reply
from storyline.sources.fetching.client import (
    Access,
    Client,
    FetchError,
    Reply,
    failure,
    parse_address,
)
from storyline.sources.fetching.services import SERVICES, Call
from storyline.sources.file import File, Part
from storyline.sources.formats.exports import read_exports
from storyline.sources.markup import tree_of_html
from storyline.sources.unpacking import opened

Cursor = dict[str, Any]

_OVERLAP_SECONDS = 3600
"""Services index items late, so each refresh looks back this far past the newest one it has."""
_SHORT_WAIT_SECONDS = 15
_USUAL_PLACES = ("/feed", "/rss", "/feed.xml", "/rss.xml", "/atom.xml", "/index.xml")


class NoFeed(FetchError):
    pass


@dataclass
class Poll:
    """`cursor` covers exactly `items`, also when an `error` ended the poll part-way."""

    cursor: Cursor
    items: pl.DataFrame = field(
        default_factory=lambda: pl.DataFrame(schema=dict.fromkeys(FIELDS, pl.String))
    )
    log: ReadLog = field(default_factory=ReadLog)
    error: str | None = None
    wait: float = 0

    def take(self, parts: Iterable[Part], source: str) -> None:
        batches = gather(((source, part) for part in parts), self.log)
        self.items = pl.concat([self.items, *(batch.frame for batch in batches)])


def poll(client: Client, source: str, access: Access, cursor: Cursor) -> Poll:
    result = Poll(cursor)
    try:
        (_poll_feed if is_address(source) else _poll_service)(client, source, access, result)
    except InputError as error:
        result.error, result.wait = error.cause, getattr(error, "wait", 0)
    except Exception as error:  # Whatever one source sends, it must not stop the others.
        result.error = f"the answer is not of the expected form ({type(error).__name__})"
    return result


def _is_feed(reply: Reply) -> bool:
    try:
        file = opened(File("", ReadOptions(), ReadLog()), io.BytesIO(reply.content))
        kind = formats.recognise(file)
    except InputError:
        return False
    is_json = kind in (formats.JSON, formats.JSON_LINES)
    return kind is formats.FEED or (is_json and b"jsonfeed.org" in reply.content)


def find_feed(client: Client, reply: Reply, access: Access) -> tuple[str | None, Reply]:
    """The feed that a page announces, with its address. A feed is its own, and has None."""
    if _is_feed(reply):
        return None, reply
    if not re.search(rb"(?i)<(?:html|head|link|body)", reply.content):
        raise failure("the answer is not a feed")
    links = [
        link
        for link in tree_of_html(reply.content.decode(errors="replace")).iter("link")
        if re.search(r"(?:rss|atom|rdf)\+xml|feed\+json", link.get("type", "").lower())
    ]
    links.sort(key=lambda link: "comment" in f"{link.get('title')} {link.get('href')}".lower())
    problem: FetchError = NoFeed("it is a page that has no feed")
    for place in [link.get("href", "") for link in links[:4]] or _USUAL_PLACES:
        try:
            address = str(parse_address(place.strip(), httpx.URL(reply.url)))
            if _is_feed(found := client.get(address, access).checked()):
                # One with a key in it cannot be stored, and is looked for anew each time.
                return address if address == public_address(address) else None, found
        except FetchError as error:
            if links:
                problem = error
    raise problem


def _poll_feed(client: Client, source: str, access: Access, result: Poll) -> None:
    cursor = result.cursor
    validators = {"If-None-Match": cursor.get("etag"), "If-Modified-Since": cursor.get("modified")}
    address = cursor.get("feed") or access.address or source
    reply = client.get(address, access, {k: v for k, v in validators.items() if v}).checked()
    if reply.status == 304:
        return
    found, feed = find_feed(client, reply, access)
    files = walk_reply(feed, File(source, ReadOptions(), result.log))
    result.take(read_found(files, result.log), source)
    if result.items.is_empty() and result.log.problems:
        raise result.log.problems[0]
    result.cursor = {"feed": found or cursor.get("feed")}
    if found or feed is reply:
        for name, header in (("etag", "etag"), ("modified", "last-modified")):
            if (value := feed.headers.get(header, "")).isascii():
                result.cursor[name] = value


def _poll_service(client: Client, source: str, access: Access, result: Poll) -> None:
    """Walk back from the newest item to where the last whole walk began.

    `since` is that place. A walk that is cut short keeps `older`, where it goes on, and `newest`,
    which becomes `since` when it ends. So no stretch of time is ever passed over.
    """
    name, _, subject = source.partition(":")
    service = SERVICES[name]
    since, older, newest = (result.cursor.get(key) for key in ("since", "older", "newest"))
    is_resuming = older is not None
    for pages_left in reversed(range(service.pages)):
        start = since and since - _OVERLAP_SECONDS
        page = service.page(Call(client, access, subject, start, older))
        file = File(source, ReadOptions(), result.log, url=source)
        result.take(read_exports([list(enumerate(page.items, 1))], file), source)
        newest = min(max([newest or 0, since or 0, *page.times]), int(time.time())) or None
        has_reached = start and page.times and page.times[-1] < start
        # The first walk has nowhere to reach: it takes one refresh's worth of the past.
        is_whole = page.older in (None, older) or has_reached or (not since and not pages_left)
        since, older = (newest, None) if is_whole else (since, page.older)
        result.cursor, result.wait = {"since": since, "older": older, "newest": newest}, page.wait
        if page.wait > _SHORT_WAIT_SECONDS or (is_whole and not is_resuming):
            break
        is_resuming &= not is_whole
    if older is not None:
        result.log.notes.append(f"{source} has more, which the next refresh will fetch.")
