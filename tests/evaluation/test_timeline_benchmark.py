import json
import shutil
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from scipy.optimize import approx_fprime

from storyline.errors import UsageError
from storyline.evaluation import timelines
from storyline.evaluation.datasets import read_topics
from storyline.evaluation.fitting import fit_network, logistic_loss, membership_loss, ranking_loss
from storyline.evaluation.timeline_tasks import tasks_of
from storyline.evaluation.timelines import evaluate_timelines
from storyline.metrics import score_timeline
from storyline.sample import DOCUMENTS, REFERENCE


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    """The sample twice, with the first and the last half of its reference."""
    root = tmp_path_factory.mktemp("topics")
    entries = sorted(json.loads(REFERENCE.read_text()).items())
    for name, part in (("early", entries[:8]), ("late", entries[8:])):
        (root / name / "timelines").mkdir(parents=True)
        shutil.copy(DOCUMENTS, root / name / "documents.jsonl")
        (root / name / "timelines/ours.json").write_text(json.dumps(dict(part)))
    (root / "early/keywords.json").write_text('["dam", "water"]')
    return root


def test_each_topic_is_left_out_of_its_training(folder, monkeypatch):
    used, make = [], timelines.events_timeline

    def spy(corpus, request, model):
        used.append(model.topics)
        return make(corpus, request, model)

    monkeypatch.setattr(timelines, "events_timeline", spy)
    with ThreadPoolExecutor(1) as executor:
        comparison = evaluate_timelines(folder, also_train_on=[folder], executor=executor)
    assert used == [("late",), ("early",)]
    assert [row["case"] for row in comparison.rows] == ["early/ours", "late/ours"]
    assert comparison["date_f1"]["events"].mean > 0.5


def test_the_benchmark_scores_what_the_command_prints(folder, command):
    (task,) = tasks_of(read_topics(folder, ["early"])[0])
    options = (
        f"--from {min(task.reference)} --to {max(task.reference)} --dates 8 --per-date "
        f"{task.request.per_date} --focus dam --focus water --format json"
    )
    frame = read_topics(folder, ["early"])[0].documents([]).drop("title")
    frame.write_ndjson(untitled := folder / "untitled.jsonl")
    printed = json.loads(command("timeline", untitled, *options.split()).out)["entries"]
    ours = {entry["date"]: [quote["text"] for quote in entry["sentences"]] for entry in printed}
    (row,) = evaluate_timelines(folder, topics=["early"], weights="shipped", margin=None).rows
    assert row["ar1"] == pytest.approx(score_timeline(ours, task.reference)["ar1"])


def test_an_outside_system_gets_the_task_and_only_articles_in_range(folder):
    (task,) = tasks_of(read_topics(folder, ["late"])[0])

    def oracle(documents, *, start, end, dates, per_date, keywords):
        assert documents and all(start <= each["date"][:10] <= end for each in documents)
        assert (dates, keywords) == (len(task.reference), [])
        return task.reference

    comparison = evaluate_timelines(folder, topics=["late"], methods=[], systems={"oracle": oracle})
    assert comparison["ar2"]["oracle"].mean == 1


def test_trained_weights_are_used_but_never_scored_on_their_topics(folder, command, tmp_path):
    weights = tmp_path / "weights.json"
    assert command("train", "timeline", folder / "early", "-o", weights).status == 0
    assert "4 Mar 2025" in command("timeline", DOCUMENTS, "--weights", weights).out
    assert (
        "ar1" in command("evaluate", "timelines", folder / "late", "--weights", weights).out.lower()
    )
    refusal = command("evaluate", "timelines", folder, "--weights", weights)
    assert (refusal.status, "fitted on early" in refusal.err) == (2, True)


def test_one_topic_cannot_train_itself(folder):
    with pytest.raises(UsageError, match="--weights shipped"):
        evaluate_timelines(folder / "early")


LABEL, OFFSETS = np.array([1.0, 0, 0, 1, 0, 1, 0]), np.array([0, 3, 7])


@pytest.mark.parametrize(
    "loss",
    [
        ranking_loss(LABEL, OFFSETS),
        logistic_loss(LABEL, np.arange(1.0, 8)),
        membership_loss(LABEL, np.ones(7), OFFSETS),
    ],
)
def test_each_slope_is_that_of_its_loss(loss):
    scores = np.random.default_rng(0).normal(size=7)
    assert loss(scores)[1] == pytest.approx(
        approx_fprime(scores, lambda s: loss(s)[0], 1e-3), abs=2e-3
    )


def test_a_network_learns_what_no_line_can():
    matrix = np.random.default_rng(0).normal(5, 3, (2, 400)).astype(np.float32)
    label = (matrix[0] > 5) ^ (matrix[1] > 5)
    network = fit_network(("a", "b"), matrix, logistic_loss(label, np.ones(400)), 8, 1e-3)
    assert ((network({"a": matrix[0], "b": matrix[1]}) > 0) == label).mean() > 0.9
