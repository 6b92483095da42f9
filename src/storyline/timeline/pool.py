"""The sentences that bear on some days, and what their words have in common.

A cell is one term on one day. A candidate is a sentence that may be quoted for a day.
"""

from dataclasses import dataclass

import numpy as np

from storyline.arrays import Array, Floats, Ints, Mask, Ragged, mix, ranges, run_starts, sum_rows
from storyline.corpus import Corpus, Kind
from storyline.text.wording import Cue, content_of, forms_of, wording
from storyline.timeline.choosing import highest
from storyline.timeline.evidence import LEAD, Evidence, Tie, evidence_of
from storyline.timeline.focus import Focus
from storyline.timeline.history import history_of
from storyline.timeline.network import Features
from storyline.timeline.shape import shape_features

_MOST_OF_A_KIND = 120
"""A day's sentences of one kind are sampled down to about this many."""
_ENTRY_LENGTH = 10
"""The content words in a usual entry."""


@dataclass(frozen=True)
class Pairs:
    """Neighbouring words in a candidate that are neighbours elsewhere too."""

    candidate: Ints
    left: Ints
    right: Ints
    that_day: Floats
    """From 0 to 1: how often the pair recurs on its day."""
    bond: Floats
    """From 0 to 1: how seldom the rarer word is used without the other."""


@dataclass(frozen=True)
class Pool:
    days: Ints
    slot: Ints
    """For each candidate, its index into `days`."""
    sentence: Ints
    cells: Ragged
    """For each candidate, its distinct cells."""
    cell_term: Ints
    cell_slot: Ints
    word_features: Features
    """For each cell."""
    own_features: Features
    """For each candidate, those that do not depend on the words' chances."""
    pairs: Pairs

    def sentence_features(self, chance: Floats) -> Features:
        """Describe the candidates, given each cell's chance of being in its day's entry."""

        def beside_best(values: Floats) -> Floats:
            share: Floats = values / (highest(values, self.slot, len(self.days))[self.slot] + 1e-6)
            return share

        length = np.expm1(self.own_features["length"])
        hits = _total(chance, self.cells)
        rare_hits = _total(chance * self.word_features["rarity"], self.cells)
        left, right = chance[self.pairs.left], chance[self.pairs.right]
        shared, bound = (
            np.bincount(self.pairs.candidate, weights, len(hits))
            for weights in (
                self.pairs.that_day * np.sqrt(left * right),
                self.pairs.bond * np.minimum(left, right),
            )
        )
        overlap, rare, pairs, bound = (
            each / (length + _ENTRY_LENGTH) for each in (hits, rare_hits, shared, bound)
        )
        return {
            "overlap": overlap,
            "overlap beside the best": beside_best(overlap),
            "hits beside the best": beside_best(hits),
            "precision": hits / (length + 1),
            "rare overlap beside the best": beside_best(rare),
            "bound pairs": bound,
            "bound pairs beside the best": beside_best(bound),
            "shared pairs": pairs,
            "shared pairs beside the best": beside_best(pairs),
        } | self.own_features


def make_pool(corpus: Corpus, focus: Focus, usable: Mask, days: Ints) -> Pool:
    """`usable` is over the view's evidence."""
    evidence = evidence_of(corpus)
    first, last = np.searchsorted(evidence.day, [days, days + 1])
    rows, slot = ranges(first, last - first), np.repeat(np.arange(len(days)), last - first)
    kept = _sample(corpus, evidence.take(rows), slot, usable[rows])
    rows, slot = rows[kept], slot[kept]
    evidence, usable = evidence.take(rows), usable[rows]

    terms = content_of(corpus, forms_of(corpus, evidence.sentence))
    row = terms.rows
    keys, cell = number_keys(terms.values.astype(np.int64) * len(days) + slot[row])
    # Only the cells of candidates need describing.
    wanted = np.bincount(cell[usable[row]], minlength=len(keys)) > 0
    row, cell = row[wanted[cell]], np.where(wanted, np.cumsum(wanted) - 1, -1)[cell]
    pairs = _recurring_pairs(terms, cell, usable)
    uses = np.sort(row.astype(np.int64) << 32 | cell[cell >= 0])
    uses = uses[run_starts(uses)]
    distinct = Ragged(uses & 0xFFFFFFFF, np.searchsorted(uses >> 32, np.arange(len(rows) + 1)))

    cell_term, cell_slot = np.divmod(keys[wanted], len(days))
    candidates = np.flatnonzero(usable)
    cells = distinct.take(candidates)
    return Pool(
        days,
        slot[candidates],
        evidence.sentence[candidates],
        cells,
        cell_term,
        cell_slot,
        _agreement(evidence, focus.sentences, slot, distinct, cell_slot)
        | _earliness(terms, cell, len(cell_term))
        | _term_features(corpus, focus, cell_term, days[cell_slot]),
        shape_features(corpus, focus, evidence.take(candidates), cells.lengths),
        pairs,
    )


