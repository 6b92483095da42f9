"""Put the linked article in the place of a feed's teaser."""

from hashlib import blake2b

import polars as pl

from storyline.documents import ReadLog, ReadOptions
from storyline.errors import InputError
from storyline.sources.addresses import public_address
from storyline.sources.batches import frame_of
from storyline.sources.extracting import read_found
from storyline.sources.fetching.articles import fetch_articles, walk_reply
from storyline.sources.fetching.client import Access, Client, FetchError, Reply
from storyline.sources.file import File, Record

Fetched = dict[str, str]
"""For each item whose article was dealt with, a digest of its address and one of its teaser."""
_REMEMBERED = 5_000


def _digests(item: Record) -> tuple[str, str]:
    parts = ((item.url or "").partition("?utm_")[0], f"{item.title}\0{item.text}")
    place, teaser = (blake2b(part.encode(), digest_size=8).hexdigest() for part in parts)
    return place, teaser


def without_fetched(items: pl.DataFrame, fetched: Fetched) -> pl.DataFrame:
    """An unchanged teaser must not look like a rewrite of the article that took its place."""
    if not fetched or items.is_empty():
        return items
    digests = (_digests(Record(*row)) for row in items.iter_rows())
    return items.filter([fetched.get(place) != teaser for place, teaser in digests])


def with_articles(
    client: Client, items: pl.DataFrame, access: Access, fetched: Fetched, log: ReadLog
) -> tuple[pl.DataFrame, Fetched, bool]:
    """The items with their articles, what is now dealt with, and whether that is all of them."""
    records = [Record(*row) for row in items.iter_rows()]
    linked = [item for item in records if item.url and item.source_type in ("news", "blog")]
    kept = [item for item in records if not (item.url and item.source_type in ("news", "blog"))]
    now_fetched, is_complete = dict(fetched), True
    replies = fetch_articles(client, [(item.url or "", access) for item in linked])
    for item, reply in zip(linked, replies, strict=True):
        place, teaser = _digests(item)
        name = public_address(item.url or "")
        if isinstance(reply, FetchError):
            log.skip(InputError(f"the article was not fetched: {reply.cause}", name))
        if isinstance(reply, FetchError) and not reply.is_lasting:
            is_complete = False
        else:
            now_fetched[place] = teaser
        article = _article(reply, File(name, ReadOptions(), log))
        if article and len(article.text or "") > len(item.text or ""):
            kept.append(item._replace(text=article.text, date=item.date or article.date))
        elif place not in fetched or article:
            kept.append(item)
    return frame_of(kept), dict(list(now_fetched.items())[-_REMEMBERED:]), is_complete


def _article(reply: Reply | FetchError, file: File) -> Record | None:
    if isinstance(reply, FetchError):
        return None
    pages = (found for found in walk_reply(reply, file) if found[1].slow)
    return next((part for part in read_found(pages, file.log) if isinstance(part, Record)), None)
