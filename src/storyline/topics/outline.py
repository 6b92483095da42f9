"""The tree as a result: its counts, activity and summaries for a view of the story."""

from collections.abc import Callable
from dataclasses import replace
from datetime import tzinfo

import numpy as np

from storyline.arrays import Ints, Mask, top
from storyline.corpus import UNDATED, Corpus
from storyline.corpus.axis import fitting_step, time_axis
from storyline.documents import SOURCE_TYPES
from storyline.results.topic import Topic
from storyline.topics.summaries import Summaries
from storyline.topics.tree import Tree

PERIODS = 60
RECENT = 0.15
"""The last part of a story, by time or by documents, in which an active topic has documents."""


def outline(
    tree: Tree,
    view: Corpus,
    *,
    words: int,
    members: bool,
    compact: bool,
    only: int | None,
    zone: tzinfo,
) -> Topic:
    """Nodes with no documents are left out of a narrowed view, but never out of the whole."""
    documents, homes = view.documents, tree.homes(view.docs)
    axis = time_axis(view, fitting_step(view, PERIODS), zone)
    recent = _recent(view)
    summaries = view.cached(("summaries", tree, words), lambda: Summaries(tree, view.docs, words))

    def topic(at: int) -> Topic:
        node, docs = tree.nodes[at], view.docs[np.isin(homes, tree.below(at), kind="table")]
        children = [topic(child) for child in tree.children[at]]
        expected = len(docs) * recent.sum() / max(len(view), 1)
        own = documents.id.take(view.docs[homes == at]).to_list() if members else None
        return Topic(
            id=node.id,
            label=node.label,
            documents=len(docs),
            sources=_tally(
                documents.source[docs], lambda n: documents.source_names[n] or "unknown"
            ),
            source_types=_tally(documents.source_type[docs], SOURCE_TYPES.__getitem__),
            active=bool(recent[docs].sum() >= max(expected // 2, 1)),
            activity=tuple(axis.count(docs).tolist()),
            summary=summaries.of(at).quotes(view, compact)
            if words and only in (None, node.id)
            else (),
            children=tuple(
                child
                for child in sorted(children, key=lambda child: -child.documents)
                if child.documents or view is tree.corpus
            ),
            aliases=node.aliases,
            external=node.id < 0,
            members=None if own is None else tuple(own),
        )

    starts = tuple(axis.period(number).start for number in range(len(axis)))
    return replace(topic(0), step=axis.step, periods=tuple(filter(None, starts)))


def _recent(view: Corpus) -> Mask:
    """Which of the story's documents are at the view's end, by its clock and by its count."""
    times = view.documents.time[view.dated.docs]
    if not len(times):
        return np.zeros(len(view.documents), np.bool_)
    by_clock = times[-1] - RECENT * (times[-1] - times[0])
    # A few stragglers after a long silence are too few to judge by.
    start = min(by_clock, times[-1 - int(RECENT / 5 * len(times))])
    recent: Mask = (view.documents.time >= start) & (view.documents.day != UNDATED) & view.doc_mask
    return recent


def _tally(values: Ints, name: Callable[[int], str]) -> dict[str, int]:
    counts = np.bincount(values)
    ranked = top(counts, int(np.count_nonzero(counts))).tolist()
    return {name(value): int(counts[value]) for value in ranked}
