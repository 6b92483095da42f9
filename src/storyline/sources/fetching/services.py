"""Public searches that need no key. Each gives one page of its items, newest first."""

import json
import os
import re
from collections.abc import Callable
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any, NamedTuple
from urllib.parse import quote

import httpx

from storyline.sources.dates import parse_date, unix_time
from storyline.sources.fetching.client import Access, Client, failure, parse_address
from storyline.sources.records import Json, pluck

GDELT_GAP_SECONDS = 5.5


class Page(NamedTuple):
    items: list[Json]
    times: list[int]
    older: str | None
    """What to ask for to get the next page. None on the last."""
    wait: float = 0
    """Seconds before the service may be asked again."""


@dataclass(frozen=True)
class Call:
    client: Client
    access: Access
    subject: str
    """What follows the service's name in the source."""
    since: int | None
    older: str | None

    def json(self, address: str, **parameters: str | int | None) -> Any:
        given = {name: value for name, value in parameters.items() if value is not None}
        url = parse_address(address).copy_merge_params(given)
        # An address from the user's environment is as good as typed.
        is_set = any(os.environ.get(name) == address for name in _ENDPOINTS)
        reply = self.client.get(str(url), Access.typed(address) if is_set else self.access)
        try:
            answer = json.loads(reply.content.strip() or b"{}", strict=False)
        except ValueError:
            words = " ".join(reply.checked().content[:200].decode(errors="replace").split())
            raise failure(f"the service said: {words}") from None
        if isinstance(said := pluck(answer, "error_message"), str):
            seconds = re.search(r"in (\d{1,6}) seconds", said)
            raise failure(f"the service said: {said[:200]}", wait=int(seconds[1]) if seconds else 0)
        reply.checked()
        return answer


_ENDPOINTS = {
    "STORYLINE_GDELT_URL": "https://api.gdeltproject.org/api/v2/doc/doc",
    "STORYLINE_HN_URL": "https://hn.algolia.com/api/v1/search_by_date",
    "STORYLINE_STACKEXCHANGE_URL": "https://api.stackexchange.com/2.3/search/advanced",
    "STORYLINE_BLUESKY_URL": "https://public.api.bsky.app/xrpc/app.bsky.feed.getAuthorFeed",
}


def _endpoint(service: str) -> str:
    name = f"STORYLINE_{service}_URL"
    return os.environ.get(name) or _ENDPOINTS[name]


def _times(items: list[Json], *paths: str) -> list[int]:
    dates = (next(filter(None, (parse_date(pluck(i, p)) for p in paths)), None) for i in items)
    return [int(unix_time(date)) for date in dates if date]


def _by_time(call: Call, items: list[Json], path: str, has_more: bool, wait: float = 0) -> Page:
    """Page by asking for nothing later than the oldest item, as page numbers run out or shift."""
    times = _times(items, path)
    if not has_more or not times:
        return Page(items, times, None, wait)
    # A full page within one second would come back for ever.
    until = min(times) if call.older is None else min(*times, int(call.older) - 1)
    return Page(items, times, str(until), wait)


def gdelt(call: Call) -> Page:
    def stamp(seconds: int | str | None) -> str | None:
        return f"{datetime.fromtimestamp(int(seconds), UTC):%Y%m%d%H%M%S}" if seconds else None

    address = _endpoint("GDELT")
    call.client.pacer.slow_down(httpx.URL(address).host, GDELT_GAP_SECONDS)
    answer = call.json(
        address,
        query=call.subject,
        mode="artlist",
        format="json",
        maxrecords=250,
        sort="datedesc",
        startdatetime=stamp(call.since),
        # The end is not included.
        enddatetime=stamp(call.older and int(call.older) + 1),
    )
    articles = answer.get("articles", [])
    return _by_time(call, articles, "seendate", has_more=len(articles) >= 250)


def hacker_news(call: Call) -> Page:
    window = [f"created_at_i>={call.since or 0}", call.older and f"created_at_i<={call.older}"]
    answer = call.json(
        _endpoint("HN"),
        query=call.subject,
        tags="(story,comment)",
        hitsPerPage=200,
        numericFilters=",".join(filter(None, window)),
    )
    return _by_time(call, answer["hits"], "created_at_i", has_more=answer.get("nbPages", 1) > 1)


def stack_exchange(call: Call) -> Page:
    site, _, query = call.subject.partition(":")
    answer = call.json(
        _endpoint("STACKEXCHANGE"),
        site=site,
        q=query,
        sort="creation",
        order="desc",
        pagesize=100,
        filter="withbody",
        fromdate=call.since,
        todate=call.older,
    )
    wait = answer.get("backoff", 0)
    if answer.get("quota_remaining") == 0:
        wait = 86_400 - datetime.now(UTC).timestamp() % 86_400
    call.client.pacer.hold(httpx.URL(_endpoint("STACKEXCHANGE")).host, min(wait, 60))
    return _by_time(call, answer["items"], "creation_date", answer.get("has_more"), wait)


def mastodon_server(subject: str) -> str:
    server = subject[1:].partition("@")[2]
    return server if "://" in server else f"https://{server}"


def mastodon(call: Call) -> Page:
    name, api = call.subject[1:].partition("@")[0], f"{mastodon_server(call.subject)}/api/v1"
    if call.subject.startswith("#"):
        address = f"{api}/timelines/tag/{quote(name, safe='')}"
    else:
        account = str(call.json(f"{api}/accounts/lookup", acct=name)["id"])
        address = f"{api}/accounts/{quote(account, safe='')}/statuses"
    statuses = call.json(address, limit=40, max_id=call.older) or []
    # A page may be short because posts were filtered out, so only an empty one is the last.
    return Page(statuses, _times(statuses, "created_at"), statuses[-1]["id"] if statuses else None)


def bluesky(call: Call) -> Page:
    answer = call.json(_endpoint("BLUESKY"), actor=call.subject, limit=100, cursor=call.older)
    times = _times(answer["feed"], "reason.indexedAt", "post.indexedAt")
    return Page([entry["post"] for entry in answer["feed"]], times, answer.get("cursor"))


class Service(NamedTuple):
    page: Callable[[Call], Page]
    subject: str
    """A pattern for what follows the service's name."""
    example: str
    pages: int
    """How many are fetched in one refresh. The rest wait for the next."""


SERVICES = {
    "gdelt": Service(gdelt, r".+", "gdelt:flood", 4),
    "hn": Service(hacker_news, r".+", "hn:sqlite", 10),
    "stackexchange": Service(stack_exchange, r"[\w.-]+:.+", "stackexchange:diy:damp wall", 5),
    "mastodon": Service(
        mastodon,
        r"[@#][\w.-]+@(?:https?://)?[\w.-]+(?::\d+)?",
        "mastodon:#flood@example.social or mastodon:@name@example.social",
        10,
    ),
    "bluesky": Service(bluesky, r"[\w.:-]+", "bluesky:name.example.com", 10),
}
