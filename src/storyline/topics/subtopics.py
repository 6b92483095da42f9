"""Choosing subtopics: those that cover the documents best, then the story's weightiest terms."""

import heapq
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import islice

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, Mask, top
from storyline.corpus import Corpus
from storyline.topics.candidates import Candidates
from storyline.topics.space import Space
from storyline.topics.synonyms import is_part, is_variant

BY_COVERAGE = 2 / 3
LATE = 0.02
"""A full tree still takes a subtopic that improves the documents' fit by this share."""
_NAMING = 1.2
_SAME, _NEAR, _SYNONYM = 0.98, 0.65, 0.6
_COMMONPLACE = 0.3
_LATE_LOOKS = 25
_BROADER = 0.5
"""A broader name is preferred if it scores this share of the narrower one."""


@dataclass(frozen=True)
class Subtopic:
    terms: tuple[int, ...]
    """Its label, then its synonyms."""
    company: Floats
    """The direction of the other words in its documents."""
    weight: float


def choose_subtopics(
    corpus: Corpus, space: Space, candidates: Candidates, nodes: Sequence[Ints], room: int
) -> list[Subtopic]:
    """A subtopic for each of the `nodes`, given by their terms, and then about `room` new ones.

    The first of the `nodes` is the root, which covers nothing but whose name is taken.
    """
    choice = _Choice(corpus, space, candidates, nodes)
    wanted = len(nodes) + room
    for row in choice.by_coverage():
        if len(choice.chosen) >= len(nodes) + BY_COVERAGE * room:
            break
        choice.take(choice.best_name(row))
    if len(nodes) > 1:
        for row in islice(choice.by_coverage(), _LATE_LOOKS):
            if choice.improvement(row).sum() > LATE * choice.best.sum():
                choice.take(choice.best_name(row))
    mentions = np.bincount(choice.salience.indices, minlength=len(choice.weight))
    for row in top(choice.weight, len(choice.weight)).tolist():
        if len(choice.chosen) >= wanted:
            break
        if choice.is_free[row] and mentions[row] <= _COMMONPLACE * len(space.docs):
            choice.take(row)
    return choice.chosen


class _Choice:
    """Facility location over rows that are the nodes and then the candidates.

    Fits are cubed, so that a close fit to some documents beats a loose fit to many.
    """

    def __init__(
        self, corpus: Corpus, space: Space, candidates: Candidates, nodes: Sequence[Ints]
    ) -> None:
        self.corpus, self.kinds, first = corpus, candidates.kinds, len(nodes)
        self.terms = np.append(np.full(first, -1), space.terms[candidates.columns])
        groups = [*nodes, *self.terms[first:, None]]
        self.salience: csr_array = space.vectors @ space.naming(groups)
        self.spread = self.salience.sqrt()
        self.contexts = space.contexts(self.salience)
        self.company, coherence = space.company(corpus, groups, self.salience)
        self.company[0] = space.centre

        self.fits = self.contexts @ space.places.T
        entries = self.salience.tocoo()
        self.fits[entries.col, entries.row] += _NAMING * entries.data
        self.best = np.maximum(space.places @ space.centre, 0) ** 3

        # A term that is strewn over the whole story is no subtopic, however often it occurs.
        focus = np.sqrt(np.minimum(coherence / np.percentile(coherence, 75), 1))
        mass = self.salience.sum(axis=0) * focus
        self.as_label = np.append(np.zeros(first), candidates.as_label)
        self.merit = mass * np.append(np.zeros(first), candidates.as_subject)
        self.weight = mass * self.as_label
        self.is_free: Mask = (self.terms >= 0) & ~np.isin(self.terms, np.concatenate(nodes))
        self.chosen = [Subtopic((), self.company[row], np.inf) for row in range(first)]
        for row in range(1, first):
            self._cover(row)
            for term in nodes[row][:1].tolist():
                self._claim_names(row, term)

    def improvement(self, row: int) -> Floats:
        fits = self.fits[row]
        better: Floats = np.maximum(fits * fits * fits - self.best, 0)
        return better

    def by_coverage(self) -> Iterator[int]:
        """The best free row, again and again. Gains only fall, so few need a second look."""

        def loss(row: int) -> float:
            return -float(self.improvement(row).sum() * self.merit[row])

        heap = sorted((loss(row), row) for row in np.flatnonzero(self.is_free).tolist())
        while heap:
            row = heapq.heappop(heap)[1]
            if self.is_free[row] and (now := loss(row)) < 0:
                if heap and now > heap[0][0]:
                    heapq.heappush(heap, (now, row))
                else:
                    yield row

    def best_name(self, row: int) -> int:
        """Of the candidates like this one, that which the documents it would win dwell on."""
        won = self.improvement(row)
        inside = np.minimum(10 * won / won.max(), 1) @ self.spread
        is_like = self.is_free & (self.contexts @ self.contexts[row] > _NEAR)
        is_like[row] = True
        scores = np.where(is_like, inside * self.as_label, -1)
        best = int(scores.argmax())
        rivals = top(scores, int(np.count_nonzero(scores > _BROADER * scores[best]))).tolist()
        broader = (each for each in rivals if (self.terms[best], self.terms[each]) in self.kinds)
        return next(broader, best)

    def take(self, row: int) -> None:
        term = int(self.terms[row])
        self.is_free[row] = False
        synonyms = self._claim_names(row, term)
        self.chosen.append(Subtopic((term, *synonyms), self.company[row], self.weight[row]))
        self._cover(row)

    def _cover(self, row: int) -> None:
        self.best += self.improvement(row)
        self.is_free &= self.contexts @ self.contexts[row] <= _SAME

    def _claim_names(self, row: int, term: int) -> list[int]:
        """Rule out the term's parts and synonyms, and return the synonyms."""
        synonyms = []
        for other in np.flatnonzero(self.is_free & (self.company @ self.company[row] > _SYNONYM)):
            name = int(self.terms[other])
            if is_variant(self.corpus, term, name):
                synonyms.append(name)
            self.is_free[other] = name not in synonyms and not is_part(self.corpus, term, name)
        return synonyms
