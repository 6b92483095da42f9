"""Fetch what is new from a story's sources, and add it together with the cursors that cover it."""

import time
from collections import defaultdict
from concurrent.futures import Future, ThreadPoolExecutor, wait
from dataclasses import dataclass, field, replace

import numpy as np
import polars as pl

from storyline import progress
from storyline.documents import Batch, ReadLog
from storyline.errors import UsageError
from storyline.results.follows import Outcome, Refreshed
from storyline.sources.fetching.client import Client
from storyline.sources.fetching.full_text import with_articles, without_fetched
from storyline.sources.fetching.grants import granted
from storyline.sources.fetching.polling import Poll, poll
from storyline.store import follows, rows
from storyline.store.follows import Follow
from storyline.story.facade import Story
from storyline.story.following import after_attempt, moment, pause_end

_AT_ONCE = 32
_SAVE_EVERY_SECONDS = 8
"""Adding has a fixed cost, so sources that finish at about the same time are added together."""

Polled = list[tuple[Follow, Poll]]


@dataclass
class _Tally:
    added: int = 0
    rewritten: int = 0
    outcomes: list[Outcome] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)


def refresh(story: Story, force: bool) -> Refreshed:
    with story.store.writing():  # A story that cannot be written is refused before any fetch.
        known = follows.load(story.store)
    if not known:
        raise UsageError("This story follows nothing yet. Give it a source with `follow`.")
    tally = _Tally()
    with ThreadPoolExecutor(_AT_ONCE) as pool, Client() as client:
        running: dict[Future[Poll], Follow] = {}
        for source, follow in known.items():
            if (due := max(follow.not_before, 0 if force else pause_end(follow))) > time.time():
                reason = "the server asked" if due == follow.not_before else "it keeps failing"
                error = f"not before {moment(due):%Y-%m-%d %H:%M:%S} UTC, as {reason}"
                tally.outcomes.append(Outcome(source, "waiting", error=error))
            else:
                access = granted(follow.key, source)
                running[pool.submit(poll, client, source, access, follow.cursor)] = follow
        while running:
            progress.report("Fetching sources", len(known) - len(running), len(known))
            done = wait(running, _SAVE_EVERY_SECONDS).done
            polled = [
                (running.pop(future), future.result()) for future in list(running) if future in done
            ]
            _keep_wanted(polled)
            _save(story, [pair for pair in polled if not pair[0].full_text], tally)
            for follow, result in polled:
                if follow.full_text:
                    _save(story, [(_fetch_articles(client, follow, result), result)], tally)
    outcomes = sorted(tally.outcomes, key=lambda outcome: outcome.source)
    return Refreshed(tally.added, tally.rewritten, tuple(outcomes), tuple(tally.notes))


def _keep_wanted(polled: Polled) -> None:
    """A query means what it does in a search, so the items are searched as a small story."""
    by_query = defaultdict(list)
    for follow, result in polled:
        result.items = without_fetched(result.items, follow.articles)
        if follow.query and len(result.items):
            by_query[follow.query].append(result)
    for query, results in by_query.items():
        items = pl.concat(result.items for result in results).select("title", "text")
        with Story.read(items.with_row_index("id")) as candidates:
            matches = np.zeros(len(items), np.bool_)
            matches[[int(document.id) for document in candidates.where(query).documents()]] = True
        for result in results:
            own, matches = np.split(matches, [len(result.items)])
            result.items = result.items.filter(own)


def _fetch_articles(client: Client, follow: Follow, result: Poll) -> Follow:
    access = granted(follow.key, follow.source)
    result.items, articles, is_complete = with_articles(
        client, result.items, access, follow.articles, result.log
    )
    if not is_complete:  # Have the feed sent again, for another try at the articles.
        result.cursor = result.cursor | {"etag": None, "modified": None}
    return replace(follow, articles=articles)


def _save(story: Story, polled: Polled, tally: _Tally) -> None:
    """Documents and cursors in one transaction: a refresh that is killed loses nothing."""
    if not polled:
        return
    with story.store.writing() as db:
        # Another program may have unfollowed or changed a source in the meantime.
        keys = {follow.key for follow in follows.load(story.store).values()}
        polled = [(follow, result) for follow, result in polled if follow.key in keys]
        first_row = rows.next_row(db)
        batches = [Batch(r.items, f.source, f.source) for f, r in polled if len(r.items)]
        if batches:
            log = ReadLog(skipped=sum(result.log.skipped for _, result in polled))
            added = story.add_batches(batches, log)
            tally.added += added.added
            tally.rewritten += added.rewritten
        counts = follows.documents_by_source(story.store, first_row)
        for follow, result in polled:
            record = after_attempt(replace(follow, cursor=result.cursor), result.error, result.wait)
            follows.save(story.store, record)
            count = counts.get(follow.source, 0)
            outcome = Outcome(follow.source, "updated" if count else "unchanged", count)
            if result.error:
                outcome = replace(outcome, status="failed", error=result.error)
            else:
                tally.notes += map(str, result.log.problems)
            tally.outcomes.append(outcome)
            tally.notes += result.log.notes
