"""A timeline of updates: a summary wherever a detector finds news, given the earlier summaries."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from datetime import date, datetime, tzinfo
from operator import ge, le

import numpy as np

from storyline.arrays import Ints, Ragged, count_keys, offsets_of, top
from storyline.corpus import Corpus
from storyline.corpus.axis import time_axis
from storyline.errors import StoreError, UsageError, choose
from storyline.periods import Moment, Period, Step, day_of, instant_of
from storyline.progress import track
from storyline.results.quote import Quote
from storyline.results.timeline import Entry, Timeline
from storyline.store import issued, rows
from storyline.store.issued import Citation, Update
from storyline.summarizers.budget import Budget
from storyline.timeline.focus import holding
from storyline.timeline.request import Request
from storyline.topics import story_tree
from storyline.topics.compact import compacted
from storyline.topics.detectors import DETECTORS, Point, Stream
from storyline.topics.dynamic import update
from storyline.topics.questions import node_of
from storyline.topics.summaries import Chosen, readable

SENTENCES = 3
FAST = 200
"""A story is checked every hour if its typical document has this many others on its day."""
_NO_CHANGE = "The subject did not change in this period. The events timeline has what happened."
_READ = 5_000
_BEFORE_THE_CHANGE = 0.3


def updates_timeline(corpus: Corpus, request: Request) -> Timeline:
    choose("detector", request.detector, DETECTORS)
    if request.threshold is not None and not 1 <= request.threshold <= 100:
        raise UsageError(f"The threshold is a ratio from 1 to 100, not {request.threshold}.")
    settings = request.step, request.per_date, request.focus, request.detector, request.threshold
    updates = corpus.cached(("updates", *settings, request.zone), lambda: _updates(corpus, request))
    hourly = any(update.step == "hour" for update in updates)
    shown = [
        update
        for update in updates
        if update.sentences and _inside(_moment(update, request.zone), request.period)
    ]
    if request.dates:
        sizes = np.array([update.documents for update in shown])
        shown = [shown[at] for at in np.sort(top(sizes, request.dates))]
    entries = tuple(
        Entry(
            _moment(update, request.zone),
            tuple(_quote(corpus, request, cited) for cited in update.sentences),
        )
        for update in shown
    )
    reason = _NO_CHANGE if len(corpus.dated) else "No document has a date."
    return Timeline(
        entries,
        step="hour" if hourly else "day",
        timezone=str(request.zone) if hourly else None,
        focus=request.focus,
        reason=None if entries else reason,
    )


def checking_step(corpus: Corpus) -> Step:
    docs = corpus.dated.docs
    _, per_day = count_keys(corpus.documents.day[docs])
    fast = 2 * per_day[per_day >= FAST].sum() > len(docs)
    return "hour" if fast and corpus.documents.has_time[docs].mean() > 0.5 else "day"


def stream_of(
    corpus: Corpus, step: Step, zone: tzinfo, past: Sequence[Update] = ()
) -> tuple[Stream, Ints]:
    """The view as a stream, and where each of its checks starts."""
    axis, docs = time_axis(corpus, step, zone), corpus.dated.distinct_docs
    starts = axis.edges[axis.index[docs]]
    if past:
        # What came after the last update, but is dated before it, waits for the next check.
        late = (corpus.documents.row[docs] > past[-1].through) & (starts <= past[-1].at)
        if len(ahead := starts[starts > past[-1].at]):
            starts[late] = ahead.min()
    edges, sizes = count_keys(starts)
    checks = Ragged(docs[np.argsort(starts, kind="stable")], offsets_of(sizes))
    points = [
        (int(np.searchsorted(edges, done.at, "right")) - 1, int(np.searchsorted(edges, done.since)))
        for done in past
    ]
    known = tuple(Point(at, min(since, at)) for at, since in points if at >= 0)
    return Stream(corpus, checks, known), edges


def _updates(corpus: Corpus, request: Request) -> list[Update]:
    """The default updates of the story and of its nodes are kept, and later ones only added."""
    store, node = request.store, node_of(corpus)
    tree = story_tree(corpus, store)
    is_default = (
        request.detector == "calibrated" and request.threshold is None and not request.focus
    )
    if store is None or node is None or not is_default:
        return list(_issue(corpus, request, []))
    series = f"{tree.nodes[node].id} {request.step} {request.per_date or SENTENCES}"
    past = issued.updates(store, series)
    if new := list(_issue(corpus, request, past)):
        with suppress(StoreError), store.writing(wait=False):
            if (meanwhile := issued.updates(store, series)) != past:
                return meanwhile
            if issued.is_current(store, corpus.documents.row):
                issued.save_updates(store, series, new)
    return past + new


def _issue(corpus: Corpus, request: Request, past: Sequence[Update]) -> Iterator[Update]:
    documents, tree = corpus.documents, story_tree(corpus, request.store)
    step = checking_step(corpus) if request.step == "auto" else request.step
    step = past[-1].step if past else step
    stream, edges = stream_of(corpus, step, request.zone, past)
    if not len(edges):
        return
    options = {} if request.threshold is None else {"threshold": request.threshold}
    allowed = holding(corpus, request.focus) if request.focus else None
    keys = np.array(
        [int(cited.key) for done in past for cited in done.sentences], corpus.sentences.key.dtype
    )
    said = np.flatnonzero(np.isin(corpus.sentences.key, keys))
    said = np.unique(corpus.sentences.original[said])
    first, began = (stream.past[-1].at + 1, stream.past[-1].since) if stream.past else (0, 0)
    through = int(documents.row.max())

    for point in track(DETECTORS[request.detector](stream, **options), "Finding updates"):
        changed = stream.between(max(point.since, first), point.at)
        before = stream.between(first, point.since - 1)
        sentences = np.union1d(
            readable(corpus, np.sort(changed), _READ, allowed),
            readable(corpus, np.sort(before), _READ // 8, allowed),
        )
        is_new = np.isin(corpus.sentences.document[sentences], changed)
        chosen = update(
            tree,
            sentences,
            said,
            Budget(sentences=request.per_date or SENTENCES),
            before=readable(corpus, np.sort(stream.between(began, point.since - 1)), _READ // 2),
            node=node_of(corpus) or 0,
            weights=np.where(is_new, 1, _BEFORE_THE_CHANGE),
        )
        newest = (documents.time if step == "hour" else documents.day)[changed].max()
        yield Update(
            step=step,
            at=int(edges[point.at]),
            since=int(edges[point.since]),
            newest=int(newest),
            documents=len(changed),
            through=through,
            sentences=_citations(corpus, chosen),
        )
        said, first, began = np.append(said, chosen.sentences), point.at + 1, point.since


def _citations(corpus: Corpus, chosen: Chosen) -> tuple[Citation, ...]:
    places = corpus.documents.row[corpus.sentences.document[chosen.sentences]].tolist()
    keys = corpus.sentences.key[chosen.sentences].tolist()
    return tuple(
        Citation(row, quote.field, quote.start, quote.end, str(key), quote.copies, quote.strong)
        for row, key, quote in zip(places, keys, chosen.quotes(corpus), strict=True)
    )


def _quote(corpus: Corpus, request: Request, cited: Citation) -> Quote:
    if request.store:
        quote = cited.quote(*rows.fetch_revision(request.store, cited.row))
    else:
        quote = cited.quote(
            corpus.document(int(np.argmax(corpus.documents.row == cited.row))), None
        )
    return compacted(quote) if request.compact else quote


def _moment(update: Update, zone: tzinfo) -> Moment:
    return instant_of(update.newest, zone) if update.step == "hour" else day_of(update.newest)


def _inside(moment: Moment, period: Period) -> bool:
    """Against a whole day an instant counts by its own day, and the other way round."""

    def comparable(bound: Moment) -> tuple[Moment, Moment]:
        if isinstance(moment, datetime) and isinstance(bound, datetime):
            return moment, bound
        return date.fromordinal(moment.toordinal()), date.fromordinal(bound.toordinal())

    return (period.start is None or ge(*comparable(period.start))) and (
        period.end is None or le(*comparable(period.end))
    )
