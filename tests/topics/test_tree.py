import json
import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from storyline import Story
from storyline.errors import InputError, UsageError
from storyline.sample import DOCUMENTS
from storyline.store.issued import Node
from storyline.topics.broader import read_broader, with_broader
from storyline.topics.vectors import subtopic_importance
from tests.topics.streams import SUBJECTS, articles, is_exact


def nodes(tree):
    return [node for _, node in tree.walk()]


def labels(tree):
    return [name for node in nodes(tree) for name in (node.label, *node.aliases)]


def below(node):
    return [id for lower in nodes(node) for id in lower.members]


def test_the_sample_has_its_subtopics_and_no_outlet(sample):
    found = labels(sample.topics())
    assert {"compensation fund", "sensor readings", "temporary bridge"} <= set(found)
    assert not {document.source for document in sample.documents()} & set(found)
    assert not any("fiction" in label or "newsletter" in label for label in found)


def test_counts_members_and_summaries_agree(sample):
    tree = sample.topics(members=True)
    assert sorted(below(tree)) == sorted(document.id for document in sample.documents())
    for node in nodes(tree):
        assert node.documents == len(below(node)) == sum(node.sources.values())
        assert sum(node.activity) == node.documents and len(node.activity) == len(tree.periods)
        assert 0 < sum(len(quote.text.split()) for quote in node.summary) <= 60
        assert all(is_exact(sample, q) and q.document in below(node) for q in node.summary)
        assert {d.id for d in sample.where(topic=node.label).documents()} == set(below(node))


def test_a_node_is_summarised_from_its_own_branch_general_first(sample):
    for node in nodes(sample.topics(members=True)):
        assert all(quote.document in below(node) for quote in node.summary)
        sizes = {quote.text: child.documents for child in node.children for quote in child.summary}
        general = [at for at, quote in enumerate(node.summary) if quote.text not in sizes]
        # A child's sentence that comes before a general one was the node's own choice too.
        after = [sizes[quote.text] for quote in node.summary[max(general, default=0) + 1 :]]
        assert after == sorted(after, reverse=True)


def test_separate_subjects_are_separate_branches():
    documents = [one for subject in SUBJECTS for one in articles(subject, range(10))]
    tree = Story.read(documents).topics(words=0, members=True)
    branches = [{id.partition("-")[0] for id in below(branch)} for branch in tree.children]
    assert sorted(map(sorted, branches)) == [[subject] for subject in SUBJECTS]


def test_the_order_of_the_input_does_not_matter(sample):
    documents = [json.loads(line) for line in DOCUMENTS.read_text("utf-8").splitlines()]
    random.Random(0).shuffle(documents)
    assert Story.read(documents).topics() == Story.read(DOCUMENTS).topics()


def test_a_saved_tree_only_gains_nodes(tmp_path):
    path = tmp_path / "a.story"
    with Story.open(path) as story:
        story.add(articles("harbour", range(10)) + articles("orchard", range(10)))
        before = story.topics(words=0)
        story.add(articles("railway", range(10, 30)))
    with Story.open(path) as story:
        after = story.topics(words=0)
        assert story.topics(words=0, regrow=True).documents == 160

    def edges(tree):
        return {(node.id, kid.id, kid.label) for node in nodes(tree) for kid in node.children}

    assert edges(before) < edges(after) and after.label == before.label
    old = {node.id for node in nodes(before)}
    assert all(branch.active for branch in before.children)
    assert all(branch.active == (branch.id not in old) for branch in after.children)


def test_removing_its_documents_erases_a_label(tmp_path):
    path = tmp_path / "a.story"
    with Story.open(path) as story:
        story.add(articles("harbour", range(10)) + articles("orchard", range(10)))
        gone = set(labels(story.topics(words=0))) & {*SUBJECTS["orchard"].split(), "orchard"}
        story.where("orchard").remove()
        assert gone and not gone & set(labels(story.topics(words=0)))
    assert not any(label.encode() in path.read_bytes() for label in gone)


def test_a_read_only_story_has_topics_and_updates(sample, tmp_path):
    with Story.read(DOCUMENTS).save(tmp_path / "a.story") as story:
        story.store.read_only = True
        assert story.topics() == sample.topics()
        assert story.timeline("updates").entries


def test_a_view_is_counted_on_the_whole_tree(sample):
    whole = {node.id: node.label for node in nodes(sample.topics(words=0))}
    april = sample.between("2025-04", "2025-04")
    tree = april.topics(only=0)
    assert tree.documents == len(april) and tree.summary
    assert all(whole[node.id] == node.label and node.documents for node in nodes(tree))
    assert not any(node.summary for node in nodes(tree)[1:])


def test_wrong_calls_say_what_is_right(sample):
    with pytest.raises(UsageError, match="compensation fund"):
        len(sample.where(topic="no such thing"))
    with pytest.raises(UsageError, match="1,000"):
        sample.topics(words=-1)


