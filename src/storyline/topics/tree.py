"""A tree of subtopics, and how documents and sentences find their places in it."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, Mask
from storyline.corpus import Corpus
from storyline.corpus.vectors import unit_rows
from storyline.errors import UsageError
from storyline.progress import track
from storyline.store.issued import Node
from storyline.topics.counts import damped, document_counts, term_counts
from storyline.topics.space import Space, unit

NAMING = 0.6
"""What naming a subtopic adds to a text's fit, for each unit of the name's weight in it."""
BRANCH = 0.8
ABSENT = 0.16
NO_FIT, CLEAR_FIT = 0.05, 0.5
_BATCH = 50_000


def terms_of(corpus: Corpus, node: Node) -> Ints:
    """The terms that name a node in the story as it is now."""
    found = (corpus.terms.stem.find(stem) for stem in node.stems)
    return np.array([term for term in found if term is not None], np.int64)


class Tree:
    """Nodes are referred to by their position in `nodes`. The root is the first."""

    def __init__(self, corpus: Corpus, space: Space, nodes: Sequence[Node]) -> None:
        self.corpus, self.space, self.nodes = corpus, space, tuple(nodes)
        position = {node.id: at for at, node in enumerate(nodes)}
        self.children: list[list[int]] = [[] for _ in nodes]
        for at, node in enumerate(nodes):
            if node.parent is not None:
                self.children[position[node.parent]].append(at)
        self.terms = [terms_of(corpus, node)[: None if node.id else 0] for node in nodes]
        self.naming = space.naming(self.terms)
        contexts = space.contexts(space.vectors @ self.naming)
        contexts[0] = space.centre / 2
        self._prototypes = self._settled(space.axes @ contexts.T + NAMING * self.naming.toarray())
        self._n_eras = min(len(space.docs) // 100 + 1, 30)
        self._homes = np.full(len(corpus.documents), -1, np.int16)

    def below(self, node: int) -> list[int]:
        """The node and all under it, parents first."""
        return [node, *(lower for child in self.children[node] for lower in self.below(child))]

    def _settled(self, prototypes: Floats) -> Floats:
        """Draw each node toward the documents of its whole branch, so that strays go with it."""
        space, settled = self.space, prototypes
        for _ in range(2):
            homes = self.branches[(space.vectors @ settled).argmax(axis=1)]
            centres = unit((homes == self.branches[:, None]).astype(np.float32) @ space.places)
            centres[0] = space.centre / 2
            settled = prototypes + BRANCH * space.axes @ centres.T
        return settled / np.float32(1 + BRANCH / 2)

    def fits(self, counts: csr_array) -> Floats:
        """How well each row of term counts fits each node."""
        terms = self.space.terms
        fits: Floats = unit_rows(damped(counts[:, terms]), self.space.idf[terms]) @ self._prototypes
        return fits

    @cached_property
    def branches(self) -> Ints:
        """For each node, the head of its branch. Labels from outside the story join no branches."""
        branches = np.arange(len(self.nodes))
        for at in self.below(0):
            if self.nodes[at].id > 0:
                branches[self.children[at]] = branches[at]
        return branches

    def _eras(self, docs: Ints) -> Ints:
        """The story's documents are in order of time, so equal runs of them are its eras."""
        return docs.astype(np.int64) * self._n_eras // max(len(self.corpus.documents), 1)

    @cached_property
    def _absence(self) -> Floats:
        """Eras by nodes: what a node loses at a time when its branch is not being written about.

        It is small beside a clear fit, and so only settles the documents that fit nothing well.
        """
        fits = self.space.vectors @ self._prototypes
        cells = np.full((self._n_eras, len(self.nodes)), 1e-9)
        at = self._eras(self.space.docs), self.branches[fits.argmax(axis=1)]
        np.add.at(cells, at, fits.max(axis=1) ** 4)
        lift = cells / cells.sum(axis=1, keepdims=True) / (cells.sum(axis=0) / cells.sum())
        absence: Floats = ABSENT * np.maximum(1 - lift, 0)[:, self.branches]
        absence[:, 0] = ABSENT / 2
        return absence

    def homes(self, docs: Ints) -> Ints:
        """The node that fits each document best, which is also the home of its copies."""
        originals = self.corpus.documents.original[docs]
        missing = np.zeros(len(self._homes), np.bool_)
        missing[originals] = True
        wanted = np.flatnonzero(missing & (self._homes < 0))
        for start in track(range(0, len(wanted), _BATCH), "Sorting documents into topics"):
            batch = wanted[start : start + _BATCH]
            fits = self.fits(document_counts(self.corpus, batch))
            best = (fits - self._absence[self._eras(batch)]).argmax(axis=1)
            self._homes[batch] = np.where(fits.max(axis=1) > NO_FIT, best, 0)
        return self._homes[originals]

    def places(self, sentences: Ints) -> Ints:
        """Where sentences shown alone belong: the node that they name and that best fits them
        with their documents; or else one that fits clearly; or else the root."""
        counts = term_counts(self.corpus, sentences)
        docs = self.corpus.sentences.document[sentences]
        fits = self.fits(counts) + self.fits(document_counts(self.corpus, docs))
        named = self.named(counts) & (fits > fits.max(axis=1, keepdims=True) * 0.6)
        fits = np.where(named | ~named.any(axis=1, keepdims=True), fits, 0)
        best = fits.argmax(axis=1)
        places: Ints = np.where(named.any(axis=1) | (fits.max(axis=1) > CLEAR_FIT), best, 0)
        return places

    def named(self, counts: csr_array) -> Mask:
        """Which nodes each row of term counts names."""
        named: Mask = (counts[:, self.space.terms] @ self.naming).toarray() > 0
        return named

    def documents(self, node: int, docs: Ints) -> Ints:
        """Those of `docs` that are at home in a node or below it."""
        return docs[np.isin(self.homes(docs), self.below(node))]

    def find(self, topic: str | int) -> int:
        """The node with this label, alias or id."""
        wanted = " ".join(str(topic).casefold().split())
        for names in (
            [[node.label] if isinstance(topic, str) else [] for node in self.nodes],
            [[str(node.id)] for node in self.nodes],
            [node.aliases for node in self.nodes],
        ):
            for at, known in enumerate(names):
                if any(name.casefold() == wanted for name in known):
                    return at
        labels = sorted((node.label for node in self.nodes), key=str.casefold)
        raise UsageError(f"No topic is called {topic!r}. Choose from: {', '.join(labels)}.")
