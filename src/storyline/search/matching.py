"""The documents that satisfy a query, with their BM25 scores."""

import numpy as np

from storyline.arrays import Floats, Ints, run_starts
from storyline.corpus import Corpus
from storyline.search.index import Index
from storyline.search.query import Needle, Query, parse


def narrow(corpus: Corpus, text: str) -> Corpus:
    """The view's documents that match a query, copies included."""
    return corpus.select(match(corpus, parse(corpus, text))[0])


def match(corpus: Corpus, query: Query) -> tuple[Ints, Floats]:
    """The matching documents in rising order, and their scores. No groups match everything."""
    index = Index.of(corpus)
    groups = sorted((_any_of(index, group) for group in query.groups), key=lambda of: len(of[0]))
    if groups:
        docs, scores = groups[0]
        if corpus is not corpus.whole:
            inside = corpus.doc_mask[docs]
            docs, scores = docs[inside], scores[inside]
    else:
        docs = corpus.docs[: 0 if query.is_wordless else None]
        scores = np.zeros(len(docs), np.float32)
    for others, weights in groups[1:]:
        at = others.searchsorted(docs)
        both = (others.take(at, mode="clip") == docs).nonzero()[0]
        docs, scores = docs.take(both), scores.take(both) + weights.take(at.take(both))
    for needle in query.excluded:
        kept = ~np.isin(docs, index.postings(needle).docs)
        docs, scores = docs[kept], scores[kept]
    return docs, scores


def _any_of(index: Index, group: tuple[Needle, ...]) -> tuple[Ints, Floats]:
    postings = [index.postings(needle) for needle in group]
    if len(postings) == 1:
        return postings[0].docs, postings[0].weights
    docs = np.concatenate([each.docs for each in postings])
    order = docs.argsort(kind="stable")
    docs, weights = docs[order], np.concatenate([each.weights for each in postings])[order]
    starts = np.flatnonzero(run_starts(docs))
    return docs[starts], np.add.reduceat(weights, starts)


def fold_copies(corpus: Corpus, docs: Ints) -> Ints:
    """How many of `docs` each stands for: its whole group if it is the earliest, or else 0."""
    sizes, original = np.ones(len(docs), np.int32), corpus.documents.original
    is_copied = corpus.whole.cached("is copied", lambda: np.bincount(original)[original] > 1)
    at = is_copied.take(docs).nonzero()[0]
    if len(at) > 1:
        keys = original.take(docs.take(at)).astype(np.int64) << 32 | at
        keys.sort()
        bounds = np.append(run_starts(keys >> 32), True).nonzero()[0]
        sizes[at] = 0
        sizes[keys.take(bounds[:-1]) & 0xFFFFFFFF] = bounds[1:] - bounds[:-1]
    return sizes
