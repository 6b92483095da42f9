"""A story graph as a table, a drawing, or a file for graph tools."""

import unicodedata
from collections.abc import Sequence
from datetime import datetime

from storyline.periods import Moment
from storyline.render.escape import csv_lines, csv_table, line, markdown
from storyline.render.graph_files import gexf, graph_network, graphml
from storyline.render.quotes import counted, short_date, wrap
from storyline.results.graph import Pattern, StoryGraph, StoryGraphs

Table = list[list[str]]


def period_label(start: Moment | None, end: Moment | None) -> str:
    """As "24 May 2010 to 30 May 2010". Times come with their zone."""
    labels = [
        f"{short_date(moment)} {moment:%H:%M}"
        if isinstance(moment, datetime)
        else short_date(moment)
        for moment in (start, end)
        if moment
    ]
    zones = [f" {moment.tzinfo}" for moment in (start, end) if isinstance(moment, datetime)]
    return " to ".join(dict.fromkeys(labels)) + "".join(zones[:1]) or "No dates"


def heading(graph: StoryGraph) -> str:
    return f"{period_label(graph.start, graph.end)}, {counted(graph.documents, 'document')}"


def _table(graph: StoryGraph) -> Table:
    if graph.method == "bursts":
        rows = [
            [burst.terms[0], f"{burst.weight:.1f}", period_label(burst.start, burst.end)]
            for burst in graph.patterns
        ]
        return [["Keyword", "Weight", "Burst"], *rows]
    if graph.method == "themes":
        rows = [
            [f"{number}. {', '.join(theme.terms)}", f"{theme.weight:.0%}", _origins(theme)]
            for number, theme in enumerate(graph.patterns, 1)
        ]
        return [["Theme", "Strength", "Follows" * any(row[2] for row in rows)], *rows]
    rows = [
        [f"{edge.a} — {edge.b}", f"{edge.count:,}", f"{edge.time_relevance:.1f}", edge.status or ""]
        for edge in graph.edges
    ]
    return [["Pair", "Count", "Time relevance", "Status" * any(row[3] for row in rows)], *rows]


def _origins(theme: Pattern) -> str:
    return ", ".join(str(link.theme + 1) for link in theme.follows)


def _gone(graph: StoryGraph) -> str:
    pairs = "; ".join(f"{edge.a} — {edge.b}" for edge in graph.gone)
    return f"Gone: {pairs}" if pairs and graph.method == "stories" else ""


def _cells(text: str) -> int:
    """How many columns of a terminal the text takes."""
    visible = (letter for letter in text if not unicodedata.combining(letter))
    return sum(1 + (unicodedata.east_asian_width(letter) in "WF") for letter in visible)


def _aligned(table: Table) -> str:
    table = [[line(cell) for cell in row] for row in table]
    widths = [max(map(_cells, column)) for column in zip(*table, strict=True)]
    last = len(widths) - 1

    def padded(cell: str, column: int) -> str:
        space = " " * (widths[column] - _cells(cell))
        return space + cell if 0 < column < last else cell + space

    return "\n".join("  ".join(map(padded, row, range(len(row)))).rstrip() for row in table)


def graph_text(graph: StoryGraph) -> str:
    table = _aligned(_table(graph)) if graph.nodes else ""
    return _paragraphs(
        [f"{heading(graph)}\n{wrap(graph.note or '')}".strip(), table, wrap(_gone(graph))]
    )


def graph_markdown(graph: StoryGraph) -> str:
    names, *rows = _table(graph)
    used = [column for column, name in enumerate(names) if name]
    cells = [[markdown(row[column]) for column in used] for row in (names, *rows)]
    cells.insert(1, ["---"] * len(used))
    table = "\n".join(f"| {' | '.join(row)} |" for row in cells) if rows else ""
    return _paragraphs(
        [f"## {heading(graph)}", markdown(graph.note or ""), table, markdown(_gone(graph))]
    )


def graph_csv(graph: StoryGraph | StoryGraphs) -> str:
    rows = graph.to_rows()
    return (
        csv_table(rows)
        if rows
        else csv_lines([["from", "to", "a", "b", "count", "time_relevance"]])
    )


def _paragraphs(parts: Sequence[str]) -> str:
    return "\n\n".join(filter(None, parts))


def _svg(graph: StoryGraph) -> str:
    from storyline.render.graph_svg import svg

    return svg(graph)


FORMATS = {
    "text": graph_text,
    "md": graph_markdown,
    "csv": graph_csv,
    "svg": _svg,
    "graphml": lambda graph: graphml(graph_network([graph])),
    "gexf": lambda graph: gexf(graph_network([graph])),
}
