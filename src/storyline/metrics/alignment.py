"""Alignment ROUGE and date F1 for timelines (Martschat & Markert 2017)."""

import string
from collections.abc import Mapping, Sequence
from datetime import date
from statistics import fmean

import numpy as np

from storyline.errors import UsageError
from storyline.metrics.overlap import Floats, ReferenceGrams, Score, ratio
from storyline.metrics.rouge import Rouge
from storyline.metrics.tokens import Numbering, Tokens, spaced_words

DatedSentences = Mapping[str, Sequence[str]] | Mapping[date, Sequence[str]]
"""The sentences of each day. A key is a date or ISO 8601 text, and a time of day is ignored."""

_METRICS = {"ar1": "rouge-1", "ar2": "rouge-2"}


def timeline_scores(
    system: DatedSentences, reference: DatedSentences, language: str | None = None
) -> dict[str, Score[float]]:
    """Precision and recall under `ar1`, `ar2` and `date_f1`: the "align+ m:1" variant.

    Two days have closeness t = 1 / (1 + days apart) and cost (1 - t)(1 - rough word F1). For
    precision each system day takes the reference day of least cost, and their matches count t
    each. For recall the reference days choose. Words are stemmed and stop words dropped.

    >>> scores = timeline_scores({"2021-03-02": ["Dam fails."]}, {"2021-03-01": ["Dam failed."]})
    >>> scores["ar1"], scores["date_f1"].f1
    (Score(precision=0.5, recall=0.5), 0.0)
    """
    ours, theirs = _by_day(system), _by_day(reference)
    if not ours or not theirs:
        return dict.fromkeys([*_METRICS, "date_f1"], Score(0.0, 0.0))
    our_texts, their_texts = list(ours.values()), list(theirs.values())
    closeness = 1 / (1 + np.abs(np.subtract.outer(list(ours), list(theirs))))
    cost = (1 - closeness) * (1 - _rough_f1(our_texts, their_texts))
    our_choices = np.arange(len(ours)), cost.argmin(axis=1)
    their_choices = cost.argmin(axis=0), np.arange(len(theirs))

    tokenizer = Rouge(drop_stop_words=True, language=language).tokenizer(their_texts)
    our_tokens, their_tokens = tokenizer.encode(our_texts), tokenizer.encode(their_texts)
    scores = {}
    for name, metric in _METRICS.items():
        overlap = ReferenceGrams(their_tokens, metric).overlap(our_tokens)
        credit = overlap.hits * closeness
        scores[name] = Score(
            float(ratio(credit[our_choices].sum(), overlap.candidate_sizes.sum())),
            float(ratio(credit[their_choices].sum(), overlap.reference_sizes.sum())),
        )
    shared = len(ours.keys() & theirs.keys())
    return scores | {"date_f1": Score(shared / len(ours), shared / len(theirs))}


def mean_score(scores: Sequence[Score[float]]) -> Score[float]:
    """Mean precision and mean recall. Its F1 is the benchmark figure, not the mean of F1s."""
    return Score(fmean(each.precision for each in scores), fmean(each.recall for each in scores))


def score_timeline(
    system: DatedSentences, *references: DatedSentences, language: str | None = None
) -> dict[str, float]:
    """The F1 values `ar1`, `ar2` and `date_f1`, against one reference timeline or several."""
    if not references:
        raise UsageError("A timeline is scored against at least one reference.")
    tasks = [timeline_scores(system, reference, language) for reference in references]
    return {name: mean_score([task[name] for task in tasks]).f1 for name in tasks[0]}


def _by_day(timeline: DatedSentences) -> dict[int, str]:
    days: dict[int, list[str]] = {}
    for when, sentences in timeline.items():
        days.setdefault(date.fromisoformat(str(when)[:10]).toordinal(), []).extend(sentences)
    return {day: " ".join(days[day]) for day in sorted(days)}


def _rough_f1(ours: list[str], theirs: list[str]) -> Floats:
    """Unigram F1 of each pair of days, on the words as they are written."""
    numbers = Numbering()

    def encode(texts: list[str]) -> Tokens:
        days = ([w for w in spaced_words(text) if w not in string.punctuation] for text in texts)
        return Tokens.of([np.array([numbers[word] for word in day], np.int64) for day in days])

    return ReferenceGrams(encode(theirs), "rouge-1").overlap(encode(ours)).each().f1
