"""Key phrases: the names, phrases and words that a text brings up early and often."""

import numpy as np

from storyline.arrays import count_keys, top
from storyline.corpus import Kind
from storyline.results.summary import Keyword
from storyline.summarizers.focus import relevance
from storyline.summarizers.pool import Pool

_PHRASE_BOOST, _NAME_BOOST, _TITLE_BOOST = 2.0, 1.3, 1.5


def key_phrases(pool: Pool, count: int) -> tuple[Keyword, ...]:
    """A word that a better phrase contains is left out, and so is a phrase of such words."""
    terms = pool.corpus.terms
    units = pool.corpus.units.take(pool.sentences)
    units = units.keep(terms.kind[units.values] >= Kind.WORD)
    pairs = count_keys(units.rows.astype(np.int64) << 32 | units.values)[0]
    found, term, holders = np.unique(pairs & 0xFFFFFFFF, return_inverse=True, return_counts=True)
    weights = pool.eligible * (0.5 + 1 / (1 + pool.position))
    if pool.request.query is not None:
        weights *= relevance(pool) ** 2
    scores = np.bincount(term, weights[pairs >> 32], len(found))
    scores = scores * np.where(terms.kind[found] == Kind.PHRASE, _PHRASE_BOOST, 1)
    scores *= np.where(terms.is_name[found], _NAME_BOOST, 1)
    scores *= np.where(np.isin(found, pool.titles.values), _TITLE_BOOST, 1)

    keywords: list[Keyword] = []
    said: set[int] = set()
    for place in top(scores, int(np.count_nonzero(scores))):
        parts = set(terms.parts[found[place]].tolist()) or {int(found[place])}
        if not parts <= said:
            said |= parts
            score = round(float(scores[place] / scores.max()), 4)
            keywords.append(Keyword(terms.label[found[place]], score, int(holders[place])))
        if len(keywords) == count:
            break
    return tuple(keywords)
