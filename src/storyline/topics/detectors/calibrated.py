"""The default detector: is there a share of the new text that the old does not explain?

A stretch of the stream is described by its mean document vector. At each check the latest stretches
of several lengths are compared with all since the last change. There is an update when held-out old
documents would be explained `threshold` times better than the new ones are, and when resampling
says that so large a difference is no accident.
"""

from collections import deque
from collections.abc import Iterator
from dataclasses import dataclass
from statistics import median

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Array, Floats, Ints, mix
from storyline.topics.counts import row_sums, sample
from storyline.topics.detectors.stream import Point, Stream

THRESHOLD = 1.1
SURPRISE = 3.7
"""In standard deviations of a normal variable: one false alarm in 10,000 comparisons."""
FEWEST = 3
LOOK_BACKS = (1, 2, 3, 4, 6, 9, 14, 22, 36, 60)
"""The lengths, in checks, of the latest stretches."""
REMEMBERED = 3
"""How many earlier stretches a subject can return from without being news."""
SHRINK = 0.07
CHURN, STEPS = 7, 48
"""A busy stream always moves a little. A change must pass `CHURN` times the median of the last
`STEPS` moves from one check to the next."""
_POOL = 80
_RESAMPLES = 600


@dataclass(frozen=True)
class Stretch:
    """Some documents, as sums: of their vectors, of their squared lengths, and of themselves."""

    total: Array
    own: float
    size: int

    def __add__(self, other: "Stretch") -> "Stretch":
        return Stretch(self.total + other.total, self.own + other.own, self.size + other.size)

    def __sub__(self, other: "Stretch") -> "Stretch":
        return Stretch(self.total - other.total, self.own - other.own, self.size - other.size)

    def shared(self, other: "Stretch") -> float:
        """The mean similarity of a document of this stretch to another document, of `other`."""
        product = float(self.total @ other.total)
        if other is self:
            return (product - self.own) / (self.size * (self.size - 1))
        return product / (self.size * other.size)


def calibrated(stream: Stream, threshold: float = THRESHOLD) -> Iterator[Point]:
    vectors, offsets = stream.profiles
    lengths = row_sums(vectors.power(2))

    def stretch(first: int, end: int) -> Stretch:
        start, stop = offsets[first], offsets[end]
        entries = slice(vectors.indptr[start], vectors.indptr[stop])
        total = np.bincount(vectors.indices[entries], vectors.data[entries], vectors.shape[1])
        return Stretch(total, float(lengths[start:stop].sum()), int(stop - start))

    past = stream.past
    if not past:
        opening = min(int(np.searchsorted(offsets[1:], FEWEST)), len(stream.checks) - 1)
        past = (Point(opening, 0),)
        yield past[0]
    changes = [point.since for point in past[-REMEMBERED - 1 :]]
    earlier = deque(map(stretch, changes, changes[1:]), REMEMBERED)
    start, noise = changes[-1], _Noise(vectors)
    # What the stretch since the last change held after each of the latest checks.
    history = deque([stretch(start, past[-1].at + 1)], LOOK_BACKS[-1] + 1)

    latest, steps = None, deque[float](maxlen=STEPS)
    for check in range(max(past[-1].at - STEPS, 0), len(stream.checks)):
        churn = max(median(steps), 0) if len(steps) >= FEWEST else 0
        before, latest = latest, stretch(check, check + 1)
        if before and min(before.size, latest.size) > 1:
            steps.append(distance(before, latest))
        if check <= past[-1].at:
            continue
        history.append(history[-1] + latest)
        found = []
        for back in LOOK_BACKS:
            if back >= len(history):
                break
            old = history[-1 - back]
            new, since = history[-1] - old, check + 1 - back
            if min(old.size, new.size) >= FEWEST and _explained(new, [old]) * threshold < 1:
                surprise = noise.surprise(
                    old, new, offsets[[start, since, check + 1]], CHURN * churn
                )
                if surprise > SURPRISE:
                    found.append((distance(old, new), since, old, new))
        if found:
            _, start, old, new = max(found, key=lambda change: change[0])
            earlier.append(old)
            history = deque([new], history.maxlen)
            # A return to an earlier subject, or the rest of a gradual change, is not news.
            if _explained(new, list(earlier)) * threshold < 1:
                yield Point(check, start)


def _explained(new: Stretch, basis: list[Stretch]) -> float:
    """The share of what the new documents have in common that the basis reconstructs.

    No document is compared with itself, so the share is near 1 for held-out old documents.
    """
    basis = [stretch for stretch in basis if stretch.size > 1]
    gram = np.array([[one.shared(other) for other in basis] for one in basis])
    gram += SHRINK * np.diag([stretch.own / stretch.size**2 for stretch in basis])
    along = np.array([new.shared(stretch) for stretch in basis])
    common = new.shared(new)
    if common <= 1e-9:
        return 1.0
    strengths, axes = np.linalg.eigh(gram)
    floor = SHRINK * min(stretch.own / stretch.size**2 for stretch in basis)
    return float(((along @ axes) ** 2 / np.maximum(strengths, floor)).sum() / common)


def distance(old: Stretch, new: Stretch) -> float:
    """The unbiased squared distance between the two means, over its spread for unit noise."""
    m, n = old.size, new.size
    spread = np.sqrt(2 / (m * (m - 1)) + 2 / (n * (n - 1)) + 4 / (m * n))
    return float((old.shared(old) + new.shared(new) - 2 * old.shared(new)) / spread)


class _Noise:
    """What distance to expect if old and new documents were dealt at random."""

    def __init__(self, vectors: csr_array) -> None:
        self.vectors, self.deviation = vectors, 0.0

    def surprise(self, old: Stretch, new: Stretch, bounds: Ints, usual: float) -> float:
        """The distance as a normal deviate, corrected for its skew (Wilson and Hilferty)."""
        excess = distance(old, new) - usual
        if excess <= 0.8 * SURPRISE * self.deviation:
            return 0.0
        first, middle, end = bounds
        olds = first + sample(np.arange(first, middle), 2 * _POOL)
        news = middle + sample(np.arange(middle, end), _POOL)
        pool = self.vectors[np.concatenate([olds, news])]
        similar = centred((pool @ pool.T).toarray().astype(np.float64))
        size = len(similar)
        self.deviation = float(np.sqrt((similar**2).sum() / (size * (size - 3)))) + 1e-9

        luck = mix(np.arange(_RESAMPLES * size)).reshape(_RESAMPLES, size)
        dealt = (luck < np.partition(luck, len(news), axis=1)[:, [len(news)]]).astype(np.float32)
        together = ((dealt @ similar.astype(np.float32)) * dealt).sum(axis=1, dtype=np.float64)
        skew = max(float((together**3).mean() / ((together**2).mean() ** 1.5 + 1e-30)), 0.1)
        root = np.cbrt(1 + skew * excess / self.deviation / 2)
        return float(6 / skew * (root - 1) + skew / 6)


def centred(similar: Floats) -> Floats:
    """Székely and Rizzo's U-centring: an empty diagonal, and rows and columns that sum to 0."""
    size = len(similar)
    np.fill_diagonal(similar, 0)
    rows = similar.sum(axis=1) / (size - 2)
    centred: Floats = similar - rows - rows[:, None] + rows.sum() / (size - 1)
    np.fill_diagonal(centred, 0)
    return centred
