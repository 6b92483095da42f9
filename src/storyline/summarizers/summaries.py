"""From a corpus and a request to finished summaries."""

from collections.abc import Callable, Iterator
from dataclasses import replace
from typing import TypeVar

import numpy as np

from storyline.corpus import Corpus
from storyline.errors import UsageError, choose
from storyline.progress import track
from storyline.results.quote import Quote
from storyline.results.summary import Explanation, Keywords, Summary
from storyline.summarizers.budget import Length
from storyline.summarizers.focus import SHORT_QUERY, most_relevant, relevance, without_known
from storyline.summarizers.keywords import key_phrases
from storyline.summarizers.methods import SUMMARIZERS
from storyline.summarizers.pool import Pick, Pool, Request, one_pool, separate_pools
from storyline.text.query import token_spans

Outcome = TypeVar("Outcome", Summary, Keywords)

_TOKENS_AT_ONCE = 100_000


def of_all(corpus: Corpus, request: Request, make: Callable[[Pool], Outcome]) -> Outcome:
    return make(without_known(one_pool(corpus, request)))


def of_each(corpus: Corpus, request: Request, make: Callable[[Pool], Outcome]) -> list[Outcome]:
    """One for each document, in the story's order."""
    made = {}
    for part in track(document_pools(corpus, request), "Summarizing", len(corpus)):
        made[int(part.docs[0])] = make(part)
    nothing = make(separate_pools(corpus, corpus.docs[:0], request))
    ids = corpus.documents.id
    return [replace(made.get(doc, nothing), document=ids[doc]) for doc in corpus.docs.tolist()]


def document_pools(corpus: Corpus, request: Request) -> Iterator[Pool]:
    """A pool for each document that has a sentence. Those of one batch share their arithmetic."""
    languages = corpus.documents.language[corpus.docs]
    sizes = np.diff(corpus.sentences.tokens[corpus.documents.sentences])
    for language in np.unique(languages):
        docs = corpus.docs[languages == language]
        batch = np.cumsum(sizes[docs]) // _TOKENS_AT_ONCE
        for some in np.split(docs, np.flatnonzero(np.diff(batch)) + 1):
            yield from without_known(separate_pools(corpus, some, request)).parts()


def summary(pool: Pool, method: str, length: Length) -> Summary:
    summarizer = choose("summarizer", method, SUMMARIZERS)
    budget = length.budget(int(pool.costs.sum()))
    note = _why_nothing(pool)
    if note is None and not _reads_query(method, pool.request.query):
        pool = most_relevant(pool, budget)
    if not len(pool.content.values):
        summarizer = SUMMARIZERS["lead"]  # With stop words alone there is nothing to weigh.
    picks = [] if note else summarizer(pool, budget)
    if not picks:
        return Summary((), method, 0, note=note or _NO_ROOM)

    rows = [pick.row for pick in picks]
    quotes = list(pool.corpus.quotes(pool.sentences[rows]))
    words = int(pool.costs[rows].sum())
    if words > budget.words:
        room = budget.words - words + int(pool.costs[rows[-1]])
        quotes[-1] = _cut(pool, rows[-1], quotes[-1], room)
    order = np.argsort(rows).tolist()
    return Summary(
        tuple(quotes[place] for place in order),
        method,
        min(words, budget.words),
        explanations=tuple(_why(picks[place], place) for place in order if pool.request.explain),
    )


def keywords(pool: Pool, count: int) -> Keywords:
    if count < 1:
        raise UsageError(f"The number of keywords must be 1 or more, not {count}.")
    return Keywords(key_phrases(pool, count) if len(pool) else ())


_NO_ROOM = "No sentence fits the budget. Allow more words, or let --fill cut a sentence."


def _reads_query(method: str, query: tuple[int, ...] | None) -> bool:
    """Any other method is given only the sentences that match best."""
    return query is None or method == "auto" or (method == "coverage" and len(query) > SHORT_QUERY)


def _why_nothing(pool: Pool) -> str | None:
    if not pool.eligible.any():
        if pool.request.known is not None and len(pool):
            return "Nothing here is new."
        return "There is no sentence to quote."
    if pool.request.query is not None and not relevance(pool)[pool.eligible].any():
        new = "" if pool.request.known is None else " new"
        return f"No{new} sentence has a word of the query."
    return None


def _why(pick: Pick, place: int) -> Explanation:
    reasons = {name: round(amount, 4) for name, amount in pick.reasons}
    return Explanation(place + 1, float(f"{pick.score:.5g}"), reasons)


def _cut(pool: Pool, row: int, quote: Quote, words: int) -> Quote:
    """The quotation's first words. It is still a span of its document."""
    runs = quote.text.split()
    if len(runs) >= pool.costs[row]:
        text = quote.text.removesuffix(quote.text.split(maxsplit=words)[-1]).rstrip()
    else:  # a script without spaces
        spans = token_spans(pool.corpus, pool.sentences[row])
        text = quote.text[: spans[min(words, len(spans)) - 1][1]]
    return replace(quote, text=text, end=quote.start + len(text), display=f"{text} …")
