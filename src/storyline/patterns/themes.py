"""Themes over a background model, and their evolution (Mei & Zhai 2005)."""

from collections.abc import Sequence
from typing import TYPE_CHECKING

import numpy as np

from storyline.arrays import Floats, top
from storyline.corpus import Corpus
from storyline.patterns.queries import group_conjunctions, group_words
from storyline.patterns.stage import Group, Patterns, Stage
from storyline.patterns.stories import edges_within
from storyline.patterns.vocabulary import document_terms
from storyline.results.graph import Link

if TYPE_CHECKING:
    from scipy.sparse import csr_array

BACKGROUND = 0.9
"""λ_B, the share of words that the story's own model explains."""
WORDS_PER_THEME = 8
MAX_CELLS = 100_000
"""A period with more (document, term) counts is fitted on an even sample of its documents."""
_RESTARTS, _ROUNDS = 3, 25
_SMOOTHING = 0.9


def fit_themes(
    counts: "csr_array", background: Floats, n_themes: int, seed: int, rounds: int = _ROUNDS
) -> tuple[Floats, Floats, float]:
    """EM for p(w|d) = λ p(w|B) + (1 − λ) Σ_j π[d, j] θ[w, j]. Gives π, θ and the log likelihood."""
    random = np.random.default_rng(seed)
    mixes = random.random((counts.shape[0], n_themes), np.float32) + 0.1
    models = random.random((counts.shape[1], n_themes), np.float32) + 0.1
    lengths, common = np.diff(counts.indptr), BACKGROUND * background[counts.indices]
    ratios = counts.copy()
    transposed = ratios.T
    for done in range(rounds + 1):
        mixes /= mixes.sum(axis=1, keepdims=True)
        models /= models.sum(axis=0)
        themed = np.einsum(
            "ij,ij->i", np.repeat(mixes, lengths, axis=0), models.take(counts.indices, axis=0)
        )
        chances = common + (1 - BACKGROUND) * themed
        if done < rounds:
            np.divide(counts.data, chances, out=ratios.data)
            # The floor keeps values out of the slow subnormal range.
            mixes, models = mixes * (ratios @ models) + 1e-12, models * (transposed @ mixes) + 1e-12
    return mixes, models, float(counts.data @ np.log(chances))


def themes(stage: Stage) -> Patterns:
    """The period's themes, the strongest first."""
    counts = document_terms(stage.corpus)
    rows = stage.corpus.docs.searchsorted(stage.view.docs)
    sizes = np.diff(counts.indptr)[rows]
    counts = counts[rows[sizes > 0][:: 1 + int(sizes.sum()) // MAX_CELLS]]
    groups: list[Group] = []
    if counts.nnz:
        terms = np.unique(counts.indices)
        counts, background = counts[:, terms], _background(stage.corpus)[terms]
        n_themes = min(stage.options.themes, counts.shape[0])
        fits = (fit_themes(counts, background, n_themes, seed) for seed in range(_RESTARTS))
        mixes, models, _ = max(fits, key=lambda fit: fit[2])
        strengths = mixes.mean(axis=0)
        for theme in top(strengths, n_themes):
            model = models[:, theme]
            words = top(model, min(WORDS_PER_THEME, int(np.count_nonzero(model > 1e-4))))
            best = tuple(terms[words].tolist())
            groups.append(Group(best, float(strengths[theme]), model=(terms, model)))
    lists = [group.terms for group in groups]
    return Patterns(
        "theme",
        edges=lambda: edges_within(stage, lists),
        generic=lambda: group_words(lists),
        specific=lambda: group_conjunctions(lists),
        groups=tuple(groups),
    )


def origins(corpus: Corpus, theme: Group, earlier: Sequence[Group]) -> tuple[Link, ...]:
    """The earlier themes that explain this one better than the story's own model does.

    That sets ξ to KL(theme ‖ background). An earlier theme is smoothed with the background.
    """
    if theme.model is None:
        return ()
    terms, model = theme.model
    background = _background(corpus)

    def divergence(other: Floats) -> float:
        return float(model @ np.log(model / other[terms]))

    links = []
    for number, group in enumerate(earlier):
        if group.model is not None:
            smoothed = background * _SMOOTHING
            smoothed[group.model[0]] += group.model[1] * (1 - _SMOOTHING)
            if (distance := divergence(smoothed)) < divergence(background):
                links.append(Link(number, round(distance, 3)))
    return tuple(sorted(links, key=lambda link: link.divergence))


def _background(corpus: Corpus) -> Floats:
    def make() -> Floats:
        counts = document_terms(corpus)
        totals = np.bincount(counts.indices, counts.data, counts.shape[1])
        return np.asarray(totals / totals.sum(), np.float32)

    return corpus.cached("background model", make)