WORDS = st.sampled_from(["dam", "Eskby", "the", "was", "not", "12", "水", "flood.", "?", "\n"])
DOCUMENT = st.fixed_dictionaries(
    {
        "text": st.lists(WORDS, min_size=1, max_size=25).map(lambda words: "A " + " ".join(words)),
        "date": st.sampled_from([None, "2024-01-01", "2024-01-02", "2024-03-01T10:00:00Z"]),
    }
)


@settings(max_examples=15)
@given(st.lists(DOCUMENT, min_size=1, max_size=14))
def test_any_small_story_has_a_tree_updates_and_a_catch_up(documents):
    story = Story.read(documents)
    tree = story.topics(members=True, compact=True)
    assert len(below(tree)) == tree.documents == len(story)
    for detector in ("calibrated", "ratio", "divergence"):
        entries = story.timeline("updates", detector=detector).entries
        assert all(is_exact(story, quote) for entry in entries for quote in entry.sentences)
    assert story.catch_up().documents == len(story)
    assert not story.catch_up().entries


def test_subtopic_importance_follows_the_formula():
    rows = np.random.default_rng(0).random((12, 7)) < 0.5
    subtopics, story = np.arange(12) % 3, np.arange(1, 8) * 10
    found = subtopic_importance(csr_array(rows * 1.0), subtopics, np.ones(12), story).toarray()
    for row, subtopic in enumerate(subtopics):
        count = rows[subtopics == subtopic].sum(axis=0)
        share = count / count.sum()
        divergence = np.maximum(share * np.log(share / (story / story.sum()) + 1e-30), 0)
        expected = count / count.max() / 2 + divergence / divergence.max() / 2
        assert found[row] == pytest.approx(expected * rows[row], abs=1e-5)


def test_broader_labels_stay_above_the_two_lowest_levels(tmp_path):
    table = tmp_path / "categories.csv"
    table.write_text("Narrower;Broader\nquay;Category:Ports\njetty;Ports\nbuoy;Ports\n", "utf-16")
    family = [
        (0, None, "all"),
        (1, 0, "quay"),
        (2, 0, "Jetty"),
        (3, 0, "buoy"),
        (4, 1, "a"),
        (5, 2, "b"),
    ]
    grouped = with_broader([Node(*node, (), ()) for node in family], read_broader(table))
    assert [node.parent for node in grouped] == [None, -1, -1, 0, 1, 2, 0]
    assert grouped[-1].label == "Ports"
    table.write_text("quay,Ports\n")
    with pytest.raises(InputError, match="broader and narrower"):
        read_broader(table)


def test_a_broader_node_is_counted_and_summarised(sample, tmp_path):
    inner = [branch for branch in sample.topics().children if branch.children][:2]
    table = tmp_path / "table.tsv"
    table.write_text("broader\tnarrower\n" + "".join(f"Aftermath\t{b.label}\n" for b in inner))
    (added,) = [node for node in nodes(sample.topics(broader=table)) if node.external]
    assert added.documents == sum(branch.documents for branch in inner) and added.summary


def test_wordnet_files_give_hypernyms(tmp_path):
    names, lines = ["a", "b", "c", "d", "water_craft", "trawler"], []
    for at, name in enumerate(names):
        above = f"001 @ {(at - 1) * 80:08} n 0000" if at else "000"
        lines.append(f"{at * 80:08} 06 n 01 {name} 0 {above} | invented".ljust(79) + "\n")
    (tmp_path / "data.noun").write_text("".join(lines))
    (tmp_path / "index.noun").write_text("  1 notice\ntrawler n 1 1 @ 1 0 00000400\n")
    assert read_broader(tmp_path)("old Trawler") == ("water craft",)


@pytest.mark.parametrize("format", ["text", "md", "csv", "json"])
def test_the_command_prints_every_label(command, sample, format):
    out = command("topics", DOCUMENTS, "--format", format, "--members").out
    assert all(node.label in out for node in nodes(sample.topics())) and "sample-80" in out


def test_the_oil_spill_has_its_subtopics(bpoil):
    tree = bpoil.topics(words=0)
    found = " | ".join(labels(tree))
    for label in ("claims", "relief well", "moratorium", "wildlife", "dispersants", "Tony Hayward"):
        assert label in found
    depths = Counter(depth for depth, _ in tree.walk())
    assert 30 <= depths.total() <= 60 and max(depths) == 3


def test_nine_mixed_stories_come_apart(data):
    import polars as pl
    from sklearn.metrics import normalized_mutual_info_score

    paths = sorted(data.glob("timelines/t17/*/documents.jsonl.gz"))
    mixed = pl.concat(
        pl.read_ndjson(path).select("date", "text", id=f"{path.parent.name}/" + pl.col("id"))
        for path in paths
    )
    tree = Story.read(mixed).topics(words=0, members=True)
    branches = [tree.members, *map(below, tree.children)]
    pairs = [(id.split("/")[0], number) for number, ids in enumerate(branches) for id in ids]
    agreement = normalized_mutual_info_score(*zip(*pairs, strict=True))
    print(f"NMI {agreement:.3f}")
    assert agreement > 0.8
