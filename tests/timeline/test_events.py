import random
from dataclasses import asdict
from datetime import UTC, date, datetime, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline import Story
from storyline.errors import InputError, UsageError
from storyline.evaluation.files import read_timeline
from storyline.sample import REFERENCE


def story_of(*dated_texts, **fields):
    return Story.read([{"date": day, "text": text, **fields} for day, text in dated_texts])


def told(entries):
    return {str(entry.date): " ".join(q.text for q in entry.sentences) for entry in entries}


def test_the_sample_has_its_turning_points(sample):
    timeline = sample.timeline()
    days = told(timeline.entries)
    assert "collapse" in days["2025-03-04"]
    assert "resigned" in days["2025-03-24"]
    assert len(days.keys() & read_timeline(REFERENCE).keys()) >= 0.7 * len(days)
    assert list(days) == sorted(days)
    assert list(told(timeline.upcoming)) == ["2025-06-02", "2025-06-16", "2025-09-15"]
    assert "dam" in [word.lower() for word in timeline.focus]
    assert not any("newsletter" in text or "fiction" in text for text in days.values())


@settings(max_examples=25)
@given(
    st.dates(date(2025, 2, 20), date(2025, 5, 20)),
    st.integers(0, 80),
    st.integers(1, 40),
    st.integers(1, 4),
    st.sampled_from(["day", "week", "month"]),
    st.sampled_from([(), ("DAM",), ("water", "inquiry")]),
)
def test_any_request_is_kept_to(sample, start, days, dates, per_date, step, focus):
    end = start + timedelta(days)
    timeline = sample.between(start, end).timeline(
        dates=dates, per_date=per_date, step=step, focus=focus
    )
    assert len(timeline.entries) <= dates
    assert bool(timeline.entries) != bool(timeline.reason)
    assert len({entry.date for entry in timeline.entries}) == len(timeline.entries)
    quotes = [quote for entry in timeline.entries for quote in entry.sentences]
    assert len({quote.text for quote in quotes}) == len(quotes)
    for entry in timeline.entries + timeline.upcoming:
        assert start <= entry.date <= end
        assert 1 <= len(entry.sentences) <= per_date
        for quote in entry.sentences:
            whole = getattr(sample.document(quote.document), quote.field)
            assert whole[quote.start : quote.end] == quote.text
            assert not focus or any(word.lower() in quote.text.lower() for word in focus)


def test_as_many_as_were_asked_for(sample):
    assert [len(entry.sentences) for entry in sample.timeline(dates=6, per_date=2).entries] == [
        2
    ] * 6


def test_the_order_of_the_input_changes_nothing(sample):
    documents = [asdict(document) for document in sample.documents()]
    random.Random(1).shuffle(documents)
    assert Story.read(documents).timeline(per_date=2) == sample.timeline(per_date=2)


def test_an_event_is_dated_by_when_it_happened():
    story = story_of(("2021-06-10", "The old harbour wall collapsed on Tuesday after a storm."))
    assert list(told(story.timeline().entries)) == ["2021-06-08"]


def test_a_later_article_is_evidence_for_the_period():
    story = story_of(
        ("2021-06-01", "Engineers inspected the old harbour wall and found several cracks."),
        ("2021-09-20", "The old harbour wall collapsed on 8 June after a violent storm."),
    )
    (entry,) = story.between("2021-06-05", "2021-06-30").timeline().entries
    assert (entry.date, entry.sentences[0].published) == (date(2021, 6, 8), "2021-09-20")


def test_a_plan_is_never_what_happened():
    plan = ("2021-06-10", "Talks between the union and the port will resume on Tuesday.")
    strike = ("2021-06-09", "Dock workers walked out of the port over unpaid wages.")
    timeline = story_of(plan, strike).timeline()
    assert list(told(timeline.entries)) == ["2021-06-09"]
    assert told(timeline.upcoming) == {"2021-06-15": plan[1]}

    later = ("2021-06-20", "The port reopened after the company paid the missing wages.")
    forecast = ("2021-06-12", "The strike will close every terminal along the northern coast.")
    timeline = story_of(plan, strike, forecast, later).timeline()
    assert list(told(timeline.entries)) == ["2021-06-09", "2021-06-20"]
    assert not timeline.upcoming


def test_no_entry_repeats_another():
    timeline = story_of(
        ("2021-06-01", "The mayor of Tolvane resigned over the failed harbour contract."),
        ("2021-06-03", "Over the failed harbour contract, the mayor of Tolvane has resigned."),
        ("2021-06-09", "Voters elected a retired ferry captain to lead the council."),
    ).timeline()
    assert sum("resigned" in text for text in told(timeline.entries).values()) == 1
    assert len(timeline.entries) == 2


def test_a_chronology_dates_the_sentences_under_its_headings():
    events = {
        "3 March": "Divers found a long crack in the harbour wall.",
        "9 March": "The council closed the eastern pier to all ships.",
        "2 April": "A storm carried the lighthouse into the sea.",
        "7 April": "Ministers promised money for a new breakwater.",
    }
    text = "\n\n".join(f"{day}\n\n{event}" for day, event in events.items())
    days = told(story_of(("2021-04-10", text)).between("2021").timeline().entries)
    assert list(days) == ["2021-03-03", "2021-03-09", "2021-04-02", "2021-04-07"]
    assert list(days.values()) == list(events.values())


