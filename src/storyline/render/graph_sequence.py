"""A story's graphs, one period after another."""

from collections.abc import Callable

from storyline.render.graph import graph_csv, graph_markdown, graph_text
from storyline.render.graph_files import gexf, graphml, sequence_network
from storyline.render.graph_svg import svg
from storyline.results.graph import StoryGraph, StoryGraphs


def _each(write: Callable[[StoryGraph], str]) -> Callable[[StoryGraphs], str]:
    return lambda sequence: "\n\n".join(map(write, sequence.graphs)) or "No document has a date."


FORMATS = {
    "text": _each(graph_text),
    "md": _each(graph_markdown),
    "csv": graph_csv,
    "svg": lambda sequence: svg(*sequence.graphs),
    "graphml": lambda sequence: graphml(sequence_network(sequence)),
    "gexf": lambda sequence: gexf(sequence_network(sequence)),
}
