"""A timeline as the user has edited it."""

from dataclasses import replace
from datetime import date, datetime, time, timedelta, tzinfo

from storyline.corpus import Corpus
from storyline.periods import Moment, Period, Step
from storyline.results.timeline import Entry, Timeline
from storyline.store import Store
from storyline.story.edits import Book, holder, honour, key_of
from storyline.timeline.request import Request


def honour_timeline(timeline: Timeline, corpus: Corpus, store: Store, request: Request) -> Timeline:
    """As `honour`; and a pinned or re-dated sentence of the view is always there, at its date."""
    edits = Book.of(corpus, store).edits
    reason = "Your edits hide or move every entry." if timeline.entries else timeline.reason
    timeline = honour(timeline, corpus, store)
    if not edits:
        return timeline
    moved = {key for key, edit in edits.items() if edit.date}

    def without_moved(entries: tuple[Entry, ...]) -> dict[Moment, Entry]:
        stay = ([q for q in e.sentences if key_of(corpus, q) not in moved] for e in entries)
        pairs = zip(entries, stay, strict=True)
        return {e.date: replace(e, sentences=tuple(quotes)) for e, quotes in pairs if quotes}

    past, ahead = without_moved(timeline.entries), without_moved(timeline.upcoming)
    shown = {key_of(corpus, q) for e in [*past.values(), *ahead.values()] for q in e.sentences}
    last_day = (corpus.whole.span() or Period()).end
    kept = {
        key: edit
        for key, edit in edits.items()
        if (edit.sentence.pinned or edit.date) and not edit.hidden
    }
    for key, edit in kept.items():
        moment, quote = edit.date or edit.listed, holder(corpus, edit.sentence)
        if key in shown or not (moment and quote and _is_within(moment, request)):
            continue
        is_ahead = last_day is not None and _day(moment) > last_day
        section = ahead if is_ahead else past
        at = _step_start(moment, "day" if is_ahead else timeline.step, request.zone)
        entry = section.get(at, Entry(at, ()))
        section[at] = replace(entry, sentences=(quote, *entry.sentences))

    # To stay within the dates asked for, the user's entries displace the least important others.
    spare = [e for e in past.values() if all(key_of(corpus, q) not in kept for q in e.sentences)]
    excess = max(len(past) - (request.dates or len(past)), 0)
    for entry in sorted(spare, key=lambda entry: entry.weight or 0)[:excess]:
        del past[entry.date]
    return replace(
        timeline,
        entries=tuple(past[at] for at in sorted(past)),
        upcoming=tuple(ahead[at] for at in sorted(ahead)),
        reason=None if past else reason,
    )


def _day(moment: Moment) -> date:
    return moment.date() if isinstance(moment, datetime) else moment


def _instant(moment: Moment, zone: tzinfo) -> datetime:
    return moment if isinstance(moment, datetime) else datetime.combine(moment, time(), zone)


def _is_within(moment: Moment, request: Request) -> bool:
    def like(bound: Moment) -> Moment:
        return _instant(moment, request.zone) if isinstance(bound, datetime) else _day(moment)

    start, end = request.period.start, request.period.end
    return not (start and like(start) < start) and not (end and like(end) > end)


def _step_start(moment: Moment, step: Step, zone: tzinfo) -> Moment:
    if step == "hour":
        return _instant(moment, zone).astimezone(zone).replace(minute=0, second=0, microsecond=0)
    day = _day(moment)
    starts = {
        "week": day - timedelta(days=day.weekday()),
        "month": day.replace(day=1),
        "year": day.replace(month=1, day=1),
    }
    return starts.get(step, day)
