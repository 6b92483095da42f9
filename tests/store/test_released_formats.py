"""Files saved by releases. Never replace one: a later format brings a migration instead."""

import gzip
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from storyline import Story


@pytest.mark.parametrize("with_cache", [True, False])
def test_format_1_opens_whole(tmp_path, with_cache):
    path = tmp_path / "old.story"
    path.write_bytes(gzip.decompress(Path(__file__).with_name("format-1.story.gz").read_bytes()))
    if not with_cache:
        with closing(sqlite3.connect(path)) as db, db:
            db.execute("DELETE FROM cache")
    with Story.open(path, create=False) as story:
        assert len(story) == 80
        assert story.document("sample-07").text.startswith("At least four people died")
        (followed,) = story.follows().sources
        assert (followed.source, followed.query) == ("hn:harrowmere dam", "flood")

        pinned, hidden, moved = story.edits().to_dict()["sentences"]
        assert pinned["sentence"]["pinned"] and pinned["sentence"]["note"] == "Check the toll."
        assert hidden["hidden"] and hidden["sentence"]["document"] == "sample-13"
        assert moved["date"] == "2025-04-27"

        labels = {node.id: node.label for _, node in story.topics(words=0).walk()}
        assert len(labels) >= 16 and labels[5] == "Money"
        update = story.timeline("updates").entries[1]
        assert str(update.date) == "2025-03-24"
        assert [q.document for q in update.sentences] == ["sample-26", "sample-31", "sample-30"]
        assert story.catch_up().documents == 0
        assert story.add([{"date": "2025-05-20", "text": "The dam will be rebuilt."}]).added == 1
        assert story.catch_up().documents == 1
