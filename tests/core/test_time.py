from datetime import date

import pytest

from storyline import Story, UsageError
from storyline.corpus.axis import fitting_step, time_axis
from storyline.periods import Period, time_zone


def story_of(*dates):
    return Story.read(
        [{"id": str(n), "date": d, "text": f"Report {n}."} for n, d in enumerate(dates)]
    )


def ids(story):
    return [document.id for document in story.documents()]


def test_a_day_is_the_publishers_and_an_hour_is_an_instant():
    story = story_of("2019-05-14T00:30:00+02:00", "2019-05-13T23:00:00Z", None)
    assert ids(story) == ["0", "1", "2"]
    assert ids(story.between("2019-05-14", "2019-05-14")) == ["0"]
    assert ids(story.between("2019-05-13T22:00", "2019-05-13T22:30")) == ["0"]
    assert ids(story.in_timezone("Asia/Tokyo").between("2019-05-14T08:00")) == ["1"]
    assert ids(story.between("2019-05", "2019")) == ["0", "1"]


@pytest.mark.parametrize("bounds", [("2020-02-30", None), ("soon", None), ("2021", "2020")])
def test_a_wrong_period_is_refused(bounds):
    with pytest.raises(UsageError):
        Period.parse(*bounds)


@pytest.mark.parametrize("stray", ["1970-01-01", "2099-06-01"])
def test_a_stray_date_is_suspect_and_stretches_nothing(stray):
    story = story_of(stray, *(f"2021-03-{day:02}" for day in range(1, 11)))
    info = story.info()
    assert (info.suspect, info.start, info.end) == (("0",), date(2021, 3, 1), date(2021, 3, 10))
    assert (story.reading.suspect, info.undated, info.documents) == (1, 0, 11)
    assert fitting_step(story.corpus, 30) == "day"


def test_a_story_that_is_simply_long_has_no_suspects():
    assert story_of(*(f"{year}-01-05" for year in range(1980, 2021, 8))).info().suspect == ()


def test_weeks_start_on_monday_and_hours_follow_the_zone():
    corpus = story_of("2010-05-23T10:10", "2010-05-24T10:40", "2010-06-07T00:00").corpus
    weeks = time_axis(corpus, "week")
    assert weeks.count(corpus.docs).tolist() == [1, 1, 0, 1]
    assert weeks.period(1) == Period(date(2010, 5, 24), date(2010, 5, 30))
    assert time_axis(corpus, "month").count(corpus.docs).tolist() == [2, 1]
    hours = time_axis(corpus, "hour", time_zone("Asia/Kolkata"))
    assert hours.period(0).start.isoformat() == "2010-05-23T15:00:00+05:30"
