"""Summaries by reconstruction: of some sentences, given earlier ones, and of every node."""

from dataclasses import dataclass, replace

import numpy as np

from storyline.arrays import Floats, Ints, Mask
from storyline.corpus import Corpus, Flag
from storyline.results.quote import Quote
from storyline.summarizers.dsdr import reconstruct
from storyline.topics.compact import compacted
from storyline.topics.counts import openings, sample, sample_documents, scale_rows, term_counts
from storyline.topics.tree import Tree
from storyline.topics.vectors import plain_vectors, topic_vectors

STRONG = 1.25
"""A sentence is marked if it cut the error this many times more than its summary's mean."""
HELD = 15
PER_LEAF = 300
NONE: Ints = np.zeros(0, np.int64)
Q = dict(pos=0.5, ppos=0.25, q=2.0, len=0.0, sim=0.7, ridge=0.1, copies=0.5)


@dataclass(frozen=True)
class Chosen:
    sentences: Ints
    gains: Floats
    """How far each cut the error."""

    def quotes(self, corpus: Corpus, compact: bool = False) -> tuple[Quote, ...]:
        strong = self.gains * len(self.gains) > STRONG * self.gains.sum()
        quotes = (
            replace(corpus.quote(sentence), strong=bool(marked))
            for sentence, marked in zip(self.sentences, strong, strict=True)
        )
        return tuple(map(compacted, quotes) if compact else quotes)


def readable(corpus: Corpus, docs: Ints, most: int, allowed: Mask | None = None) -> Ints:
    """About `most` of the well-written sentences of `docs`, each wording once."""
    docs = sample_documents(corpus, docs, 8 * most, 120 * most)
    sentences = openings(corpus, docs).values
    if allowed is not None:
        sentences = sentences[allowed[sentences]]
    sentences = sentences[np.unique(corpus.sentences.original[sentences], return_index=True)[1]]
    quality = corpus.sentences.quality[sentences]
    good = quality >= 0.5
    return leading(corpus, sentences[good if good.sum() >= 5 else quality > 0], most)


