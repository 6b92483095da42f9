"""Searching a view's documents."""

from datetime import UTC, tzinfo
from typing import Literal, NamedTuple, get_args

import numpy as np

from storyline.arrays import Floats, Ints, top
from storyline.corpus import UNDATED, Corpus
from storyline.corpus.axis import Axis, fitting_step, time_axis
from storyline.errors import UsageError, choose
from storyline.periods import Moment
from storyline.results.hits import Hit, Hits, Nearness, Volume
from storyline.results.quote import Quote
from storyline.search.index import Index
from storyline.search.matching import fold_copies, match
from storyline.search.query import Query, parse
from storyline.search.snippets import best_sentences, marked

Order = Literal["relevance", "date", "newest"]

_ORDERS = dict.fromkeys(get_args(Order))
_MOST_PERIODS = 80


class Ranking(NamedTuple):
    matches: Ints
    """Every matching document, in order of time."""
    distinct: int
    docs: Ints
    """The first few, once copies are folded."""
    scores: Floats
    copies: Ints


def rank(corpus: Corpus, query: Query, count: int, order: Order = "relevance") -> Ranking:
    docs, scores = match(corpus, query)
    if not query.groups:
        has_text = np.diff(corpus.documents.sentences)[docs] > 0
        docs, scores = docs[has_text], scores[has_text]
    copies = fold_copies(corpus, docs)
    kept = copies.nonzero()[0]
    if order == "relevance" and query.groups:
        shown = kept[top(scores.take(kept), min(count, len(kept)))]
    else:
        if order == "newest":
            dated = np.count_nonzero(corpus.documents.day[docs[kept]] != UNDATED)
            kept[:dated] = kept[:dated][::-1]
        shown = kept[:count]
    return Ranking(docs, len(kept), docs[shown], scores[shown], copies[shown])


def search(
    corpus: Corpus,
    text: str,
    *,
    limit: int = 10,
    offset: int = 0,
    order: Order = "relevance",
    cluster: bool = False,
    zone: tzinfo = UTC,
) -> Hits:
    """The documents that match, by BM25 or by date, with copies folded into the earliest."""
    choose("order", order, _ORDERS)
    if limit < 0 or offset < 0:
        raise UsageError("The limit and the offset must be 0 or more.")
    query = parse(corpus, text)
    ranking = rank(corpus, query, offset + limit, order)
    docs, shown = ranking.matches, ranking.docs[offset:]
    if not len(docs):
        return Hits(0, 0, (), text, note=_why_nothing(corpus, query))
    *sentences, first = best_sentences(corpus, np.append(shown, docs[0]), query).tolist()
    scores, copies = ranking.scores[offset:].tolist(), ranking.copies[offset:].tolist()
    hits = tuple(
        make_hit(corpus, doc, score, marked(corpus, sentence, query), count)
        for doc, score, sentence, count in zip(
            shown.tolist(), scores, sentences, copies, strict=True
        )
    )
    is_dated = corpus.documents.day[docs[0]] != UNDATED
    if cluster:
        from storyline.search.clusters import lingo
    return Hits(
        total=len(docs),
        distinct=ranking.distinct,
        hits=hits,
        query=text,
        first_mention=marked(corpus, first, query) if is_dated and query.groups else None,
        over_time=_over_time(corpus, docs, zone) if is_dated else None,
        clusters=lingo(corpus, shown, query) if cluster else (),
    )


def make_hit(
    corpus: Corpus, doc: int, score: float, quote: Quote, copies: int, near: Nearness | None = None
) -> Hit:
    title = corpus.document(doc).title
    return Hit(quote.document, title, quote.published, round(score, 4), quote, copies, near)


def _over_time(corpus: Corpus, docs: Ints, zone: tzinfo) -> Volume:
    def periods() -> tuple[Axis, tuple[Moment, ...]]:
        axis = time_axis(corpus, fitting_step(corpus, _MOST_PERIODS), zone)
        starts = (axis.period(number).start for number in range(len(axis)))
        return axis, tuple(filter(None, starts))

    axis, starts = corpus.cached(("periods of hits", zone), periods)
    return Volume(axis.step, starts, tuple(axis.count(docs).tolist()))


def _why_nothing(corpus: Corpus, query: Query) -> str:
    if query.is_wordless:
        return "The query has no words to search for."
    index = Index.of(corpus)
    for group in query.groups:
        if not any(len(index.postings(needle).docs) for needle in group):
            missing = " or ".join(f"“{needle.text}”" for needle in group)
            return f"No document has {missing}."
    if elsewhere := len(match(corpus.whole, query)[0]) * (corpus is not corpus.whole):
        return f"Nothing matches within these filters. In the whole story: {elsewhere:,}."
    if query.excluded and len(match(corpus, Query(query.groups, (), False))[0]):
        return "Every match has a word that the query excludes."
    if len(query.groups) > 1:
        return "No document has all of these words. Leave one out, or put OR between them."
    return "There are no documents to search."
