"""The default: the sentences with the highest expected overlap with a person's summary.

Two small networks give the chance that such a summary has each word and each pair of words, once
or several times. The expected number of matches is then a coverage objective.
"""

import numpy as np

from storyline.arrays import Floats
from storyline.summarizers.budget import Budget
from storyline.summarizers.cover import Worth, best_cover
from storyline.summarizers.evidence import Evidence
from storyline.summarizers.focus import is_known, relevance, representative
from storyline.summarizers.models import AutoModel, Model, for_language, shipped
from storyline.summarizers.pool import Pick, Pool

_KNOWN_WORTH = 0.5
_POOR_READING = 0.8
_OFF_QUERY = 0.8


def auto(pool: Pool, budget: Budget) -> list[Pick]:
    narrowed = representative(pool, budget)
    if not narrowed.eligible.any():
        return []
    worth, rows = narrowed.shared(expected_matches)
    picks = best_cover(narrowed, budget, worth.part(rows), _preference(narrowed))
    places = np.searchsorted(pool.sentences, narrowed.sentences)
    return [pick._replace(row=int(places[pick.row])) for pick in picks]


def default_model(pool: Pool) -> Model:
    if pool.request.query is not None:
        return shipped("auto-query")
    if len(pool.docs) > 1 and not pool.separate:
        return shipped("auto-many")
    return for_language("auto", pool.language)


def expected_matches(pool: Pool) -> Worth:
    model = pool.request.model or default_model(pool)
    assert isinstance(model, AutoModel)
    evidence = Evidence(pool)
    words = model.words(evidence.of_words())
    pairs = model.pair_weight * model.pairs(evidence.of_pairs(words[:, 0]))
    pairs[is_known(pool)[evidence.pairs.first]] *= _KNOWN_WORTH
    falling = [np.minimum.accumulate(chances, axis=1) for chances in (words, pairs)]
    return Worth.of(pool, (evidence.words, evidence.pairs), falling)


def _preference(pool: Pool) -> Floats:
    """Overlap is blind to two things that readers want: sentences that stand alone, and answer."""
    preference = np.interp(
        pool.corpus.sentences.quality[pool.sentences], [0, 1], [_POOR_READING, 1]
    )
    if pool.request.query is not None:
        preference *= np.interp(relevance(pool), [0, 1], [_OFF_QUERY, 1])
    return preference
