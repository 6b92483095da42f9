"""The default: the sentences with the highest expected overlap with a person's summary.

Two small networks give the chance that such a summary has each word and each pair of words, once
or several times. The expected number of matches is then a coverage objective.
"""

from dataclasses import replace

import numpy as np

from storyline.arrays import Floats, Mask
from storyline.documents import SOURCE_TYPES
from storyline.summarizers.budget import Budget
from storyline.summarizers.cover import Worth, best_cover
from storyline.summarizers.evidence import Evidence
from storyline.summarizers.focus import SHORT_QUERY, is_known, relevance, representative
from storyline.summarizers.models import AutoModel, Model, Network, for_language, shipped
from storyline.summarizers.pool import Pick, Pool

_KNOWN_WORTH = 0.5
_SHORTEST = 7
_READABLE = 0.5
_POOR_READING = 0.9
_CHATTER = 0.8
_OFF_QUERY = 0.9
_LEAD_WORDS = 100


def auto(pool: Pool, budget: Budget) -> list[Pick]:
    narrowed = representative(pool, budget)
    if not narrowed.eligible.any():
        return []
    (model, worth), rows = narrowed.shared(_expected_matches)
    eligible, preference = _reader_wants(narrowed, budget)
    if model.lead_weight:
        before = np.cumsum(narrowed.costs) - narrowed.costs
        before -= before[narrowed.position == 0][narrowed.document]
        preference *= 1 + model.lead_weight * np.exp(-before / _LEAD_WORDS)
    picks = best_cover(replace(narrowed, eligible=eligible), budget, worth.part(rows), preference)
    places = np.searchsorted(pool.sentences, narrowed.sentences)
    return [pick._replace(row=int(places[pick.row])) for pick in picks]


def default_model(pool: Pool) -> Model:
    if pool.request.query is not None:
        return shipped("auto-query")
    if len(pool.docs) > 1 and not pool.separate:
        return shipped("auto-many")
    return for_language("auto", pool.language)


def word_chances(evidence: Evidence, network: Network, habits: dict[int, float]) -> Floats:
    factors = np.array([habits.get(word, 1) for word in evidence.hashes()], np.float32)
    chances: Floats = network(evidence.of_words()) * factors[evidence.index, None]
    return np.minimum(chances, 1)


def learned_chances(evidence: Evidence, model: Model) -> tuple[Floats, Floats]:
    """For words and for pairs, the falling chances of a first, a second and later copies."""
    assert isinstance(model, AutoModel)
    words = word_chances(evidence, model.words, model.habits)
    pairs = model.pairs(evidence.of_pairs(words[:, 0]))
    return np.minimum.accumulate(words, axis=1), np.minimum.accumulate(pairs, axis=1)


def _expected_matches(pool: Pool) -> tuple[AutoModel, Worth]:
    model = pool.request.model or default_model(pool)
    assert isinstance(model, AutoModel)
    evidence = Evidence(pool)
    words, pairs = learned_chances(evidence, model)
    pairs *= model.pair_weight
    pairs[is_known(pool)[evidence.pairs.first]] *= _KNOWN_WORTH
    return model, Worth.of(pool, (evidence.words, evidence.pairs), (words, pairs))


def _reader_wants(pool: Pool, budget: Budget) -> tuple[Mask, Floats]:
    """Overlap is blind to two things that readers want: sentences that answer, and stand alone.

    Returns the rows that may be chosen, and a factor on each one's gain.
    """
    quality = pool.corpus.sentences.quality[pool.sentences]
    eligible, preference = pool.eligible, np.interp(quality, [0, 1], [_POOR_READING, 1])
    wishes = [pool.costs >= _SHORTEST]
    if (query := pool.request.query) is not None:
        matches = relevance(pool)
        if len(query) <= SHORT_QUERY:
            eligible = eligible & (matches > 0)
            preference *= matches
        else:
            preference *= np.interp(matches, [0, 1], [_OFF_QUERY, 1])
    if len(pool.docs) > 1:
        wishes.append(quality >= _READABLE)
        kinds = pool.corpus.documents.source_type[pool.docs][pool.document]
        preference *= np.where(kinds == SOURCE_TYPES.index("post"), _CHATTER, 1)
    for wish in wishes:
        if pool.costs[eligible & wish].sum() >= 2 * budget.rough_words:
            eligible = eligible & wish
    return eligible, preference
