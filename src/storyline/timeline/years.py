"""Settling the year of a date that has none, by what the rest of the story says."""

from dataclasses import replace

import numpy as np

from storyline.arrays import count_keys, find_keys
from storyline.corpus import UNDATED, Corpus
from storyline.corpus.columns import Mentions

_SURE = 45
"""A day and month this near to their document need no second opinion."""
_MAJORITY = 3


def settled_mentions(corpus: Corpus) -> Mentions:
    """The story's mentions, with "29 April" moved by a year where that is much better attested."""
    return corpus.whole.cached("settled mentions", lambda: _settle(corpus))


def _settle(corpus: Corpus) -> Mentions:
    mentions = corpus.mentions
    published = corpus.documents.day[corpus.sentences.document[mentions.sentence]]
    is_open = (
        (mentions.kind == 1) & (published != UNDATED) & (abs(mentions.day - published) > _SURE)
    )
    days, counts = count_keys(mentions.day[~is_open])
    rows = np.flatnonzero(is_open)
    read, today = mentions.day[rows], published[rows]
    month = read.astype("M8[D]").astype("M8[M]")
    into_month = read - month.astype("M8[D]").astype(int)
    other = (month + np.where(read > today, -12, 12)).astype("M8[D]").astype(int) + into_month
    support, rival = (np.append(counts, 0)[find_keys(days, each)] for each in (read, other))
    moved = rival >= _MAJORITY * (support + 1)
    day, planned = mentions.day.copy(), mentions.planned.copy()
    day[rows[moved]], planned[rows[moved]] = other[moved], (other > today)[moved]
    return replace(mentions, day=day, planned=planned)
