import json
from urllib.parse import urlsplit

from storyline import sample
from storyline.documents import FIELDS, SOURCE_TYPES

ROWS = [json.loads(line) for line in sample.DOCUMENTS.read_text("utf-8").splitlines()]


def test_the_sample_has_every_field_and_source_type():
    assert {tuple(row) for row in ROWS} == {FIELDS}
    assert {row["source_type"] for row in ROWS} == set(SOURCE_TYPES)
    assert len({row["id"] for row in ROWS}) == len({row["url"] for row in ROWS}) == len(ROWS)


def test_no_address_is_real():
    assert all(urlsplit(row["url"]).hostname.endswith(".example") for row in ROWS)


def test_every_day_of_the_reference_is_reported():
    assert set(json.loads(sample.REFERENCE.read_text("utf-8"))) <= {r["date"][:10] for r in ROWS}
