"""What a day's words say of its place in the story."""

import numpy as np

from storyline.arrays import Array, Floats, Ints, count_keys, find_keys
from storyline.corpus import Corpus, Kind
from storyline.text.wording import content_of, forms_of
from storyline.timeline.history import history_of
from storyline.timeline.network import Features

_MOST_SENTENCES = 40_000


def surprise(count: Array, expected: Floats) -> Floats:
    """The Poisson log-likelihood ratio c ln(c / e) - (c - e), or 0 for a count that falls short.

    >>> surprise(np.array([10.0, 1.0]), np.array([2.0, 2.0])).round(2).tolist()
    [8.09, 0.0]
    """
    count = np.maximum(count, expected)
    ratio: Floats = count * np.log(count / expected) - (count - expected)
    return ratio


def word_use(corpus: Corpus, sentence: Ints, day: Ints, days: Ints) -> Features:
    """Describe `days` by the words of some sentences, each with its `day`.

    A turning point is told in the story's common words, and brings in words that stay.
    """
    slot = find_keys(days, day)
    rows = np.flatnonzero(slot >= 0)
    rows = rows[:: len(rows) // _MOST_SENTENCES + 1]
    slot, terms = slot[rows], content_of(corpus, forms_of(corpus, sentence[rows]))
    keys = terms.values.astype(np.int64) * len(days) + slot[terms.rows]
    keys, count = count_keys(keys[corpus.terms.kind[terms.values] == Kind.WORD])
    term, at = np.divmod(keys, len(days))

    history = history_of(corpus)
    before, after = history.use_around(term, days[at])
    burst = surprise(count - 0.5, np.bincount(slot)[at] * np.exp(-history.rarity[term]) + 0.3)

    def total(values: Floats) -> Array:
        return np.bincount(at, values, len(days))

    weight = np.sqrt(count)
    return {
        "common words": total(weight * np.log1p(history.count[term])) / (total(weight) + 10),
        "lasting words": np.log1p(total(burst * np.maximum(after - before, 0))),
    }
