"""The sentences behind an edge."""

from itertools import product

import numpy as np

from storyline.arrays import run_starts, top
from storyline.corpus import Corpus
from storyline.errors import UsageError
from storyline.patterns.graphs import terms_called
from storyline.patterns.options import GraphOptions
from storyline.patterns.stage import Stage
from storyline.periods import Period
from storyline.results.graph import Evidence
from storyline.search.query import as_query, parse
from storyline.search.snippets import marked, sentence_scores


def evidence(
    corpus: Corpus, period: Period, a: str, b: str, options: GraphOptions, *, limit: int = 5
) -> Evidence:
    """The sentences in which the pair was counted, those that read best first."""
    if limit < 0:
        raise UsageError("The limit must be 0 or more.")
    stage = Stage(corpus, period, options)
    for terms in product(terms_called(corpus, a), terms_called(corpus, b)):
        pair = np.flatnonzero((stage.table.a == min(terms)) & (stage.table.b == max(terms)))
        sentences = np.unique(stage.table.by_pair.take(pair).values)
        sentences = sentences[stage.view.doc_mask[corpus.sentences.document[sentences]]]
        if len(sentences):
            break
    labels = tuple(corpus.terms.label[term] for term in terms)
    query = parse(corpus, " ".join(map(as_query, labels)))
    # News puts its point first.
    scores = sentence_scores(corpus, sentences, query) - np.log1p(corpus.positions(sentences)) / 4
    best = sentences[top(scores, min(limit, len(sentences)))].tolist()
    documents = int(run_starts(corpus.sentences.document[sentences]).sum())
    return Evidence(labels, documents, tuple(marked(corpus, sentence, query) for sentence in best))
