"""The shape that a timeline takes when none is asked for: its step and its length."""

import numpy as np

from storyline.corpus import Corpus
from storyline.documents import SOURCE_TYPES
from storyline.periods import Step

_LEAST_STREAM = 200
"""With fewer posts than this, the counts of their words say little."""


def is_stream(corpus: Corpus) -> bool:
    """Whether the view is mostly of posts or bare headlines."""

    def decide() -> bool:
        documents, docs = corpus.documents, corpus.dated.distinct_docs
        is_post = documents.source_type[docs] == SOURCE_TYPES.index("post")
        is_short = np.diff(documents.sentences)[docs] <= 2
        return len(docs) >= _LEAST_STREAM and bool((is_post | is_short).mean() > 0.6)

    return corpus.cached("is a stream", decide)


def entry_step(inside: Corpus) -> Step:
    """Hours if a view of dated documents is very short, or four busy days hold most of it."""
    documents, docs = inside.documents, inside.docs
    if len(docs) < 5 or documents.has_time[docs].mean() < 0.8:
        return "day"
    hours = (documents.time[docs[-1]] - documents.time[docs[0]]) / 3600
    # A stamp of midnight, or of one fixed hour, is a day in disguise.
    if np.ptp(documents.time[docs] % 86_400) == 0:
        return "day"
    if hours <= 36:
        return "hour" if hours >= 1 else "day"
    days = documents.day[docs]
    busiest = np.sort(np.bincount(days - days.min()))[-4:].sum()
    return "hour" if busiest >= max(_LEAST_STREAM, 0.6 * len(docs)) and is_stream(inside) else "day"


def entry_count(inside: Corpus, step: Step) -> int:
    """13 entries for 80 documents, and 30 from a thousand on; up to 36 hours."""
    count = round(3 * len(inside.distinct_docs) ** (1 / 3))
    return min(max(count, 5), 36 if step == "hour" else 30)
