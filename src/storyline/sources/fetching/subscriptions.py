"""From what the user typed to the sources to follow."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from storyline.documents import ReadLog, ReadOptions
from storyline.errors import InputError, UsageError
from storyline.sources import formats
from storyline.sources.addresses import is_address, public_address
from storyline.sources.fetching.articles import walk_reply
from storyline.sources.fetching.client import Access, Client, FetchError, parse_address
from storyline.sources.fetching.polling import NoFeed, find_feed
from storyline.sources.fetching.services import SERVICES, mastodon_server
from storyline.sources.file import File
from storyline.sources.markup import tree_of_html
from storyline.sources.walking import Found, walk_path

# Other ways in which people write a source.
_SPELLINGS = {
    r"(?:mastodon:)?([@#][\w.-]+@.+)": r"mastodon:\1",
    r"mastodon:([\w.-]+(?::\d+)?|https?://[^/]+?)[:/]([@#][\w.-]+)": r"mastodon:\2@\1",
    r"mastodon:(?:https://)?(.+)/tags/(\w+)": r"mastodon:#\2@\1",
    r"(?:bsky:@?|bluesky:@|@|https://bsky\.app/profile/)([\w.:-]+)/?": r"bluesky:\1",
    r"feed:(?://)?(?:https?://)?(.+)": r"https://\1",
    r"((?:[\w-]+\.)+(?!(?:opml|xml|txt|rss|json|story)$)[a-z]{2,}(?:/.*)?)": r"https://\1",
}


@dataclass(frozen=True)
class Subscription:
    source: str
    """Its name in the story, free of secrets."""
    access: Access | None
    feed: str | None = None
    """The feed that a site's address led to."""
    problem: FetchError | None = None


def spelled_out(typed: str) -> str:
    typed = typed.strip()
    for pattern, standard in _SPELLINGS.items():
        if found := re.fullmatch(pattern, typed):
            return found.expand(standard)
    return typed


def source_name(typed: str) -> str:
    source = spelled_out(typed)
    return public_address(source) if is_address(source) else source


def subscriptions(typed: str, client: Client, log: ReadLog) -> list[Subscription]:
    """A feed, site or search is one source. OPML, or a file of addresses, lists several."""
    if "://" not in typed and len(typed) < 1000 and _is_file(typed):
        return _listed(walk_path(Path(typed), File(typed, ReadOptions(), log)), typed, None, log)
    source = spelled_out(typed)
    if is_address(source):
        return _at_address(source, client, log)
    name, _, subject = source.partition(":")
    if name not in SERVICES:
        examples = ", ".join(service.example for service in SERVICES.values())
        raise UsageError(
            f"{public_address(typed)[:200]!r} is not a source. Give the http(s) address of a feed "
            f"or site, an OPML file, or a search: {examples}."
        )
    if not re.fullmatch(SERVICES[name].subject, subject):
        raise UsageError(f"Write this source as in {SERVICES[name].example}.")
    access = Access.typed(mastodon_server(subject)) if name == "mastodon" else None
    return [Subscription(source, access)]


def _is_file(name: str) -> bool:
    try:
        return Path(name).is_file()
    except OSError:
        return False


def _at_address(address: str, client: Client, log: ReadLog) -> list[Subscription]:
    source, access = public_address(address), Access.typed(address)
    try:
        reply = client.get(address, access).checked()
        if b"<opml" in reply.content[:2000]:
            return _listed(walk_reply(reply, File(source, ReadOptions(), log)), source, access, log)
        feed, _ = find_feed(client, reply, access)
    except NoFeed as error:
        raise InputError(error.cause, source, remedy="Give the address of its feed.") from error
    except FetchError as error:
        # The server may only be down, so the source is followed all the same.
        return [Subscription(source, access, problem=error)]
    return [Subscription(source, access, feed)]


def _listed(
    found: Found, name: str, fetched_with: Access | None, log: ReadLog
) -> list[Subscription]:
    """The addresses in the user's own file count as typed. Those in a fetched one do not."""
    listed = []
    for address in _addresses(found):
        try:
            host = parse_address(address).host
        except FetchError as error:
            log.skip(InputError(error.cause, name))
        else:
            access = Access(address, fetched_with.host if fetched_with else host)
            listed.append(Subscription(public_address(address), access))
    if not listed:
        raise InputError("it lists no feeds", name, remedy="Give OPML, or one address a line.")
    return listed


def _addresses(found: Found) -> Iterator[str]:
    for file, kind in found:
        if kind is formats.ADDRESSES:
            yield from filter(is_address, map(str.strip, file.text().splitlines()))
        elif kind is formats.OPML:
            # The HTML parser, since exported OPML often has a bare & in a title or an address.
            for outline in tree_of_html(file.text()).iter("outline"):
                if address := outline.get("xmlurl"):
                    yield spelled_out(address)
