import json
import random

import pytest

from storyline.errors import InputError, UsageError
from storyline.evaluation.updates import evaluate_updates
from storyline.sample import DOCUMENTS
from tests.topics.streams import articles, sentence


def write_lines(path, records):
    path.write_text("".join(json.dumps(record) + "\n" for record in records))
    return path


def reference(subject):
    rng = random.Random(9)
    return "\n".join(sentence(subject, rng).replace(" the ", " a ") for _ in range(2))


@pytest.fixture
def batches(tmp_path):
    records = [
        {
            "id": f"T-{part}",
            "documents": articles(subject, range(3)),
            "summaries": [reference(subject)],
        }
        for part, subject in zip("AB", ("harbour", "orchard"), strict=True)
    ]
    return write_lines(tmp_path / "batches.jsonl", records)


def test_every_method_and_an_outside_one_is_scored(batches):
    seen = []

    def oracle(sentences, previous, words):
        seen.append(previous)
        return reference("orchard" if "orchard" in sentences[0] else "harbour")

    scores = evaluate_updates(batches, systems={"oracle": oracle})["rouge-1"]
    assert seen == [[], reference("harbour").split("\n")]
    for name in ("default", "no-topic-weights", "dsdr", "lexrank", "sum-lda"):
        assert 0.2 < scores[name].mean < scores["oracle"].mean


def test_the_tree_is_compared_with_no_tree(batches):
    result = evaluate_updates(batches, "tree")
    assert result["rouge-1"]["tree"].mean > 0.1 and result["seconds"]["no-tree"].mean > 0


def test_nuggets_are_references(command, tmp_path):
    write_lines(tmp_path / "documents.jsonl", articles("harbour", range(3)))
    nuggets = [{"date": "2024-01-02T10:00:00Z", "text": reference("harbour")}]
    (tmp_path / "nuggets.json").write_text(json.dumps(nuggets))
    assert "nuggets/2024-01-02" in command("evaluate", "updates", tmp_path, "--format", "csv").out


def test_detectors_are_scored_on_made_and_given_points(tmp_path):
    documents = articles("harbour", range(30), 3) + articles("orchard", range(30, 60), 3)
    path = write_lines(tmp_path / "stream.jsonl", documents)
    made = evaluate_updates(path, "detectors", per_day=3)
    assert made["f1"]["calibrated"].mean > max(0.7, made["f1"]["divergence"].mean)
    assert made["false-updates"]["calibrated"].mean < 0.02
    (tmp_path / "points.txt").write_text("2024-01-31\n")
    assert (
        evaluate_updates(path, "detectors", points=tmp_path / "points.txt")["f1"]["calibrated"].mean
        == 1
    )


def test_subtopics_are_matched_in_any_form(sample, tmp_path):
    (tmp_path / "accepted.txt").write_text("Compensation Funds\nsensor reading\n")
    result = evaluate_updates(DOCUMENTS, "subtopics", accepted=tmp_path / "accepted.txt")
    size = len(list(sample.topics().walk())) - 1
    assert result["precision"]["tree"].mean == pytest.approx(2 / size)


def test_wrong_input_is_explained(batches):
    with pytest.raises(UsageError, match="--accepted"):
        evaluate_updates(batches, "subtopics")
    with pytest.raises(UsageError, match="--experiment detectors"):
        evaluate_updates(batches, sweep=True)
    with pytest.raises(InputError, match="row 1"):
        evaluate_updates(DOCUMENTS)
