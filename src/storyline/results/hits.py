"""Documents found by a query, or around another document."""

from dataclasses import dataclass, field
from typing import Any

from storyline.periods import Moment, Step
from storyline.results.base import OPTIONAL, Result
from storyline.results.quote import Quote


@dataclass(frozen=True)
class Nearness:
    """How like another document a hit is. Each similarity runs from 0 to 1."""

    text: float
    time: float | None
    """None if either document has no date."""
    names: tuple[str, ...]
    """The names that both have, the most telling first."""
    same_source_type: bool


@dataclass(frozen=True)
class Hit:
    document: str
    title: str | None
    published: str | None
    score: float
    sentence: Quote
    """The sentence that fits the query best, with the matches in its `marks`."""
    copies: int
    """How many of the documents found this one stands for, itself included."""
    near: Nearness | None = field(default=None, metadata=OPTIONAL)


@dataclass(frozen=True)
class Cluster:
    label: str
    score: float
    documents: tuple[str, ...]
    """Ids of `hits`, in their order. A document can be in several clusters."""


@dataclass(frozen=True)
class Volume:
    """How many documents match in each period."""

    step: Step
    starts: tuple[Moment, ...]
    counts: tuple[int, ...]


@dataclass(frozen=True)
class Hits(Result):
    renderer = "hits"

    total: int
    """All the documents that match, copies included."""
    distinct: int
    """How many hits there are to page through, once copies are folded."""
    hits: tuple[Hit, ...]
    query: str | None = field(default=None, metadata=OPTIONAL)
    near: str | None = field(default=None, metadata=OPTIONAL)
    """The id of the document whose neighbourhood this is."""
    first_mention: Quote | None = field(default=None, metadata=OPTIONAL)
    over_time: Volume | None = field(default=None, metadata=OPTIONAL)
    clusters: tuple[Cluster, ...] = field(default=(), metadata=OPTIONAL)
    note: str | None = field(default=None, metadata=OPTIONAL)
    """Why nothing was found, or how the query was read."""

    def to_rows(self) -> list[dict[str, Any]]:
        return [self._row(hit) for hit in self.hits]

    def _row(self, hit: Hit) -> dict[str, Any]:
        row = {"title": hit.title, "score": hit.score, **hit.sentence.to_dict()}
        row["copies"] = hit.copies
        if hit.near:
            row["text_similarity"], row["time_similarity"] = hit.near.text, hit.near.time
            row["shared_names"] = "; ".join(hit.near.names)
        if self.clusters:
            labels = (each.label for each in self.clusters if hit.document in each.documents)
            row["clusters"] = "; ".join(labels)
        return row
