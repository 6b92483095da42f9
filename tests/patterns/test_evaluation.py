import json
import shutil

import pytest

from storyline.errors import InputError, UsageError
from storyline.evaluation.patterns import evaluate_patterns
from storyline.metrics.max_match import MaxMatch, max_match
from storyline.sample import DOCUMENTS, REFERENCE


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    topic = tmp_path_factory.mktemp("topics") / "flood"
    (topic / "timelines").mkdir(parents=True)
    shutil.copy(DOCUMENTS, topic / "documents.jsonl")
    shutil.copy(REFERENCE, topic / "timelines/reference.json")
    return topic.parent


def test_max_match_by_hand():
    available = [
        "the dam broke today",
        "the dam held",
        "sirens did fail",
        "rain fell",
        "roads shut",
    ]
    truth = ["the dam broke", "sirens did fail badly", "nothing like it"]
    # The best available are 2/2 and 2/3. The third sentence has no match, and is left out.
    assert max_match(available[1:2], truth, available) == MaxMatch(0.25, 0.25)
    assert max_match(available[1:], truth, available) == MaxMatch(0.75, 0.375)
    assert max_match([], truth, available) == MaxMatch(0, 0)
    assert max_match(available, truth[2:], available) is None


def test_every_method_at_every_budget(folder):
    comparison = evaluate_patterns(folder)
    assert (len(comparison.systems), len(comparison.measures)) == (12, 12)
    for row in comparison.rows:
        recalls = [row[f"maxMR rouge-2 @{budget}"] for budget in (5, 10, 30)]
        assert 0 <= row["maxMP rouge-2 @5"] <= recalls[0] <= recalls[1] <= recalls[2] <= 1
    scores = comparison["maxMR rouge-2 @5"]
    assert scores["stories specific"].mean > scores["random"].mean
    assert comparison.notes[0].startswith("Robustness")


def test_outside_patterns_of_each_kind(folder):
    def found(story, start, end, **options):
        return story.between(start, end).graph(**options)

    systems = {
        "graph": lambda *case: found(*case, published=True).to_dict(),
        "keywords": lambda *case: {
            "keywords": [p.terms[0] for p in found(*case, method="bursts").patterns]
        },
        "groups": lambda *case: {
            "groups": [p.terms for p in found(*case, method="themes").patterns]
        },
        "silent": lambda *case: [],
    }
    methods = ["published", "bursts", "themes"]
    scores = evaluate_patterns(folder, methods=methods, budgets=[5], systems=systems)[
        "maxMR rouge-su4 @5"
    ]
    for theirs, ours in zip(systems, methods, strict=False):
        assert scores[f"{theirs} generic"].mean == pytest.approx(scores[f"{ours} generic"].mean)
        assert scores[f"{theirs} specific"].mean > 0
    assert scores["silent generic"].mean == 0


def test_wrong_calls(folder):
    with pytest.raises(InputError, match="no known shape"):
        evaluate_patterns(folder, methods=[], systems={"mine": lambda *case: {"keywords": [1]}})
    with pytest.raises(UsageError, match="budget"):
        evaluate_patterns(folder, budgets=[0])


def test_the_case_study_command(command, folder):
    printed = json.loads(
        command("evaluate", "patterns", folder, "--case-study", "--format", "json").out
    )
    assert (len(printed["systems"]), len(printed["measures"])) == (6, 24)
    assert printed["rows"][0]["case"] == "flood/2025-03-03"
