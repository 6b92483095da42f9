"""Narrowing a pool to a question, to what is new, and to a size that a method can weigh."""

from dataclasses import replace

import numpy as np

from storyline.arrays import Floats, Ints, Mask, Ragged, best_of_group, run_starts, sum_rows, top
from storyline.corpus import Corpus, Kind
from storyline.summarizers.budget import Budget
from storyline.summarizers.pool import Pool, share
from storyline.text.telling import telling

SHORT_QUERY = 4
"""A longer question names a subject, which sentences can be about without its words."""
_KNOWN_SHARE = 0.6
_DENIAL = -3
_ONE_EDIT = 3
_PASSAGE = 40
_MOST_WORDS = 40_000


def relevance(pool: Pool) -> Floats:
    """The idf of the query's words that each row has, where each summary's best row has 1."""
    terms, rows = pool.words.values, pool.words.rows
    asked = np.flatnonzero(np.isin(terms, pool.request.query or ()))
    matches = np.unique(rows[asked].astype(np.int64) << 32 | terms[asked])
    row, term = matches >> 32, matches & 0xFFFFFFFF
    _, word, holders = np.unique(
        pool.summary[row] << 32 | term, return_inverse=True, return_counts=True
    )
    sizes = np.bincount(pool.summary)
    scores = np.bincount(row, np.log1p(sizes[pool.summary[row]] / holders[word]), len(pool))
    return relative(scores.astype(np.float64), pool.summary)


def relative(scores: Floats, groups: Ints) -> Floats:
    """Scores of 0 or more, as shares of the highest in their group."""
    highest = np.zeros(groups.max(initial=0) + 1)
    np.maximum.at(highest, groups, scores)
    return share(scores, highest[groups])


def most_relevant(pool: Pool, budget: Budget) -> Pool:
    """The rows that match the query best: enough to fill the budget five times, if there are."""
    scores = relevance(pool) * pool.eligible
    order = top(scores, int(np.count_nonzero(scores)))
    enough = np.searchsorted(np.cumsum(pool.costs[order]), 5 * budget.rough_words)
    least = scores[order[min(int(enough), len(order) - 1)]] if len(order) else np.inf
    return pool.take(scores >= least)


def in_terms_of(corpus: Corpus, other: Corpus) -> Ragged:
    """The sentences of another story in this one's terms; below 0 where this one lacks one."""
    words = other.words.take(other.all_sentences)
    by_form = dict(zip(corpus.forms.folded.to_list(), corpus.forms.term.tolist(), strict=True))
    forms = zip(other.forms.folded.to_list(), other.forms.term.tolist(), strict=True)
    translated = np.full(len(other.terms), -1)
    # A negation that only the other story has must still be known for one.
    translated[telling(other).denials] = _DENIAL
    for form, term in forms:
        translated[term] = by_form.get(form, translated[term])
    return Ragged(translated[words.values], words.offsets)


def pair_keys(words: Ragged) -> Ints:
    """A key for each token with the one before it in its sentence. It is the same in any pool."""
    before = np.where(run_starts(words.rows), -2, np.roll(words.values, 1)).astype(np.int64)
    keys: Ints = (before + 3) << 32 | words.values + 3
    return keys


def is_known(pool: Pool) -> Mask:
    """For each token, whether the reader has seen it after the same word."""
    if pool.request.known is None:
        return np.zeros(len(pool.words.values), np.bool_)
    return np.isin(pair_keys(pool.words), pair_keys(pool.request.known))


def without_known(pool: Pool) -> Pool:
    """Bar the rows that say what the reader has read, in mostly the same words.

    A row stays if it has a number, name, deed or negation in a place where the reader saw none.
    """
    if pool.request.known is None:
        return pool
    terms, offsets = pool.words.values, pool.words.offsets
    seen = is_known(pool)
    words, known = telling(pool.corpus), pool.request.known
    one_edit = (sum_rows(~seen, offsets) <= _ONE_EDIT)[pool.words.rows]
    inserted = np.where(one_edit, words.alone[terms], words.always[terms]) | words.denials[terms]
    inserted &= ~seen & ~np.roll(seen, -1)
    affirmed = known.keep(
        np.where(known.values < 0, known.values != _DENIAL, ~words.denials[known.values])
    )
    undenied = ~seen & np.isin(pair_keys(pool.words), pair_keys(affirmed))
    has_news = sum_rows(inserted | undenied, offsets) > 0
    repeats = sum_rows(seen, offsets) >= _KNOWN_SHARE * pool.words.lengths
    return replace(pool, eligible=pool.eligible & (has_news | ~repeats))


def centrality(pool: Pool, groups: Ints) -> Floats:
    """How typical each group of rows is: the mean share of the pool's rows that have its words."""
    terms, group = pool.content.values, groups[pool.content.rows]
    weights = np.log1p(np.bincount(terms)) * (
        pool.corpus.terms.kind[: terms.max(initial=-1) + 1] >= Kind.WORD
    )
    size = groups[-1] + 1
    return np.bincount(group, weights[terms], size) / (np.bincount(group, minlength=size) + 10)


def representative(pool: Pool, budget: Budget) -> Pool:
    """A pool of manageable size: whole passages, the most telling of each stretch of the story.

    With a query, they are the passages that match it best, wherever they stand.
    """
    room = max(_MOST_WORDS, 4 * budget.rough_words)
    if pool.costs.sum() <= room:
        return pool
    passage = np.cumsum(pool.position % _PASSAGE == 0) - 1
    costs = np.bincount(passage, pool.costs)
    usable = np.bincount(passage, pool.eligible) > 0
    if pool.request.query is None:
        # Later passages of a document stand in only where a stretch has no opening.
        opens = pool.position[run_starts(passage)] == 0
        scores = centrality(pool, passage) * (1 + opens) * usable
        stretch = (
            (np.cumsum(costs) - costs) * (room / costs.sum()) // np.average(costs, weights=costs)
        )
        kept = best_of_group(stretch, scores)
    else:
        scores = np.bincount(passage, relevance(pool) ** 3 * pool.eligible)
        order = top(scores, int(np.count_nonzero(scores)))
        kept = order[np.cumsum(costs[order]) <= room]
    return pool.take(np.isin(passage, kept))
