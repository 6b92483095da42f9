"""Summaries by reconstruction: of some sentences, given earlier ones, and of every node."""

from dataclasses import dataclass, replace

import numpy as np

from storyline.arrays import Floats, Ints, Mask, offsets_of, ranges, sum_rows
from storyline.corpus import Corpus, Flag
from storyline.documents import SOURCE_TYPES
from storyline.results.quote import Quote
from storyline.summarizers.budget import UNLIMITED, Budget
from storyline.summarizers.dsdr import reconstruct
from storyline.text.manner import manner
from storyline.text.wording import cues_of, forms_of
from storyline.topics.compact import compacted
from storyline.topics.counts import openings, sample_documents, scale_rows, term_counts, words_of
from storyline.topics.overlap import ExpectedOverlap
from storyline.topics.tree import Tree
from storyline.topics.vectors import plain_vectors, topic_vectors

STRONG = 1.25
"""A sentence is marked if it cut the error this many times more than its summary's mean."""
REPEAT = 0.55
"""A sentence is not chosen if its cosine to one that was already said passes this."""
PER_LEAF = 300
NONE: Ints = np.zeros(0, np.int64)
_GAIN_POWER = 0.1
_MANNER = 0.5
_SCRAP = 14
"""A node's summary leaves its last few words unspent, since only a remark would fit."""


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
    """At most `most` of the well-written sentences of `docs`, each wording once."""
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
    order = np.lexsort((corpus.sentences.key[sentences], corpus.positions(sentences) // 3))
    return np.sort(sentences[order[:most]])


def prominence(corpus: Corpus, sentences: Ints) -> Floats:
    """How much each sentence's error counts: more near the top, and if others copied it."""
    copies, positions = corpus.copies[sentences], corpus.positions(sentences)
    weights: Floats = np.sqrt((1 + np.log(copies)) / (1 + positions))
    return weights


def legibility(corpus: Corpus, sentences: Ints) -> Floats:
    """A headline or a short remark is cheap in words, but says little to one who reads it alone."""
    table = corpus.sentences
    is_title = table.flags[sentences] & Flag.TITLE > 0
    length = np.interp(table.words[sentences], (5, 14), (0.6, 1))
    factors: Floats = table.quality[sentences] * length * np.where(is_title, 0.7, 1)
    return factors


def reporting(corpus: Corpus, sentences: Ints) -> Floats:
    """Near 1 for the posts that read most like reports, less for remarks, and 1 for all else."""
    factors = np.ones(len(sentences))
    kinds = corpus.documents.source_type[corpus.sentences.document[sentences]]
    if (is_post := kinds == SOURCE_TYPES.index("post")).any():
        forms = forms_of(corpus, sentences[is_post])
        odds = manner(corpus, sentences[is_post], forms, cues_of(corpus, forms))
        factors[is_post] = np.exp(_MANNER * (odds - max(odds.max(), 0)))
    return factors


def standing(corpus: Corpus, sentences: Ints) -> Floats:
    """How well each would do in a summary of two or three sentences, with nothing before it.

    A short sentence from deep in an article that names nobody is mostly a remark on its neighbours,
    and a very long one is often a headline that runs on into the text.
    """
    words = words_of(corpus, sentences)
    names = sum_rows(corpus.terms.is_name[words.values], words.offsets)
    length = np.interp(corpus.sentences.words[sentences], (6, 22, 34, 50), (0.4, 1, 1, 0.5))
    opens = corpus.positions(sentences) < 2
    factors: Floats = length * np.interp(names, (0, 2), (0.5, 1)) * np.where(opens, 1, 0.75)
    factors[_stamped(corpus, sentences)] *= 0.4
    return factors * reporting(corpus, sentences)


def _stamped(corpus: Corpus, sentences: Ints) -> Mask:
    """Captions give a recent day in full, where a report would say "on Tuesday"."""
    mentions = corpus.mentions
    first, end = (
        np.searchsorted(mentions.sentence, sentences.astype(mentions.sentence.dtype), side)
        for side in ("left", "right")
    )
    rows = ranges(first, end - first)
    lag = (
        corpus.documents.day[corpus.sentences.document[mentions.sentence[rows]]]
        - mentions.day[rows]
    )
    is_stamp = (lag >= 0) & (lag <= np.array([90, 4, -1, -1])[mentions.kind[rows]])
    return sum_rows(is_stamp, offsets_of(end - first)) > 0


def choose(
    tree: Tree,
    sentences: Ints,
    budget: Budget,
    *,
    node: int = 0,
    held: Ints = NONE,
    weights: Floats | float = 1,
    favour: Floats | float = 1,
    by_topic: bool = True,
    learned: bool = False,
) -> Chosen:
    """Those of `sentences`, in rising order, that with the `held` ones best reconstruct them all.

    `weights` scale each sentence's error, and `favour` its chance to be chosen.
    """
    corpus, size = tree.corpus, len(sentences)
    if not size:
        return Chosen(NONE, np.zeros(0))
    counted = prominence(corpus, sentences) * weights
    rows = np.concatenate([sentences, held])
    if by_topic:
        vectors = topic_vectors(tree, rows, node, np.append(counted, np.zeros(len(held))))
    else:
        vectors = plain_vectors(corpus, rows)
    costs = corpus.sentences.words[sentences]
    overlap = ExpectedOverlap(
        corpus, sentences, counted, Budget(budget.rough_words), learned=learned
    )
    picks = reconstruct(
        vectors[:size],
        targets=scale_rows(vectors[:size], np.sqrt(counted)),
        basis=vectors[size:],
        rate=lambda gains, picked: np.maximum(gains, 0) ** _GAIN_POWER * overlap.after(picked),
        preference=legibility(corpus, sentences) ** 0.6 * favour,
        costs=costs,
        words=budget.words,
        count=budget.sentences,
        max_similarity=REPEAT,
    )
    return Chosen(sentences[picks.rows], picks.gains)


def naming(tree: Tree, sentences: Ints, node: int) -> Floats:
    """1 for the sentences that name the node, and less for the others."""
    if not len(tree.terms[node]):
        return np.ones(len(sentences))
    named = term_counts(tree.corpus, sentences)[:, tree.terms[node]]
    return np.where(np.diff(named.indptr) > 0, 1, 0.4)


class Summaries:
    """Each node's summary of some documents, made from the leaves up when it is first wanted.

    A leaf is summarised from its documents, and any other node from its children's summaries and
    that of a sample of all its documents, which has what they share.
    """

    def __init__(self, tree: Tree, docs: Ints, words: int) -> None:
        self.tree, self.docs, self.words = tree, docs, words
        self._homes = tree.homes(docs)
        self._sizes = np.bincount(self._homes, minlength=len(tree.nodes))
        self._made: dict[int, Chosen] = {}

    def of(self, node: int) -> Chosen:
        if node not in self._made:
            docs = self.docs[np.isin(self._homes, self.tree.below(node), kind="table")]
            # What a whole story shares is its background, which seldom opens an article.
            most = PER_LEAF if node else 5 * PER_LEAF
            docs = docs if node else sample_documents(self.tree.corpus, docs, most, 40 * most)
            sentences = readable(self.tree.corpus, docs, most)
            own = self._choose(node, sentences, naming(self.tree, sentences, node), by_topic=False)
            self._made[node] = self._merged(node, own) if self.tree.children[node] else own
        return self._made[node]

    def _merged(self, node: int, own: Chosen) -> Chosen:
        """A summary of summaries, from general to specific and then from popular to rare."""
        tree, children = self.tree, self.tree.children[node]
        parts = [own.sentences, *(self.of(child).sentences for child in children)]
        sizes = [self._sizes[tree.below(each)].sum() for each in (node, *children)]
        sentences, first = np.unique(np.concatenate(parts), return_index=True)
        popularity = np.repeat(sizes, list(map(len, parts)))[first]
        chosen = self._choose(node, sentences, popularity / max(*sizes, 1), by_topic=True)
        order = np.argsort(-popularity[np.searchsorted(sentences, chosen.sentences)], kind="stable")
        return Chosen(chosen.sentences[order], chosen.gains[order])

    def _choose(self, node: int, sentences: Ints, weights: Floats, *, by_topic: bool) -> Chosen:
        tree = self.tree
        chosen = choose(
            tree,
            sentences,
            roomy(tree.corpus, sentences, self.words),
            node=node,
            weights=weights,
            favour=naming(tree, sentences, node) * standing(tree.corpus, sentences),
            by_topic=by_topic,
        )
        costs = tree.corpus.sentences.words[chosen.sentences]
        spent = np.cumsum(costs) - costs
        kept = (spent == 0) | (self.words - spent >= _SCRAP)
        return Chosen(chosen.sentences[kept], chosen.gains[kept])


def roomy(corpus: Corpus, sentences: Ints, words: int, count: int = UNLIMITED) -> Budget:
    """A budget that one of the sentences fits, so that no summary is empty for want of room."""
    shortest = corpus.sentences.words[sentences].min() if len(sentences) else 0
    return Budget(max(words, int(shortest)), count)
