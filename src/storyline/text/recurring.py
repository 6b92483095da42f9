"""Boilerplate that no word list knows: sentences that recur in documents that are not copies."""

import numpy as np

from storyline.arrays import Array, Ints, Mask, Ragged, count_keys, sum_rows
from storyline.corpus import Kind
from storyline.text.terms import Vocabulary


class Repeats:
    """The sentences that occur several times, word for word."""

    def __init__(self, exact: Ints, document: Ints, day: Ints) -> None:
        self.size = len(exact)
        self.sentences = np.flatnonzero((np.bincount(exact, minlength=self.size) >= 4)[exact])
        self.firsts, self.wording = np.unique(exact[self.sentences], return_inverse=True)
        self.document = document[self.sentences]
        self.times = np.bincount(self.wording)
        self.days = self.distinct(day[self.document])

    def distinct(self, values: Ints) -> Ints:
        """For each wording, how many different `values` its occurrences have."""
        pairs, _ = count_keys(self.wording.astype(np.int64) << 32 | values.astype(np.uint32))
        return np.bincount(pairs >> 32, minlength=len(self.firsts))

    def share(self, found: Mask) -> Array:
        """For each wording, the share of its occurrences at which `found` is true."""
        return np.bincount(self.wording, found, len(self.firsts)) / self.times

    def mask(self, wordings: Mask) -> Mask:
        """All sentences of the story that have one of these wordings."""
        mask = np.zeros(self.size, np.bool_)
        mask[self.sentences] = wordings[self.wording]
        return mask


def standing_text(repeats: Repeats, words: Ints, offsets: Ints) -> Mask:
    """Sentences that recur for days around other text, and so do not make documents copies."""
    standing = repeats.mask(repeats.days >= 5)
    rehash = sum_rows(words * standing, offsets) >= 0.7 * sum_rows(words, offsets)
    return standing & ~np.repeat(rehash, np.diff(offsets))


def recurring_boilerplate(
    repeats: Repeats,
    sentences: Ragged,
    offsets: Ints,
    group: Ints,
    dates_an_event: Mask,
    vocabulary: Vocabulary,
) -> Mask:
    """Headers, footers and other furniture.

    Background and statements recur too. Furniture differs in that it goes on for long, keeps to one
    end of its documents, or has words that the story otherwise does not use.
    """
    groups = repeats.distinct(group[repeats.document])
    recurs = groups >= 4
    has_own_text = sum_rows(~repeats.mask(recurs), offsets) > 0
    around_text = repeats.share(has_own_text[repeats.document]) >= 0.5
    at_head = repeats.share(repeats.sentences - offsets[repeats.document] < 2) >= 0.8
    at_foot = repeats.share(offsets[repeats.document + 1] - repeats.sentences <= 3) >= 0.8

    forms = sentences.take(repeats.firsts)
    terms = Ragged(vocabulary.term[forms.values], forms.offsets)
    terms = terms.keep(vocabulary.kind[terms.values] >= Kind.LIGHT)
    own = (
        np.repeat(repeats.times, terms.lengths)
        / vocabulary.per_term(vocabulary.count)[terms.values]
    )
    off_topic = sum_rows(own, terms.offsets, np.float64) >= 0.35 * terms.lengths

    furniture = repeats.days >= np.where(at_head | at_foot, 4, 10)
    furniture |= off_topic & ((repeats.days >= 5) | (at_foot & (groups >= 8)))
    return repeats.mask(recurs & around_text & furniture & ~dates_an_event[repeats.firsts])
