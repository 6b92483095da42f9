import random
from itertools import combinations

import numpy as np
import pytest
from scipy.stats import entropy

from storyline import Story
from storyline.errors import UsageError
from storyline.topics.detectors.calibrated import Stretch, centred, distance
from storyline.topics.detectors.published import kullback_leibler
from tests.topics.streams import START, articles, is_exact, redated


def days(story, **options):
    return [(entry.date - START).days for entry in story.timeline("updates", **options).entries]


@pytest.fixture(scope="module")
def spliced():
    return articles("harbour", range(20)) + articles("orchard", range(20, 40))


def test_steady_streams_seldom_have_more_than_their_opening():
    streams = [days(Story.read(articles("harbour", range(60), seed=seed))) for seed in range(10)]
    assert all(found[0] == 0 for found in streams)
    assert sum(len(found) - 1 for found in streams) <= 0.005 * 10 * 60


def test_a_change_gives_one_update_about_the_new_subject(spliced):
    story = Story.read(spliced)
    assert days(story) == [0, 20]
    quotes = story.timeline("updates").entries[1].sentences
    assert all("orchard" in quote.text and is_exact(story, quote) for quote in quotes)
    assert days(story.between("2024-01-10")) == [20]
    assert len(days(story, dates=1)) == 1


def test_slow_drift_is_caught_once(spliced):
    rng = random.Random(0)
    stream = redated(spliced, 2, lambda one: 0.5 * ("orchard" in one["id"]) + rng.random())
    _, *found = days(Story.read(stream))
    begins = next(place // 2 for place, one in enumerate(stream) if "orchard" in one["id"])
    assert len(found) == 1 and begins <= found[0] <= begins + 25


def test_a_return_to_an_earlier_subject_is_not_news(spliced):
    assert days(Story.read(spliced + articles("harbour", range(40, 60)))) == [0, 20]


@pytest.mark.parametrize(("detector", "threshold"), [("ratio", 1.6), ("divergence", 1.5)])
def test_the_published_detectors_see_a_total_change(spliced, detector, threshold):
    _, *found = days(Story.read(spliced), detector=detector, threshold=threshold)
    assert any(20 <= day <= 24 for day in found) and len(found) < 12


def test_a_fast_stream_is_checked_by_the_hour():
    posts = articles("harbour", range(3), 40) + articles("orchard", range(3, 6), 40)
    for place, post in enumerate(posts):
        post["date"] = f"2024-01-01T{place // 40:02}:{place % 40:02}:00Z"
    entries = Story.read(posts).timeline("updates").entries
    assert [f"{entry.date:%H:%M}" for entry in entries] == ["00:39", "03:39"]


def test_a_node_has_its_own_updates(sample):
    node = sample.where(topic="compensation fund")
    quoted = {q.document for entry in node.timeline("updates").entries for q in entry.sentences}
    assert quoted and quoted <= {document.id for document in node.documents()}


def test_issued_updates_change_only_by_removal(spliced, tmp_path):
    path = tmp_path / "a.story"
    spliced = [{**one, "url": f"https://example.org/{one['id']}"} for one in spliced]
    with Story.open(path) as story:
        story.add(spliced)
        issued = story.timeline("updates").entries
        story.add(articles("theatre", [5], seed=1) + articles("railway", range(40, 50)))
        grown = story.timeline("updates").entries
        assert grown[:2] == issued and (grown[2].date - START).days == 40

        first, second = issued[0].sentences[0], issued[1].sentences[0]
        (original,) = [one for one in spliced if one["id"] == first.document]
        story.add([{**original, "text": "This article has been withdrawn by its editors."}])
        story.remove(second.document)
        later = story.timeline("updates").entries
        kept = later[0].sentences[0]
        assert kept.text == first.text and kept.revision is not None and is_exact(story, kept)
        assert second not in later[1].sentences
    assert second.text.encode() not in path.read_bytes()


def test_wrong_settings_are_refused(sample):
    with pytest.raises(UsageError, match="calibrated"):
        sample.timeline("updates", detector="best")
    with pytest.raises(UsageError, match="ratio"):
        sample.timeline("updates", threshold=float("nan"))


def test_the_distance_has_mean_0_and_the_stated_spread_over_all_deals():
    rows = np.random.default_rng(0).random((9, 5))

    def stretch(chosen):
        return Stretch(rows[chosen].sum(axis=0), (rows[chosen] ** 2).sum(), len(chosen))

    deals = [
        distance(stretch([row for row in range(9) if row not in new]), stretch(list(new)))
        for new in combinations(range(9), 3)
    ]
    assert np.mean(deals) == pytest.approx(0, abs=1e-12)
    assert np.var(deals) == pytest.approx((centred(rows @ rows.T) ** 2).sum() / (9 * 6))


def test_the_divergence_is_that_of_smoothed_counts():
    found = kullback_leibler(np.array([1, 1, 2]), np.array([2, 7]))
    assert found == pytest.approx(entropy([2.5, 1.5, 0.5], [0.5, 1.5, 1.5]))


def test_the_mutiny_has_its_three_turns(wagner):
    said = {
        f"{entry.date:%d %H}": " ".join(quote.text for quote in entry.sentences)
        for entry in wagner.timeline("updates").entries
    }
    for first, last, word in [
        ("23 17", "23 21", "Prigozhin"),
        ("23 22", "24 06", "Rostov"),
        ("24 17", "24 19", "Luka"),
    ]:
        assert any(word in text for hour, text in said.items() if first <= hour <= last)
    assert len(said) < 40
