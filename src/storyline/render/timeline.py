"""A timeline as text, Markdown, CSV, and the JSON that TimelineJS reads."""

import html
import json
from datetime import date, datetime
from typing import Any

from storyline.periods import Step
from storyline.render.escape import csv_lines, csv_table, line, link, markdown
from storyline.render.quotes import citation, quote_markdown, quote_text, short_date, wrap
from storyline.results.quote import Quote
from storyline.results.timeline import Entry, Timeline

_NOTHING = "There are no entries."


def date_label(moment: date, step: Step) -> str:
    """The name of the step that starts at `moment`.

    >>> date_label(date(2010, 4, 19), "week"), date_label(date(2010, 4, 1), "month")
    ('Week of 19 Apr 2010', 'Apr 2010')
    """
    day = short_date(moment)
    if isinstance(moment, datetime):
        return f"{day} {moment:%H:%M}"
    labels = {"week": f"Week of {day}", "month": day.partition(" ")[2], "year": str(moment.year)}
    return labels.get(step, day)


def _notes(timeline: Timeline) -> list[str]:
    if not timeline.entries:
        return [timeline.reason or _NOTHING]
    focus = [f"Focus: {', '.join(timeline.focus)}."] if timeline.focus else []
    return focus + ([f"Times are in {timeline.timezone}."] if timeline.timezone else [])


def _sections(timeline: Timeline) -> list[list[tuple[str, Entry]]]:
    """The entries and then the plans, each with its label. A plan is always for a day."""
    return [
        [(date_label(entry.date, timeline.step), entry) for entry in timeline.entries],
        [(date_label(entry.date, "day"), entry) for entry in timeline.upcoming],
    ]


def timeline_text(timeline: Timeline) -> str:
    past, ahead = _sections(timeline)
    width = max((len(label) for label, _ in past + ahead), default=0)

    def block(label: str, entry: Entry) -> str:
        margin, blank = f"{label:>{width}}  ", " " * (width + 2)
        lines = [wrap(f"{entry.topic}:", margin)] if entry.topic else []
        for quote in entry.sentences:
            lines.append(quote_text(quote, blank if lines else margin))
        return "\n".join(lines)

    notes = _notes(timeline)
    return "\n\n".join(
        [
            *([wrap(" ".join(notes))] if notes else []),
            *(block(*labelled) for labelled in past),
            *(["Upcoming"] if ahead else []),
            *(block(*labelled) for labelled in ahead),
        ]
    )


def timeline_markdown(timeline: Timeline) -> str:
    def item(label: str, entry: Entry) -> str:
        head = f"- **{label}**" + (f" *{markdown(entry.topic)}*" if entry.topic else "")
        quotes = [quote_markdown(quote) for quote in entry.sentences]
        return f"{head}: {quotes[0]}" if len(quotes) == 1 else "\n  - ".join([head, *quotes])

    past, ahead = ("\n".join(item(*pair) for pair in section) for section in _sections(timeline))
    parts = [markdown(" ".join(_notes(timeline))), past, ahead and f"## Upcoming\n\n{ahead}"]
    return "\n\n".join(filter(None, parts))


def timeline_csv(timeline: Timeline) -> str:
    rows = timeline.to_rows()
    return csv_table(rows) if rows else csv_lines([["date", "upcoming", "text", "document"]])


def timeline_js(timeline: Timeline) -> str:
    """TimelineJS draws every field as HTML, so every field is escaped."""
    past, ahead = _sections(timeline)
    events = [_slide(label, entry, entry.topic) for label, entry in past]
    events += [_slide(label, entry, "Upcoming") for label, entry in ahead]
    if timeline.timezone:
        for event in events[: len(past)]:
            event["display_date"] += f" {html.escape(timeline.timezone)}"
    return json.dumps({"events": events}, ensure_ascii=False, indent=2)


def _slide(label: str, entry: Entry, group: str | None) -> dict[str, Any]:
    parts = ["year", "month", "day", *["hour", "minute"] * isinstance(entry.date, datetime)]
    first = entry.sentences[0]
    words = line(first.display or first.text)
    headline = words if len(words) <= 70 else f"{words[:70].rsplit(' ', 1)[0]}…"
    return {
        "start_date": {part: getattr(entry.date, part) for part in parts},
        "display_date": label,
        "text": {
            "headline": html.escape(headline),
            "text": "".join(_paragraph(quote) for quote in entry.sentences),
        },
        "autolink": False,
        **({"group": html.escape(line(group))} if group else {}),
    }


def _paragraph(quote: Quote) -> str:
    cited = html.escape(citation(quote))
    if url := link(quote.url):
        cited = f'<a href="{html.escape(url)}">{cited}</a>'
    return f"<p>{html.escape(line(quote.display or quote.text))} <cite>{cited}</cite></p>"


FORMATS = {
    "text": timeline_text,
    "md": timeline_markdown,
    "csv": timeline_csv,
    "timelinejs": timeline_js,
}
