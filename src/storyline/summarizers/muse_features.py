"""The 31 sentence features of MUSE (Litvak, Last & Friedman 2010), for many documents at once.

A node is a content word within one document, so each feature sees only the sentence's own document.
"""

from collections.abc import Iterator
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import (
    Array,
    Floats,
    Ints,
    Mask,
    Ragged,
    best_of_group,
    count_keys,
    find_keys,
    offsets_of,
    ranges,
    run_starts,
)
from storyline.corpus import Kind
from storyline.corpus.vectors import count_matrix
from storyline.summarizers.pagerank import pagerank
from storyline.summarizers.pool import Pool, share
from storyline.summarizers.products import squared_similarities
from storyline.summarizers.textrank import textrank_scores

# How far below a document's top word a keyword may score, as a share of the range: the published
# best values for LUHN, KEY and COV.
_KEYWORD_REACH = {"": (0.9, 0.9, 0.9), "_DEG": (0.9, 0.9, 0.8), "_PR": (0.0, 0.5, 0.1)}
_FLOOR = 0.15
_LUHN_GAP = 4
_PATHS, _PATH_EDGES = 5, 4


def muse_features(pool: Pool) -> dict[str, Floats]:
    """Each feature of each row, as the logarithm of its ratio to the document's mean.

    A weighted sum of logarithms can express a rate, such as keywords per word, and rates are what
    matter under a word budget.
    """
    sizes = np.bincount(pool.document)
    scaled = {}
    for name, values in raw_features(pool):
        means = (np.bincount(pool.document, values) / sizes)[pool.document]
        scaled[name] = np.log(_FLOOR + values / (means + 1e-9)).astype(np.float32)
    return scaled


def raw_features(pool: Pool) -> Iterator[tuple[str, Array]]:
    place = pool.position + 1
    n_sentences = np.bincount(pool.document)[pool.document]
    yield "POS_F", 1 / place
    yield "POS_L", place
    yield "POS_B", 1 / np.minimum(place, n_sentences - place + 1)
    yield "LEN_W", pool.words.lengths
    yield (
        "LEN_CH",
        pool.corpus.sentences.end[pool.sentences] - pool.corpus.sentences.start[pool.sentences],
    )

    graph = _WordGraph(pool)
    words, edges = graph.words, graph.edges
    for suffix, mean_name, scores in (
        ("", "TF", words.frequency),
        ("_DEG", "DEG", graph.degree),
        ("_PR", "PR", graph.pagerank()),
    ):
        luhn, key, cover = (graph.keywords(scores, reach) for reach in _KEYWORD_REACH[suffix])
        yield f"LUHN{suffix}", graph.luhn(luhn)
        yield f"KEY{suffix}", words.holds @ (scores * key)
        in_document = np.bincount(words.document, cover, len(pool.docs))[pool.document]
        yield f"COV{suffix}", share(words.holds @ cover, in_document)
        yield mean_name, share(words.counts @ scores, pool.content.lengths)

    n_in_document = np.bincount(pool.document)[words.document]
    isf = 1 - share(np.log(words.holders), np.log(n_in_document))
    yield "TFISF", words.holds @ (words.frequency * isf)
    # With A = UΣVᵀ, a column of Σ²Vᵀ is as long as the same column of AᵀA: no SVD is needed.
    yield "SVD", np.sqrt(squared_similarities(words.counts, words.counts))
    yield "GRASE", share(edges.holds @ graph.bushy_paths(), pool.costs)
    yield "ML_TR", textrank_scores(_unstemmed(pool))

    for infix, items in (("", words), ("_E", edges)):
        for name, values in zip("OJ", items.against_title(), strict=True):
            yield f"TITLE{infix}_{name}", values
        for name, values in zip("OJ", items.against_rest(), strict=True):
            yield f"D_COV{infix}_{name}", values
    yield "TITLE_C", words.title_cosines()
    yield "D_COV_C", words.rest_cosines()


class _Items:
    """The words, or the edges, of every sentence and title, numbered apart for each document."""

    def __init__(self, pool: Pool, keys: Ragged, title_keys: Ragged) -> None:
        self.row_document = pool.document
        self.keys, self.of_token = np.unique(keys.values, return_inverse=True)
        self.document = np.zeros(len(self.keys), np.int64)
        self.document[self.of_token] = pool.document[keys.rows]
        self.counts = count_matrix(Ragged(self.of_token, keys.offsets), len(self.keys)).astype(
            np.float64
        )
        self.holds: csr_array = self.counts.sign()
        self.sizes = np.diff(self.holds.indptr)
        self.frequency, self.holders = self.counts.sum(axis=0), self.holds.sum(axis=0)

        titled, first, counts = np.unique(title_keys.values, return_index=True, return_counts=True)
        owner, n_docs = title_keys.rows[first], len(title_keys)
        self.title_sizes = np.bincount(owner, minlength=n_docs)[pool.document]
        self.title_norms = np.sqrt(np.bincount(owner, counts**2, n_docs))[pool.document]
        self.in_title = np.append(counts, 0)[find_keys(titled, self.keys)]

    def against_title(self) -> tuple[Floats, Floats]:
        return self._overlap_and_jaccard(self.holds @ (self.in_title > 0), self.title_sizes)

    def against_rest(self) -> tuple[Floats, Floats]:
        shared = self.holds @ (self.holders > 1)
        return self._overlap_and_jaccard(shared, self._in_document(None) - self.sizes + shared)

    def title_cosines(self) -> Floats:
        norms = np.sqrt(self.counts.power(2).sum(axis=1))
        return share(self.counts @ self.in_title, norms * self.title_norms)

    def rest_cosines(self) -> Floats:
        own, with_all = self.counts.power(2).sum(axis=1), self.counts @ self.frequency
        rest = self._in_document(self.frequency**2) - 2 * with_all + own
        return share(with_all - own, np.sqrt(own * rest))

    def _in_document(self, values: Array | None) -> Array:
        return np.bincount(self.document, values, self.row_document[-1] + 1)[self.row_document]

    def _overlap_and_jaccard(self, shared: Array, other: Array) -> tuple[Floats, Floats]:
        return share(shared, np.minimum(self.sizes, other)), share(
            shared, self.sizes + other - shared
        )