def number_keys(keys: Ints) -> tuple[Ints, Ints]:
    """The distinct keys in order, and each key's place among them. Keys are under 2**38."""
    bits = max(len(keys).bit_length(), 1)
    # Sorting keys with their positions packed in is several times faster than an argsort.
    packed = np.sort(keys.astype(np.int64) << bits | np.arange(len(keys)))
    ordered = packed >> bits
    first = run_starts(ordered)
    numbers = np.empty(len(keys), np.int64)
    numbers[packed & (1 << bits) - 1] = np.cumsum(first) - 1
    return ordered[first], numbers


def _sample(corpus: Corpus, evidence: Evidence, slot: Ints, usable: Mask) -> Mask:
    """Thin out crowded days by the hash of each sentence, so that input order plays no part."""
    kind = np.where(evidence.tie == Tie.UNDATED, 3 + (evidence.place < LEAD), evidence.tie)
    kind[(kind == Tie.REPORT) & (evidence.lag > 1)] = 2
    group = (slot * 5 + kind) * 2 + usable
    lot = mix(corpus.sentences.key[evidence.sentence]) / 2.0**64
    kept: Mask = lot * np.bincount(group)[group] <= _MOST_OF_A_KIND
    return kept


def _total(of_cells: Array, cells: Ragged) -> Floats:
    return sum_rows(of_cells[cells.values], cells.offsets, np.float32)


def _recurring_pairs(terms: Ragged, cell: Ints, usable: Mask) -> Pairs:
    row, term = terms.rows, terms.values.astype(np.int64)
    at = np.flatnonzero((row[1:] == row[:-1]) & (cell[1:] >= 0) & (cell[:-1] >= 0))

    def others(values: Ints) -> Ints:
        _, pair = number_keys(mix(values[at] << 32 | values[at + 1]) >> np.uint64(26))
        return np.bincount(pair)[pair] - 1

    that_day, any_day = others(cell), others(term)
    kept = usable[row[at]] & (any_day > 0)
    at, that_day, any_day, uses = at[kept], that_day[kept], any_day[kept], np.bincount(term)
    return Pairs(
        (np.cumsum(usable) - 1)[row[at]],
        cell[at],
        cell[at + 1],
        that_day / (that_day + 2),
        any_day / (np.minimum(uses[term[at]], uses[term[at + 1]]) + 2),
    )


def _agreement(
    evidence: Evidence, in_focus: Mask, slot: Ints, cells: Ragged, cell_slot: Ints
) -> Features:
    """How many of the day's sentences of each kind have the cell's word."""
    report, lead = evidence.tie == Tie.REPORT, evidence.place < LEAD
    groups = {
        "all": np.ones(len(evidence), np.bool_),
        "reports": report & (evidence.lag <= 1),
        "look-backs": report & (evidence.lag > 1),
        "by number": report & evidence.explicit & ~evidence.with_year,
        "plans": evidence.tie == Tie.PLAN,
        "first sentences": evidence.news_day & (evidence.place == 0),
        "leads": lead & (evidence.lag == 0),
        "next day's leads": lead & (evidence.lag == 1),
        "focus": evidence.can_stand & in_focus[evidence.sentence],
    }
    features: Features = {
        "sentences that day": np.log1p(np.bincount(slot), dtype=np.float32)[cell_slot]
    }
    for name, rows in groups.items():
        used = cells.values[np.repeat(rows, cells.lengths)]
        count = np.bincount(used, minlength=len(cell_slot)).astype(np.float32)
        size = np.bincount(slot, rows).astype(np.float32)
        features[f"count in {name}"] = np.log1p(count)
        features[f"share of {name}"] = np.sqrt(count / (size + 2)[cell_slot])
    return features


def _earliness(terms: Ragged, cell: Ints, cells: int) -> Features:
    """A sentence's first words are mostly those of its main clause."""
    at = np.flatnonzero(cell >= 0)
    early = np.bincount(cell[at], 0.85 ** (at - terms.offsets[terms.rows[at]]), cells)
    return {
        "early uses": np.log1p(early),
        "earliness": early / (np.bincount(cell[at], minlength=cells) + 1),
    }


def _term_features(corpus: Corpus, focus: Focus, term: Ints, day: Ints) -> Features:
    history = history_of(corpus)
    before, after = history.use_around(term, day)
    kind, cues = corpus.terms.kind[term], wording(corpus).terms[term]
    return {
        "rarity": history.rarity[term],
        "use before": before,
        "use after": after,
        "focus": np.isin(term, corpus.forms.term[focus.forms]),
        "name": corpus.terms.is_name[term],
        "number": kind == Kind.NUMBER,
        "calendar": kind == Kind.CALENDAR,
        "light": kind == Kind.LIGHT,
        "event": cues & Cue.EVENT != 0,
        "milestone": cues & Cue.MILESTONE != 0,
    }
