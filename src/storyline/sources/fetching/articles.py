"""Fetch an address that the user gave, or many articles as robots.txt allows."""

import io
import threading
from collections import defaultdict, deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import replace
from functools import partial

import httpx
from protego import Protego

from storyline import progress
from storyline.sources import formats, limits
from storyline.sources.addresses import is_address, public_address
from storyline.sources.fetching.client import Access, Client, FetchError, Reply, failure
from storyline.sources.file import File
from storyline.sources.walking import Found, walk

_AT_ONCE = 16
_LONGEST_CRAWL_DELAY = 30


class Robots:
    """Each site's robots.txt, fetched once. RFC 9309 says what a missing or failing one means."""

    def __init__(self, client: Client) -> None:
        self._client = client
        self._rules: dict[tuple[str, str], Protego | FetchError] = {}
        self._locks: dict[str, threading.Lock] = defaultdict(threading.Lock)

    def check(self, access: Access, url: httpx.URL) -> None:
        site = f"{url.scheme}://{url.netloc.decode()}"
        with self._locks[site]:
            if (site, access.host) not in self._rules:
                self._rules[site, access.host] = self._fetch(site, access)
        rules = self._rules[site, access.host]
        if isinstance(rules, FetchError):
            raise rules
        delay = rules.crawl_delay("Storyline") or 0
        if not rules.can_fetch(str(url), "Storyline") or delay > _LONGEST_CRAWL_DELAY:
            raise failure("the site's robots.txt does not allow it", lasting=True)
        if delay:
            self._client.pacer.slow_down(url.host, delay)

    def _fetch(self, site: str, access: Access) -> Protego | FetchError:
        try:
            reply = self._client.get(f"{site}/robots.txt", access)
        except FetchError as error:
            return error
        if reply.status >= 500 or reply.status == 429:
            return failure(f"the site's robots.txt cannot be had ({reply.status})")
        rules = reply.content[: limits.MB // 2] if reply.status == 200 else b""
        return Protego.parse(rules.decode("utf-8-sig", "replace"))


def fetch_articles(
    client: Client, wanted: list[tuple[str, Access]]
) -> Iterator[Reply | FetchError]:
    """The reply for each address, in order."""
    robots = Robots(client)
    refusals: dict[str, FetchError] = {}

    def check(access: Access, url: httpx.URL) -> None:
        if url.host in refusals:
            raise refusals[url.host]
        robots.check(access, url)

    def fetch(address: str, access: Access) -> Reply | FetchError:
        try:
            return client.get(address, access, before_each=partial(check, access)).checked()
        except FetchError as error:
            if error.wait:
                refusals[httpx.URL(address).host] = error
            return error

    pool = ThreadPoolExecutor(_AT_ONCE)
    running: deque[Future[Reply | FetchError]] = deque()
    try:
        for number, job in enumerate(wanted):
            running.append(pool.submit(fetch, *job))
            progress.report("Fetching articles", number, len(wanted))
            if len(running) > 2 * _AT_ONCE:
                yield running.popleft().result()
        yield from (future.result() for future in running)
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def walk_reply(reply: Reply, file: File) -> Found:
    return walk(replace(file, url=reply.url), partial(io.BytesIO, reply.content))


def walk_address(address: str, file: File) -> Found:
    try:
        access = Access.typed(address)
        with Client() as client:
            reply = client.get(address, access).checked()
    except FetchError as error:
        file.skip(error.cause)
        return
    for inner, kind in walk_reply(reply, file):
        if kind is formats.ADDRESSES and not inner.in_collection:
            yield from walk_list(inner, access)
        else:
            yield inner, kind


def walk_list(file: File, fetched_with: Access | None = None) -> Found:
    """The addresses in the user's own file count as typed. Those in a fetched one do not."""
    wanted = []
    for address in dict.fromkeys(filter(is_address, map(str.strip, file.text().splitlines()))):
        try:
            wanted.append((address, fetched_with or Access.typed(address)))
        except FetchError as error:
            file.skip(error.cause)
    with Client() as client:
        for (address, _), reply in zip(wanted, fetch_articles(client, wanted), strict=True):
            page = File(public_address(address), file.options, file.log)
            if isinstance(reply, FetchError):
                page.skip(reply.cause)
            else:
                yield from walk_reply(reply, page)
