"""Each count and weight beside a slow, obvious version."""

import math
from collections import Counter
from itertools import combinations, product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.sparse import csr_array
from scipy.stats import power_divergence

from storyline.arrays import Ragged, offsets_of
from storyline.corpus import Flag, Kind
from storyline.patterns import bursts, pairs, stage
from storyline.patterns.queries import best_paths, group_conjunctions, group_words
from storyline.patterns.running import RunningCounts
from storyline.patterns.themes import BACKGROUND, fit_themes
from storyline.patterns.weights import surprise
from storyline.periods import Period

WEEK = "2025-03-17", "2025-03-30"


def windows(terms, window):
    return [
        (min(a, b), max(a, b))
        for (i, a), (j, b) in combinations(enumerate(terms), 2)
        if j - i <= window and a != b and min(a, b) >= 0
    ]


def counted(documents, window, once):
    counts = Counter()
    for sentences in documents:
        if once:
            counts.update({pair for terms in sentences for pair in windows(terms, window)})
        else:
            counts.update(windows([term for terms in sentences for term in terms], window))
    return counts


@given(
    st.lists(st.lists(st.lists(st.integers(-1, 6), max_size=7), max_size=3), max_size=6),
    st.integers(1, 6),
    st.booleans(),
    st.integers(1, 2),
    st.sampled_from([20, 10**6]),
)
def test_pair_tables(documents, window, once, least, at_once):
    rows = [terms for sentences in documents for terms in sentences]
    values = np.array([term for terms in rows for term in terms], np.int32)
    terms = Ragged(values, offsets_of(np.array(list(map(len, rows)), np.int64)))
    document = np.repeat(np.arange(len(documents)), np.array(list(map(len, documents)), int))
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(pairs, "_PAIRS_AT_ONCE", at_once)
        table = pairs.count_pairs(
            terms, np.arange(len(rows)), document, window, once_per_document=once, least_total=least
        )
    ends = list(zip(table.a.tolist(), table.b.tolist(), strict=True))
    expected = {pair: n for pair, n in counted(documents, window, once).items() if n >= least}
    assert dict(zip(ends, table.total.tolist(), strict=True)) == expected
    for number, sentences in enumerate(documents):
        own = table.by_sentence.take(np.flatnonzero(document == number)).values
        wanted = {p: n for p, n in counted([sentences], window, once).items() if p in expected}
        assert Counter(ends[pair] for pair in own) == wanted


@given(st.lists(st.integers(0, 5), max_size=200), st.data())
def test_running_counts(values, data):
    place = data.draw(st.integers(0, len(values)))
    running = RunningCounts(np.array(values, np.int32), np.array([1, 4]), 6)
    assert running.before(place).tolist() == [values[:place].count(1), values[:place].count(4)]


def by_document(corpus, terms, sentences):
    documents = {doc: [] for doc in corpus.docs.tolist()}
    for sentence in sentences:
        documents[corpus.sentences.document[sentence]].append(terms[sentence].tolist())
    return documents


def test_the_default_graph_counts_documents_once(sample):
    corpus, part = sample.corpus, sample.between(*WEEK)
    units = corpus.units
    units = Ragged(
        np.where(corpus.terms.kind[units.values] >= Kind.WORD, units.values, -1), units.offsets
    )
    documents = {d: text for d, text in by_document(corpus, units, corpus.voices).items() if text}
    inside = [documents[doc] for doc in part.corpus.docs if doc in documents]
    here, in_all = counted(inside, 5, True), counted(documents.values(), 5, True)
    edges = part.graph(edges=100).edges
    assert len(edges) == 100
    for edge in edges:
        pair = corpus.terms.label.find(edge.a), corpus.terms.label.find(edge.b)
        assert edge.count == here[pair] == part.evidence(edge.a, edge.b, limit=0).documents
        assert edge.local_relevance == pytest.approx(here[pair] / len(inside), 1e-5)
        usual = in_all[pair] / len(documents)
        assert edge.time_relevance == pytest.approx(edge.local_relevance / usual, 1e-4)


@pytest.mark.parametrize(
    ("vocabulary", "weight"), [("tfidf", "time"), ("tf", "local"), ("all", "time")]
)
def test_the_published_graph_is_exact(sample, vocabulary, weight):
    corpus, part = sample.corpus, sample.between(*WEEK)
    sentences = np.flatnonzero(corpus.sentences.flags & Flag.BOILERPLATE == 0)
    documents = by_document(corpus, corpus.content_words, sentences)
    bags = [[term for terms in text for term in terms] for text in documents.values()]
    tf, df = (Counter(t for bag in bags for t in kind(bag)) for kind in (list, set))
    idf = {term: math.log(len(bags) / df[term]) if vocabulary == "tfidf" else 1 for term in tf}
    chosen = sorted(tf, key=lambda term: (-tf[term] * idf[term], term))
    chosen = set(chosen[: None if vocabulary == "all" else 150])
    texts = [[[term if term in chosen else -1 for term in bag]] for bag in bags]
    inside = [texts[doc] for doc in part.corpus.docs]
    here, in_all = counted(inside, 3, False), counted(texts, 3, False)
    relevance = {p: here[p] * len(texts) / (in_all[p] * len(inside)) for p in here}
    passed = [pair for pair in here if here[pair] >= 3 and relevance[pair] >= 1.5]

    graph = part.graph(
        vocabulary=vocabulary, weight=weight, window=3, min_count=3, min_relevance=1.5, edges=500
    )
    label = corpus.terms.label
    assert {(edge.a, edge.b): edge.count for edge in graph.edges} == {
        (label[a], label[b]): here[a, b] for a, b in passed
    }
    weights = [relevance[p] if weight == "time" else here[p] / len(inside) for p in passed]
    assert [edge.weight for edge in graph.edges] == pytest.approx(sorted(weights)[::-1], 1e-5)


