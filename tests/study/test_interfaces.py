import json
from collections import Counter
from itertools import permutations

import pytest

from benchmarks.scripted_participants import Direct, Script, make
from storyline import sample
from storyline.errors import InputError, UsageError
from storyline.study import Study, new_study
from storyline.study.folder import export_results
from storyline.study.interfaces import orders
from storyline.study.steps import Refusal
from storyline.study.study import UnknownLink


class Clock:
    now = 1e9

    def __call__(self):
        return self.now


@pytest.fixture(scope="module")
def clock():
    return Clock()


@pytest.fixture(scope="module")
def study(tmp_path_factory, clock):
    with Study(make(tmp_path_factory.mktemp("study")), clock) as study:
        yield study


@pytest.fixture
def script(study):
    """Takes the first seat, whose first interface is STORIES, and withdraws afterwards."""
    yield Script(Direct(study, study.admit()[0].token))
    study.withdraw(study.admit()[0].token)


def test_all_24_orders_come_in_latin_squares():
    every = orders("abcd")
    assert sorted(every) == sorted(permutations("abcd"))
    for first in range(0, 24, 4):
        assert all(len(set(column)) == 4 for column in zip(*every[first : first + 4], strict=True))


def test_the_protocol_is_the_chapters(study):
    block = ["tutorial", "trial", "period", "period", "period", "impressions"]
    expected = ["consent", "questions", *block * 2, "break", *block * 2, "ranking", None]
    assert [step.context.get("task") for step in study.steps(5)] == expected
    met = Counter(
        (step.context["interface"], step.context["story"], step.context["position"])
        for seat in range(24)
        for step in study.steps(seat)
        if step.context.get("task") == "tutorial"
    )
    assert list(met.values()) == [6] * 16


def test_the_interfaces_differ_only_in_their_aid(study):
    stretch = study.steps(0)[4].stretch
    temporal, local = (stretch.aid(name)["graph"]["edges"] for name in ("STORIES", "GRAPH"))
    assert temporal != local
    suggested = [pair["label"] for pair in stretch.aid("SUGGEST")["suggestions"]]
    assert suggested == [f"{edge['a']} + {edge['b']}" for edge in temporal]
    assert stretch.aid("S.BOX") == {}


def test_a_period_stays_covered_until_its_clock_starts(script):
    script.run(until="start")
    assert "aid" not in script.view
    with pytest.raises(Refusal, match="Start this step"):
        script.do("search", query="dam")


def test_when_time_is_up_only_the_open_document_is_left(script, clock):
    first, second, *_ = (hit["document"] for hit in script.run("search").view["results"]["hits"])
    script.do("open", document=first)
    clock.now += 180
    for action, details in [
        ("search", {"query": "dam"}),
        ("page", {"offset": 10}),
        ("open", {"document": second}),
        ("pick", {"document": second}),
        ("start", {}),
    ]:
        with pytest.raises(Refusal):
            script.do(action, **details)
    view = script.do("pick", document=first, sentence=0)
    assert (view["seconds_left"], view["results"], len(view["picked"])) == (0, None, 1)


def test_other_periods_are_out_of_reach(script):
    with pytest.raises(UsageError, match="not part of this task"):
        script.run("search").do("open", document="sample-04")


def test_a_stale_tab_and_a_resent_action_change_nothing(script):
    consent = {"action": "finish", "step": 0, "key": "once"}
    assert script.send(consent) == script.send(consent)
    with pytest.raises(Refusal, match="out of date"):
        script.do("finish")


def test_answers_are_checked_and_the_break_is_kept(script, clock):
    script.run("questions")
    with pytest.raises(UsageError, match="How old"):
        script.do("finish", answers={"age": "7", "news": "Daily"})
    with pytest.raises(Refusal, match="break"):
        script.run("break").do("finish")
    clock.now += 900
    script.run("ranking")
    assert [sorted(each["aid"]) for each in script.view["reminders"]] == [
        ["graph"], ["graph"], ["suggestions"], [],
    ]  # fmt: skip
    with pytest.raises(UsageError, match="different rank"):
        script.do("finish", answers=dict.fromkeys(script.ranking(), "1"))


