import os
import sqlite3
from contextlib import closing

import pytest

from storyline import InputError, StoreError, Story
from storyline.sample import DOCUMENTS
from storyline.store import file
from tests.store.states import analysis_of


@pytest.fixture
def path(tmp_path):
    with Story.open(tmp_path / "flood.story") as story:
        story.add(DOCUMENTS)
    return tmp_path / "flood.story"


def run_sql(path, statement):
    with closing(sqlite3.connect(path)) as db, db:
        db.execute(statement)


def make_newer(path):
    run_sql(path, "PRAGMA user_version = 2")


def make_other_database(path):
    path.unlink()
    run_sql(path, "CREATE TABLE notes (text)")


def make_text(path):
    path.write_text("Once upon a time")


def cut_short(path):
    os.truncate(path, path.stat().st_size // 2)


def plant_trigger(path):
    run_sql(path, "CREATE TRIGGER t AFTER INSERT ON state BEGIN DELETE FROM documents; END")


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (make_newer, "newer"),
        (make_other_database, "not a story"),
        (make_text, "not a story"),
        (cut_short, "damaged"),
        (plant_trigger, "programs"),
    ],
)
def test_a_file_that_cannot_be_trusted_is_refused_untouched(path, command, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    for arguments in (["add", path, DOCUMENTS], ["info", path]):
        outcome = command(*arguments)
        assert outcome.status != 0
        assert cause in outcome.err and outcome.err.count("\n") == 1
    assert path.read_bytes() == before
    assert list(path.parent.iterdir()) == [path]


@pytest.mark.parametrize(
    "damage",
    [
        "DELETE FROM cache",
        "DELETE FROM cache WHERE name = 'terms.kind'",
        "UPDATE cache SET data = zeroblob(length(data)) WHERE name = 'tokens.form'",
        "UPDATE cache SET data = zeroblob(length(data))",
        "UPDATE cache SET type = 'O'",
        "UPDATE cache SET data = 7",
        "UPDATE cache SET owner = replace(owner, '-', '-0')",
    ],
)
def test_a_damaged_or_outdated_cache_is_rebuilt(path, sample, damage):
    run_sql(path, damage)
    with Story.open(path) as story:
        assert analysis_of(story) == analysis_of(sample)
        assert story.add(DOCUMENTS).added == 0


def test_a_read_only_story_can_be_read_but_not_changed(path, monkeypatch):
    run_sql(path, "DELETE FROM cache")
    before = path.read_bytes()
    # Permissions do not bind root, who runs the tests in a container.
    monkeypatch.setattr(os, "access", lambda *_: False)
    with Story.open(path) as story:
        assert story.timeline().entries and story.topics().children
        with pytest.raises(StoreError, match="read-only"):
            story.add({"text": "More news."})
        assert list(path.parent.iterdir()) == [path]
    assert path.read_bytes() == before


def test_a_full_disk_loses_nothing(path):
    with Story.open(path) as story:
        with story.store.writing() as db:
            db.execute("PRAGMA max_page_count = 1")
        with pytest.raises(StoreError, match="disk is full"):
            story.add({"text": "Much more news. " * 50_000})
        assert len(story) == 80


def test_a_second_writer_is_told_of_the_first_and_readers_go_on(path, monkeypatch):
    monkeypatch.setattr(file, "WAIT_SECONDS", 0)
    with Story.open(path) as first, first.store.writing(), Story.open(path) as second:
        assert len(second) == 80
        with pytest.raises(StoreError, match="another program is writing"):
            second.add({"text": "More news."})


def test_removed_text_is_nowhere_in_the_files(path):
    secret = {"id": "s", "date": "2025-05-13", "url": "https://a.example/s"}
    with Story.open(path) as story:
        story.catch_up()
        for ending in ("a cellar", "an attic"):
            story.add({**secret, "text": f"Police found Zyxwulon Quibbet hiding in {ending}. " * 3})
            assert story.catch_up().entries
        story.topics()
        story.timeline("updates")
        story.remove("s")
        for saved in path.parent.iterdir():
            assert b"yxwulon" not in saved.read_bytes()
        assert len(story) == 80


def test_a_missing_story_is_not_made_by_reading_it(tmp_path):
    with pytest.raises(InputError, match="no such story"):
        Story.read(tmp_path / "none.story")
    assert not list(tmp_path.iterdir())
