"""The default timeline: the days or hours that mattered, each told by its best sentence."""

from collections.abc import Callable
from datetime import UTC, datetime, time, tzinfo

import numpy as np

from storyline.arrays import Ints, Mask
from storyline.corpus import Corpus
from storyline.corpus.axis import Axis
from storyline.errors import UsageError
from storyline.periods import Moment, Period, Step, day_number, day_of
from storyline.results.timeline import Entry, Timeline
from storyline.timeline.choosing import Candidates, Taste, choose_entries
from storyline.timeline.focus import Focus, focus_on
from storyline.timeline.network import Model, shipped_model
from storyline.timeline.reports import Reports
from storyline.timeline.request import Request
from storyline.timeline.steps import entry_count, entry_step, is_stream
from storyline.timeline.stream import stream_of
from storyline.timeline.upcoming import plans

_MOST_UPCOMING = 5
_FOREVER = 10**7
TASTE = Taste()
_STREAM_TASTE = Taste(same=0.55, echo=4.0)


def events_timeline(corpus: Corpus, request: Request, model: Model | None = None) -> Timeline:
    if not len(corpus.dated):
        lacking = "None of the documents has a date." if len(corpus) else "There are no documents."
        return Timeline((), reason=lacking)
    inside = corpus.dated.between(request.period)
    step = request.step if request.step != "auto" else entry_step(inside)
    if step == "hour" and not corpus.documents.has_time[corpus.docs].any():
        raise UsageError("These documents have no times of day. Choose a step of a day or more.")
    focus = focus_on(corpus, request.focus)
    dates = request.dates or entry_count(inside, step)
    if step == "hour" or is_stream(corpus):
        entries = _from_stream(corpus, request, focus, step, dates)
    else:
        model = model or (Model.load(request.weights) if request.weights else shipped_model())
        entries = _from_reports(corpus, request, focus, step, dates, model)
    ahead = plans(corpus, focus, *_days(request.period))
    return Timeline(
        entries,
        _entries(corpus, ahead, ahead.when, day_of, _MOST_UPCOMING, 1, TASTE),
        step,
        str(request.zone) if step == "hour" else None,
        focus.words,
        None if entries else _why_empty(inside, focus),
    )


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


def _from_reports(
    corpus: Corpus, request: Request, focus: Focus, step: Step, dates: int, model: Model
) -> tuple[Entry, ...]:
    reports = reports_for(corpus, focus, request.period)
    if not len(reports.days):
        return ()
    candidates = reports.candidates(
        model, dates, _step_starts(reports.days, step), background=request.period.start is not None
    )
    group, first = _step_starts(candidates.when, step), _days(request.period)[0]
    return _entries(
        corpus,
        candidates,
        group,
        lambda start: day_of(max(start, first)),
        dates,
        request.per_date or 1,
        TASTE,
    )


def _step_starts(days: Ints, step: Step) -> Ints:
    if step in ("month", "year"):
        return days.astype("M8[D]").astype(f"M8[{step[0].upper()}]").astype("M8[D]").astype(int)
    return days - (days + 3) % 7 if step == "week" else days


def _from_stream(
    corpus: Corpus, request: Request, focus: Focus, step: Step, dates: int
) -> tuple[Entry, ...]:
    stream = stream_of(corpus, step, request.zone if step == "hour" else UTC)
    axis = stream.axis
    candidates = stream.candidates(focus, _allowed(axis, request), dates)
    return _entries(
        corpus,
        candidates,
        candidates.when,
        lambda slot: axis.period(slot).start or day_of(0),
        dates,
        request.per_date or 1,
        _STREAM_TASTE,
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


def _entries(
    corpus: Corpus,
    candidates: Candidates,
    group: Ints,
    moment_of: Callable[[int], Moment],
    dates: int,
    per_date: int,
    taste: Taste,
) -> tuple[Entry, ...]:
    """In order of time. An entry's weight falls evenly with the order in which it was chosen."""
    chosen = choose_entries(corpus, candidates, group, dates, per_date, taste)
    weights = {slot: round(1 - rank / len(chosen), 3) for rank, slot in enumerate(chosen)}
    return tuple(
        Entry(moment_of(int(group[slot])), corpus.quotes(chosen[slot]), weight=weights[slot])
        for slot in sorted(chosen)
    )


def _why_empty(inside: Corpus, focus: Focus) -> str:
    if not len(inside):
        return "No document was published in this period, and none reports a day in it."
    if focus.required:
        return f"No sentence that reports an event here has {' or '.join(map(repr, focus.words))}."
    return "No sentence here reports an event and reads well alone."


_fitting_step = entry_step
