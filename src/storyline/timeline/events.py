"""The default timeline: the days or hours that mattered, each told by its best sentence."""

from collections.abc import Callable
from datetime import UTC, datetime, time, tzinfo

import numpy as np

from storyline.arrays import Mask
from storyline.corpus import Corpus
from storyline.corpus.axis import Axis
from storyline.errors import UsageError
from storyline.periods import Moment, Period, Step, day_number, day_of, instant_of
from storyline.results.quote import Quote
from storyline.results.timeline import Entry, Timeline
from storyline.timeline.choosing import Candidates, Taste, choose_entries
from storyline.timeline.focus import Focus, focus_on
from storyline.timeline.headings import without_heading
from storyline.timeline.network import Model, shipped_model
from storyline.timeline.reports import Reports
from storyline.timeline.request import Request
from storyline.timeline.steps import entry_count, entry_step, is_stream
from storyline.timeline.stream import stream_of
from storyline.timeline.upcoming import plans

_MOST_UPCOMING = 5
_FOREVER = 10**7
_STREAM_TASTE = Taste(same=0.55, echo=4.0, echo_within=4.0, padding=4.0)


def events_timeline(corpus: Corpus, request: Request, model: Model | None = None) -> Timeline:
    if not len(corpus.dated):
        lacking = "None of the documents has a date." if len(corpus) else "There are no documents."
        return Timeline((), reason=lacking)
    inside = corpus.dated.between(request.period)
    step = request.step if request.step != "auto" else entry_step(inside)
    if step == "hour" and not corpus.documents.has_time[corpus.docs].any():
        raise UsageError("These documents have no times of day. Choose a step of a day or more.")
    focus = focus_on(corpus, request.focus)
    dates, (first, last) = request.dates or entry_count(inside, step), _days(request.period)
    candidates, taste = _candidates(corpus, request, focus, step, dates, model)
    per_date = request.per_date or (1 if request.dates else _to_spare(inside, candidates, dates))

    def entries(
        candidates: Candidates, dates: int, per_date: int, moment: Callable[[int], Moment]
    ) -> tuple[Entry, ...]:
        """An entry's weight falls evenly with the order in which it was chosen."""
        chosen = choose_entries(corpus, candidates, dates, per_date, taste)
        weights = {slot: round(1 - rank / len(chosen), 3) for rank, slot in enumerate(chosen)}
        return tuple(
            Entry(
                moment(int(candidates.when[slot])),
                _quotes(corpus, chosen[slot], request.compact),
                weight=weights[slot],
            )
            for slot in sorted(chosen)
        )

    def start_of(when: int) -> Moment:
        return instant_of(when, request.zone) if step == "hour" else day_of(max(when, first))

    past = entries(candidates, dates, per_date, start_of)
    return Timeline(
        past,
        entries(plans(corpus, focus, first, last), _MOST_UPCOMING, 1, day_of),
        step,
        str(request.zone) if step == "hour" else None,
        focus.words,
        None if past else _why_empty(inside, focus),
    )


def _candidates(
    corpus: Corpus, request: Request, focus: Focus, step: Step, dates: int, model: Model | None
) -> tuple[Candidates, Taste]:
    model = model or (Model.load(request.weights) if request.weights else shipped_model())
    if step == "hour" or is_stream(corpus):
        stream = stream_of(corpus, step, request.zone if step == "hour" else UTC)
        return stream.candidates(focus, _allowed(stream.axis, request), dates), _STREAM_TASTE
    reports = reports_for(corpus, focus, request.period)
    per_date, background = request.per_date or 1, request.period.start is not None
    return reports.candidates(model, step, dates, per_date, background=background), Taste()


def _to_spare(inside: Corpus, candidates: Candidates, dates: int) -> int:
    """The sentences for each entry: up to three, if many documents fall in few steps."""
    steps = max(len(np.unique(candidates.slot)), 1)
    return max(1, min(dates // steps, len(inside.distinct_docs) // steps, 3))


def _quotes(corpus: Corpus, sentences: list[int], compact: bool) -> tuple[Quote, ...]:
    quotes = map(without_heading, corpus.quotes(sentences))
    if not compact:
        return tuple(quotes)
    from storyline.topics.compact import compacted

    return tuple(map(compacted, quotes))


def _days(period: Period) -> tuple[int, int]:
    return (
        day_number(period.start) if period.start else -_FOREVER,
        day_number(period.end) if period.end else _FOREVER,
    )


def reports_for(corpus: Corpus, focus: Focus, period: Period) -> Reports:
    first, last = _days(period)
    return Reports(
        corpus, focus, first, min(last, int(corpus.documents.day[corpus.dated.docs].max()))
    )


def _allowed(axis: Axis, request: Request) -> Mask:
    """The steps that overlap the period."""
    first, last = _days(request.period)
    if axis.step == "hour":
        start, end, zone = request.period.start, request.period.end, request.zone
        first = _seconds(start, time.min, zone) if start else axis.edges[0]
        last = _seconds(end, time.max, zone) if end else axis.edges[-1]
    allowed: Mask = (axis.edges[1:] > first) & (axis.edges[:-1] <= last)
    return allowed


def _seconds(moment: Moment, clock: time, zone: tzinfo) -> int:
    instant = moment if isinstance(moment, datetime) else datetime.combine(moment, clock, zone)
    return int(instant.timestamp())


def _why_empty(inside: Corpus, focus: Focus) -> str:
    if not len(inside):
        return "No document was published in this period, and none reports a day in it."
    if focus.required:
        return f"No sentence that reports an event here has {' or '.join(map(repr, focus.words))}."
    return "No sentence here reports an event and reads well alone."
