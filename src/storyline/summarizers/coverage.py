"""Budgeted coverage of word pairs (Gillick & Favre 2009), with no training."""

import numpy as np

from storyline.corpus import Kind
from storyline.summarizers.budget import Budget
from storyline.summarizers.cover import Worth, best_cover
from storyline.summarizers.focus import relevance
from storyline.summarizers.grams import START, previous, words_and_pairs
from storyline.summarizers.pool import Pick, Pool

_FIRST_SENTENCE = 2.0
_WORD_SHARE = 0.1


def coverage(pool: Pool, budget: Budget) -> list[Pick]:
    """A pair with a content word is worth the documents that have it, and earns that once."""
    rows, terms = pool.words.rows, pool.words.values
    before = previous(pool, terms)
    is_content = pool.corpus.terms.kind >= Kind.NUMBER
    counted = is_content[terms], (before != START) & (is_content[terms] | is_content[before])
    # Within a single document, sentences vote in place of documents.
    voter = pool.document[rows] if len(pool.docs) > 1 else rows
    votes = np.where(pool.position == 0, _FIRST_SENTENCE, 1.0)
    if pool.request.query is not None:
        votes *= 0.25 + relevance(pool)
    grams = words_and_pairs(pool)
    values = [
        scale * layer.sum(votes[rows] * counts * (layer.repeats(voter) == 0))[:, None]
        for layer, counts, scale in zip(grams, counted, (_WORD_SHARE, 1), strict=True)
    ]
    return best_cover(pool, budget, Worth.of(pool, grams, values), np.ones(len(pool)))