def leading(corpus: Corpus, sentences: Ints, most: int) -> Ints:
    """At most `most`. Every document gives its first sentences before any gives its later ones."""
    shuffled = sentences[np.argsort(corpus.sentences.key[sentences], kind="stable")]
    return np.sort(shuffled[np.argsort(corpus.positions(shuffled) // 3, kind="stable")[:most]])


def prominence(corpus: Corpus, sentences: Ints) -> Floats:
    """How much each sentence's error counts: more near the top, and if others copied it."""
    weights: Floats = (1 + corpus.positions(sentences)) ** -Q["pos"] * (
        1 + np.log(corpus.copies[sentences])
    ) ** Q["copies"]
    return weights


def choose(
    tree: Tree,
    sentences: Ints,
    *,
    node: int = 0,
    words: int | None = None,
    count: int | None = None,
    held: Ints = NONE,
    weights: Floats | None = None,
    favour: Floats | None = None,
    by_topic: bool = True,
) -> Chosen:
    """The sentences that, with the `held` ones, best reconstruct `sentences`.

    `weights` scale each sentence's error, and `favour` its chance to be chosen.
    """
    corpus, size = tree.corpus, len(sentences)
    if not size:
        return Chosen(NONE, np.zeros(0))
    weights = prominence(corpus, sentences) * (1 if weights is None else weights)
    rows = np.concatenate([sentences, held])
    if by_topic:
        vectors = topic_vectors(tree, rows, node, np.append(weights, np.zeros(len(held))))
    else:
        vectors = plain_vectors(corpus, rows)
    costs = corpus.sentences.words[sentences]
    preference = (
        corpus.sentences.quality[sentences] ** Q["q"]
        * (1 + corpus.positions(sentences)) ** -Q["ppos"]
        * costs ** Q["len"]
    )
    picks = reconstruct(
        vectors[:size],
        targets=scale_rows(vectors[:size], np.sqrt(weights)),
        basis=vectors[size:],
        preference=preference * (1 if favour is None else favour),
        costs=costs,
        words=words,
        count=count,
        max_similarity=Q["sim"],
        ridge=Q["ridge"],
    )
    return Chosen(sentences[picks.rows], picks.gains)


def update(
    tree: Tree,
    sentences: Ints,
    said: Ints,
    *,
    earlier: Ints = NONE,
    node: int = 0,
    words: int | None = None,
    count: int | None = None,
    weights: Floats | None = None,
    by_topic: bool = True,
) -> Chosen:
    """Dynamic reconstruction: the best summary of `sentences` for one who has read what was `said`."""
    corpus = tree.corpus
    older, held = said[:-HELD], said[-HELD:]
    favour = naming(tree, sentences, node)
    if len(older) and len(sentences):
        alike = plain_vectors(corpus, sentences) @ plain_vectors(corpus, older).T
        favour *= alike.max(axis=1).toarray() <= Q["sim"]
    return choose(
        tree,
        sentences,
        node=node,
        words=words,
        count=count,
        held=held,
        weights=weights,
        favour=favour,
        by_topic=by_topic,
    )


def naming(tree: Tree, sentences: Ints, node: int) -> Floats:
    """1 for the sentences that name the node, and less for the others."""
    if not len(tree.terms[node]):
        return np.ones(len(sentences))
    named = term_counts(tree.corpus, sentences)[:, tree.terms[node]]
    return np.where(np.diff(named.indptr) > 0, 1, 0.25)


class Summaries:
    """Each node's summary of some documents, made from the leaves up when it is first wanted.

    A leaf is summarised from its documents, and any other node from its children's summaries and
    that of the documents which fit none of them.
    """

    def __init__(self, tree: Tree, docs: Ints, words: int) -> None:
        self.tree, self.docs, self.words = tree, docs, words
        self._homes = tree.homes(docs)
        self._sizes = np.bincount(self._homes, minlength=len(tree.nodes))
        self._made: dict[int, Chosen] = {}

    def of(self, node: int) -> Chosen:
        if node not in self._made:
            self._made[node] = self._make(node)
        return self._made[node]

    def _make(self, node: int) -> Chosen:
        tree = self.tree
        sentences = readable(tree.corpus, self.docs[self._homes == node], PER_LEAF)
        named = naming(tree, sentences, node)
        words = max(self.words, _shortest(tree.corpus, sentences))
        own = choose(tree, sentences, words=words, weights=named, favour=named, by_topic=False)
        children = tree.children[node]
        if not children:
            return own
        parts = [own.sentences, *(self.of(child).sentences for child in children)]
        sizes = [self._sizes[node], *(self._sizes[tree.below(child)].sum() for child in children)]
        popularity = np.repeat(sizes, list(map(len, parts)))
        return _merged(tree, node, np.concatenate(parts), popularity, self.words)


def _merged(tree: Tree, node: int, sentences: Ints, popularity: Ints, words: int) -> Chosen:
    """A summary of summaries, ordered from general to specific and then from popular to rare."""
    chosen = choose(
        tree,
        sentences,
        node=node,
        words=max(words, _shortest(tree.corpus, sentences)),
        weights=popularity / popularity.max(initial=1),
        favour=naming(tree, sentences, node),
    )
    depths = tree.depths[tree.homes(tree.corpus.sentences.document[chosen.sentences])]
    popular = dict(zip(sentences.tolist(), popularity.tolist(), strict=True))
    order = np.lexsort(([-popular[sentence] for sentence in chosen.sentences.tolist()], depths))
    return Chosen(chosen.sentences[order], chosen.gains[order])


def _shortest(corpus: Corpus, sentences: Ints) -> int:
    """A node is never left without a summary for want of room."""
    return int(corpus.sentences.words[sentences].min()) if len(sentences) else 0
