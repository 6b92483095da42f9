"""The story's own tree, kept from one visit to the next, and what can be asked of it."""

from contextlib import suppress
from datetime import UTC, tzinfo
from pathlib import Path

import numpy as np

from storyline import progress
from storyline.corpus import Corpus
from storyline.errors import StoreError, UsageError
from storyline.results.topic import Topic
from storyline.store import Store, issued
from storyline.topics.growth import grow
from storyline.topics.outline import outline
from storyline.topics.space import Space
from storyline.topics.tree import Tree, terms_of

WORDS = 60
MAX_WORDS = 1_000
GROWTH = 0.01
"""The tree is looked over again when this share of the story has arrived since the last time."""


def topics(
    corpus: Corpus,
    store: Store | None = None,
    *,
    words: int = WORDS,
    members: bool = False,
    compact: bool = False,
    regrow: bool = False,
    broader: str | Path | None = None,
    only: int | None = None,
    zone: tzinfo = UTC,
) -> Topic:
    """The story's tree, counted and summarised on a view. `regrow` grows one for the view alone.

    With `only`, the node with that id alone gets a summary.
    """
    check_words(words, least=0)
    if regrow:
        tree = corpus.cached("own tree", lambda: _tree(corpus, None))
    else:
        tree = story_tree(corpus, store)

    def describe() -> Topic:
        return outline(
            tree, corpus, words=words, members=members, compact=compact, only=only, zone=zone
        )

    if broader is None:
        return corpus.cached(("topics", words, members, compact, regrow, only, zone), describe)
    from storyline.topics.broader import read_broader, with_broader

    tree = Tree(tree.corpus, tree.space, with_broader(tree.nodes, read_broader(broader)))
    return describe()


def narrow(corpus: Corpus, store: Store | None, topic: str | int) -> Corpus:
    """The view's documents that are under a node, given by its label, an alias or its id."""
    tree = story_tree(corpus, store)
    node = tree.find(topic)
    view = corpus.select(tree.documents(node, corpus.docs))
    if corpus is corpus.whole and view is not corpus:
        view.cached("node", lambda: node)
    return view


def node_of(corpus: Corpus) -> int | None:
    """The node whose documents are exactly this view, if it was made as one."""
    return 0 if corpus is corpus.whole else corpus.cached("node", lambda: None)


def story_tree(corpus: Corpus, store: Store | None = None) -> Tree:
    return corpus.whole.cached("tree", lambda: _tree(corpus.whole, store))


def check_words(words: int, least: int = 1) -> None:
    if not least <= words <= MAX_WORDS:
        raise UsageError(f"A summary has from {least} to {MAX_WORDS:,} words here, not {words}.")


def _tree(corpus: Corpus, store: Store | None) -> Tree:
    progress.report("Finding topics")
    saved = issued.growth(store) if store else issued.Growth((), 1, 0)
    named = [terms_of(corpus, node) for node in saved.nodes]
    space = Space.of(corpus, np.concatenate([np.zeros(0, np.int64), *named]))
    rows = corpus.documents.row
    if saved.nodes and np.count_nonzero(rows > saved.through) <= GROWTH * len(rows):
        return Tree(corpus, space, saved.nodes)

    nodes = grow(corpus, space, saved.nodes, saved.next_id)
    # A root alone is not worth keeping: the story's subject may not be plain yet.
    if store and len(nodes) > 1:
        grown = issued.Growth(
            tuple(nodes), max(saved.next_id, nodes[-1].id + 1), int(rows.max(initial=0))
        )
        # A story that cannot be written to now still has topics.
        with suppress(StoreError), store.writing(wait=False):
            if issued.growth(store) != saved:
                return _tree(corpus, store)
            if issued.is_current(store, rows):
                issued.save_growth(store, grown)
    return Tree(corpus, space, nodes)
