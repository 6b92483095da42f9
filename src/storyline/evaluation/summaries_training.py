"""Fitting `auto`: which words and pairs of a text do people's summaries have?"""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from storyline.arrays import Array, Floats, Ints, count_keys, find_keys, run_starts
from storyline.errors import InputError, import_extra
from storyline.evaluation.summaries_cases import Case, Readings
from storyline.metrics import Rouge
from storyline.progress import track
from storyline.summarizers.auto import word_chances
from storyline.summarizers.budget import UNLIMITED
from storyline.summarizers.evidence import Evidence, Features
from storyline.summarizers.grams import Grams
from storyline.summarizers.models import AutoModel, Network
from storyline.summarizers.pool import Pool

_WORD_COPIES, _PAIR_COPIES = 8, 2
_HIDDEN = (32, 16)
_STEPS, _BATCH = 4_000, 512
_KEPT_ZEROS = 0.25
_SUBSETS = (10, 10, 4, 2)
_PAIR_WEIGHT_SINGLE, _PAIR_WEIGHT_MANY = 0.3, 10.0
_HABIT_PRIOR, _HABIT_CASES = 1.5, 5


@dataclass(frozen=True)
class _Example:
    evidence: Evidence
    words: Floats
    """The share of the summaries that have each word at least once, twice, and so on."""
    pairs: Floats
    is_whole: bool


def fit_auto(
    readings: Readings,
    cases: Sequence[Case],
    *,
    words: int = 100,
    pair_weight: float | None = None,
    lead_weight: float = 0.0,
    seed: int = 0,
) -> AutoModel:
    """Fit both networks. Of a single text's summaries, only the first `words` words count."""
    rng = np.random.default_rng(seed)
    examples = [
        _example(case, part, words if case.is_single else UNLIMITED, part is pool)
        for case, pool in track(readings.pools(cases), "Reading", len(cases))
        for part in _with_subsets(pool, rng)
    ]
    if not examples:
        raise InputError("none of the texts has a sentence to learn from")
    features = [example.evidence.of_words() for example in examples]
    word_network = _fit(features, [example.words for example in examples], rng)
    habits = _habits(examples, [word_network(own) for own in features])
    features = [
        example.evidence.of_pairs(word_chances(example.evidence, word_network, habits)[:, 0])
        for example in examples
    ]
    pair_network = _fit(features, [example.pairs for example in examples], rng)
    if pair_weight is None:
        pair_weight = _PAIR_WEIGHT_SINGLE if all(c.is_single for c in cases) else _PAIR_WEIGHT_MANY
    fitted_on = frozenset(case.fingerprint for case in cases)
    return AutoModel(word_network, pair_network, habits, pair_weight, lead_weight, fitted_on)


def _habits(examples: Sequence[_Example], chances: Sequence[Floats]) -> dict[int, float]:
    """Each word's matches over those that the network expects, drawn toward 1.

    Only words of many cases count, so that a habit is one of the language and not of a subject.
    """
    totals: defaultdict[int, Floats] = defaultdict(lambda: np.zeros(3))
    for example, chance in zip(examples, chances, strict=True):
        if example.is_whole:
            hashes = np.array(example.evidence.hashes())[example.evidence.index].tolist()
            rows = np.column_stack(
                [example.words.sum(axis=1), chance.sum(axis=1), np.ones(len(chance))]
            )
            for word, row in zip(hashes, rows, strict=True):
                totals[word] += row
    factors = {
        word: round(float((found + _HABIT_PRIOR) / (expected + _HABIT_PRIOR)), 2)
        for word, (found, expected, cases) in sorted(totals.items())
        if cases >= _HABIT_CASES
    }
    return {word: factor for word, factor in factors.items() if abs(factor - 1) >= 0.1}


def _with_subsets(pool: Pool, rng: np.random.Generator) -> Iterator[Pool]:
    """The pool and a few runs of its documents, so that one model serves sets of any size."""
    yield pool
    for size in (*_SUBSETS, *([] if pool.request.query is None else [1])):
        if size < len(pool.docs):
            first = rng.integers(len(pool.docs) - size + 1)
            yield pool.take((pool.document >= first) & (pool.document < first + size))


