"""How much a post reads like a report, and how little like a remark."""

import numpy as np

from storyline.arrays import Floats, Ints, Ragged, sum_rows
from storyline.corpus import Corpus, Flag
from storyline.text.wording import Cue

REMARK = Flag.PERSONAL | Flag.QUESTION | Flag.CHATTER


def manner(corpus: Corpus, sentences: Ints, forms: Ragged, cues: Ints) -> Floats:
    """Log odds, set by hand. `forms` and `cues` are those of the `sentences`."""
    flags = corpus.sentences.flags[sentences]
    words = corpus.sentences.words[sentences].astype(np.float32)
    terms = Ragged(corpus.forms.term[forms.values], forms.offsets)
    is_name = corpus.terms.is_name[terms.values]
    names = sum_rows(is_name, terms.offsets)
    # A tangent names none of those whom the story is about.
    fame = np.zeros(len(terms), np.float32)
    np.maximum.at(
        fame,
        terms.rows[is_name],
        np.log(corpus.terms.count[terms.values[is_name]], dtype=np.float32),
    )
    score: Floats = (
        1.5 * np.log(np.maximum(corpus.sentences.quality[sentences], 0.01))
        + 1.2 * _register(terms, flags & REMARK != 0, cues, len(corpus.terms))
        + 0.1 * np.minimum(names, 3)
        + 0.2 * np.maximum(fame - fame.max(initial=0), -4)
        + 0.3 * (cues & Cue.PAST != 0)
        + 0.4 * (cues & (Cue.EVENT | Cue.MILESTONE) != 0)
        + 0.2 * (cues & Cue.SAYING != 0)
        - 0.9 * (cues & Cue.HEDGE != 0)
        - 0.5 * (cues & Cue.FUTURE != 0)
        - 0.2 * (cues & Cue.PRONOUN != 0)
        - 0.4 * (cues & Cue.LINK != 0)
        - 1.2 * (flags & REMARK != 0)
        - 0.15 * np.log1p(corpus.positions(sentences))
        - 0.15 * np.maximum(9 - words, 0)
        - 0.04 * np.maximum(words - 30, 0)
    )
    return score


def _register(terms: Ragged, is_remark: np.ndarray, cues: Ints, vocabulary: int) -> Floats:
    """The mean log odds of a sentence's words, by naive Bayes on the stream's own sentences.

    Those that cite a source or tell of an event stand for reports, and those that ask, chat or
    speak of oneself for remarks. So the stream's nicknames and jokes are learned from it.
    """
    is_report = ~is_remark & (cues & (Cue.SAYING | Cue.EVENT) != 0) & (cues & Cue.HEDGE == 0)
    reports, remarks = (
        np.bincount(terms.values[np.repeat(kind, terms.lengths)], minlength=vocabulary)
        for kind in (is_report, is_remark)
    )
    if min(is_report.sum(), is_remark.sum()) < 50:
        return np.zeros(len(terms))
    share = reports.sum() / (reports.sum() + remarks.sum())
    odds = np.log((reports / share + 20) / (remarks / (1 - share) + 20)).clip(-1.5, 1.5)
    mean: Floats = sum_rows(odds[terms.values], terms.offsets, np.float64) / (terms.lengths + 3)
    return mean
