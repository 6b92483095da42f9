import csv
import io
import json
from xml.etree import ElementTree

import numpy as np
import pytest
from scipy import stats

from storyline.errors import InputError, UsageError
from storyline.evaluation.comparison import Observation, compare, estimate
from storyline.evaluation.significance import friedman, kruskal_wallis
from storyline.metrics import Score
from storyline.render.comparison_plots import cliques, intervals

RNG = np.random.default_rng(3)
LEVELS = {"best": 3, "close": 2.8, "middling": 1, "worst": -1}
SAMPLES = {name: np.round(level + RNG.normal(size=20)) for name, level in LEVELS.items()}


def comparison_of(samples, **options):
    return compare(
        (
            Observation(system, f"case {case}", {"score": score})
            for system, scores in samples.items()
            for case, score in enumerate(scores)
        ),
        **options,
    )


def pairs_of(table):
    return table.to_numpy()[np.triu_indices(len(table), 1)]


def test_nemenyi_agrees_with_scikit_posthocs():
    posthocs = pytest.importorskip("scikit_posthocs")
    expected = posthocs.posthoc_nemenyi_friedman(np.array(list(SAMPLES.values())).T)
    assert [pair.p for pair in friedman(SAMPLES).pairs] == pytest.approx(pairs_of(expected))

    uneven = {name: RNG.normal(level, 2, 9 + len(name)) for name, level in LEVELS.items()}
    expected = posthocs.posthoc_nemenyi(list(uneven.values()), dist="tukey")
    found = [pair.p for pair in kruskal_wallis(uneven).pairs]
    assert found == pytest.approx(pairs_of(expected), abs=1e-6)


def test_the_top_group_is_not_significantly_below_the_best():
    test = friedman(SAMPLES)
    assert set(test.top) == {"best", "close"}
    assert test.critical_difference == pytest.approx(2.569 * np.sqrt(4 * 5 / (6 * 20)), abs=1e-3)
    assert set(cliques(test, 0.05)[0]) == {"best", "close"}
    assert "worst" in comparison_of(SAMPLES, lower_is_better=["score"])["score"].test.top


def test_two_systems_get_the_sign_test():
    test = friedman({"a": [1] * 9 + [0, 5], "b": [0] * 9 + [1, 5]})
    assert test.statistic == pytest.approx(6.4)


@pytest.mark.parametrize("test", [friedman, kruskal_wallis])
def test_equal_systems_do_not_differ(test):
    result = test(dict.fromkeys("abc", (1, 1, 1)))
    assert (result.p, result.top) == (1, ("a", "b", "c"))


def test_intervals_agree_with_scipy():
    values = RNG.exponential(size=200)
    expected = stats.bootstrap([values], np.mean, method="percentile", rng=1).confidence_interval
    found = estimate("system", values)
    assert (found.low, found.high) == pytest.approx(tuple(expected), abs=0.02)


def test_scores_average_precision_and_recall_first():
    assert estimate("system", [Score(1.0, 0.5), Score(0.5, 1.0)]).mean == 0.75


def test_friedman_uses_only_the_shared_cases():
    assert comparison_of({"a": [1, 2, 3], "b": [0, 1]})["score"].test.cases == 2


def test_every_format_keeps_names_as_text():
    name = "=<b>50%_&[x](y)"
    comparison = comparison_of({name: SAMPLES["best"], "worst": SAMPLES["worst"]})
    assert f"Top group: {name}." in comparison.render("text")
    assert r"\<b\>50%\_&\[x\](y) | **" in comparison.render("md")
    assert r"50\%\_\&{[}x](y) & \textbf{" in comparison.render("latex")
    assert next(csv.DictReader(io.StringIO(comparison.render("csv"))))["system"] == f"'{name}"
    assert len(json.loads(comparison.render("json"))["rows"]) == 40
    for plot in (comparison.render("svg"), intervals(comparison)):
        assert name in "".join(ElementTree.fromstring(plot).itertext())


def test_too_little_is_explained():
    with pytest.raises(InputError, match="no period"):
        compare([], unit="period")
    with pytest.raises(UsageError, match="two systems"):
        comparison_of({"alone": [1, 2]}).render("svg")


@pytest.mark.parametrize("format", ["text", "md", "latex"])
def test_a_wide_table_is_cut_into_blocks(format):
    wide = compare([Observation("ours", "case", {f"m{n}": n for n in range(9)})])
    assert wide.render(format).count("ours") == 3
