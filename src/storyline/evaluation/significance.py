"""Rank tests: do these systems differ, and which of them are the best?"""

from collections.abc import Mapping, Sequence
from itertools import combinations

import numpy as np
from scipy import stats

from storyline.metrics.overlap import Floats
from storyline.results.comparison import Pair, RankTest

Samples = Mapping[str, Sequence[float] | Floats]
"""Each system's scores, where higher is better."""


def friedman(samples: Samples, alpha: float = 0.05) -> RankTest:
    """For systems scored on the same N cases, in the same order.

    A gap in mean rank between two of k systems has standard error sqrt(k(k + 1) / 6N).
    """
    scores = np.array(list(samples.values()), float)
    k, cases = scores.shape
    if (scores == scores[0]).all():
        statistic = 0.0
    elif k == 2:
        # SciPy wants three systems. With two, the statistic is that of the sign test.
        signs = np.sign(scores[0] - scores[1])
        statistic = signs.sum() ** 2 / np.count_nonzero(signs)
    else:
        statistic = stats.friedmanchisquare(*scores).statistic
    ranks = stats.rankdata(-scores, axis=0).mean(axis=1)
    errors = np.full((k, k), np.sqrt(k * (k + 1) / (6 * cases)))
    return _with_nemenyi("Friedman", statistic, cases, list(samples), ranks, errors, alpha)


def kruskal_wallis(samples: Samples, alpha: float = 0.05) -> RankTest:
    """For independent samples, of N scores in all.

    A gap in mean rank has standard error sqrt(N(N + 1) / 12 · (1/n_i + 1/n_j)).
    """
    groups = [np.asarray(sample, float) for sample in samples.values()]
    pooled, sizes = np.concatenate(groups), np.array([len(group) for group in groups])
    statistic = stats.kruskal(*groups).statistic if np.ptp(pooled) else 0.0
    ranks = np.add.reduceat(stats.rankdata(-pooled), sizes.cumsum() - sizes) / sizes
    cases = len(pooled)
    errors = np.sqrt(cases * (cases + 1) / 12 * np.add.outer(1 / sizes, 1 / sizes))
    return _with_nemenyi("Kruskal-Wallis", statistic, cases, list(samples), ranks, errors, alpha)


def _with_nemenyi(
    name: str,
    statistic: float,
    cases: int,
    systems: list[str],
    ranks: Floats,
    errors: Floats,
    alpha: float,
) -> RankTest:
    k = len(systems)
    p = float(stats.chi2.sf(statistic, k - 1))
    ranges = np.sqrt(2) * np.abs(np.subtract.outer(ranks, ranks)) / errors
    distinct, places = np.unique(ranges, return_inverse=True)
    chances = stats.studentized_range.sf(distinct, k, np.inf)[places]
    critical = stats.studentized_range.isf(alpha, k, np.inf) * errors[0, 1] / np.sqrt(2)
    order = np.argsort(ranks, kind="stable")
    return RankTest(
        name=name,
        statistic=float(statistic),
        p=p,
        cases=cases,
        mean_ranks=dict(zip(systems, ranks.tolist(), strict=True)),
        critical_difference=None if np.ptp(errors) else float(critical),
        pairs=tuple(
            Pair(systems[a], systems[b], float(chances[a, b])) for a, b in combinations(range(k), 2)
        ),
        top=tuple(systems[i] for i in order if p >= alpha or chances[order[0], i] >= alpha),
    )