class _WordGraph:
    """An edge leads from each content word to the next one in its sentence."""

    def __init__(self, pool: Pool) -> None:
        self.pool = pool
        is_content = pool.corpus.terms.kind >= Kind.NUMBER
        self.content_tokens = np.flatnonzero(is_content[pool.words.values])
        titles = pool.titles.keep(is_content[pool.titles.values])
        keys = _within(pool.content, pool.document)
        title_keys = _within(titles, np.arange(len(titles)))
        self.words = _Items(pool, keys, title_keys)

        # A word that only a title has is numbered after the nodes.
        self.size = len(self.words.keys)
        in_text = find_keys(self.words.keys, title_keys.values)
        spare = self.size + np.unique(title_keys.values, return_inverse=True)[1]
        title_nodes = Ragged(np.where(in_text >= 0, in_text, spare), titles.offsets)
        nodes = Ragged(self.words.of_token, keys.offsets)
        self.edges = _Items(pool, _edge_keys(nodes), _edge_keys(title_nodes))
        self.source, self.target = self.edges.keys >> 32, self.edges.keys & 0xFFFFFFFF

    @cached_property
    def degree(self) -> Ints:
        return np.bincount(np.concatenate([self.source, self.target]), minlength=self.size)

    def pagerank(self) -> Floats:
        incoming = csr_array(
            (np.ones(len(self.source)), (self.target, self.source)), shape=(self.size, self.size)
        )
        return pagerank(incoming.dot, incoming.sum(axis=0))

    def keywords(self, scores: Array, reach: float) -> Mask:
        """The nodes that score at least max − reach·(max − min) of their document."""
        fresh = run_starts(self.words.document)
        high, low = (f.reduceat(scores, np.flatnonzero(fresh)) for f in (np.maximum, np.minimum))
        chosen: Mask = scores >= (high - reach * (high - low))[np.cumsum(fresh) - 1] - 1e-9
        return chosen

    def luhn(self, keywords: Mask) -> Floats:
        """The best (keywords)² / (words) over a sentence's clusters of nearby keywords."""
        found = keywords[self.words.of_token]
        token, row = self.content_tokens[found], self.pool.content.rows[found]
        starts = np.flatnonzero(run_starts(row) | (np.diff(token, prepend=0) > _LUHN_GAP + 1))
        sizes = np.diff(starts, append=len(token))
        best = np.zeros(len(self.pool))
        np.maximum.at(best, row[starts], sizes**2 / (token[starts + sizes - 1] - token[starts] + 1))
        return best

    def bushy_paths(self) -> Ints:
        """How many paths use each edge.

        One starts at each of a document's nodes of highest degree, and keeps moving to the
        successor of highest degree that it has not visited.
        """
        order = np.lexsort((-self.degree, self.words.document))
        sizes = count_keys(self.words.document)[1]
        paths = order[ranges(np.zeros_like(sizes), sizes) < _PATHS][:, None]
        n_successors = np.bincount(self.source, minlength=self.size)
        first_edge = offsets_of(n_successors)
        used = np.zeros(len(self.source), np.int64)
        for _ in range(_PATH_EDGES):
            ends = paths[:, -1]
            edge = ranges(first_edge[ends], n_successors[ends])
            path = np.repeat(np.arange(len(paths)), n_successors[ends])
            unvisited = (paths[path] != self.target[edge][:, None]).all(axis=1)
            edge, path = edge[unvisited], path[unvisited]
            best = best_of_group(path, self.degree[self.target[edge]])
            np.add.at(used, edge[best], 1)
            paths = np.column_stack([paths[path[best]], self.target[edge[best]]])
        return used


def _within(terms: Ragged, document: Ints) -> Ragged:
    return Ragged(document[terms.rows] << 32 | terms.values, terms.offsets)


def _edge_keys(nodes: Ragged) -> Ragged:
    keys = np.roll(nodes.values, 1) << 32 | nodes.values
    return Ragged(keys, nodes.offsets).keep(~run_starts(nodes.rows))


def _unstemmed(pool: Pool) -> Ragged:
    """Every word in lower case, numbered apart for each document."""
    corpus = pool.corpus
    forms = Ragged(corpus.tokens.form, corpus.sentences.tokens).take(pool.sentences)
    used, index = np.unique(forms.values, return_inverse=True)
    numbers: dict[str, int] = {}
    spellings = corpus.forms.folded.take(used).to_list()
    folded = np.array([numbers.setdefault(word, len(numbers)) for word in spellings], np.int64)
    return _within(Ragged(folded[index], forms.offsets), pool.document)
