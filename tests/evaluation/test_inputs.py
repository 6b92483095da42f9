import json
import shutil

import pytest

from storyline import sample
from storyline.errors import InputError, StorylineError, UsageError
from storyline.evaluation.datasets import read_topics
from storyline.evaluation.files import as_timeline, read_timeline
from storyline.evaluation.leaks import find_leaks
from storyline.evaluation.systems import load_systems

SENTENCES = [sentence for day in read_timeline(sample.REFERENCE).values() for sentence in day]


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "dam/timelines").mkdir(parents=True)
    shutil.copy(sample.REFERENCE, tmp_path / "dam/timelines/ours.json")
    leak = {"id": "recap", "date": "2025-05-13T08:00:00Z", "text": " ".join(SENTENCES[:8]).upper()}
    text = sample.DOCUMENTS.read_text("utf-8") + json.dumps(leak)
    (tmp_path / "dam/documents.jsonl").write_text(text, "utf-8")
    return tmp_path


def test_a_document_that_holds_the_reference_is_left_out(folder):
    (topic,) = read_topics(folder)
    notes = []
    assert len(topic.documents(notes)) == 80
    assert "recap" in notes[0]
    assert len(topic.documents(notes, keep_leaks=True)) == 81
    assert "inflated" in notes[1]


def test_lending_a_line_or_two_is_no_leak():
    assert find_leaks([" ".join(SENTENCES[:2]), " ".join(SENTENCES)], [SENTENCES]) == [1]


def test_folders_are_checked(folder):
    assert read_topics(folder / "dam")[0].name == "dam"
    with pytest.raises(UsageError, match="Choose from: dam"):
        read_topics(folder, ["damn"])
    (folder / "dam/timelines/ours.json").write_text("{")
    with pytest.raises(InputError, match=r"ours\.json, row 1: this is not JSON"):
        read_topics(folder)


def test_both_shapes_of_timeline_are_read():
    output = {"entries": [{"date": "2025-03-04T05:00:00Z", "sentences": [{"text": "It broke."}]}]}
    assert as_timeline(output, "") == as_timeline({"2025/3/4": "It broke."}, "")


@pytest.mark.parametrize(
    "value", [[], {"soon": ["a"]}, {"2025-02-30": ["a"]}, {"2025-03-04": [1]}, {"entries": [3]}]
)
def test_what_is_no_timeline_is_refused(value):
    with pytest.raises(InputError, match="mine"):
        as_timeline(value, "mine")


def test_outside_systems_come_from_files_and_functions(tmp_path, capsys):
    (tmp_path / "saved.json").write_text('{"a": 1}')
    (tmp_path / "lines.jsonl").write_text('{"case": "a", "output": 2}\n\n')
    (tmp_path / "mine.py").write_text("def triple(x):\n    print('noise')\n    return 3 * x")
    places = [f"{tmp_path}/saved.json", f"two={tmp_path}/lines.jsonl", f"{tmp_path}/mine.py:triple"]
    systems = load_systems([*places, "operator:neg"])
    outputs = {system.name: system.output("a", 1) for system in systems}
    assert outputs == {"saved": 1, "two": 2, "triple": 3, "neg": -1}
    assert capsys.readouterr().out == ""


def test_faults_of_outside_systems_are_named():
    saved, broken = load_systems({"saved": {"a": 1}, "broken": lambda: 1 / 0})
    with pytest.raises(InputError, match="no output for the case 'b'"):
        saved.output("b")
    with pytest.raises(StorylineError, match="broken failed on b: ZeroDivisionError"):
        broken.output("b")
    with pytest.raises(UsageError, match="Two systems"):
        load_systems({"lead": {}}, taken=["lead"])
    with pytest.raises(InputError, match="no function called absent"):
        load_systems(["operator:absent"])


def test_accents_count_the_same_however_they_were_saved():
    assert as_timeline({"2025-03-04": "cafe\u0301"}, "") == {"2025-03-04": ["caf\xe9"]}
