"""Update points. A detector reads a stream and yields the checks at which an update is due.

Its first point is the opening of the story, unless the stream has a past.
"""

from collections.abc import Iterator
from typing import Protocol

from storyline.topics.detectors.calibrated import calibrated
from storyline.topics.detectors.published import divergence, error_ratio
from storyline.topics.detectors.stream import Point, Stream

__all__ = ["DETECTORS", "Detector", "Point", "Stream"]


class Detector(Protocol):
    def __call__(self, stream: Stream, threshold: float = ...) -> Iterator[Point]: ...


DETECTORS: dict[str, Detector] = {
    "calibrated": calibrated,
    "ratio": error_ratio,
    "divergence": divergence,
}
