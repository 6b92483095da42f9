import json
from collections import Counter
from itertools import combinations, islice

import pytest
from hypothesis import given
from hypothesis import strategies as st

from benchmarks.scripted_participants import Direct, Script, make
from storyline.errors import InputError
from storyline.study import Study
from storyline.study.protocol import deal
from storyline.study.steps import Refusal


@given(st.integers(1, 12), st.integers(1, 15), st.integers(1, 20))
def test_hands_have_no_repeats_and_cover_evenly(items, each, count):
    hands = list(islice(deal(range(items), each, seed=count), count))
    assert all(len(set(hand)) == len(hand) == min(each, items) for hand in hands)
    dealt = Counter(item for hand in hands for item in hand)
    assert max(dealt.values()) - min(dealt[item] for item in range(items)) <= 1


class Assessor(Script):
    """Takes the earliest sentences that fit or, if `contrary`, the latest."""

    contrary = False

    def extract(self):
        view = self.view
        body = [s for s in view["document"]["sentences"] if s["field"] == "text"]
        sets = (c for n in (1, 2, 3, 4) for c in combinations(body, n))
        fitting = [c for c in sets if 30 <= sum(s["words"] for s in c) <= 50]
        for sentence in (max if self.contrary else min)(fitting, key=lambda c: c[0]["number"]):
            self.do("pick", document=view["document"]["id"], sentence=sentence["number"])


def test_an_extract_needs_its_words_and_its_time(tmp_path):
    now = [0]
    with Study(make(tmp_path, "extracts"), lambda: now[0]) as study:
        assessor = Assessor(Direct(study, study.admit()[0].token)).run("extract")
        with pytest.raises(Refusal, match="You have 0"):
            assessor.do("finish")
        assessor.extract()
        with pytest.raises(Refusal, match="read on"):
            assessor.do("finish")
        now[0] = 30
        assert assessor.do("finish")["title"] == "Document 2 of 10"


def test_a_contrary_assessor_is_left_out_of_what_muse_trains_on(tmp_path, command):
    path = make(tmp_path / "study", "extracts", participants=4, reading_seconds=0)
    news = path.with_name("news.jsonl")
    news.write_text("\n".join(news.read_text("utf-8").splitlines()[6:16]), "utf-8")
    with Study(path) as study:
        for participant in study.admit():
            assessor = Assessor(Direct(study, participant.token))
            assessor.contrary = participant.seat == 3
            assessor.run()
        assert [row["kept"] for row in study.report().summary] == [True, True, True, False]
    out = command("study", "report", path, "--export", tmp_path / "out").out
    assert "agreement among the kept extracts: 1.000" in out
    assert "say nothing of people" in out
    gold = tmp_path / "out/extracts.jsonl"
    assert {len(json.loads(line)["summaries"]) for line in gold.read_text().splitlines()} == {3}
    assert command("train", "muse", gold, "-o", tmp_path / "model.json").status == 0


class Rater(Script):
    """Finds citations much easier to check, and otherwise always likes the left side better."""

    def rating(self):
        cited = "A" if "citation" in self.view["sides"][0]["sentences"][0] else "B"
        understand, check = (question["name"] for question in self.view["questions"])
        return {understand: "A is a little better", check: f"{cited} is much better"}


def test_ratings_follow_the_treatment_and_not_the_side(tmp_path):
    with Study(make(tmp_path, "ratings", participants=8, pairs_each=4)) as study:
        for participant in study.admit():
            Rater(Direct(study, participant.token)).run()
        understand, check = study.report().summary
    assert (understand["mean"], understand["p"]) == (0, 1)
    assert (check["mean"], check["rated 2"]) == (2, 32)
    assert check["p"] < 0.01


def test_two_methods_can_be_rated_on_documents(tmp_path):
    path = make(tmp_path, "ratings", texts='"documents"', method='"lead"', words=30)
    text = path.read_text().replace('["order", "citations"]', '["order"]')
    path.write_text(text.replace('method = "topics"', 'method = "lead"'))
    with pytest.raises(InputError, match="look the same"):
        Study(path)
    path.write_text(text.replace('method = "topics"', 'method = "lexrank"'))
    with Study(path) as study:
        first, second = Script(Direct(study, study.admit()[0].token)).run("rating").view["sides"]
    assert first != second
