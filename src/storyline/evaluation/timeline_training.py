"""Fitting the events timeline's three networks to reference timelines."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from storyline.arrays import Floats, Mask, offsets_of
from storyline.corpus import Corpus
from storyline.errors import InputError
from storyline.evaluation.fitting import (
    Loss,
    fit_network,
    logistic_loss,
    membership_loss,
    ranking_loss,
)
from storyline.evaluation.timeline_tasks import Task
from storyline.metrics import ReferenceGrams, Rouge
from storyline.periods import day_of
from storyline.timeline.events import reports_for
from storyline.timeline.focus import focus_on
from storyline.timeline.network import Features, Model, Network, as_matrix, chance_of
from storyline.timeline.pool import Pool

_PRIOR = {"overlap beside the best": 2.0, "names the day": 0.3, "first": 0.2, "focus soon": 0.3}
"""Where the sentence weights start from, and stay near when there is little to learn from."""
_DAY_DECAY, _WORD_DECAY, _SENTENCE_DECAY = 0.4, 0.005, 0.2
_WORD_UNITS = 8
"""Hidden units help only the words, of which there are many. Days and sentences are linear."""
_CELLS = 6_000
_SHARPNESS = 4


@dataclass(frozen=True)
class Lesson:
    """What one reference teaches."""

    topic: str
    day_features: Features
    is_entry: Mask
    """For each day that could be shown, whether the reference has it."""
    pool: Pool
    """Of the reference's days."""
    is_used: Mask
    """For each cell of the pool, whether the reference has that word on that day."""
    gain: Floats
    """For each candidate, its overlap with the reference on its day."""


def lesson_of(topic: str, corpus: Corpus, task: Task) -> Lesson | None:
    """`None` if no day of the reference has a sentence to show."""
    if not len(corpus.dated):
        return None
    reports = reports_for(corpus, focus_on(corpus, task.request.focus), task.request.period)
    is_entry = np.array([str(day_of(day)) in task.reference for day in reports.days], np.bool_)
    if not is_entry.any():
        return None
    pool = reports.pool(reports.days[is_entry])
    entries = [task.reference[str(day_of(day))] for day in pool.days]
    tokenizer = Rouge(drop_stop_words=True).tokenizer(entries)
    theirs = tokenizer.encode(entries)

    terms, term = np.unique(pool.cell_term, return_inverse=True)
    words = tokenizer.encode(corpus.terms.label.take(terms).to_list())
    word = np.where(words.lengths > 0, np.append(words.ids, -1)[words.offsets[:-1]], -1)
    used = theirs.ids * len(entries) + np.repeat(np.arange(len(entries)), theirs.lengths)

    ours = tokenizer.encode(map(corpus.text, pool.sentence))
    hits = sum(
        ReferenceGrams(theirs, metric).overlap(ours).hits[np.arange(len(ours)), pool.slot]
        for metric in ("rouge-1", "rouge-2")
    )
    usual = theirs.lengths / np.maximum([len(entry) for entry in entries], 1)
    return Lesson(
        topic,
        reports.day_features(),
        is_entry,
        pool,
        np.isin(word[term] * len(entries) + pool.cell_slot, used),
        hits / (ours.lengths + usual[pool.slot] + 1),
    )


def fit(lessons: Sequence[Lesson]) -> Model:
    if not any(lesson.gain.any() for lesson in lessons):
        raise InputError("no reference has a day and a word in common with its documents")
    words = _fit_words(lessons)
    topics = tuple(sorted({lesson.topic for lesson in lessons}))
    return Model(_fit_days(lessons), words, _fit_sentences(lessons, words), topics)


def _fit(
    features: Sequence[Features],
    loss: Loss,
    decay: float,
    units: int = 0,
    prior: Mapping[str, float] | None = None,
) -> Network:
    matrix = np.hstack([as_matrix(each) for each in features])
    return fit_network(tuple(features[0]), matrix, loss, units, decay, prior)


def _scarcity(lessons: Sequence[Lesson]) -> float:
    """The fewer days there are to learn from, the more firmly weights are held back."""
    return math.sqrt(700 / sum(int(lesson.is_entry.sum()) for lesson in lessons))


def _share(lesson: Lesson) -> float:
    """A long reference teaches more than a short one, but not in proportion."""
    return float(lesson.is_entry.sum() ** -0.5)


def _fit_days(lessons: Sequence[Lesson]) -> Network:
    label = np.concatenate([lesson.is_entry for lesson in lessons])
    sizes = np.array([len(lesson.is_entry) for lesson in lessons])
    weight = np.repeat(
        [_share(lesson) * (1 - 0.99 * lesson.is_entry.all()) for lesson in lessons], sizes
    )
    loss = membership_loss(label, weight, offsets_of(sizes))
    return _fit([lesson.day_features for lesson in lessons], loss, _DAY_DECAY * _scarcity(lessons))


def _fit_words(lessons: Sequence[Lesson]) -> Network:
    """Most cells are of unused words. A sample of those stands for them all."""
    rng = np.random.default_rng(0)
    features, labels, weights = [], [], []
    for lesson in lessons:
        # A word that many candidates have decides more choices.
        uses = np.bincount(lesson.pool.cells.values, minlength=len(lesson.is_used))
        kept = np.where(lesson.is_used, 1, np.minimum(_CELLS * uses / max(uses.sum(), 1), 1))
        rows = np.flatnonzero(rng.random(len(kept)) < kept)
        features.append({name: each[rows] for name, each in lesson.pool.word_features.items()})
        labels.append(lesson.is_used[rows])
        weights.append(_share(lesson) / kept[rows])
    label, weight = np.concatenate(labels), np.concatenate(weights)
    return _fit(features, logistic_loss(label, weight), _WORD_DECAY, _WORD_UNITS)


def _fit_sentences(lessons: Sequence[Lesson], words: Network) -> Network:
    """Within a day, the target is a power of each sentence's overlap: the best few share it."""
    features, targets, sizes = [], [], []
    for lesson in lessons:
        pool = lesson.pool
        features.append(pool.sentence_features(chance_of(words(pool.word_features))))
        sharp, best = lesson.gain**_SHARPNESS, np.zeros(len(pool.days))
        np.maximum.at(best, pool.slot, lesson.gain)
        scale = _share(lesson) * best / np.maximum(np.bincount(pool.slot, sharp, len(best)), 1e-12)
        targets.append(sharp * scale[pool.slot])
        sizes.append(np.unique(pool.slot, return_counts=True)[1])
    loss = ranking_loss(np.concatenate(targets), offsets_of(np.concatenate(sizes)))
    return _fit(features, loss, _SENTENCE_DECAY * _scarcity(lessons), prior=_PRIOR)
