"""A period's patterns as a graph, and the sequence of them through a story."""

from dataclasses import dataclass, field
from typing import Any, Final, Literal

from storyline.periods import Moment, Step
from storyline.results.base import OPTIONAL, Result, plain
from storyline.results.quote import Quote

Status = Literal["new", "continuing", "gone"]

FONT_SIZE: Final = 14
"""The size of sans-serif type that the nodes' boxes have room for, in the canvas's units."""


@dataclass(frozen=True)
class Node:
    label: str
    """Unique in its graph."""
    query: str
    """Finds the documents that have this term. Join several with spaces to search a subgraph."""
    is_name: bool
    weight: float
    """From 0 to 1, beside the graph's heaviest node."""
    x: float
    """The centre of its box. No two boxes overlap."""
    y: float
    width: float
    height: float


@dataclass(frozen=True)
class Edge:
    a: str
    b: str
    count: int
    """The period's documents with the pair in one window; in the published setting, windows."""
    time_relevance: float
    """The count per document here, over that in the whole story."""
    local_relevance: float
    """The count per document."""
    weight: float
    """What the edges are ranked by."""
    status: Status | None = field(default=None, metadata=OPTIONAL)
    """Beside the period before, if the two were compared."""


@dataclass(frozen=True)
class Link:
    """A theme of the period before that a theme grew out of."""

    theme: int
    """Its index among that period's `patterns`."""
    divergence: float


@dataclass(frozen=True)
class Pattern:
    """A bursting keyword, with the span of its burst, or a theme's most probable words."""

    terms: tuple[str, ...]
    weight: float
    start: Moment | None = field(default=None, metadata={**OPTIONAL, "key": "from"})
    end: Moment | None = field(default=None, metadata={**OPTIONAL, "key": "to"})
    follows: tuple[Link, ...] = field(default=(), metadata=OPTIONAL)


@dataclass(frozen=True)
class StoryGraph(Result):
    """What set a period apart. Edges and nodes come best first."""

    renderer = "graph"

    start: Moment | None = field(metadata={"key": "from"})
    end: Moment | None = field(metadata={"key": "to"})
    documents: int
    method: str
    ranked_by: str
    """surprise, time or local; association if the period is the whole story; burst; theme."""
    edges: tuple[Edge, ...]
    nodes: tuple[Node, ...]
    width: float
    """Of the canvas, whose origin is at the top left."""
    height: float
    gone: tuple[Edge, ...] = field(default=(), metadata=OPTIONAL)
    """The edges of the period before that this one lacks, with the figures they had there."""
    patterns: tuple[Pattern, ...] = field(default=(), metadata=OPTIONAL)
    """The keywords of `bursts`, or the groups of `themes`."""
    note: str | None = field(default=None, metadata=OPTIONAL)
    """Why the graph is empty, or how to read it."""

    @property
    def places(self) -> dict[str, tuple[float, float]]:
        """Pass these to the next graph, and the nodes that the two share stay where they are."""
        return {node.label: (node.x, node.y) for node in self.nodes}

    def to_rows(self) -> list[dict[str, Any]]:
        period = {"from": plain(self.start), "to": plain(self.end)}
        return [period | plain(row) for row in self.patterns or self.edges + self.gone]


@dataclass(frozen=True)
class StoryGraphs(Result):
    """A graph for each period that has documents, each compared with the one before."""

    renderer = "graph_sequence"

    step: Step
    graphs: tuple[StoryGraph, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        return [row for graph in self.graphs for row in graph.to_rows()]


@dataclass(frozen=True)
class Evidence(Result):
    """The sentences behind an edge, best first."""

    renderer = "evidence"

    terms: tuple[str, ...]
    documents: int
    """How many documents were counted."""
    sentences: tuple[Quote, ...]

    def to_rows(self) -> list[dict[str, Any]]:
        return [quote.to_dict() for quote in self.sentences]
