"""Fitting MUSE's weights by its genetic algorithm, with ROUGE recall as fitness."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from storyline.arrays import Array, Floats, Ints, offsets_of
from storyline.errors import InputError, UsageError, choose
from storyline.evaluation.summaries_cases import Case, Readings
from storyline.metrics import ReferenceGrams, Rouge
from storyline.metrics.tokens import spaced_words
from storyline.progress import track
from storyline.summarizers.models import MUSE_FEATURES, MuseModel
from storyline.summarizers.muse_features import muse_features
from storyline.summarizers.pool import Pool
from storyline.summarizers.ranking import MAX_SIMILARITY

MAX_POPULATION = 20_000
MAX_SENTENCES = 5_000
_PARENT_SHARE, _CROSSOVER = 0.2, 0.8
_PUBLISHED_MUTATION, _PUBLISHED_STEP = 0.03, 0.3
_SPREAD = 0.5
_REDUNDANCY_SCALE = 4
_PATIENCE = 8


@dataclass(frozen=True, kw_only=True)
class Evolution:
    """The settings of the genetic algorithm."""

    features: Sequence[str] = MUSE_FEATURES
    population: int = 500
    generations: int = 25
    words: int = 100
    metric: str = "rouge-1"
    published: bool = False
    """Breed and stop as the paper does, and put no cost on redundancy."""
    seed: int = 0

    def __post_init__(self) -> None:
        for name in self.features:
            choose("feature", name, dict.fromkeys(MUSE_FEATURES))
        choose("fitness metric", self.metric, dict.fromkeys(["rouge-1", "rouge-2"]))
        if not 5 <= self.population <= MAX_POPULATION:
            raise UsageError(f"The population must be from 5 to {MAX_POPULATION:,}.")
        if min(self.generations, self.words, len(self.features)) < 1 or self.seed < 0:
            raise UsageError(
                "Training needs a feature, a word, a generation, and a seed of 0 or more."
            )


def fit_muse(readings: Readings, cases: Sequence[Case], evolution: Evolution) -> MuseModel:
    names = list(dict.fromkeys(evolution.features))
    texts = [
        ScoredText(case, pool, names, evolution.words, evolution.metric)
        for case, pool in track(readings.pools(cases), "Reading", len(cases))
        if pool.eligible.any()
    ]
    if not texts:
        raise InputError("none of the texts has a sentence to learn from")

    # The search runs on features of equal spread. The last gene is the cost of redundancy.
    centred = [text.features - text.features.mean(axis=1, keepdims=True) for text in texts]
    spreads = np.maximum(np.concatenate(centred, axis=1).std(axis=1), 0.01)

    def decode(genes: Floats) -> tuple[Floats, Floats]:
        redundancy = np.abs(genes[..., -1:]) * (0 if evolution.published else _REDUNDANCY_SCALE)
        return (genes[..., :-1] / spreads).astype(np.float32), redundancy.astype(np.float32)

    def fitness(population: Floats) -> Floats:
        decoded = decode(population)
        mean: Floats = np.mean([text.recall(*decoded) for text in texts], axis=0)
        return mean

    weights, redundancy = decode(evolve(fitness, len(names) + 1, evolution))
    return MuseModel(
        dict(zip(names, weights.astype(float).round(5).tolist(), strict=True)),
        round(float(redundancy[0]), 5),
        frozenset(case.fingerprint for case in cases),
    )


def evolve(fitness: Callable[[Floats], Floats], size: int, evolution: Evolution) -> Floats:
    """The fittest vector of `size` weights. `fitness` scores a whole population, one a row."""
    rng = np.random.default_rng(evolution.seed)
    population = _normalised(rng.normal(size=(evolution.population, size)))
    scores, stalled = fitness(population), 0
    for _ in track(range(evolution.generations), "Evolving"):
        fittest = np.argsort(-scores, kind="stable")[: max(int(_PARENT_SHARE * len(scores)), 2)]
        breed = _breed_as_published if evolution.published else _breed
        children = _normalised(breed(population[fittest], len(scores) - 1, rng))
        population = np.vstack([population[fittest[:1]], children])
        scores = np.append(scores[fittest[0]], fitness(children))
        stalled = stalled + 1 if scores.max() <= scores[0] else 0
        if stalled >= (1 if evolution.published else _PATIENCE):
            break
    # The mean of the last parents has less of the training texts' noise than the fittest has.
    kept = 1 if evolution.published else max(int(_PARENT_SHARE * len(scores)), 2)
    best: Floats = population[np.argsort(-scores, kind="stable")[:kept]].mean(axis=0)
    return best


def _breed_as_published(parents: Floats, count: int, rng: np.random.Generator) -> Floats:
    mother, father = parents[rng.integers(len(parents), size=(2, count))]
    children = np.where(rng.random((count, 1)) < _CROSSOVER, (mother + father) / 2, mother)
    steps = rng.uniform(-_PUBLISHED_STEP, _PUBLISHED_STEP, children.shape)
    mutated: Floats = children * (1 + steps * (rng.random(children.shape) < _PUBLISHED_MUTATION))
    return mutated


def _breed(parents: Floats, count: int, rng: np.random.Generator) -> Floats:
    """The published step, then a mutation as large as the parents' spread.

    Averaging halves the variance in each generation, and a step in proportion to a weight can
    never change its sign, so the published search stops before it has found much.
    """
    children = _breed_as_published(parents, count, rng)
    first, second = parents[rng.integers(len(parents), size=(2, count))]
    mutated: Floats = children + _SPREAD * (first - second)
    return mutated


def _normalised(population: Floats) -> Floats:
    """Dividing by the plain sum, as published, would reverse a ranking when the sum is negative."""
    scaled: Floats = population / np.abs(population).sum(axis=1, keepdims=True)
    return scaled


class ScoredText:
    """One text, ready to give the recall of many weight vectors at once.

    The summary is filled to the limit. Pairs across two sentences are not counted.
    """

    def __init__(
        self, case: Case, pool: Pool, names: Sequence[str], words: int, metric: str
    ) -> None:
        if len(pool) > MAX_SENTENCES:
            raise InputError(
                f"{case.id} has more than the {MAX_SENTENCES:,} sentences that training takes"
            )
        vectors = pool.vectors[pool.eligible]
        self.cosines = (vectors @ vectors.T).toarray()
        np.fill_diagonal(self.cosines, 1)
        self.barred = np.where(self.cosines > MAX_SIMILARITY, np.inf, 0).astype(np.float32)
        features, rows = pool.shared(muse_features)
        self.features = np.array([features[name][rows][pool.eligible] for name in names])
        self.limit = words
        sentences = [spaced_words(pool.corpus.text(s)) for s in pool.sentences[pool.eligible]]
        self.costs = np.array([len(sentence) for sentence in sentences], np.int32)
        self.starts = offsets_of(self.costs)[:-1]

        tokenizer = Rouge(language=case.language).tokenizer(case.summaries)
        references = tokenizer.encode(
            [tokenizer.first_words(text, words) for text in case.summaries]
        )
        grams = ReferenceGrams(references, metric)

        def counts(texts: list[str]) -> Ints:
            return grams.matrix(tokenizer.encode(texts))

        each_word = [word for sentence in sentences for word in sentence]
        added = counts(each_word)
        if metric == "rouge-2":
            before = [word for sentence in sentences for word in ["", *sentence[:-1]]]
            added = counts([f"{a} {b}" for a, b in zip(before, each_word, strict=True)]) - counts(
                before
            )
        present = added.any(axis=0)
        # Row w counts the grams of the first w words. Differences survive the wrap at 256.
        self.running: Array = np.zeros((len(added) + 1, present.sum()), np.uint8)
        np.cumsum(added[:, present], axis=0, dtype=np.uint8, out=self.running[1:])
        self.wanted = grams.matrix(references)[:, present].clip(max=255).astype(np.uint8)
        self.size = max(int(grams.reference_sizes.sum()), 1)

    def recall(self, weights: Floats, redundancy: Floats) -> Floats:
        """All the individuals choose in step, one sentence at a time, as `take_best` would."""
        scores, everyone = weights @ self.features, np.arange(len(weights))
        room = np.full(len(weights), self.limit)
        counts = np.zeros((len(weights), self.running.shape[1]), np.uint8)
        while room.any():
            best = scores.argmax(axis=1)
            room[scores[everyone, best] == -np.inf] = 0
            start, taken = self.starts[best], np.minimum(self.costs[best], room)
            counts += self.running.take(start + taken, axis=0)
            counts -= self.running.take(start, axis=0)
            room -= taken
            scores -= redundancy * self.cosines.take(best, axis=0) + self.barred.take(best, axis=0)
        hits = sum(
            np.minimum(counts, wanted).sum(axis=1, dtype=np.uint32) for wanted in self.wanted
        )
        recalls: Floats = np.divide(hits, self.size)
        return recalls