def test_a_missing_year_is_settled_by_the_rest_of_the_story():
    reports = [
        (f"2021-04-2{day}", f"The ferry sank on 20 April with {cargo} on board.")
        for day, cargo in enumerate(["timber", "forty cars", "sheep and grain"], 1)
    ]
    recap = ("2022-02-25", "The 20 April disaster ended the island's only crossing.")
    assert not story_of(*reports, recap).timeline().upcoming
    assert list(told(story_of(recap).timeline().upcoming)) == ["2022-04-20"]


def test_a_passing_comparison_with_the_distant_past_stays_out(sample):
    aside = {"date": "2025-03-10", "text": "A smaller dam failed in the next valley on 2 May 1964."}
    story = Story.read([*map(asdict, sample.documents()), aside])
    assert story.timeline().entries[0].date.year == 2025


def test_few_documents():
    assert Story.read([]).timeline().reason == "There are no documents."
    assert "date" in Story.read([{"text": "The wall fell into the sea."}]).timeline().reason
    assert "reads well" in story_of(("2021-06-01", "...")).timeline().reason
    one_day = story_of(
        ("2021-06-01", "The harbour wall fell into the sea during a storm."),
        ("2021-06-01", "Police closed the coast road to all traffic."),
        ("2021-06-01", "Fishermen moved their boats to a neighbouring port."),
    )
    (entry,) = one_day.timeline().entries
    assert len(entry.sentences) == 3
    assert "'zebra'" in one_day.timeline(focus="zebra").reason
    assert "period" in one_day.between("2030").timeline().reason


def test_other_scripts():
    story = story_of(
        ("2021-06-10", "6月8日，港口的防波堤在暴风雨中垮塌，三艘渔船沉没。"),
        ("2021-06-15", "市政府昨天宣布，港口已经恢复通航，渔民陆续返回。"),
    )
    assert list(told(story.timeline().entries)) == ["2021-06-08", "2021-06-14"]
    assert list(told(story.timeline(focus="三艘渔船").entries)) == ["2021-06-08"]


@pytest.mark.parametrize(
    "options",
    [
        {"dates": 0},
        {"per_date": 99},
        {"step": "minute"},
        {"focus": "?"},
        {"dates": 5000, "per_date": 9},
    ],
)
def test_a_wrong_request(sample, options):
    with pytest.raises(UsageError):
        sample.timeline(**options)


def test_hours_need_times():
    with pytest.raises(UsageError, match="no times"):
        story_of(("2021-06-01", "The wall fell into the sea.")).timeline(step="hour")


@pytest.mark.parametrize("content", ["", "[]", '{"days": {"features": []}}', "[" * 100_000])
def test_weights_that_are_not(sample, tmp_path, content):
    (tmp_path / "weights.json").write_text(content)
    with pytest.raises(InputError, match="not a timeline's weights"):
        sample.timeline(weights=tmp_path / "weights.json")


NEWS = {
    3: "lighthouse collapsed",
    14: "ferry capsized",
    25: "mayor resigned",
}


@pytest.fixture(scope="module")
def posts():
    """Thirty hours of idle posts, with three bursts of news."""
    rng = random.Random(0)
    words = ["".join(rng.choices("bdklmnprst", k=3)) + end for end in ("an", "or", "il") * 100]
    rows = []
    for hour in range(30):
        for minute in range(40):
            filler = "the {} of the {} near the {} {}".format(*rng.sample(words, 4))
            text = f"I think I like {filler}."
            if hour in NEWS and minute % 2:
                text = f"Police say the {NEWS[hour]} at {filler}."
            when = datetime(2021, 6, 1, tzinfo=UTC) + timedelta(hours=hour, minutes=minute)
            rows.append((when.isoformat(), text))
    return story_of(*rows, source_type="post")


def test_a_fast_stream_goes_by_the_hour(posts):
    timeline = posts.timeline(dates=3)
    assert (timeline.step, timeline.timezone) == ("hour", "UTC")
    assert [entry.date.hour for entry in timeline.entries] == [3, 14, 1]
    for entry, news in zip(timeline.entries, NEWS.values(), strict=True):
        assert news in entry.sentences[0].text


def test_hours_in_another_zone(posts):
    local = posts.in_timezone("Asia/Tokyo").between("2021-06-01T20:00", "2021-06-01")
    (entry,) = local.timeline(dates=1).entries
    assert entry.date.isoformat() == "2021-06-01T23:00:00+09:00"


def test_a_stream_by_the_day(posts):
    days = told(posts.timeline(step="day", per_date=1).entries)
    assert list(days) == ["2021-06-01", "2021-06-02"]
    assert "mayor resigned" in days["2021-06-02"]


def test_the_oil_spill(bpoil):
    days = told(bpoil.timeline().entries)
    assert "explo" in days["2010-04-20"]
    assert "cap" in days["2010-07-15"]
    assert min(days) == "2010-04-20"


def test_the_mutiny_hour_by_hour(wagner):
    timeline = wagner.timeline()
    assert timeline.step == "hour"
    assert sum(entry.date.day in (23, 24) for entry in timeline.entries) >= 24
