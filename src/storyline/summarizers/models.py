"""Fitted weights, as small JSON files: the shipped ones in `weights/`, and the user's own."""

import json
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache
from os import PathLike
from pathlib import Path
from typing import Any, ClassVar

import numpy as np

from storyline.arrays import Array, Floats
from storyline.errors import InputError
from storyline.files import replacing

SHIPPED = Path(__file__).with_name("weights")
MUSE_FEATURES = (
    "POS_F", "POS_L", "POS_B", "LEN_W", "LEN_CH",
    "LUHN", "KEY", "COV", "TF", "TFISF", "SVD",
    "TITLE_O", "TITLE_J", "TITLE_C", "D_COV_O", "D_COV_J", "D_COV_C",
    "LUHN_DEG", "KEY_DEG", "COV_DEG", "DEG", "GRASE", "LUHN_PR", "KEY_PR", "COV_PR", "PR",
    "TITLE_E_O", "TITLE_E_J", "D_COV_E_O", "D_COV_E_J", "ML_TR",
)  # fmt: skip
_MOST_BYTES = 20_000_000


@dataclass(frozen=True)
class MuseModel:
    method: ClassVar[str] = "muse"

    weights: dict[str, float]
    redundancy: float = 0.0
    """What a sentence loses for each unit of cosine to the sentences already chosen."""
    fitted_on: frozenset[str] = field(default=frozenset(), repr=False)
    """Fingerprints of the training texts, by which an evaluation knows not to score on them."""

    def to_dict(self) -> dict[str, Any]:
        return {"weights": self.weights, "redundancy": self.redundancy}


@dataclass(frozen=True, eq=False)
class Network:
    """A small neural network, from named features to positive outputs."""

    ranges: dict[str, tuple[float, float]]
    """Each feature is clipped to the range that training saw, and scaled from -1 to 1."""
    layers: list[tuple[Floats, Floats]]

    def inputs(self, features: Mapping[str, Array]) -> Floats:
        """One row an item. A feature that is not given is at its lowest."""
        matrix = np.empty((len(self.ranges), len(next(iter(features.values())))), np.float32)
        for row, (name, (low, high)) in zip(matrix, self.ranges.items(), strict=True):
            row[:] = features.get(name, low)
            row -= (high + low) / 2
            row *= 2 / (high - low)
        return matrix.clip(-1, 1, out=matrix).T

    def __call__(self, features: Mapping[str, Array]) -> Floats:
        values = self.inputs(features)
        for depth, (weights, biases) in enumerate(self.layers):
            values = (np.maximum(values, 0, out=values) if depth else values) @ weights
            values += biases
        return np.exp(np.minimum(values, 0))

    def to_dict(self) -> dict[str, Any]:
        layers = [[part.astype(float).round(4).tolist() for part in layer] for layer in self.layers]
        return {"ranges": self.ranges, "layers": layers}

    @classmethod
    def from_dict(cls, saved: Mapping[str, Any]) -> "Network":
        network = cls(
            {name: (float(low), float(high)) for name, (low, high) in saved["ranges"].items()},
            [(np.array(w, np.float32), np.array(b, np.float32)) for w, b in saved["layers"]],
        )
        trial = network(dict.fromkeys(network.ranges, np.zeros(1)))
        if trial.ndim != 2 or not np.isfinite(trial).all():
            raise ValueError("its weights are not all numbers")
        return network


@dataclass(frozen=True)
class AutoModel:
    """The chance that a person's summary has a first, second or later copy of a word or a pair."""

    method: ClassVar[str] = "auto"

    words: Network
    pairs: Network
    habits: dict[int, float]
    """By the hash of a common word, how much more often summaries keep it than `words` expects."""
    pair_weight: float
    """What a pair counts for, where a word counts for 1."""
    lead_weight: float
    """How much more the opening sentence counts than the networks would have it."""
    fitted_on: frozenset[str] = field(default=frozenset(), repr=False)

    def to_dict(self) -> dict[str, Any]:
        return {
            "pair_weight": self.pair_weight,
            "lead_weight": self.lead_weight,
            "words": self.words.to_dict(),
            "pairs": self.pairs.to_dict(),
            "habits": self.habits,
        }


Model = MuseModel | AutoModel
ModelSource = Model | str | PathLike[str]


def save_model(model: Model, path: str | PathLike[str]) -> None:
    saved = {
        "method": model.method,
        **model.to_dict(),
        "fitted_on": " ".join(sorted(model.fitted_on)),
    }
    lines = [f"{json.dumps(key)}: {json.dumps(value)}" for key, value in saved.items()]
    with replacing(Path(path)) as draft:
        draft.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


def load_model(source: ModelSource) -> Model:
    """A model from its file, or a shipped one by name, such as `muse-ar`."""
    if isinstance(source, Model):
        return source
    if str(source) in shipped_names():
        return shipped(str(source))
    remedy = f"Make one with `storyline train`, or name one of: {', '.join(shipped_names())}."
    try:
        with Path(source).open("rb") as file:
            return _parse(json.loads(file.read(_MOST_BYTES)))
    except OSError as error:
        raise InputError(
            f"it cannot be read ({error.strerror})", str(source), None, remedy
        ) from error
    except (
        ArithmeticError,
        AttributeError,
        LookupError,
        RuntimeError,
        TypeError,
        ValueError,
    ) as error:
        detail = f"it has no {error}" if isinstance(error, KeyError) else error
        raise InputError(
            f"this is no summary model ({detail})", str(source), None, remedy
        ) from error


@cache
def shipped_names() -> list[str]:
    return sorted(path.stem for path in SHIPPED.glob("*.json"))


@cache
def shipped(name: str) -> Model:
    return load_model(SHIPPED / f"{name}.json")


def for_language(method: str, language: str) -> Model:
    own = f"{method}-{language}"
    return shipped(own if own in shipped_names() else f"{method}-pooled")


def _parse(saved: Mapping[str, Any]) -> Model:
    fitted_on = frozenset(saved.get("fitted_on", "").split())
    if saved["method"] == "auto":
        words, pairs = (Network.from_dict(saved[name]) for name in ("words", "pairs"))
        habits = {int(word): _number(factor) for word, factor in saved["habits"].items()}
        pair_weight, lead_weight = (_number(saved[name]) for name in ("pair_weight", "lead_weight"))
        return AutoModel(words, pairs, habits, pair_weight, lead_weight, fitted_on)
    weights = {name: _number(weight) for name, weight in saved["weights"].items()}
    if unknown := weights.keys() - set(MUSE_FEATURES):
        raise ValueError(f"MUSE has no feature called {min(unknown)}")
    if not any(weights.values()):
        raise ValueError("it has no weight but 0")
    return MuseModel(weights, _number(saved.get("redundancy", 0)), fitted_on)


def _number(value: Any) -> float:
    if not abs(float(value)) < 1e9:
        raise ValueError(f"{value} is out of range")
    return float(value)
