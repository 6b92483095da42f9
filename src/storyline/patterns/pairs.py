"""Pairs of terms that stand within a window of each other, counted once for a whole view."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from storyline.arrays import Floats, Ints, Ragged, offsets_of, run_starts
from storyline.patterns.running import RunningCounts

COMMON = 10
"""Pairs counted this often in all can be counted quickly in a long period."""
# Pairs are sorted in passes of about this many, which bounds the memory of a large story.
_PAIRS_AT_ONCE = 16_000_000


@dataclass(frozen=True)
class PairTable:
    """Pair `p` is the terms `a[p] < b[p]`, and is counted `total[p]` times in all."""

    a: Ints
    b: Ints
    total: Ints
    by_pair: Ragged
    """For each pair, the sentences in which it was counted, in rising order."""
    by_sentence: Ragged
    """For each sentence of the story, the pairs that were counted in it."""

    @cached_property
    def margins(self) -> Floats:
        """For each term, the total of its pairs."""
        return np.bincount(np.append(self.a, self.b), np.tile(self.total, 2)).astype(np.float64)

    @cached_property
    def common(self) -> RunningCounts:
        watched = np.flatnonzero(self.total >= COMMON)
        return RunningCounts(self.by_sentence.values, watched, len(self.total))


def count_pairs(
    terms: Ragged,
    sentences: Ints,
    document: Ints,
    window: int,
    *,
    once_per_document: bool,
    least_total: int = 1,
) -> PairTable:
    """Count the pairs of different terms that are at most `window` places apart.

    `terms` has a row for each of `sentences`, with -1 for a term that takes up a place but forms
    no pair. `document` gives the document of every sentence of the story. Counted once per
    document, a pair must lie within a sentence; otherwise windows run on to the document's end.
    """
    values = terms.values
    sentence = np.repeat(sentences.astype(np.int32), terms.lengths)
    stretch = sentence if once_per_document else document[sentence]
    term_bits, sentence_bits = int(values.max(initial=1)).bit_length(), len(document).bit_length()
    passes = max(
        1 + int(np.count_nonzero(values >= 0)) * window // _PAIRS_AT_ONCE,
        1 << max(2 * term_bits + sentence_bits - 63, 0),
    )
    padded = np.pad(values, window, constant_values=-1), np.pad(stretch, window)
    turn = np.where(values >= 0, values % passes, -1)
    firsts, seconds, totals, entries = [], [], [], []
    for number in range(passes):
        at = np.flatnonzero(turn == number)
        own, own_stretch = values[at], stretch[at]
        bases = (own // passes).astype(np.int64) << (term_bits + sentence_bits) | sentence[at]
        found = []
        for shift in (*range(window), *range(window + 1, 2 * window + 1)):
            other = padded[0][shift:].take(at)
            paired = np.flatnonzero((other > own) & (padded[1][shift:].take(at) == own_stretch))
            found.append(bases.take(paired) | other.take(paired).astype(np.int64) << sentence_bits)
        keys = np.concatenate(found)
        keys.sort()
        pairs, places = keys >> sentence_bits, keys & ((1 << sentence_bits) - 1)
        if once_per_document:
            is_first = run_starts(pairs) | run_starts(document.take(places))
            pairs, places = np.compress(is_first, pairs), np.compress(is_first, places)
        starts = np.flatnonzero(run_starts(pairs))
        total = np.diff(starts, append=len(pairs))
        kept = total >= least_total
        places = np.compress(np.repeat(kept, total), places)
        pairs, total = pairs.take(starts[kept]), total[kept]
        firsts.append((pairs >> term_bits) * passes + number)
        seconds.append(pairs & ((1 << term_bits) - 1))
        totals.append(total)
        entries.append(places.astype(np.int32))
    a, b, total = (np.concatenate(parts, dtype=np.int32) for parts in (firsts, seconds, totals))
    by_pair = Ragged(np.concatenate(entries), offsets_of(total))
    entries.clear()
    return PairTable(a, b, total, by_pair, transposed(by_pair, len(document)))


def transposed(rows: Ragged, n_values: int) -> Ragged:
    """For each value, the rows that have it."""
    keys = rows.values.astype(np.int64)
    keys <<= 32
    keys |= rows.rows
    keys.sort()
    return Ragged(keys.astype(np.int32), keys.searchsorted(np.arange(n_values + 1) << 32))
