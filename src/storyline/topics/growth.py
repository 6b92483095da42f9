"""Growing the tree: subtopics are chosen and inserted one at a time, and none is ever moved."""

import heapq
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints
from storyline.corpus import Corpus
from storyline.store.issued import NO_SUBJECT, Node
from storyline.topics.candidates import Candidates, find_candidates
from storyline.topics.counts import frequencies
from storyline.topics.space import Space, unit
from storyline.topics.tree import NAMING, terms_of

MOST_NODES = 150
DEEPEST = 3
SYNONYM = 0.93
RELATED = (0.5, 0.2)
CROWDED = (4, 14)
LATE = 2.5


def planned_size(documents: int) -> int:
    """How many subtopics a story of this size deserves."""
    return int(min(np.sqrt(documents) * 1.3, documents / 3, 48))


def grow(corpus: Corpus, space: Space, nodes: Sequence[Node], next_id: int) -> list[Node]:
    """`nodes`, then those that the story now needs."""
    candidates = find_candidates(corpus, space)
    salience = space.vectors[:, candidates.columns]
    contexts = space.contexts(salience)
    grown = list(nodes) or [_root(corpus, space, candidates)]
    named = space.vectors @ space.naming([terms_of(corpus, node) for node in grown[1:]])
    placed = [space.centre, *space.contexts(named)]
    best = space.places @ np.array(placed).T
    best[:, 1:] += NAMING * named.toarray()
    coverage = _Coverage(space, salience, contexts, candidates.merit, best.max(axis=1))
    taken = {int(term) for node in grown for term in terms_of(corpus, node)}
    terms = space.terms[candidates.columns]
    planned = planned_size(len(space.docs))

    for pick, gain in coverage.picks():
        if len(grown) > MOST_NODES or (len(grown) > planned and (not nodes or gain < 0.004)):
            break
        if int(terms[pick]) in taken or (np.array(placed) @ contexts[pick]).max() > SYNONYM:
            continue
        names = _synonyms(corpus, terms, contexts, pick, taken)
        taken.update(names)
        coverage.take(pick)
        labels = [corpus.terms.label[term] for term in names]
        stems = tuple(corpus.terms.stem[term] for term in names)
        parent = _parent(grown, placed, contexts[pick])
        grown.append(Node(next_id, parent, labels[0], tuple(labels[1:]), stems))
        placed.append(contexts[pick])
        next_id += 1
    return grown


class _Coverage:
    """Facility location: a subtopic gains what it adds to each document's best fit so far."""

    def __init__(
        self, space: Space, salience: csr_array, contexts: Floats, merit: Floats, best: Floats
    ) -> None:
        self.fits = contexts @ space.places.T
        entries = salience.tocoo()
        self.fits[entries.col, entries.row] += NAMING * entries.data
        self.merit, self.best = merit, best

    def gain(self, candidate: int) -> float:
        return float(np.maximum(self.fits[candidate] - self.best, 0).mean() * self.merit[candidate])

    def take(self, candidate: int) -> None:
        self.best = np.maximum(self.best, self.fits[candidate])

    def picks(self) -> Iterator[tuple[int, float]]:
        """The best candidate left, again and again. Gains only fall, so few need a second look."""
        heap = sorted((-self.gain(candidate), candidate) for candidate in range(len(self.merit)))
        while heap:
            _, candidate = heapq.heappop(heap)
            gain = self.gain(candidate)
            if heap and gain < -heap[0][0]:
                heapq.heappush(heap, (-gain, candidate))
            elif gain > 0:
                yield candidate, gain


def _synonyms(
    corpus: Corpus, terms: Ints, contexts: Floats, pick: int, taken: set[int]
) -> list[int]:
    close = np.flatnonzero(contexts @ contexts[pick] > SYNONYM)
    others = [int(terms[c]) for c in close if c != pick and int(terms[c]) not in taken]
    return [int(terms[pick]), *others[:3]]


def _parent(nodes: Sequence[Node], contexts: Sequence[Floats], context: Floats) -> int:
    """Descend from the root for as long as a child is related in a way that its parent is not."""
    at = 0
    for _ in range(DEEPEST - 1):
        children = [n for n, node in enumerate(nodes) if node.parent == nodes[at].id]
        if not children:
            break
        beyond = np.array([context, *(contexts[child] for child in children)])
        beyond = unit(beyond - np.outer(beyond @ contexts[at], contexts[at]))
        related = beyond[1:] @ beyond[0]
        if related.max() < np.interp(len(children), CROWDED, RELATED):
            break
        at = children[related.argmax()]
    return nodes[at].id


def _root(corpus: Corpus, space: Space, candidates: Candidates) -> Node:
    share = frequencies(space.counts)[candidates.columns] / max(len(space.docs), 1)
    if not len(share) or share.max() < 0.3:
        return Node(0, None, NO_SUBJECT, (), ())
    term = space.terms[candidates.columns[(share * candidates.merit).argmax()]]
    return Node(0, None, corpus.terms.label[term], (), (corpus.terms.stem[term],))
