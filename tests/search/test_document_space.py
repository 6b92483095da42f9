import numpy as np
import pytest
from sklearn.feature_extraction.text import TfidfVectorizer

from storyline import Story

ROWS = [
    ("01", "news", "Engineers from Acme Pumps drained flooded cellars near Marsh End"),
    ("02", "news", "Flooded cellars smell, though Acme Pumps drained several"),
    ("11", "post", "Cellars flooded downtown, drained slowly"),
    ("06", "news", "Orchestra cancels concert"),
    (None, "news", "Flooded cellars attract rats"),
]


@pytest.fixture(scope="module")
def story():
    return Story.read(
        {"id": f"d{n}", "date": day and f"2020-01-{day}", "source_type": kind, "text": text}
        for n, (day, kind, text) in enumerate(ROWS)
    )


def near(story, document="d0", **options):
    return {hit.document: hit.near for hit in story.near(document, **options).hits}


def test_similarities_are_the_papers(story):
    corpus = story.corpus
    words = [
        corpus.content_words[corpus.documents.sentences[corpus.find(f"d{n}")]] for n in range(5)
    ]
    vectors = TfidfVectorizer(analyzer=list).fit_transform(words)
    cosines = (vectors @ vectors.T).toarray()[0]
    found = near(story)
    assert {id: each.text for id, each in found.items()} == pytest.approx(
        {f"d{n}": cosines[n] for n in (1, 2, 4)}, abs=1e-4
    )
    assert {id: each.time for id, each in found.items()} == {"d1": 0.9, "d2": 0, "d4": None}
    assert found["d1"].names == ("Acme Pumps",)


def test_each_threshold_is_its_own(story):
    assert set(near(story, min_time=0.5)) == set(near(story, min_names=1)) == {"d1"}
    assert set(near(story, same_source_type=True)) == {"d1", "d4"}
    assert set(near(story.between("2020-01-05"))) == {"d2"}
    assert story.near("d0", min_text=0.99).note


def test_a_story_of_one_instant():
    story = Story.read(
        {"id": f"d{n}", "date": "2020-01-01", "text": row[2]} for n, row in enumerate(ROWS)
    )
    assert {each.time for each in near(story).values()} == {1}


def test_clusters_recover_planted_groups():
    random = np.random.default_rng(0)
    labels = ["temporary bridge", "insurance claims", "flood sirens"]
    filler = [f"{a}{b}o{c}" for a in "bdfgk" for b in "lr" for c in "mnpt"]

    def text(label):
        before, after = (" ".join(random.choice(filler, 3)) for _ in range(2))
        return f"The town {before} and the {label} of the {after}."

    story = Story.read({"id": f"{n % 3}-{n}", "text": text(labels[n % 3])} for n in range(30))
    clusters = story.search("town", limit=200, cluster=True).clusters
    members = {cluster.label: set(cluster.documents) for cluster in clusters[:3]}
    assert members == {
        label: {f"{k}-{n}" for n in range(k, 30, 3)} for k, label in enumerate(labels)
    }


@pytest.mark.parametrize("limit", [0, 1, 2, 200])
def test_every_hit_is_in_a_cluster(sample, limit):
    hits = sample.search("dam", limit=limit, cluster=True)
    clustered = {document for cluster in hits.clusters for document in cluster.documents}
    assert clustered == {hit.document for hit in hits.hits}
    assert "dam" not in [cluster.label for cluster in hits.clusters]
