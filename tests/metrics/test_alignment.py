from datetime import date

import pytest

from storyline.metrics import Score, score_timeline, timeline_scores

REFERENCE = {"2021-03-01": ["Dam fails.", "Valley floods."], "2021-03-09": ["Minister resigns."]}


def test_a_timeline_matches_itself():
    assert score_timeline(REFERENCE, REFERENCE) == {"ar1": 1, "ar2": 1, "date_f1": 1}


def test_several_days_may_share_one_partner():
    system = {"2021-03-01": ["The dam failed."], "2021-03-02": ["Valley floods.", "Cattle drown."]}
    scores = timeline_scores(system, REFERENCE)
    assert scores["ar1"].precision == pytest.approx((2 + 2 / 2) / 6)
    assert scores["ar1"].recall == pytest.approx(2 / 6)
    assert scores["date_f1"] == Score(0.5, 0.5)


def test_likeness_can_outweigh_nearness():
    reference = {"2021-03-02": ["Bridge closes."], "2021-03-04": ["Minister resigns."]}
    scores = timeline_scores({"2021-03-01": ["Minister resigns."]}, reference)
    assert scores["ar1"].precision == pytest.approx(1 / 4)


def test_hours_fall_into_their_day():
    system = {"2021-03-01T09:00:00Z": ["Dam fails."], "2021-03-01T11:00:00Z": ["Valley floods."]}
    assert score_timeline(system, {date(2021, 3, 1): REFERENCE["2021-03-01"]})["ar2"] == 1


def test_f1_is_taken_of_the_means():
    system = {"2021-03-01": ["a"], "2021-03-02": ["a"]}
    short, long = {"2021-03-01": ["a"]}, {f"2021-03-0{day}": ["a"] for day in range(1, 5)}
    assert score_timeline(system, short, long)["date_f1"] == 0.75


def test_an_empty_timeline_scores_zero():
    assert set(score_timeline({}, REFERENCE).values()) == {0}


def test_chinese_timelines_are_scored():
    timeline = {"2021-03-01": ["大坝倒塌，三人受伤。"]}
    assert score_timeline(timeline, timeline)["ar2"] == 1
