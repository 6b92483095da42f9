import datetime as dt

import numpy as np
import polars as pl
import pytest
import regex
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.text.mentions import Kind, cue_words, find_mentions

EPOCH = dt.date(1970, 1, 1)
THURSDAY = dt.date(2021, 6, 10)


def find(texts, language="en", today=THURSDAY):
    days = np.full(len(texts), (today - EPOCH).days, np.int32)
    languages = pl.Series([language] * len(texts), dtype=pl.String)
    return find_mentions(pl.Series(texts, dtype=pl.String), days, languages)


def named(text, language="en", today=THURSDAY):
    """The days named, with a question mark after each plan."""
    found = find([text], language, today)
    return " ".join(
        f"{EPOCH + dt.timedelta(int(day))}{'?' * int(planned)}".removeprefix("2021-")
        for day, planned in zip(found.day, found.planned, strict=True)
    )


ENGLISH = {
    "The dam failed on Tuesday.": "06-08",
    "Talks will resume on Tuesday.": "06-15?",
    "She said on Tuesday that talks will resume.": "06-08",
    "She said that talks would resume on Tuesday.": "06-15?",
    "Talks will resume, she said on Tuesday.": "06-08",
    "On Monday, the court will hear the case.": "06-14?",
    "The report will be published on Monday and Tuesday.": "06-14? 06-15?",
    "The mayor will visit the flooded town on Monday.": "06-14?",
    "Police will look into Tuesday's crash.": "06-08",
    "Tuesday's vote will settle it.": "06-15?",
    "Crowds gathered ahead of Saturday's vote.": "06-12?",
    "The dam failed on Thursday.": "06-10",
    "The owner could not be reached on Tuesday.": "06-08",
    "The dam failed last Thursday.": "06-03",
    "The dam failed on Tuesday last week.": "06-01",
    "The vote is next Thursday.": "06-17?",
    "The council will vote today.": "06-10?",
    "The council voted yesterday and meets again tomorrow.": "06-09 06-11?",
    "It burst three days ago.": "06-07",
    "It burst last night.": "06-09",
    "Drilling was halted until 30 November.": "11-30?",
    "Crowds gathered ahead of the wedding on Friday.": "06-11?",
    "It burst on Tuesday, 20 April.": "04-20",
    "It opened on Sept. 3, 1998.": "1998-09-03",
    "It opened on the 3rd of May last year.": "2020-05-03",
    "it burst on may 5th": "05-05",
    "The firm will pay for the April 20 fire.": "04-20",
    "The trial was due to open on 3 May.": "05-03?",
    "He called an election for 5 July.": "07-05?",
    "Logged 2021-05-14, 14.05.2021 and 5/14/2021.": "05-14 05-14 05-14",
    "Logged 06/08/2021 and 08/06/2021.": "06-08 06-08",
}


@pytest.mark.parametrize(("text", "days"), ENGLISH.items())
def test_english(text, days):
    assert named(text) == days


@pytest.mark.parametrize(
    "text",
    [
        "Mrs May spoke.",
        "Prices may rise, and the other 5 may fall.",
        "They joined a march 5 miles long.",
        "It has 40M users.",
        "It pumps 5,000 barrels a day.",
        "She told the Sunday Times and the Mail on Sunday.",
        "The Sun reported it, as did USA Today.",
        "They meet every Friday.",
        "In April 11 workers left.",
        "By April 20,000 had left.",
        "It happened in April 2010.",
        "There is no 31 April.",
        "Thursday 10 June 2021 13.55 GMT",
        "June 9, 2021 at 9:29 pm",
        "It recalled the Sept. 11 attacks.",
        "He left on 3 May that year.",
        "Logged 03/04/2019.",
    ],
)
def test_what_only_looks_like_a_day(text):
    assert named(text) == ""


def test_the_turn_of_the_year():
    assert named("The strike began on 28 December.", today=dt.date(2022, 1, 3)) == "12-28"
    assert named("It will end on 3 January.", today=dt.date(2020, 12, 28)) == "01-03?"


OTHERS = [
    ("de", "Der Damm brach am Dienstagabend.", "06-08"),
    ("de", "Am Dienstag soll verhandelt werden.", "06-15?"),
    ("de", "Er brach am 14. März 2019 am Morgen.", "2019-03-14"),
    ("fr", "Le barrage a cédé hier, et le 1er mai.", "06-09 05-01"),
    ("fr", "Le procès reprendra mardi.", "06-15?"),
    ("es", "Cedió el 14 de mayo de 2019 por la mañana.", "2019-05-14"),
    ("pt", "A barragem cedeu na terça-feira.", "06-08"),
    ("ru", "Плотина рухнула 14 мая.", "05-14"),
    ("tr", "Baraj 14 Mayıs'ta çöktü.", "05-14"),
    ("hi", "बांध मंगलवार को टूटा।", "06-08"),
    ("ar", "انهار السد أمس الأربعاء", "06-09"),
    ("ar", "انهار السد في ١٤ مايو", "05-14"),
    ("he", "הסכר קרס ב-14 במאי", "05-14"),
    ("zh", "大坝于2019年5月14日垮塌，昨天修复。", "2019-05-14 06-09"),
    ("zh", "会谈将于周二举行。", "06-15?"),
    ("zh", "五月二十四日，大坝垮塌。", "05-24"),
    ("ja", "ダムは28日に決壊した。", "05-28"),
    ("ko", "댐은 5월 14일에 무너졌다.", "05-14"),
    ("", "昨天垮塌", "06-09"),
    ("", "Gone yesterday", "06-09"),
    ("fi", "Pato murtui 14.5.2019.", "2019-05-14"),
]


@pytest.mark.parametrize(("language", "text", "days"), OTHERS)
def test_other_languages(language, text, days):
    assert named(text, language) == days


def test_every_mention_has_a_cue_word():
    spaced = [text for language, text, _ in OTHERS if language not in ("zh", "ja", "")]
    for text in [*spaced, *(text for text in ENGLISH if "/" not in text)]:
        words = regex.findall(r"\w+(?:(?:'|(?<=\d)\.(?=\d))\w+)*", text.lower())
        assert cue_words(pl.Series(words)).any(), text
    words = pl.Series(["月", "昨天", "the", "day", "this", "3.5", "日本"])
    assert cue_words(words).tolist() == [True, True] + [False] * 5


def test_kinds():
    found = find(["It ran on 3 May 2020, on 4 May, on Monday and yesterday."])
    assert found.kind.tolist() == list(Kind)


def test_nothing_and_noise():
    assert len(find([]).day) == 0
    assert len(find(["", "(" * 100_000 + "1" * 100_000, "a\x1fb\0"]).day) == 0
    assert len(find(["today " * 20_000]).day) == 20_000


@settings(max_examples=20, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*ENGLISH, "No day.", ""]), max_size=6))
def test_a_sentence_is_read_alone(texts):
    together = find(texts)
    for row, text in enumerate(texts):
        alone, mine = find([text]), together.sentence == row
        assert together.day[mine].tolist() == alone.day.tolist()
        assert together.planned[mine].tolist() == alone.planned.tolist()


@settings(max_examples=30, derandomize=True, deadline=None)
@given(st.dates(dt.date(1950, 1, 1), dt.date(2090, 1, 1)), st.integers(0, 6), st.integers(0, 250))
def test_a_past_day_is_found_again(today, days, more_days):
    near, far = today - dt.timedelta(days), today - dt.timedelta(more_days)
    found = find([f"It fell on {near:%A}.", f"It fell on {far.day} {far:%B}."], today=today)
    assert found.day.tolist() == [(near - EPOCH).days, (far - EPOCH).days]
