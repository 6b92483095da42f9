import json
import random
from concurrent.futures import ThreadPoolExecutor

import pytest

from storyline import InputError, Story, UsageError, arrays
from storyline.documents import Batch, ReadLog, ReadOptions
from storyline.sample import DOCUMENTS
from storyline.sources import read
from storyline.store import changes
from tests.store.states import analysis_of

RECORDS = [json.loads(line) for line in DOCUMENTS.read_text(encoding="utf-8").splitlines()]


def texts(story):
    return {document.id: document.text for document in story.documents()}


def from_feed(story, *records):
    log = ReadLog()
    frames = [batch.frame for batch in read([list(records)], ReadOptions(), log)]
    return story.add_batches(
        [Batch(frame, "feed", "https://a.example/feed") for frame in frames], log
    )


@pytest.mark.parametrize("seed", range(3))
def test_order_and_batching_change_nothing(sample, tmp_path, seed):
    records = random.Random(seed).sample(RECORDS, len(RECORDS))
    for start in range(0, len(records), 27):
        with Story.open(tmp_path / "a.story") as story:
            story.add(records[start : start + 27])
    with Story.open(tmp_path / "a.story") as story:
        assert analysis_of(story) == analysis_of(sample)


def test_the_size_of_a_block_changes_nothing(sample, monkeypatch):
    monkeypatch.setattr(arrays, "BLOCK", 500)
    assert analysis_of(Story.read(RECORDS)) == analysis_of(sample)


def test_a_merge_left_to_the_next_reader_gives_the_same_story(sample, tmp_path, monkeypatch):
    monkeypatch.setattr(changes, "QUICK_MERGE_BYTES", 0)
    with Story.open(tmp_path / "a.story") as story:
        story.add(RECORDS[2:])
        assert [story.add(record).copies for record in RECORDS[:2]] == [None, None]
    with Story.open(tmp_path / "a.story") as story:
        assert analysis_of(story) == analysis_of(sample)


@pytest.mark.parametrize("keep_ids", [True, False])
def test_adding_again_adds_nothing(keep_ids):
    records = [{k: v for k, v in record.items() if keep_ids or k != "id"} for record in RECORDS]
    story = Story.read(records)
    again = story.add(records)
    assert (again.added, again.unchanged, len(story)) == (0, 80, 80)


def test_an_item_whose_id_or_tracking_changed_is_not_new():
    item = {
        "id": "1",
        "date": "2021-03-01",
        "text": "The dam held.",
        "url": "https://a.example/1?p=2",
    }
    story = Story.read([item])
    assert story.add({**item, "id": "guid-7"}).added == 0
    assert story.add({**item, "url": "https://a.example/1?utm_source=x&p=2&fbclid=9"}).added == 0
    assert story.add({**item, "id": "2", "url": "https://a.example/1?p=3"}).added == 1


def test_a_rewrite_is_current_and_the_earlier_text_still_resolves():
    story = Story.read([{"id": "1", "text": "Twelve died.", "url": "https://a.example/1"}])
    added = story.add({"id": "1", "text": "Twenty died.", "url": "https://a.example/1"})
    assert (added.added, added.rewritten) == (0, 1)
    assert texts(story) == {"1": "Twenty died."}
    assert story.document("1", revision=1).text == "Twelve died."
    story.add({"id": "1", "text": "Twelve died.", "url": "https://a.example/1"})
    assert texts(story) == {"1": "Twenty died."}


def test_a_feed_rewrites_its_own_items_and_brings_back_none_that_was_removed():
    story = Story()
    from_feed(story, {"id": "1", "text": "First."}, {"id": "2", "text": "Second."})
    from_feed(story, {"id": "1", "text": "First, amended."})
    story.remove("2")
    from_feed(story, {"id": "2", "text": "Second, amended."})
    assert texts(story) == {"1": "First, amended."}


def test_two_files_that_number_their_rows_alike_lose_nothing():
    first = [{"id": "1", "date": "2021-03-01", "text": "The dam held."}]
    second = [{"id": "1", "date": "2021-03-02", "text": "The road closed."}]
    story = Story.read(first, second)
    assert texts(story) == texts(Story.read(second, first))
    assert texts(story)["1"] == "The dam held."
    assert sorted(texts(story).values()) == ["The dam held.", "The road closed."]
    assert story.add(first, second, story.documents()).added == 0


def test_comments_under_one_address_are_all_kept():
    comments = [
        {"url": "https://a.example/thread", "text": text} for text in ("Yes.", "No.", "No.")
    ]
    assert len(Story.read(comments)) == 3


def test_an_add_that_fails_changes_nothing(tmp_path):
    with Story.open(tmp_path / "a.story") as story:
        story.add(RECORDS[:5])

        def failing():
            yield from read([RECORDS[5:]], ReadOptions(), ReadLog())
            raise InputError("cut off")

        with pytest.raises(InputError):
            story.add_batches(failing(), ReadLog())
        assert len(story) == 5
        assert story.add(RECORDS).added == 75


def test_an_open_story_sees_what_another_program_adds(tmp_path):
    with Story.open(tmp_path / "a.story") as ours, Story.open(tmp_path / "a.story") as theirs:
        assert len(ours) == 0
        theirs.add(RECORDS[:5])
        assert len(ours) == 5


def test_writers_take_turns(sample, tmp_path):
    def add(records):
        with Story.open(tmp_path / "a.story") as story:
            return story.add(records).added

    with ThreadPoolExecutor(4) as pool:
        assert sum(pool.map(add, [RECORDS[n::4] for n in range(4)])) == 80
    with Story.open(tmp_path / "a.story") as story:
        assert analysis_of(story) == analysis_of(sample)


def test_removing_equals_never_having_added():
    story = Story.read(RECORDS)
    assert story.where(source_type="post").remove() == 14
    kept = Story.read([record for record in RECORDS if record["source_type"] != "post"])
    assert analysis_of(story) == analysis_of(kept)


def test_remove_needs_to_be_told_what():
    story = Story.read(RECORDS[:3])
    for ids in [(), ("sample-01", "no such id")]:
        with pytest.raises(UsageError):
            story.remove(*ids)
    assert len(story) == 3


def test_a_saved_copy_and_a_story_as_input_are_the_same_story(sample, tmp_path):
    with Story.read(RECORDS[:40]).save(tmp_path / "a.story") as saved:
        assert len(saved) == 40
    assert analysis_of(Story.read(tmp_path / "a.story", RECORDS[40:])) == analysis_of(sample)


@pytest.mark.parametrize("seed", range(3))
def test_no_text_is_judged_by_its_neighbour(seed):
    rng = random.Random(seed)
    parts = 'RT @ann: ... . ! " \n - I No A.B Mr 3 http://t.co/i #flood The water rose dam'.split(
        " "
    )
    records = [
        {"id": str(number), "text": " ".join(rng.choices(parts, k=rng.randint(1, 8)))}
        for number in range(1500)
    ]
    assert analysis_of(Story.read(records)) == analysis_of(Story.read(records[::-1]))