def test_a_long_period_is_counted_from_checkpoints_alike(sample, monkeypatch):
    monkeypatch.setattr(stage, "_LONG", 0)
    long = stage.Stage(sample.corpus, Period.parse(*WEEK), stage.GraphOptions(published=True))
    long.view = long.view.select(np.delete(long.view.docs, [3, 7]))
    expected = long.pairs[long.table.total[long.pairs.pair] >= pairs.COMMON]
    assert len(expected)
    assert long.usual_pairs.pair.tolist() == expected.pair.tolist()
    assert long.usual_pairs.count.tolist() == expected.count.tolist()


def test_surprise_is_half_of_g():
    g = power_divergence([20, 10], [3, 27], lambda_="log-likelihood").statistic
    assert surprise(np.array([20]), np.array([30]), 0.1) == pytest.approx(g / 2)


@given(st.lists(st.tuples(st.integers(0, 30), st.integers(0, 60)), min_size=2, max_size=7))
def test_bursts_are_the_cheapest_states(batches):
    holders = np.array([held for held, _ in batches])
    sizes = holders + [others for _, others in batches]
    if not 0 < holders.sum() < 0.45 * sizes.sum():
        return
    low, up = holders.sum() / sizes.sum(), math.log(len(sizes))

    def fit(state, t):
        p = low * (1 + state)
        return -(holders[t] * math.log(p) + (sizes[t] - holders[t]) * math.log(1 - p))

    def cost(states):
        rises = sum(b > a for a, b in zip((0, *states), states, strict=False))
        return rises * up + sum(fit(state, t) for t, state in enumerate(states))

    found = bursts.find_bursts(
        np.repeat(np.arange(len(sizes)), holders), np.full(holders.sum(), 3), sizes
    )
    states = [0] * len(sizes)
    for first, last, weight in zip(found.first, found.last, found.weight, strict=True):
        states[first : last + 1] = [1] * (last + 1 - first)
        assert weight == pytest.approx(sum(fit(0, t) - fit(1, t) for t in range(first, last + 1)))
    assert cost(states) == pytest.approx(min(map(cost, product((0, 1), repeat=len(sizes)))))


def test_bursts_of_many_terms_in_slices(monkeypatch):
    random = np.random.default_rng(0)
    terms = random.integers(40, size=4000)
    batches = np.where(random.random(4000) < 0.3, terms % 10, random.integers(10, size=4000))
    monkeypatch.setattr(bursts, "_CELLS_AT_ONCE", 70)
    found = bursts.find_bursts(batches, terms, np.full(10, 500))
    assert found.term.tolist() == list(range(40))
    assert ((found.first <= found.term % 10) & (found.term % 10 <= found.last)).all()


def test_a_round_of_em_is_the_papers():
    random = np.random.default_rng(0)
    counts = random.integers(4, size=(6, 9)).astype(np.float32)
    background = (counts.sum(axis=0) / counts.sum()).astype(np.float32)
    fits = [fit_themes(csr_array(counts), background, 2, 0, rounds) for rounds in range(6)]
    mixes, models, _ = fits[0]
    joint = mixes[:, None, :] * models[None]
    themed = joint.sum(axis=2)
    from_background = (
        BACKGROUND * background / (BACKGROUND * background + (1 - BACKGROUND) * themed)
    )
    shares = (counts * (1 - from_background) / themed)[..., None] * joint
    assert fits[1][0] == pytest.approx(shares.sum(1) / shares.sum((1, 2))[:, None], 1e-4)
    assert fits[1][1] == pytest.approx(shares.sum(0) / shares.sum((0, 1)), 1e-4)
    assert all(np.diff([fit[2] for fit in fits]) > 0)


def test_queries_follow_the_structure():
    chain = list(zip("abcdef", "bcdefg", strict=True))
    paths = list(best_paths(chain, [9, 1, 8, 8, 8, 8]))
    assert ["".join(sorted(path)) for path in paths[:2]] == ["ab", "cdefg"]
    assert len(paths) == 6 + 5 + 4 + 3
    assert list(group_words(["abc", "da"])) == [("a",), ("d",), ("b",), ("c",)]
    assert list(group_conjunctions(["abcdef", "xy"]))[:3] == [(*"abcde",), (*"xy",), (*"abcdf",)]
