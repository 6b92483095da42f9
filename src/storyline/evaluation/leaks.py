"""Finding documents that hold the very reference that a system is to be scored against."""

from collections.abc import Iterable, Sequence

import numpy as np

from storyline.metrics import Rouge

_SAME_SENTENCE = 0.7
_SHARE_OF_REFERENCE = 0.25
_LEAST_SENTENCES = 3


def find_leaks(texts: Sequence[str], references: Iterable[Sequence[str]]) -> list[int]:
    """The places of the texts that contain one of the references, each a list of sentences.

    A text contains a sentence if it has 70% of its trigrams, and a reference if it contains a
    quarter of its sentences, and at least three. An article that lent a line or two is no leak.
    """
    distinct = [list(dict.fromkeys(reference)) for reference in references]
    sentences = [sentence for reference in distinct for sentence in reference]
    if not sentences:
        return []
    overlap = Rouge(stem=False).overlap(texts, sentences, "rouge-3")
    is_telling = overlap.reference_sizes >= 2
    contains = (overlap.hits >= _SAME_SENTENCE * overlap.reference_sizes) & is_telling
    owners = np.repeat(np.arange(len(distinct)), list(map(len, distinct)))
    leaks = np.zeros(len(texts), bool)
    for owner in range(len(distinct)):
        own = (owners == owner) & is_telling
        needed = max(_SHARE_OF_REFERENCE * own.sum(), _LEAST_SENTENCES)
        leaks |= contains[:, own].sum(axis=1) >= needed
    places: list[int] = np.flatnonzero(leaks).tolist()
    return places


def leak_note(case: str, documents: Sequence[str], kept: bool) -> str:
    """The warning that every evaluation gives."""
    fate = (
        "Kept, so scores are inflated." if kept else "Left out; --keep-leaks keeps such documents."
    )
    return f"{case}: the reference itself is in document {', '.join(documents)}. {fate}"
