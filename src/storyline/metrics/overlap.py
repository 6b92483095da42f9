"""Clipped n-gram matches of many texts against many references, on arrays."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Generic, TypeVar

import numpy as np
from numpy.typing import ArrayLike, NDArray

from storyline.errors import choose
from storyline.metrics.ascii_words import MIXER
from storyline.metrics.tokens import Integers, Tokens

Floats = NDArray[np.float64]
Value = TypeVar("Value", float, Floats)

# A gram's shape is the distance of each of its tokens from the first.
SHAPES: dict[str, list[tuple[int, ...]]] = {
    **{f"rouge-{n}": [tuple(range(n))] for n in range(1, 10)},
    "rouge-su4": [(0,), *((0, gap) for gap in range(1, 6))],
}


def ratio(part: ArrayLike, whole: ArrayLike) -> Floats:
    """`part / whole`, and 0 where `whole` is 0."""
    part, whole = np.broadcast_arrays(part, whole)
    shares: Floats = np.divide(part, whole, out=np.zeros(part.shape), where=whole != 0)
    return shares


@dataclass(frozen=True)
class Score(Generic[Value]):
    """Precision and recall, of one text or as arrays over many."""

    precision: Value
    recall: Value

    @property
    def f1(self) -> Value:
        total = self.precision + self.recall
        f1: Value = 2 * self.precision * self.recall / (total + (total == 0))
        return f1


@dataclass(frozen=True)
class Overlap:
    """`hits[c, r]` grams of candidate `c` match in reference `r`. The sizes count all grams."""

    hits: Integers
    candidate_sizes: Integers
    reference_sizes: Integers

    def each(self) -> Score[Floats]:
        """Against each reference alone, in arrays of shape (candidates, references)."""
        return Score(
            ratio(self.hits, self.candidate_sizes[:, None]), ratio(self.hits, self.reference_sizes)
        )

    def pooled(self) -> Score[Floats]:
        """Against all references at once: the script's `-f A`."""
        hits = self.hits.sum(axis=1)
        return Score(
            ratio(hits, self.candidate_sizes * len(self.reference_sizes)),
            ratio(hits, self.reference_sizes.sum()),
        )

    def best(self) -> Score[Floats]:
        """Against the reference of highest recall: the script's `-f B`."""
        each = self.each()
        best = np.arange(len(self.hits)), each.recall.argmax(axis=1)
        return Score(each.precision[best], each.recall[best])


class ReferenceGrams:
    """The grams of some references, indexed once for any number of candidates.

    Candidates and references must come from one `Tokenizer`.
    """

    def __init__(self, references: Tokens, metric: str) -> None:
        self._shapes = choose("n-gram metric", metric, SHAPES)
        # The last entry stands for every token that the references lack.
        self._is_known = np.zeros(references.ids.max(initial=0) + 2, bool)
        self._is_known[references.ids] = True
        self._keys = np.unique(np.concatenate([keys for _, keys in self._grams(references)]))
        owners, grams, counts = self._count(references)
        by_gram = np.argsort(grams, kind="stable")
        self._owners, self._counts = owners[by_gram], counts[by_gram]
        self._postings = np.searchsorted(grams[by_gram], np.arange(len(self._keys) + 1))
        self.reference_sizes = self.sizes(references)

    def sizes(self, texts: Tokens) -> Integers:
        """How many grams each text has."""
        spans = np.array([self._span(shape) for shape in self._shapes])
        sizes: Integers = np.maximum(texts.lengths[:, None] - spans, 0).sum(axis=1)
        return sizes

    def matrix(self, texts: Tokens) -> Integers:
        """How often each text holds each gram of the references: shape (texts, grams)."""
        owners, grams, counts = self._count(texts)
        matrix = np.zeros((len(texts), len(self._keys)), np.int64)
        matrix[owners, grams] = counts
        return matrix

    def overlap(self, candidates: Tokens) -> Overlap:
        """hits[c, r] = Σ_g min(count of g in c, count of g in r)."""
        owners, grams, counts = self._count(candidates)
        starts = self._postings[grams]
        holders = self._postings[grams + 1] - starts
        postings = np.repeat(starts - holders.cumsum() + holders, holders) + np.arange(
            holders.sum()
        )
        shape = len(candidates), len(self.reference_sizes)
        hits = np.bincount(
            np.repeat(owners, holders) * shape[1] + self._owners[postings],
            np.minimum(np.repeat(counts, holders), self._counts[postings]),
            minlength=shape[0] * shape[1],
        )
        return Overlap(
            hits.astype(np.int64).reshape(shape), self.sizes(candidates), self.reference_sizes
        )

    def _span(self, shape: tuple[int, ...]) -> int:
        # Among skip-bigrams the script leaves out the unigram of a text's last token.
        return max(shape[-1], len(self._shapes) > 1)

    def _grams(self, texts: Tokens) -> Iterator[tuple[Integers, NDArray[np.uint64]]]:
        """For each shape, the text and 64-bit key of the grams made of known tokens only."""
        is_known = self._is_known.take(texts.ids, mode="clip")
        owner = np.repeat(np.arange(len(texts)), texts.lengths)
        ids = texts.ids.view(np.uint64)
        for shape in self._shapes:
            span = self._span(shape)
            room = max(len(ids) - span, 0)
            fits = owner[:room] == owner[span:]
            for step in shape:
                fits &= is_known[step : step + room]
            starts = np.flatnonzero(fits)
            keys = np.ones(len(starts), np.uint64)
            for step in shape:
                keys = keys * MIXER + ids[starts + step]
            yield owner[starts], keys

    def _count(self, texts: Tokens) -> tuple[Integers, Integers, Integers]:
        """Each (text, gram of the references) that occurs, and how often."""
        width = len(self._keys)
        cells = [np.empty(0, np.int64)]
        for owners, keys in self._grams(texts) if width else ():
            grams = np.searchsorted(self._keys, keys)
            cells.append((owners * width + grams)[self._keys.take(grams, mode="clip") == keys])
        distinct, counts = np.unique(np.concatenate(cells), return_counts=True)
        return *np.divmod(distinct, max(width, 1)), counts
