"""What is new since the last catch-up, whatever its date, grouped by topic."""

from datetime import date

import numpy as np

from storyline.arrays import Ints, top
from storyline.corpus import UNDATED, Corpus
from storyline.periods import Moment, Period, day_of
from storyline.results.topic import CatchUp, News
from storyline.store import Store, issued, rows
from storyline.topics import story_tree
from storyline.topics.novelty import Novelty, novelty, unread
from storyline.topics.questions import check_words
from storyline.topics.summaries import (
    NONE,
    Chosen,
    choose,
    legibility,
    prominence,
    reporting,
    roomy,
    standing,
)
from storyline.topics.tree import Tree

WORDS = 250
_PER_DOCUMENT = 3
_STANDOUTS = 3
_HELD = 20
_ONE_SENTENCE = 60


def catch_up(
    corpus: Corpus,
    store: Store,
    *,
    since: Moment | None = None,
    words: int = WORDS,
    compact: bool = False,
) -> CatchUp:
    """What arrived after the read mark or, with `since`, what was published from then on."""
    check_words(words)
    documents, (mark, day) = corpus.documents, issued.read_mark(store)
    if since is None:
        is_read = documents.row <= mark
        since, arrived = None if day is None else day_of(day), corpus.select(~is_read)
    else:
        is_read, mark = ~corpus.whole.between(Period(since)).doc_mask, 0
        arrived = corpus.select(~is_read)
    sentences = _not_in_earlier_texts(corpus, store, unread(corpus, arrived.docs, is_read), mark)
    news = novelty(corpus, sentences, is_read)
    entries: tuple[News, ...] = ()
    if len(news.sentences):
        tree = story_tree(corpus, store)
        entries = _by_topic(tree, _report(tree, news, words), compact)
    quoted = {quote.document for entry in entries for quote in entry.sentences}
    more = len(np.unique(corpus.sentences.document[news.sentences])) - len(quoted)
    return CatchUp(since, len(arrived), entries, int(documents.row.max(initial=0)), more)


def mark_read(corpus: Corpus, store: Store, news: CatchUp) -> None:
    """Whatever arrived after `news` was made stays unread."""
    if news.through > issued.read_mark(store)[0]:
        days = corpus.documents.day[corpus.documents.row <= news.through]
        days = days[days != UNDATED]
        issued.move_read_mark(store, news.through, int(days.max()) if len(days) else None)


def _not_in_earlier_texts(corpus: Corpus, store: Store, sentences: Ints, mark: int) -> Ints:
    """A rewritten document arrives anew, but only its new sentences are news."""
    kept, owners = np.ones(len(sentences), np.bool_), corpus.sentences.document[sentences]
    earlier = rows.earlier_texts(store) if mark else {}
    for doc in np.unique(owners) if earlier else ():
        versions = [row for _, row in earlier.get(corpus.documents.id[doc], []) if row <= mark]
        if versions:
            read = rows.fetch(store, versions[-1])
            text = " ".join(f"{read.title or ''} {read.text}".split())
            for at in np.flatnonzero(owners == doc):
                kept[at] = " ".join(corpus.text(sentences[at]).split()) not in text
    return sentences[kept]


def _report(tree: Tree, news: Novelty, words: int) -> Chosen:
    """Changed facts and lone new articles first, since a summary of the bulk would pass them by."""
    corpus, sentences = tree.corpus, news.sentences
    owners, costs = corpus.sentences.document[sentences], corpus.sentences.words[sentences]
    manner = reporting(corpus, sentences)
    merit = prominence(corpus, sentences) * legibility(corpus, sentences) * manner
    changed = np.flatnonzero(news.changed)
    changed = changed[top(merit[changed], len(changed))]
    first = changed[
        np.cumsum(costs[changed]) <= max(words * 0.6, min(words, _ONE_SENTENCE))
    ].tolist()
    for doc in news.standouts[:_STANDOUTS]:
        own = np.flatnonzero(owners == doc)
        best = int(own[(merit * news.share)[own].argmax()])
        # The post that is least like any other is mostly an idle one.
        if best not in first and manner[best] > 0.5 and costs[[*first, best]].sum() <= words * 0.8:
            first.append(best)

    others = np.setdiff1d(np.arange(len(sentences)), first)
    near = news.nearest[top(merit * (1 - news.share), _HELD)]
    count = _PER_DOCUMENT * len(np.unique(owners))
    budget = roomy(corpus, sentences, words, count).after(int(costs[first].sum()), len(first))
    rest = choose(
        tree,
        sentences[others],
        budget,
        held=np.concatenate([np.unique(near[near >= 0]), sentences[first], NONE]),
        weights=news.share[others] ** 2,
        favour=news.share[others] * standing(corpus, sentences[others]),
    )
    usual = np.full(len(first), rest.gains.mean() if len(rest.gains) else 1.0)
    return Chosen(np.append(sentences[first], rest.sentences), np.append(usual, rest.gains))


def _by_topic(tree: Tree, chosen: Chosen, compact: bool) -> tuple[News, ...]:
    corpus, order = tree.corpus, np.argsort(chosen.sentences)
    quotes = Chosen(chosen.sentences[order], chosen.gains[order]).quotes(corpus, compact)
    docs = corpus.sentences.document[chosen.sentences[order]]
    homes, days = tree.places(chosen.sentences[order]), corpus.documents.day[docs]
    entries = []
    for home in np.unique(homes):
        dated = days[(homes == home) & (days != UNDATED)]
        own = tuple(quotes[at] for at in np.flatnonzero(homes == home))
        node = tree.nodes[home]
        entries.append(News(day_of(dated.max()) if len(dated) else None, node.label, node.id, own))
    return tuple(sorted(entries, key=lambda entry: entry.date or date.max))
