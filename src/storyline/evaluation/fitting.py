"""Fitting a `Network` by L-BFGS, to rank within groups or to give log odds."""

from collections.abc import Callable, Mapping

import numpy as np
from scipy.optimize import minimize

from storyline.arrays import Floats, Ints, Mask
from storyline.timeline.network import Network, chance_of

_RESTARTS = 3
_STEPS = 60

Loss = Callable[[Floats], tuple[float, Floats]]
"""From scores to the loss, and its slope in each score."""


def ranking_loss(target: Floats, offsets: Ints) -> Loss:
    """Cross-entropy of a softmax within each group. A group's weight is the sum of its `target`."""
    starts, sizes = offsets[:-1], np.diff(offsets)
    target = (target / target.sum()).astype(np.float32)
    mass = np.repeat(np.add.reduceat(target, starts), sizes)

    def loss(scores: Floats) -> tuple[float, Floats]:
        scores = scores - np.repeat(np.maximum.reduceat(scores, starts), sizes)
        scores -= np.repeat(np.log(np.add.reduceat(np.exp(scores), starts)), sizes)
        return -float(np.sum(target * scores, dtype=np.float64)), mass * np.exp(scores) - target

    return loss


def logistic_loss(is_true: Mask, weight: Floats) -> Loss:
    """Per true label, so that a decay means the same however rare they are."""
    label, weight = is_true.astype(np.float32), (weight / (weight @ is_true)).astype(np.float32)

    def loss(scores: Floats) -> tuple[float, Floats]:
        each = np.maximum(scores, 0) + np.log1p(np.exp(-abs(scores))) - label * scores
        return float(np.sum(weight * each, dtype=np.float64)), weight * (chance_of(scores) - label)

    return loss


def membership_loss(label: Mask, weight: Floats, offsets: Ints) -> Loss:
    """The logistic loss, with each group's own best intercept, so that only order counts."""
    starts, sizes = offsets[:-1], np.diff(offsets)
    members = np.add.reduceat(label.astype(np.float64), starts).clip(0.5, sizes - 0.5)
    logistic = logistic_loss(label, weight)

    def loss(scores: Floats) -> tuple[float, Floats]:
        intercept = np.log(members / (sizes - members)) - np.add.reduceat(scores, starts) / sizes
        for _ in range(6):  # Newton's method
            chance = chance_of(scores + np.repeat(intercept, sizes))
            expected, slope = (np.add.reduceat(x, starts) for x in (chance, chance * (1 - chance)))
            intercept += ((members - expected) / (slope + 1e-3)).clip(-1, 1)
        return logistic(scores + np.repeat(intercept, sizes).astype(np.float32))

    return loss


def fit_network(
    names: tuple[str, ...],
    matrix: Floats,
    loss: Loss,
    units: int,
    decay: float,
    prior: Mapping[str, float] | None = None,
) -> Network:
    """`matrix` has a row for each feature. `decay` draws the weights toward `prior`, or to 0."""
    expected = np.array([(prior or {}).get(name, 0) for name in names], np.float32)
    base = expected @ matrix
    mean, spread = matrix.mean(axis=1), matrix.std(axis=1)
    spread[spread < 1e-6] = 1
    standard = (matrix - mean[:, None]) / spread[:, None]
    size = len(names)
    ends = np.cumsum([size, units * size, units, units])

    def unpack(weights: Floats) -> list[Floats]:
        parts = np.split(weights.astype(np.float32), ends)
        parts[1] = parts[1].reshape(units, size)
        return parts

    def objective(weights: Floats) -> tuple[float, Floats]:
        direct, hidden, bias, output, offset = unpack(weights)
        active = np.maximum(hidden @ standard + bias[:, None], 0)
        value, slope = loss(base + direct @ standard + output @ active + offset)
        inner = (active > 0) * slope
        gradient = [
            standard @ slope,
            (inner @ standard.T * output[:, None]).ravel(),
            inner.sum(axis=1) * output,
            active @ slope,
            [slope.sum()],
        ]
        held = np.append(weights[:-1], 0)
        return value + decay * held @ held / 2, np.concatenate(gradient) + decay * held

    fits = []
    for seed in range(_RESTARTS if units else 1):
        start = np.random.default_rng(seed).normal(0, 0.1, ends[-1] + 1)
        found = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": _STEPS})
        fits.append(unpack(found.x))
    # The mean of several networks is one network with all their units.
    direct, offset = (np.mean([fit[part] for fit in fits], axis=0) for part in (0, 4))
    hidden, bias, output = (np.concatenate([fit[part] for fit in fits]) for part in (1, 2, 3))
    output /= len(fits)
    # Fold the scaling into the weights, so that raw features can be scored.
    direct, hidden = direct / spread, hidden / spread
    return Network(
        names, direct + expected, hidden, bias - hidden @ mean, output, offset - direct @ mean
    )