def test_a_period_is_measured(script, study, clock, tmp_path):
    script.run("search").do("finish")
    script.do("start")
    for query in ("dam", "boil water notice"):
        script.do("search", query=query)
    for hit in script.do("search", query="")["results"]["hits"][:3]:
        script.do("open", document=hit["document"])
    for document in study.steps(0)[4].stretch.corpus.docs:
        view = script.do("open", document=f"sample-{document + 1:02}")
        for sentence in view["document"]["sentences"]:
            script.do("pick", document=view["document"]["id"], sentence=sentence["number"])
    clock.now += 500
    script.do("finish")
    script.do("start")
    script.do("finish")
    everything, nothing = study.report().tables["periods"]
    assert (everything["maxmr_rouge_2"], nothing["maxmr_rouge_su4"]) == (1, 0)
    assert (everything["queries"], everything["query_words"]) == (2, 2)
    assert (everything["documents_opened"], everything["exploration_seconds"]) == (15, 420)
    assert "periods.csv" in export_results(study.report(), tmp_path)


def test_withdrawing_leaves_no_trace(script, study):
    script.run("search").do("search", query="mysecretword")

    def stored():
        return b"".join(path.read_bytes() for path in study.file.parent.glob("study.sqlite*"))

    assert b"mysecretword" in stored()
    study.withdraw(script.send.token)
    assert b"mysecretword" not in stored()
    assert script.view["participant"].encode() not in stored()
    with pytest.raises(UnknownLink):
        script.send()
    assert len(study.admit()) == 24


def test_the_design_is_fixed_once_somebody_has_begun(tmp_path):
    path = make(tmp_path, "extracts")
    with Study(path) as study:
        Script(Direct(study, study.admit()[0].token)).do("finish")
    path.write_text(path.read_text().replace("participants = 20", "participants = 21"))
    with Study(path) as study:
        assert len(study.admit()) == 21
    path.write_text(path.read_text().replace("seed = 0", "seed = 1"))
    with Study(path) as study, pytest.raises(UsageError, match="changed after"):
        study.admit()


def test_a_period_that_the_reference_skips_has_no_score(tmp_path):
    path = make(tmp_path, break_seconds=0)
    path.write_text(path.read_text().replace("2025-03-03", "2025-03-04"))
    with Study(path) as study:
        Script(Direct(study, study.admit()[0].token)).run()
        report = study.report()
    assert [row["maxmr_rouge_2"] for row in report.tables["periods"]].count(None) == 1
    assert "no maxMR" in report.notes[0]


def test_a_document_that_holds_the_reference_is_never_shown(tmp_path):
    path = make(tmp_path)
    text = " ".join(day[0] for day in json.loads(sample.REFERENCE.read_text("utf-8")).values())
    with (tmp_path / "news.jsonl").open("a") as file:
        print(json.dumps({"id": "recap", "date": "2025-05-05", "text": text}), file=file)
    with Study(path) as study, pytest.raises(UsageError, match="not part"):
        Script(Direct(study, study.admit()[0].token)).run("search").do("open", document="recap")


@pytest.mark.parametrize(
    ("setting", "message"),
    [
        ({"periods": "0"}, "periods: Input should be greater"),
        ({"periods": "3\nperoids = 1"}, "peroids: there is no such setting"),
        ({"interfaces": '["GRAPH", "S.BOX"]'}, "need as many"),
        ({"start": "2020-01-01"}, "no document from 2020-01-01"),
        ({"title": "no quotes"}, "not TOML"),
    ],
)
def test_a_wrong_design_is_explained(tmp_path, setting, message):
    with pytest.raises(InputError, match=message):
        Study(make(tmp_path, **setting))


def test_a_folder_in_use_is_left_alone(study):
    with pytest.raises(UsageError, match="left as it is"):
        new_study(study.file.parent)
    with pytest.raises(UsageError, match="left as it is"):
        export_results(study.report(), study.file.parent)
