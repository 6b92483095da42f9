"""What a reader can choose about a graph."""

from dataclasses import dataclass
from typing import Literal, get_args

from storyline.errors import UsageError, choose

Method = Literal["stories", "bursts", "themes"]
Vocabulary = Literal["own", "tfidf", "tf", "names", "all"]
Weight = Literal["surprise", "time", "local"]

MAX_EDGES = 500
MAX_WINDOW = 50
MAX_THEMES = 50


@dataclass(frozen=True, kw_only=True)
class GraphOptions:
    method: Method = "stories"
    """The kind of pattern: linked pairs, bursting keywords, or groups of words."""
    edges: int = 30
    """How many edges to keep; for bursts, how many keywords."""
    min_count: int | None = None
    """The least count of an edge. Lower it to uncover detail."""
    min_relevance: float | None = None
    """The least time relevance of an edge, where 1 is average."""
    published: bool = False
    """The paper's setting: the tfidf vocabulary, ranked by time relevance."""
    vocabulary: Vocabulary | None = None
    """own: the period's own terms, names and phrases. The others count as the paper does."""
    terms: int = 150
    """The size of the tfidf, tf and names vocabularies."""
    weight: Weight | None = None
    """Rank edges by the surprise of their count, by time relevance or by local relevance."""
    window: int = 5
    """How far apart the terms of a pair may stand, stop words aside."""
    themes: int = 5
    """How many themes to fit to a period."""

    def __post_init__(self) -> None:
        for name, kind in (("method", Method), ("vocabulary", Vocabulary), ("weight", Weight)):
            if (value := getattr(self, name)) is not None:
                choose(name, value, dict.fromkeys(get_args(kind)))
        for name, most in (("edges", MAX_EDGES), ("window", MAX_WINDOW), ("themes", MAX_THEMES)):
            if not 1 <= getattr(self, name) <= most:
                raise UsageError(f"{name.capitalize()} must be from 1 to {most:,}.")
        if self.terms < 2:
            raise UsageError("A vocabulary needs at least 2 terms.")
        if self.min_count is not None and self.min_count < 1:
            raise UsageError("The least count must be 1 or more.")
        if self.min_relevance is not None and not self.min_relevance >= 0:
            raise UsageError("The least time relevance must be 0 or more.")

    @property
    def chosen_vocabulary(self) -> Vocabulary:
        return self.vocabulary or ("tfidf" if self.published else "own")

    @property
    def chosen_weight(self) -> Weight:
        return self.weight or ("time" if self.published else "surprise")
