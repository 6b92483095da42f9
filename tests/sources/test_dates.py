from datetime import datetime, timedelta, timezone

import polars as pl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline.errors import InputError
from storyline.sources import parse_date
from storyline.sources.date_columns import read_dates
from storyline.sources.dates import date_in_name, readings
from tests.sources.samples import item, rss

INSTANT = "2019-05-14T09:30:00+00:00"
WRITTEN = {
    "2019/3/7 08:15:00": "2019-03-07T08:15:00",
    "Di, 14 Mai 2019 09:30:00": "2019-05-14T09:30:00",
    "mar, 14 mayo 2019": "2019-05-14",
    "14 de mayo de 2019": "2019-05-14",
    "14 мая 2019 г.": "2019-05-14",
    "14 במאי 2019": "2019-05-14",
    "١٤ مايو ٢٠١٩": "2019-05-14",
    "1er mai 2019 à 9h30": "2019-05-01T09:30:00",
    "2019年5月14日": "2019-05-14",
    "2019年5月14日 下午3:05": "2019-05-14T15:05:00",
    "Tue, 14 May 2019 00:30:00 CEST": "2019-05-14T00:30:00+02:00",
    "Tue May 14 2019 00:30:00 GMT+0200 (Central European Summer Time)": "2019-05-14T00:30:00+02:00",
    "May 14th, 2019 at 12:05 a.m. ET": "2019-05-14T00:05:00-04:00",
    "Sept. 3, 2019 4 PM": "2019-09-03T16:00:00",
    "14-May-19": "2019-05-14",
    "1557826200": INSTANT,
    "1557826200.0": INSTANT,
    "1557826200000": INSTANT,
    "1557826200000000000": INSTANT,
    "20190514T093000Z": INSTANT,
    "Tue May 14 09:30:00 +0000 2019": INSTANT,
    "2019-05-14 09:30:00.123456 UTC": INSTANT,
    "2019-05-14 09:30:00+00": INSTANT,
    "20190514": "2019-05-14",
    "43599": "2019-05-14",
    "43599.395833": "2019-05-14T09:30:00",
    " 2020-02-29 ": "2020-02-29",
    "2019-02-29": None,
    "2019-05-14T25:00:00": None,
    "May 2019": None,
    "14 May": None,
    "09:30": None,
    "2019": None,
    "0": None,
    "yesterday": None,
}


@pytest.mark.parametrize(("written", "meant"), WRITTEN.items())
def test_one_date(written, meant):
    assert parse_date(written) == meant


def test_cells_and_feeds_read_dates_alike(load):
    meant = list(WRITTEN.values())
    assert load([{"date": date, "text": "Rain."} for date in WRITTEN]).column("date") == meant
    feed = rss(*(item(number, date=date) for number, date in enumerate(WRITTEN)))
    assert load("feed.xml", feed).column("date") == meant


def table(*dates):
    return "Published,Text\n" + "".join(f"{date},Rain fell.\n" for date in dates)


def test_one_row_settles_the_order_for_the_column(load):
    assert load("a.csv", table("03/04/2021", "25/04/2021"))[0].date == "2021-04-03"
    assert (
        load("a.csv", table("3/4/21 1:00 PM", "4/25/21 2:00 PM"))[0].date == "2021-03-04T13:00:00"
    )


def test_that_row_may_be_in_a_later_batch(load, monkeypatch):
    monkeypatch.setattr("storyline.sources.limits.BATCH_BYTES", 200)
    dates = load("a.csv", table(*["03/04/2021"] * 40, "25/04/2021")).column("date")
    assert dates == ["2021-04-03"] * 40 + ["2021-04-25"]


@pytest.mark.parametrize("dates", [("03/04/2021", "05/04/2021"), ("25/04/2021", "04/26/2021")])
def test_an_unclear_order_is_refused(load, dates):
    with pytest.raises(InputError, match=r"row \d: in column 'Published'.*--date-order"):
        load("a.csv", table(*dates))
    assert load("a.csv", table(*dates), date_order="dmy")[0].date.startswith("2021-04")


def test_an_unreadable_date_keeps_the_document(load):
    documents = load("a.csv", table("2021-04-03", "soon", ""))
    assert documents.column("date") == ["2021-04-03", None, None]
    assert "a.csv, row 3: 'soon' is not a date" in documents.told


@pytest.mark.parametrize(
    ("name", "day"),
    [
        ("in/2019-05-14-flood.md", "2019-05-14"),
        ("flood_20190514_0930.txt", "2019-05-14"),
        ("2019/05/14/flood.txt", "2019-05-14"),
        ("14 May 2019/flood.txt", "2019-05-14"),
        ("minutes 14.05.2019.docx", "2019-05-14"),
        ("03-04-2021.txt", None),
        ("item2019051400.txt", None),
    ],
)
def test_dates_in_names(name, day):
    assert date_in_name(name) == day


SHAPES = [
    "%Y-%m-%d",
    "%Y-%m-%dT%H:%M:%SZ",
    "%Y-%m-%d %H:%M",
    "%Y-%m-%d %H:%M:%S.%f%z",
    "%a %b %d %H:%M:%S %z %Y",
    "%a, %d %b %Y %H:%M:%S %z",
    "%a, %d %b %Y %H:%M:%S GMT",
    "%d/%m/%Y",
    "%m/%d/%Y %H:%M",
]
zones = st.integers(-48, 56).map(lambda quarters: timezone(timedelta(minutes=15 * quarters)))
moments = st.datetimes(datetime(1900, 1, 1), datetime(2100, 1, 1), timezones=zones)


@given(st.lists(st.builds(datetime.strftime, moments, st.sampled_from(SHAPES)), min_size=1))
def test_columns_agree_with_single_dates(written):
    assert read_dates(pl.Series(written)).rows() == [readings(date) for date in written]


@given(moments)
def test_the_instant_and_its_offset_survive(moment):
    meant = moment.replace(microsecond=0).isoformat()
    assert parse_date(moment) == parse_date(f"{moment:%a, %d %b %Y %H:%M:%S %z}") == meant


PIECES = [*"0123456789:-+/., TZ年²٣", "May", "2019", "pm", "ET", "CEST", "24:00", "9999", "e9"]


@settings(max_examples=400)
@given(st.lists(st.sampled_from(PIECES), max_size=16).map("".join) | st.text(max_size=20))
def test_any_text_gives_a_valid_date_or_none(written):
    date = parse_date(written, "dmy")
    assert date is None or (datetime.fromisoformat(date) and len(date) in (10, 19, 25))
