"""The learned parts of a timeline: small neural networks, kept as JSON."""

import json
from dataclasses import dataclass, fields
from functools import cache
from pathlib import Path
from typing import Self

import numpy as np

from storyline.arrays import Array, Floats
from storyline.errors import InputError

Features = dict[str, Array]
"""Named columns of equal length."""

SHIPPED = Path(__file__).with_name("weights.json")


def as_matrix(features: Features) -> Floats:
    """A row for each feature."""
    return np.array(list(features.values()), np.float32)


def chance_of(log_odds: Floats) -> Floats:
    chance: Floats = 0.5 + 0.5 * np.tanh(log_odds / 2)
    return chance


@dataclass(frozen=True)
class Network:
    """score(x) = direct · x + output · max(0, hidden x + bias) + offset."""

    features: tuple[str, ...]
    direct: Floats
    hidden: Floats
    bias: Floats
    output: Floats
    offset: Floats

    def __call__(self, features: Features) -> Floats:
        if tuple(features) != self.features:
            raise InputError(
                "the weights were fitted by another version of Storyline",
                remedy="Fit them again with: storyline train timeline",
            )
        return self.score(as_matrix(features))

    def score(self, matrix: Floats) -> Floats:
        active = self.hidden @ matrix
        active += self.bias[:, None]
        np.maximum(active, 0, out=active)
        scores: Floats = self.direct @ matrix + self.output @ active + self.offset
        return scores


@dataclass(frozen=True)
class Model:
    days: Network
    """How likely a day is to be on the timeline."""
    words: Network
    """The log odds that a word is in the day's entry."""
    sentences: Network
    """How well a sentence tells its day."""
    topics: tuple[str, ...]
    """Those that it was fitted on."""

    def to_json(self) -> str:
        def written(network: Network) -> dict[str, object]:
            arrays = {name: getattr(network, name).astype(float).round(4) for name in _ARRAYS}
            return {"features": network.features} | {k: v.tolist() for k, v in arrays.items()}

        networks = {part: written(getattr(self, part)) for part in _PARTS}
        return json.dumps({"topics": self.topics} | networks, separators=(",", ":")) + "\n"

    @classmethod
    def load(cls, path: Path) -> Self:
        try:
            saved = json.loads(path.read_bytes())
            days, words, sentences = (_network(**saved[part]) for part in _PARTS)
            model = cls(days, words, sentences, tuple(saved["topics"]))
        except OSError as error:
            raise InputError(error.strerror or "cannot be read", str(path)) from error
        except (ValueError, TypeError, LookupError, RecursionError) as error:
            raise InputError(
                "these are not a timeline's weights",
                str(path),
                remedy="Make them with: storyline train timeline",
            ) from error
        return model


_PARTS = ("days", "words", "sentences")
_ARRAYS = [column.name for column in fields(Network)][1:]


def _network(features: list[str], **arrays: list[float]) -> Network:
    weights = {name: np.array(values, np.float32) for name, values in arrays.items()}
    weights["hidden"] = weights["hidden"].reshape(-1, len(features))
    network = Network(tuple(features), **weights)
    if not np.isfinite(network.score(np.ones((len(features), 1), np.float32))).all():
        raise ValueError("A weight is not a number.")
    return network


@cache
def shipped_model() -> Model:
    return Model.load(SHIPPED)
