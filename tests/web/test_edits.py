import json
import sqlite3
from contextlib import closing
from datetime import date

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline import Story, UsageError
from storyline.story import reading
from storyline.story.edits import Address


@pytest.fixture
def story(sample, tmp_path):
    with sample.save(tmp_path / "dam.story") as saved:
        yield saved


def dated(timeline):
    entries = timeline.entries + timeline.upcoming
    return {quote.text: entry.date for entry in entries for quote in entry.sentences}


def unlisted(story):
    """A sentence of 6 March that no timeline wants."""
    [hit] = story.search('"army tankers are bringing"').hits
    assert hit.sentence.text not in dated(story.timeline())
    return hit.sentence


def test_a_hidden_sentence_leaves_every_result_and_can_come_back(story):
    before, quote = story.timeline(), story.timeline().entries[0].sentences[0]
    summary = story.topics().summary[0]
    told = story.catch_up(peek=True).entries[0].sentences[0]
    for each in (quote, summary, told):
        story.edit(each, hidden=True)
    assert quote.text not in dated(story.timeline())
    assert summary.text not in {row.get("text") for row in story.topics().to_rows()}
    assert told.text not in {row["text"] for row in story.catch_up(peek=True).to_rows()}
    for each in (quote, summary, told):
        story.edit(each, hidden=False)
    assert story.timeline() == before
    assert story.edits().sentences == ()


def test_hiding_a_sentence_hides_its_copies(story):
    quotes = (quote for entry in story.timeline(per_date=3).entries for quote in entry.sentences)
    quote = next(quote for quote in quotes if quote.copies > 1)
    copies = reading.copies(story, quote).sentences
    story.edit(next(copy for copy in copies if copy.document != quote.document), hidden=True)
    assert quote.text not in dated(story.timeline(per_date=3))


def test_a_pin_joins_the_timeline_within_the_dates_asked_for(story):
    quote = unlisted(story)
    story.edit(quote, pinned=True)
    timeline = story.timeline(dates=2)
    assert len(timeline.entries) == 2
    assert dated(timeline)[quote.text] == date(2025, 3, 6)
    assert quote.text not in dated(story.between("2025-04").timeline())
    assert quote.text not in dated(story.where("Prewitt").timeline())


def test_a_pin_keeps_the_date_that_the_timeline_gave(story):
    quote = unlisted(story)
    story.edit(quote, pinned=True, listed="2025-03-05")
    assert dated(story.timeline("facts", step="day"))[quote.text] == date(2025, 3, 5)


@pytest.mark.parametrize(
    ("step", "expected"),
    [("day", "2025-04-17"), ("week", "2025-04-14"), ("hour", "2025-04-17T00:00:00+00:00")],
)
def test_a_new_date_moves_a_sentence_at_any_step(story, step, expected):
    quote = story.timeline().entries[0].sentences[0]
    story.edit(quote, date="2025-04-17")
    rows = story.timeline(step=step).to_rows()
    assert [row["date"] for row in rows if row["text"] == quote.text] == [expected]
    assert quote.text not in dated(story.between(None, "2025-03").timeline(step=step))


def test_a_date_after_the_story_is_upcoming(story):
    quote = unlisted(story)
    story.edit(quote, date="2026-01-01")
    assert story.timeline().upcoming[-1].sentences[0].text == quote.text


def test_the_command_line_and_the_report_follow_the_edits(story, command):
    first, second = (entry.sentences[0] for entry in story.timeline().entries[:2])
    topic = story.topics().children[0]
    story.edit(first, hidden=True)
    story.edit(second, note="Ask the council")
    story.rename_topic(topic.id, "My own name")
    path = story.store.path
    entries = json.loads(command("timeline", path, "--format", "json").out)["entries"]
    notes = {quote["text"]: quote.get("note") for entry in entries for quote in entry["sentences"]}
    assert first.text not in notes
    assert notes[second.text] == "Ask the council"
    assert "My own name" in command("topics", path).out
    assert len(story.where(topic="my own name")) == topic.documents
    report = command("report", path).out
    assert "Ask the council" in report
    assert "My own name" in report
    assert first.text not in report


def test_a_new_name_reaches_the_news(story):
    story.rename_topic(story.catch_up(peek=True).entries[0].topic_id, "Mine")
    assert story.catch_up(peek=True).entries[0].topic == "Mine"


def test_edits_vanish_with_their_document(story):
    quote = unlisted(story)
    story.edit(quote, pinned=True, note="a private remark")
    story.remove(quote.document)
    assert story.edits().sentences == ()
    assert b"a private remark" not in story.store.path.read_bytes()
    with closing(sqlite3.connect(story.store.path)) as db:
        assert db.execute("SELECT count(*) FROM sentence_edits").fetchone() == (0,)


def test_edits_outlive_a_rewrite():
    stays, goes = "The ferry sank off the north pier.", "Two sailors are still missing at sea."
    record = {"id": "a", "url": "https://news.example/a", "date": "2025-01-02"}
    story = Story.read([record | {"text": f"{stays} {goes}"}])
    story.edit(Address("a", 0), note="kept")
    story.edit(Address("a", len(stays) + 1), pinned=True)
    story.add([record | {"text": f"Both sailors were found alive. {stays}"}])
    quotes = {edit.sentence.text: edit.sentence for edit in story.edits().sentences}
    assert (quotes[stays].start, quotes[stays].revision, quotes[stays].note) == (31, None, "kept")
    assert quotes[goes].revision is not None
    assert [passage.sentence.text for passage in reading.page(story, quotes[goes]).text] == [goes]
    story.edit(quotes[goes], pinned=False)
    assert len(story.edits().sentences) == 1


def test_wrong_edits_are_refused(story):
    one, other = story.topics().children[:2]
    for attempt, cause in [
        (lambda: story.edit(Address("nobody"), pinned=True), "No document"),
        (lambda: story.edit(Address("sample-01", 10**6), pinned=True), "no sentence"),
        (lambda: story.edit(Address("sample-01"), date="soon"), "not a date"),
        (lambda: story.edit(Address("sample-01"), note="x" * 10_001), "10,000"),
        (lambda: story.rename_topic(one.id, other.label), "Another topic"),
        (lambda: story.rename_topic(10**6, "Name"), "No topic"),
    ]:
        with pytest.raises(UsageError, match=cause):
            attempt()


def test_any_run_of_edits_leaves_a_sound_timeline(story):
    quotes = [entry.sentences[0] for entry in story.timeline().entries[:4]] + [unlisted(story)]
    days = st.dates(date(2025, 2, 1), date(2025, 7, 1)) | st.just("")
    changes = st.fixed_dictionaries(
        {}, optional={"pinned": st.booleans(), "hidden": st.booleans(), "date": days}
    )

    @given(st.sampled_from(quotes), changes)
    def check(quote, change):
        story.edit(quote, **change)
        timeline = story.timeline()
        rows, shown = timeline.to_rows(), dated(timeline)
        assert len(rows) == len(shown)
        assert [row["date"] for row in rows] == sorted(row["date"] for row in rows)
        for edit in story.edits().sentences:
            assert (edit.sentence.text in shown) != edit.hidden
            assert edit.hidden or edit.date in (None, shown[edit.sentence.text])

    check()
