import json
import math
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from storyline import Story
from storyline.errors import UsageError
from storyline.sample import DOCUMENTS
from storyline.search.index import Index
from storyline.search.likelihood import SMOOTHING, SentenceRanker, retrieve
from storyline.search.query import find_term, parse

WORDS = ["dam", "flood", "river", "siren", "bridg", "levee", "pump", "canal"]


def story_of(*texts):
    return Story.read(
        {"id": f"d{n}", "date": f"2020-01-{n % 28 + 1:02}", "text": text}
        for n, text in enumerate(texts)
    )


def found(story, query, **options):
    return [hit.document for hit in story.search(query, limit=999, **options).hits]


@pytest.fixture(scope="module", params=["scanned", "indexed"])
def random_story(request):
    random = np.random.default_rng(1)
    texts = [
        [list(random.choice(WORDS, random.integers(1, 4))) for _ in range(random.integers(1, 4))]
        for _ in range(60)
    ]
    story = story_of(*("\n\n".join(" ".join(words) + "." for words in text) for text in texts))
    if request.param == "indexed":
        Index.of(story.corpus).build()
    return story, {f"d{n}": text for n, text in enumerate(texts)}


needles = st.lists(st.sampled_from(WORDS), min_size=1, max_size=2)


@given(
    st.lists(st.lists(needles, min_size=1, max_size=2), max_size=3), st.lists(needles, max_size=2)
)
def test_matches_agree_with_brute_force(random_story, groups, excluded):
    story, texts = random_story

    def typed(needle):
        return f'"{" ".join(needle)}"' if len(needle) > 1 else needle[0]

    def has(text, needle):
        return any(f" {' '.join(needle)} " in f" {' '.join(words)} " for words in text)

    query = " ".join(
        [*(" OR ".join(map(typed, group)) for group in groups), *(f"-{typed(n)}" for n in excluded)]
    )
    expected = {
        id
        for id, text in texts.items()
        if all(any(has(text, needle) for needle in group) for group in groups)
        and not any(has(text, needle) for needle in excluded)
    }
    hits = story.search(query, limit=999)
    assert {document.id for document in story.where(query).documents()} == expected
    assert hits.total == len(expected) == sum(hit.copies for hit in hits.hits)
    assert hits.distinct == len(hits.hits)
    assert not expected or sum(hits.over_time.counts) == hits.total


def test_scores_are_bm25(random_story):
    story, texts = random_story
    counts = {id: Counter(word for words in text for word in words) for id, text in texts.items()}
    mean = np.mean([count.total() for count in counts.values()])

    def weight(word, count):
        holders = sum(word in other for other in counts.values())
        idf = math.log(1 + (len(counts) - holders + 0.5) / (holders + 0.5))
        return idf * count[word] * 2.2 / (count[word] + 1.2 * (0.25 + 0.75 * count.total() / mean))

    hits = story.search("dam OR pump", limit=999).hits
    expected = [sum(weight(word, counts[hit.document]) for word in ("dam", "pump")) for hit in hits]
    assert [hit.score for hit in hits] == pytest.approx(expected, abs=1e-3)
    assert expected == pytest.approx(sorted(expected, reverse=True))


def test_sentences_rank_by_query_likelihood(random_story):
    corpus = random_story[0].corpus
    query, words = [find_term(corpus, "dam"), find_term(corpus, "siren")], corpus.words
    expected = np.array(
        [
            sum(
                math.log(
                    (1 - SMOOTHING) * np.mean(words[sentence] == term)
                    + SMOOTHING * np.mean(words.values == term)
                )
                for term in query
            )
            for sentence in corpus.all_sentences
        ]
    )
    scores = SentenceRanker(corpus, corpus.all_sentences, query).scores(query)
    assert scores == pytest.approx(expected - expected.min())
    first, second, nothing = retrieve(corpus, corpus.all_sentences, [query, query, []])
    assert (first, nothing) == (scores.argmax(), None)
    assert second != first


def test_a_hit_quotes_its_document_and_marks_the_matches(sample):
    hits = sample.search('"drinking water" sewage')
    assert hits.hits
    for hit in hits.hits:
        quote = hit.sentence
        assert (
            getattr(sample.document(hit.document), quote.field)[quote.start : quote.end]
            == quote.text
        )
        marked = {quote.text[start:end].lower() for start, end in quote.marks}
        assert marked and marked <= {"drinking water", "sewage"}


