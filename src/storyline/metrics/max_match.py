"""maxMR and maxMP (Subašić & Berendt 2010): retrieved sentences beside the best there are."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from storyline.metrics.overlap import Floats
from storyline.metrics.rouge import Rouge


@dataclass(frozen=True)
class MaxMatch:
    recall: float
    """maxMR: the mean over truth sentences of the best retrieved match over the best available."""
    precision: float
    """maxMP: maxMR · min(truth sentences, retrieved) / retrieved."""


def max_match(
    retrieved: Sequence[str],
    truth: Sequence[str],
    available: Sequence[str],
    metric: str = "rouge-2",
) -> MaxMatch | None:
    """Score one period. Sentences are compared by ROUGE recall.

    >>> available = ["The dam broke today.", "The dam held.", "Nothing else."]
    >>> max_match(["The dam held."], ["The dam broke."], available)
    MaxMatch(recall=0.5, precision=0.5)
    """
    if not truth:
        return None
    recall = Rouge().overlap([*retrieved, *available], truth, metric).each().recall
    return max_match_of(recall[: len(retrieved)], recall.max(axis=0, initial=0))


def max_match_of(similarity: Floats, best: Floats) -> MaxMatch | None:
    """From `similarity[retrieved, truth]`, and the `best` available for each truth sentence.

    A truth sentence that nothing matches is left out. With none left, there is no score.
    """
    matched = best > 0
    if not matched.any():
        return None
    recall = float(np.mean(similarity.max(axis=0, initial=0)[matched] / best[matched]))
    retrieved = max(len(similarity), 1)
    return MaxMatch(recall, recall * min(int(matched.sum()) / retrieved, 1))
