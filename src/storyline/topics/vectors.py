"""Sentences as Ming, Ye and Chua (2014) write them: weighted terms, then subtopic indicators."""

import numpy as np
from scipy.sparse import csr_array, hstack

from storyline.arrays import Floats, Ints
from storyline.corpus import Corpus
from storyline.corpus.vectors import count_matrix, unit_rows
from storyline.topics.counts import term_counts, words_of
from storyline.topics.tree import Tree

PI = 0.5
INDICATORS = 0.3
"""The length of the indicators, beside terms of length 1."""


def plain_vectors(corpus: Corpus, sentences: Ints) -> csr_array:
    """Unit rows of the content words, weighted by their rarity in the whole story."""
    counts = count_matrix(words_of(corpus, sentences), len(corpus.terms))
    counts.data[:] = 1
    return unit_rows(counts, rarity(corpus))


def rarity(corpus: Corpus) -> Floats:
    """Each term's inverse sentence frequency, with its count standing in for its sentences."""
    return corpus.whole.cached(
        "rarity",
        lambda: np.log(2 + len(corpus.sentences) / (1 + corpus.terms.count)).astype(np.float32),
    )


def topic_vectors(tree: Tree, sentences: Ints, node: int, weights: Floats) -> csr_array:
    """Unit rows ⟨ω, τ⟩, with ω = π·tfidf + (1 − π)·SSI.

    A sentence's subtopic is the child of `node` that it falls under. Its indicators are that of its
    home and those of the subtopics that it names. `weights` say how much it counts toward SSI.
    """
    corpus = tree.corpus
    counts = term_counts(corpus, sentences)
    homes = tree.fits(counts).argmax(axis=1)
    branch = np.full(len(tree.nodes), node)
    for child in tree.children[node]:
        branch[tree.below(child)] = child

    tfidf = plain_vectors(corpus, sentences)
    importance = subtopic_importance(tfidf, branch[homes], weights, corpus.terms.count)
    terms = unit_rows(PI * tfidf + (1 - PI) * unit_rows(importance))
    named = tree.named(counts)
    named[np.arange(len(homes)), homes] = True
    named[:, node] = named[:, 0] = False
    indicators = unit_rows(csr_array(named.astype(np.float32))) * INDICATORS
    return unit_rows(hstack([terms, indicators], format="csr"))


def subtopic_importance(
    rows: csr_array, subtopics: Ints, weights: Floats, story_counts: Ints
) -> csr_array:
    """SSI(t, τ) = ½·TLF(t, τ) + ½·p_τ(t)·log(p_τ(t) / p_D(t)), for each term of each row.

    Both halves are scaled to a largest value of 1 in each subtopic, and negatives count as 0.
    """
    lengths = np.diff(rows.indptr)
    cells, entry = np.unique(
        np.repeat(subtopics, lengths).astype(np.int64) << 32 | rows.indices, return_inverse=True
    )
    subtopic, term = cells >> 32, cells & 0xFFFFFFFF
    count = np.bincount(entry, np.repeat(weights, lengths), len(cells)) + 1e-9
    share = count / np.bincount(subtopic, count)[subtopic]
    overall = np.maximum(story_counts[term], 1) / story_counts.sum()
    divergence = np.maximum(share * np.log(share / overall), 0)

    def scaled(values: Floats) -> Floats:
        largest = np.full(subtopic.max(initial=0) + 1, 1e-12)
        np.maximum.at(largest, subtopic, values)
        result: Floats = values / largest[subtopic]
        return result

    importance = ((scaled(count) + scaled(divergence)) / 2).astype(np.float32)
    return csr_array((importance[entry], rows.indices, rows.indptr), shape=rows.shape)