def test_order_paging_and_first_mention(sample):
    by_date = sample.search("inquiry", limit=99, order="date")
    days = [hit.published[:10] for hit in by_date.hits]
    assert days == sorted(days)
    assert by_date.first_mention.document == by_date.hits[0].document
    assert found(sample, "inquiry", order="newest") == found(sample, "inquiry", order="date")[::-1]
    assert found(sample, "inquiry", offset=3) == found(sample, "inquiry")[3:]
    assert sample.search("inquiry", limit=0).total == by_date.total


def test_copies_fold_into_the_earliest_that_matches():
    text = "The levee at Marsh End gave way overnight and water ran through the old town square."
    story = story_of(text, text, text, "A second levee held through the night, engineers said.")
    hits = story.search("levee")
    assert {hit.document: hit.copies for hit in hits.hits} == {"d0": 3, "d3": 1}
    assert (hits.total, hits.distinct) == (4, 2)
    later = story.between("2020-01-02").search("marsh")
    assert [(hit.document, hit.copies) for hit in later.hits] == [("d1", 2)]


def test_typing_habits(sample):
    plain = found(sample, '"drinking water" -sewage')
    for query in (
        "“Drinking Water” NOT sewage",
        '-sewage AND "drinking water',
        "«drinking water» -SEWAGE",
    ):
        assert found(sample, query) == plain
    assert found(sample, "the sirens") == found(sample, "siren") == found(sample, "OR siren, OR")
    assert found(sample, "the")


def test_a_name_finds_its_surname_alone(sample):
    assert set(found(sample, "Gideon Prewitt")) == set(found(sample, "Prewitt"))


def test_chinese_is_found_however_it_was_cut():
    texts = [
        "新冠肺炎疫情在武汉暴发。",
        "最新冠军诞生了。",
        "武汉长江大桥今天封闭。",
        "疫苗研发取得进展。",
    ]
    story = story_of(*texts)
    for query in ("新冠", "武汉", "疫", "江大", '"长江大桥"'):
        expected = {f"d{n}" for n, text in enumerate(texts) if query.strip('"') in text}
        assert set(found(story, query)) == expected
    assert found(story, "武汉疫情") == ["d0"]
    assert story.search("江大").hits[0].sentence.marks == ((3, 5),)


@pytest.mark.parametrize(
    ("query", "reason"),
    [
        ("?!", "no words"),
        ("dam zeppelin", "No document has “zeppelin”"),
        ("dam -dam", "excludes"),
        ("sewage Vasey", "all of these words"),
    ],
)
def test_nothing_found_says_why(sample, query, reason):
    assert reason in str(sample.search(query))


def test_a_filter_that_hides_the_matches_is_named(sample):
    assert "within these filters" in sample.between(None, "2025-03-05").search("Vasey").note


@settings(max_examples=150)
@given(
    st.lists(st.text(max_size=4) | st.sampled_from(['"', "-", " ", " OR ", "dam", "水", "\ud800"]))
)
def test_any_text_gives_hits_or_a_reason(sample, parts):
    hits = sample.search("".join(parts), limit=3, cluster=True)
    assert bool(hits.hits) != bool(hits.note)
    assert hits.render("md")


def test_an_endless_query_is_refused(sample):
    with pytest.raises(UsageError, match="at most 2,000"):
        parse(sample.corpus, "dam " * 501)


def test_markup_stays_text():
    hits = story_of("The dam \x1b[31m [x](javascript:run) <script> held all night.").search("dam")
    assert "\x1b" not in hits.render("text")
    assert "**dam**" in hits.render("md")
    assert r"\[x\](javascript:run) \<script\>" in hits.render("md")


def test_the_command(command):
    printed = json.loads(
        command("search", DOCUMENTS, "--query", "-dam siren", "--format", "json").out
    )
    assert printed["total"] >= len(printed["hits"]) > 0
    assert printed["hits"][0].keys() >= {"document", "title", "published", "score", "sentence"}
    assert "text 0." in command("search", DOCUMENTS, "--near", "sample-07").out
    assert command("search", DOCUMENTS).status == 2
    assert command("search", DOCUMENTS, "--near", "nobody").status == 2
