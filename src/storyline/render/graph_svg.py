"""Story graphs as one SVG, with no script or style sheet, so that it can also stand in a page."""

import math
from html import escape

from storyline.render.escape import line
from storyline.render.graph import heading
from storyline.results.graph import FONT_SIZE, Edge, Node, StoryGraph

# Darker with each step, so that the order survives colour blindness and a grey printer.
_SCALE = ((0, "#a9b8c6"), (2, "#5f9fc0"), (4, "#4a69b0"), (8, "#7a2f8f"), (16, "#4d0b3a"))
_INK, _QUIET = "#1c2329", "#55616c"
_HEAD, _FOOT = 44, 40


def svg(*graphs: StoryGraph) -> str:
    """Several graphs are drawn one below the other."""
    width, top, panels = max((graph.width for graph in graphs), default=300), 0.0, []
    for graph in graphs:
        panels.append(f'<g transform="translate(0 {top + _HEAD:g})">\n{_panel(graph)}\n</g>')
        top += _HEAD + graph.height + _FOOT
    title = _text(f"Story graph: {heading(graphs[0])}" if len(graphs) == 1 else "Story graphs")
    return "\n".join(
        [
            f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width:g} {top:.0f}" '
            f'width="{width:g}" height="{top:.0f}" role="img" font-size="{FONT_SIZE}" '
            'font-family="system-ui, Helvetica, Arial, sans-serif">',
            f"<title>{title}</title>",
            '<rect width="100%" height="100%" fill="#fff"/>',
            *panels,
            "</svg>",
        ]
    )


def _text(text: str) -> str:
    return escape(line(text))


def _panel(graph: StoryGraph) -> str:
    nodes = {node.label: node for node in graph.nodes}
    most = max((edge.count for edge in graph.edges), default=1)
    parts = [
        f'<text x="16" y="-16" font-size="17" font-weight="600" fill="{_INK}">'
        f"{_text(heading(graph))}</text>",
        *(_edge(edge, nodes[edge.a], nodes[edge.b], most) for edge in reversed(graph.edges)),
        *map(_node, graph.nodes),
    ]
    below = f'<g transform="translate(16 {graph.height + 22:g})" font-size="12" fill="{_QUIET}">'
    key = f"<text>{_text(graph.note)}</text>" if graph.note else _legend(graph)
    return "\n".join([*parts, f"{below}{key}</g>"])


def _edge(edge: Edge, a: Node, b: Node, most: int) -> str:
    colour = next(colour for least, colour in reversed(_SCALE) if edge.time_relevance >= least)
    dashes = ' stroke-dasharray="7 4"' if edge.status == "continuing" else ""
    figures = f"count {edge.count:,}, time relevance {edge.time_relevance:.1f}"
    return (
        f'<line x1="{a.x:g}" y1="{a.y:g}" x2="{b.x:g}" y2="{b.y:g}" stroke="{colour}" '
        f'stroke-width="{1 + 4 * math.sqrt(edge.count / most):.1f}"{dashes}>'
        f"<title>{_text(f'{edge.a} — {edge.b}: {figures}')}</title></line>"
    )


def _node(node: Node) -> str:
    fill = "#fdf1d6" if node.is_name else "#f1f4f7"
    border = f'stroke="{_QUIET}" stroke-opacity="{0.25 + 0.75 * node.weight:.2f}"'
    return (
        f'<rect x="{node.x - node.width / 2:g}" y="{node.y - node.height / 2:g}" '
        f'width="{node.width:g}" height="{node.height:g}" rx="6" fill="{fill}" {border}/>'
        f'<text x="{node.x:g}" y="{node.y + 0.35 * FONT_SIZE:g}" text-anchor="middle" '
        f'fill="{_INK}">{_text(node.label)}</text>'
    )


def _legend(graph: StoryGraph) -> str:
    parts = ["<text>Time relevance</text>"]
    for step, (least, colour) in enumerate(_SCALE):
        x, label = 105 + 68 * step, f"{least}+" if least else f"&lt;{_SCALE[1][0]}"
        parts.append(f'<rect x="{x}" y="-7" width="26" height="5" fill="{colour}"/>')
        parts.append(f'<text x="{x + 31}">{label}</text>')
    compared = any(edge.status for edge in graph.edges)
    dashes = " Dashed: also in the period before." if compared else ""
    return "".join([*parts, f'<text x="470">Width: count. Yellow: a name.{dashes}</text>'])
