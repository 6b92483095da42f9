"""MUSE (Litvak & Last 2012): a weighted sum of 31 features that need no knowledge of a language."""

import numpy as np

from storyline.arrays import top
from storyline.summarizers.budget import Budget
from storyline.summarizers.models import MuseModel, for_language
from storyline.summarizers.muse_features import muse_features
from storyline.summarizers.pool import Pick, Pool
from storyline.summarizers.ranking import take_best

_REASONS = 5


def muse(pool: Pool, budget: Budget) -> list[Pick]:
    model = pool.request.model or for_language("muse", pool.language)
    assert isinstance(model, MuseModel)
    features, rows = pool.shared(muse_features)
    parts = np.array([weight * features[name][rows] for name, weight in model.weights.items()])
    picks = take_best(pool, budget, parts.sum(axis=0), model.redundancy)
    if not pool.request.explain:
        return picks
    # A feature explains a choice by how far it lifts the sentence above the average one.
    lifts, names = (parts - parts.mean(axis=1, keepdims=True)).T, list(model.weights)
    return [
        pick._replace(
            reasons=tuple(
                (names[feature], float(lifts[pick.row, feature]))
                for feature in top(abs(lifts[pick.row]), _REASONS)
            )
        )
        for pick in picks
    ]
