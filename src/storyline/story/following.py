"""Which sources a story follows. `refreshing` fetches from them."""

import secrets
import time
from collections.abc import Collection, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from datetime import UTC, datetime
from itertools import chain

from storyline.documents import ReadLog
from storyline.errors import UsageError
from storyline.results.follows import Followed, Follows
from storyline.store import Store, follows
from storyline.store.follows import Follow

_FAILURES_FORGIVEN = 2
_FIRST_PAUSE_SECONDS = 300
_LONGEST_PAUSE_SECONDS = 6 * 3600


def pause_end(follow: Follow) -> float:
    """A source that keeps failing is asked half as often each time."""
    if (extra := follow.failures - _FAILURES_FORGIVEN) <= 0:
        return 0
    pause = min(_FIRST_PAUSE_SECONDS << min(extra - 1, 10), _LONGEST_PAUSE_SECONDS)
    return (follow.last_error_time or 0) + pause


def after_attempt(follow: Follow, error: str | None, wait: float) -> Follow:
    now = time.time()
    follow = replace(follow, not_before=now + wait if wait else 0)
    if error is None:
        return replace(follow, last_success=now, failures=0)
    return replace(follow, last_error=error, last_error_time=now, failures=follow.failures + 1)


def moment(seconds: float | None) -> datetime | None:
    return datetime.fromtimestamp(int(seconds), UTC) if seconds else None


def followed(store: Store, only: Collection[str] | None = None) -> tuple[Followed, ...]:
    def describe(follow: Follow) -> Followed:
        due = max(follow.not_before, pause_end(follow))
        return Followed(
            source=follow.source,
            feed=follow.cursor.get("feed"),
            query=follow.query,
            full_text=bool(follow.full_text),
            last_success=moment(follow.last_success),
            last_error=follow.last_error,
            last_error_time=moment(follow.last_error_time),
            not_before=moment(due) if due > time.time() else None,
        )

    return tuple(describe(f) for f in follows.load(store).values() if not only or f.source in only)


def follow(store: Store, typed: Sequence[str], query: str | None, full_text: bool) -> Follows:
    from storyline.sources.fetching import grants
    from storyline.sources.fetching.client import Client
    from storyline.sources.fetching.subscriptions import subscriptions

    if not typed:
        raise UsageError("Name a source to follow: a feed, a site, an OPML file or a search.")
    log = ReadLog()
    with ThreadPoolExecutor(16) as pool, Client() as client:
        lists = pool.map(lambda source: subscriptions(source, client, log), typed)
        wanted = {each.source: each for each in chain.from_iterable(lists)}
    with store.writing():
        known = follows.load(store)
        for source, subscription in wanted.items():
            old = known.get(source)
            # A new key, so that a copy of the story from before does not gain what is granted now.
            record = Follow(source, secrets.token_hex(16), query, full_text)
            record = replace(record, cursor={"feed": subscription.feed})
            if old:
                record = replace(record, articles=old.articles, last_success=old.last_success)
                record = replace(record, not_before=old.not_before)
            if problem := subscription.problem:
                record = after_attempt(record, problem.cause, problem.wait)
            if subscription.access:
                grants.grant(record.key, source, subscription.access, store.path)
            follows.save(store, record)
    for source in wanted.keys() & known.keys():
        grants.revoke(known[source].key, source, store.path)
    return Follows(followed(store, wanted), tuple(map(str, log.problems)))


def unfollow(store: Store, typed: Sequence[str]) -> int:
    from storyline.sources.fetching import grants
    from storyline.sources.fetching.subscriptions import source_name

    if not typed:
        raise UsageError("Name the sources to stop following, as `info` lists them.")
    with store.writing():
        known = follows.load(store)
        by_feed = {follow.cursor.get("feed"): follow for follow in known.values()}
        chosen = {}
        for name in map(source_name, typed):
            if not (found := known.get(name) or by_feed.get(name)):
                listed = ", ".join(list(known)[:20]) or "nothing"
                raise UsageError(f"The story does not follow {name}. It follows: {listed}.")
            chosen[found.source] = found
            follows.delete(store, found.source)
    for source, found in chosen.items():
        grants.revoke(found.key, source, store.path)
    return len(chosen)
