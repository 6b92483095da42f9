"""Query likelihood with Jelinek-Mercer smoothing (Zhai & Lafferty 2001), for sentences."""

from collections.abc import Iterable, Sequence

import numpy as np

from storyline.arrays import Array, Floats, Ints, count_keys
from storyline.corpus import Corpus, Kind

SMOOTHING = 0.1
"""λ, the weight of the collection's model."""


def likelihood_gain(counts: Array, lengths: Array, background: Array | float) -> Floats:
    """What a query term adds to a sentence's log likelihood, over a sentence that lacks it.

        ln[(1 − λ) · count / length + λ · background] − ln[λ · background]

    >>> likelihood_gain(np.array([0, 1]), np.array([9, 9]), 0.01).round(2).tolist()
    [0.0, 4.62]
    """
    gain: Floats = np.log1p(counts / (lengths * background * (SMOOTHING / (1 - SMOOTHING))))
    return gain


def words_of(corpus: Corpus, terms: Iterable[int]) -> list[int]:
    """The distinct content words of some terms, with names and phrases spelt out."""
    parts, kind = corpus.terms.parts, corpus.terms.kind
    words = (word for term in terms for word in parts[term].tolist() or [term])
    return [word for word in dict.fromkeys(words) if kind[word] != Kind.STOP]


class SentenceRanker:
    """Scores some sentences for any query made of the given `words`."""

    def __init__(self, corpus: Corpus, sentences: Ints, words: Iterable[int]) -> None:
        self.sentences = sentences
        rows = corpus.words.take(sentences)
        is_wanted = np.zeros(len(corpus.terms), np.bool_)
        is_wanted[list(words)] = True
        at = np.flatnonzero(is_wanted[rows.values])
        keys, counts = count_keys(rows.values[at].astype(np.int64) << 32 | rows.rows[at])
        self._words, self._rows = keys >> 32, keys & 0xFFFFFFFF
        background = corpus.terms.count[self._words] / max(len(corpus.tokens.form), 1)
        self._gains = likelihood_gain(counts, rows.lengths[self._rows], background)

    def scores(self, words: Sequence[int]) -> Floats:
        """For each sentence; 0 if it has none of the words."""
        scores = np.zeros(len(self.sentences))
        for word in words:
            span = slice(*self._words.searchsorted([word, word + 1]))
            scores[self._rows[span]] += self._gains[span]
        return scores


def retrieve(corpus: Corpus, sentences: Ints, queries: Sequence[Sequence[int]]) -> list[int | None]:
    """For each query of terms, the likeliest of `sentences` that no earlier query took."""
    spelt = [words_of(corpus, query) for query in queries]
    ranker = SentenceRanker(corpus, sentences, (word for words in spelt for word in words))
    is_free = np.ones(len(sentences), np.bool_)
    retrieved: list[int | None] = []
    for words in spelt:
        scores = ranker.scores(words) * is_free
        if scores.any():
            is_free[row := scores.argmax()] = False
            retrieved.append(int(sentences[row]))
        else:
            retrieved.append(None)
    return retrieved
