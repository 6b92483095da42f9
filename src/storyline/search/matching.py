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
        both = np.flatnonzero(others.take(at, mode="clip") == docs)
        docs, scores = docs[both], scores[both] + weights[at[both]]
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


def fold_copies(corpus: Corpus, docs: Ints) -> tuple[Ints, Ints]:
    """The positions in `docs` of the earliest of each group of copies, and each group's size."""
    keys = corpus.documents.original.take(docs).astype(np.int64)
    keys <<= 32
    keys |= np.arange(len(docs))
    keys.sort()
    starts = np.flatnonzero(run_starts(keys >> 32))
    sizes = np.zeros(len(docs), np.int32)
    sizes[keys[starts] & 0xFFFFFFFF] = np.diff(starts, append=len(keys))
    earliest = np.flatnonzero(sizes)
    return earliest, sizes[earliest]
