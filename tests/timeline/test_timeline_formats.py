import csv
import io
import json
from datetime import UTC, date, datetime

from storyline.results.quote import Quote
from storyline.results.timeline import Entry, Timeline
from storyline.sample import DOCUMENTS

HOSTILE = "=SUM(A1) <script>alert(1)</script> [x](javascript:y) \x1b[31m"


def quote(text, url=None):
    return Quote(text, "d1", "text", 0, len(text), "2021-06-10", "Wire", "news", url, 1)


TIMELINE = Timeline(
    (Entry(date(2021, 6, 8), (quote("The wall fell.", "https://example.org/a"),)),),
    upcoming=(Entry(date(2021, 6, 15), (quote("Talks will resume."),)),),
    focus=("wall",),
)


def test_text():
    assert TIMELINE.render() == (
        "Focus: wall.\n\n"
        " 8 Jun 2021  The wall fell. [Wire, 10 Jun 2021]\n\n"
        "Upcoming\n\n"
        "15 Jun 2021  Talks will resume. [Wire, 10 Jun 2021]\n"
    )


def test_markdown():
    page = TIMELINE.render("md")
    assert "- **8 Jun 2021**: The wall fell. ([Wire, 10 Jun 2021](https://example.org/a))" in page
    assert page.index("## Upcoming") < page.index("Talks")


def test_a_table_marks_plans():
    rows = list(csv.DictReader(io.StringIO(TIMELINE.render("csv"))))
    assert [(row["date"], row["upcoming"]) for row in rows] == [
        ("2021-06-08", "False"),
        ("2021-06-15", "True"),
    ]


def test_timelinejs():
    past, plan = json.loads(TIMELINE.render("timelinejs"))["events"]
    assert past["start_date"] == {"year": 2021, "month": 6, "day": 8}
    assert '<a href="https://example.org/a">' in past["text"]["text"]
    assert plan["group"] == "Upcoming"


def test_hours_state_their_zone():
    entry = Entry(datetime(2021, 6, 8, 14, tzinfo=UTC), (quote("The wall fell."),))
    timeline = Timeline((entry,), step="hour", timezone="UTC")
    assert timeline.to_dict()["entries"][0]["date"] == "2021-06-08T14:00:00+00:00"
    for format in ("text", "md", "timelinejs"):
        assert "UTC" in timeline.render(format)
        assert "8 Jun 2021 14:00" in timeline.render(format)


def test_text_stays_text():
    entry = Entry(date(2021, 6, 8), (quote(HOSTILE, "javascript:y"),), topic=HOSTILE)
    timeline = Timeline((entry,), focus=(HOSTILE,))
    assert "\x1b" not in timeline.render()
    assert "<script>" not in timeline.render("md") + timeline.render("timelinejs")
    assert "href" not in timeline.render("timelinejs")
    assert next(csv.DictReader(io.StringIO(timeline.render("csv"))))["text"].startswith("'=")


def test_an_empty_timeline_says_why():
    empty = Timeline((), reason="There are no documents.")
    assert empty.render() == empty.render("md") == "There are no documents.\n"
    assert empty.to_dict()["entries"] == json.loads(empty.render("timelinejs"))["events"] == []


def test_the_command(command):
    options = "--from 2025-03 --to 2025-03 --dates 3 --per-date 2 --focus dam --format json"
    entries = json.loads(command("timeline", DOCUMENTS, *options.split()).out)["entries"]
    assert [(entry["date"][:7], len(entry["sentences"])) for entry in entries] == [
        ("2025-03", 2)
    ] * 3
    assert command("timeline", DOCUMENTS, "--dates", 0).status == 2
