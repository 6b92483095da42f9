"""Fitting a `Network` by L-BFGS, to rank within groups or to give log odds."""

from collections.abc import Callable

import numpy as np
from scipy.optimize import minimize

from storyline.arrays import Floats, Ints
from storyline.timeline.network import Network, chance_of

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


def logistic_loss(label: Floats, weight: Floats) -> Loss:
    """Per true label, so that a decay means the same however rare they are."""
    label, weight = label.astype(np.float32), (weight / (weight @ label)).astype(np.float32)

    def loss(scores: Floats) -> tuple[float, Floats]:
        each = np.maximum(scores, 0) + np.log1p(np.exp(-abs(scores))) - label * scores
        return float(np.sum(weight * each, dtype=np.float64)), weight * (chance_of(scores) - label)

    return loss


def membership_loss(label: Floats, weight: Floats, offsets: Ints) -> Loss:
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
    names: tuple[str, ...], matrix: Floats, loss: Loss, units: int, decay: float, steps: int = 80
) -> Network:
    """`matrix` has a row for each feature. `decay` penalises the squares of the weights."""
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
        value, slope = loss(direct @ standard + output @ active + offset)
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

    start = np.random.default_rng(0).normal(0, 0.1, ends[-1] + 1)
    start[:size] = 0
    found = minimize(objective, start, jac=True, method="L-BFGS-B", options={"maxiter": steps})
    direct, hidden, bias, output, offset = unpack(found.x)
    # Fold the scaling into the weights, so that raw features can be scored.
    direct, hidden = direct / spread, hidden / spread
    return Network(names, direct, hidden, bias - hidden @ mean, output, offset - direct @ mean)
