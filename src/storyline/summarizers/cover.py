"""Choosing the sentences that cover the most valuable words and pairs within a budget.

The first copy of a gram in the summary earns one value, the second another, and so on. The values
never rise, so the total is submodular and repetition pays less and less.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storyline.arrays import Floats, Ints, Mask, top
from storyline.summarizers.budget import Budget
from storyline.summarizers.grams import Grams
from storyline.summarizers.greedy import grow
from storyline.summarizers.pool import Pick, Pool

_MOST_PICKS_TO_REVISE = 25
_REASONS = 6


@dataclass(frozen=True)
class Worth:
    """What grams are worth. Each array has a row for words, one for pairs, and a column a token."""

    values: Floats
    """The values of a gram's first, second and later copies, side by side."""
    place: Ints
    """Where the values of each token's gram start."""
    repeats: Ints
    """How often the token's gram came before it in its sentence."""
    offsets: Ints
    """The tokens of each sentence."""

    @classmethod
    def of(cls, pool: Pool, grams: Sequence[Grams], values: Sequence[Floats]) -> "Worth":
        """`values[i][g, k]` is what copy k of gram g earns. Copies past the last column earn 0."""
        flat = np.zeros((len(grams), len(pool.words.values)))
        for row, layer, table in zip(flat, grams, values, strict=True):
            for copy, column in enumerate(table.T):
                enough = np.flatnonzero(layer.counts > copy)
                row[layer.starts[enough] + copy] = column[enough]
        rows = pool.words.rows
        places = np.array([layer.starts[layer.of_token] for layer in grams])
        return cls(
            flat, places, np.array([layer.repeats(rows) for layer in grams]), pool.words.offsets
        )

    def part(self, rows: slice) -> "Worth":
        """That of one summary's rows."""
        offsets = self.offsets[rows.start : rows.stop + 1]
        own = np.s_[:, offsets[0] : offsets[-1]]
        start = offsets[0]
        return Worth(self.values[own], self.place[own] - start, self.repeats[own], offsets - start)


def best_cover(pool: Pool, budget: Budget, worth: Worth, preference: Floats) -> list[Pick]:
    """Choose greedily by gain per word, then try the summary without each sentence in turn.

    `preference` scales each sentence's gain.
    """
    cover = Cover(worth, pool.costs, preference)
    best, rows = cover.complete([], pool.eligible, budget)
    for dropped in rows if len(rows) <= _MOST_PICKS_TO_REVISE else []:
        if dropped in rows:
            whole = rows[:-1] if pool.costs[rows].sum() > budget.words else rows
            allowed = pool.eligible.copy()
            allowed[dropped] = False
            total, other = cover.complete([row for row in whole if row != dropped], allowed, budget)
            if total > best + 1e-9:
                best, rows = total, other

    cover.clear()
    picks = []
    for row in rows:
        before = cover.total
        reasons = _reasons(pool, row, cover.earnings(row, budget)) if pool.request.explain else ()
        cover.add(row, budget)
        budget = budget.after(int(pool.costs[row]))
        picks.append(Pick(row, cover.total - before, reasons))
    return picks


class Cover:
    """A summary in the making: what it has earned, and what each sentence would add."""

    def __init__(self, worth: Worth, costs: Ints, preference: Floats) -> None:
        self.costs, self.preference = costs, preference
        self.starts, self.lengths = worth.offsets[:-1], np.diff(worth.offsets)
        self.values = worth.values.ravel()
        self.place = worth.place + np.arange(len(worth.place))[:, None] * worth.place.shape[1]
        self.slot = self.place + worth.repeats
        self.copies = np.zeros(len(self.values), np.int64)
        self.running = np.zeros(worth.place.shape[1] + 1)
        self.total = 0.0

    def clear(self) -> None:
        self.copies[:], self.total = 0, 0.0

    def complete(self, rows: list[int], allowed: Mask, budget: Budget) -> tuple[float, list[int]]:
        """Start again from `rows`, and fill the rest of the budget greedily."""
        self.clear()
        allowed = allowed.copy()
        for row in rows:
            self.add(row, budget)
            budget = budget.after(int(self.costs[row]))
            allowed[row] = False
        added = [pick.row for pick in grow(self, self.costs, allowed, budget)]
        return self.total, rows + added

    def merits(self, budget: Budget) -> Floats:
        # Only sentences already chosen can reach past the values of their grams.
        earned = self.values.take(self.slot + self.copies.take(self.place), mode="clip")
        np.cumsum(earned.sum(axis=0), out=self.running[1:])
        spent = np.minimum(self.costs, budget.words)
        ends = self.starts + self.lengths * spent // self.costs
        gains = (self.running[ends] - self.running[self.starts]) * self.preference
        # When sentences are what runs out, words are not free either: they are the reader's time.
        price = spent if budget.rough_words == budget.words else np.sqrt(spent)
        return np.where(gains > 1e-9, gains / price, -np.inf)

    def earnings(self, row: int, budget: Budget) -> Floats:
        """What each token of the row would earn, as a word and as a pair."""
        tokens = self._tokens(row, budget)
        values = self.values[self.slot[:, tokens] + self.copies[self.place[:, tokens]]]
        earned: Floats = values * self.preference[row]
        return earned

    def add(self, row: int, budget: Budget) -> None:
        self.total += float(self.earnings(row, budget).sum())
        np.add.at(self.copies, self.place[:, self._tokens(row, budget)].ravel(), 1)

    def _tokens(self, row: int, budget: Budget) -> slice:
        """The row's tokens, or about as many as are left of it when it is cut."""
        start, cost = int(self.starts[row]), int(self.costs[row])
        return slice(start, start + int(self.lengths[row]) * min(cost, budget.words) // cost)


def _reasons(pool: Pool, row: int, earnings: Floats) -> tuple[tuple[str, float], ...]:
    """The content words that earn most, each with the pair that it ends."""
    corpus = pool.corpus
    earned = earnings.sum(axis=0)
    forms = corpus.tokens.form[corpus.sentences.tokens[pool.sentences[row]] :][: len(earned)]
    telling = np.flatnonzero(np.isin(corpus.forms.term[forms], pool.content[row]) & (earned > 0))
    reasons: dict[str, float] = {}
    for token in telling[top(earned[telling], _REASONS)]:
        reasons.setdefault(corpus.forms.text[forms[token]], float(earned[token]))
    return tuple(reasons.items())
