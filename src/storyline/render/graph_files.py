"""GraphML and GEXF, as NetworkX writes them."""

import re
from collections.abc import Sequence
from typing import Any

from storyline.render.escape import line
from storyline.results.base import plain
from storyline.results.graph import StoryGraph, StoryGraphs

Network = Any
_DECLARATION = '<?xml version="1.0" encoding="utf-8"?>'


def graph_network(graphs: Sequence[StoryGraph]) -> Network:
    """Terms as nodes. A pair gets an edge for each period that has it."""
    import networkx as nx

    network = nx.Graph() if len(graphs) == 1 else nx.MultiGraph()
    for graph in graphs:
        for node in graph.nodes:
            label = line(node.label)
            # Graph tools count y upwards.
            place = {"x": float(node.x), "y": float(graph.height - node.y)}
            network.add_node(label, label=label, is_name=node.is_name, **place)
        for edge in graph.edges:
            figures = plain(edge) | _period(graph)
            ends = line(figures.pop("a")), line(figures.pop("b"))
            key = {"key": network.number_of_edges()} if network.is_multigraph() else {}
            network.add_edge(*ends, **key, **figures)
    return network


def sequence_network(sequence: StoryGraphs) -> Network:
    """For themes, their evolution graph: a node for each, and an arrow to those that follow it."""
    import networkx as nx

    if not any(graph.method == "themes" for graph in sequence.graphs):
        return graph_network(sequence.graphs)
    network = nx.DiGraph()
    for period, graph in enumerate(sequence.graphs):
        for number, theme in enumerate(graph.patterns):
            name, label = f"{period}.{number}", line(", ".join(theme.terms))
            place = {"x": 200.0 * period, "y": -100.0 * number}
            network.add_node(name, label=label, strength=theme.weight, **place, **_period(graph))
            for link in theme.follows:
                network.add_edge(f"{period - 1}.{link.theme}", name, divergence=link.divergence)
    return network


def _period(graph: StoryGraph) -> dict[str, str]:
    return {key: plain(end) for key, end in (("from", graph.start), ("to", graph.end)) if end}


def graphml(network: Network) -> str:
    import networkx as nx

    return "\n".join([_DECLARATION, *nx.generate_graphml(network, named_key_ids=True)])


def gexf(network: Network) -> str:
    import networkx as nx

    for _, node in network.nodes(data=True):
        node["viz"] = {"position": {"x": node.pop("x"), "y": node.pop("y"), "z": 0.0}}
    written = "\n".join([_DECLARATION, *nx.generate_gexf(network)])
    # Today's date would make the same graph a different file tomorrow.
    return re.sub(r'<meta lastmodifieddate="[^"]*"', "<meta", written, count=1)