def _example(case: Case, pool: Pool, words: int, is_whole: bool) -> _Example:
    evidence, corpus = Evidence(pool), pool.corpus
    tokenizer = Rouge(language=case.language).tokenizer(case.summaries)
    forms, form = np.unique(corpus.tokens.form[evidence.tokens], return_inverse=True)
    written = tokenizer.encode(corpus.forms.text.take(forms).to_list())
    # ROUGE may split a word, as in "U.S.": its first part stands for it, and its last pairs on.
    ids = np.append(written.ids, -1)
    first, last = (
        np.where(written.lengths > 0, ids[ends], -1)[form]
        for ends in (written.offsets[:-1], written.offsets[1:] - 1)
    )
    pairs = np.where(run_starts(pool.words.rows), -1, np.roll(last, 1) << 32 | first)
    encoded = tokenizer.encode([tokenizer.first_words(text, words) for text in case.summaries])
    references = [encoded[number] for number in range(len(encoded))]
    return _Example(
        evidence,
        _chances(evidence.words, first, references, _WORD_COPIES),
        _chances(
            evidence.pairs, pairs, [ids[:-1] << 32 | ids[1:] for ids in references], _PAIR_COPIES
        ),
        is_whole,
    )


def _chances(grams: Grams, keys: Ints, references: Sequence[Ints], copies: int) -> Floats:
    held = []
    for reference in references:
        known, counts = count_keys(reference)
        held.append(np.append(counts, 0)[find_keys(known, keys)])
    shares = [grams.sum(np.mean(np.array(held) > copy, axis=0)) for copy in range(copies)]
    chances: Floats = np.array(shares).T / grams.counts[:, None]
    return chances


def _fit(
    features: Sequence[Features], targets: Sequence[Floats], rng: np.random.Generator
) -> Network:
    """Poisson regression with a small network. Grams that are in no summary are sampled."""
    neural = import_extra("sklearn.neural_network", "train")
    wanted = np.concatenate(targets)
    kept = (wanted[:, 0] > 0) | (rng.random(len(wanted)) < _KEPT_ZEROS)
    columns = {
        name: np.concatenate(
            [own.get(name, np.zeros(len(own["count"]))) for own in features], dtype=np.float32
        )[kept]
        for name in dict.fromkeys(name for own in features for name in own)
    }
    network = Network({name: _range(column) for name, column in columns.items()}, [])
    inputs, wanted = np.ascontiguousarray(network.inputs(columns)), wanted[kept].astype(np.float32)
    weights = np.where(wanted[:, 0] > 0, 1, 1 / _KEPT_ZEROS).astype(np.float32)
    batch = min(_BATCH, len(inputs))
    regressor = neural.MLPRegressor(
        loss="poisson",
        hidden_layer_sizes=_HIDDEN,
        alpha=0.1,
        batch_size=batch,
        learning_rate_init=0.004,
        shuffle=False,
        random_state=int(rng.integers(2**31)),
    )
    # The mean of the later passes' weights is steadier than those of any one pass.
    passes, snapshots = 20, []
    for _ in track(range(passes), "Fitting"):
        drawn = rng.integers(len(inputs), size=min(_STEPS * batch // passes, len(inputs)))
        regressor.partial_fit(inputs[drawn], wanted[drawn], sample_weight=weights[drawn])
        snapshots.append([part.copy() for part in (*regressor.coefs_, *regressor.intercepts_)])
    mean = [np.mean(parts, axis=0) for parts in zip(*snapshots[passes // 2 :], strict=True)]
    depth = len(mean) // 2
    return replace(network, layers=list(zip(mean[:depth], mean[depth:], strict=True)))


def _range(column: Array) -> tuple[float, float]:
    low, high = round(float(column.min()), 3), round(float(column.max()), 3)
    return low, max(high, low + 0.01)
