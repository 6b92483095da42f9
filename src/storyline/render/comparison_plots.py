"""Plots of a comparison, as SVG with a panel for each measure."""

from collections.abc import Callable, Sequence
from html import escape

from storyline.errors import UsageError
from storyline.render.escape import line
from storyline.results.comparison import Comparison, Measure, RankTest

_WIDTH, _LEFT, _RIGHT, _ROW = 820, 230, 590, 20
_INK, _ACCENT = "#222", "#0b5cad"
Panel = tuple[list[str], float]
"""Some shapes, and the height that they take."""


def critical_differences(comparison: Comparison) -> str:
    """Demšar's diagram: mean ranks, with a bar across systems that do not differ significantly."""
    panels = [_ranks(m.name, m.test, comparison.alpha) for m in comparison.measures if m.test]
    if not panels:
        raise UsageError("A critical-difference plot needs two systems and two cases, or more.")
    return _figure(f"{comparison.title}: mean ranks", panels)


def intervals(comparison: Comparison) -> str:
    """Each mean as a dot on its interval."""
    panels = [_intervals(measure) for measure in comparison.measures]
    return _figure(f"{comparison.title}: means and 95% intervals", panels)


def cliques(test: RankTest, alpha: float) -> list[list[str]]:
    """The longest runs of systems, in order of rank, within which no pair differs."""
    order = sorted(test.mean_ranks, key=test.mean_ranks.__getitem__)
    differ = [{pair.a, pair.b} for pair in test.pairs if max(pair.p, test.p) < alpha]
    runs: list[list[str]] = []
    for start in range(len(order)):
        run = order[start:]
        while any(pair <= set(run) for pair in differ):
            run.pop()
        if len(run) > 1 and not (runs and run[-1] in runs[-1]):
            runs.append(run)
    return runs


def _ranks(name: str, test: RankTest, alpha: float) -> Panel:
    ranks = test.mean_ranks
    last = len(ranks) if test.name == "Friedman" else test.cases
    x = _scale(1, last)
    shapes = [_label(12, 24, name, "start", bold=True), _stroke([(_LEFT, 56), (_RIGHT, 56)])]
    for tick in range(1, last + 1, 1 + last // 14):
        shapes += [_stroke([(x(tick), 51), (x(tick), 56)]), _label(x(tick), 46, str(tick))]
    if gap := test.critical_difference:
        end = min(x(1 + gap), _RIGHT)
        shapes.append(_stroke([(_LEFT, 16), (_LEFT, 20), (end, 20), (end, 16)]))
        shapes.append(_label(end + 8, 24, f"critical difference {gap:.2f}", "start"))
    bars = cliques(test, alpha)
    order, half = sorted(ranks, key=ranks.__getitem__), (len(ranks) + 1) // 2
    top = 80 + 8 * len(bars)
    for place, system in enumerate(order):
        if place < half:
            y, edge, shift, anchor = top + _ROW * place, _LEFT - 10, -6, "end"
        else:
            y, edge, shift, anchor = top + _ROW * (len(order) - 1 - place), _RIGHT + 10, 6, "start"
        shapes.append(_stroke([(x(ranks[system]), 56), (x(ranks[system]), y), (edge, y)]))
        shapes.append(_label(edge + shift, y + 4, f"{system} ({ranks[system]:.2f})", anchor))
    for place, bar in enumerate(bars):
        ends = x(ranks[bar[0]]) - 3, x(ranks[bar[-1]]) + 3
        shapes.append(_stroke([(end, 66 + 8 * place) for end in ends], _ACCENT, 4))
    return shapes, top + _ROW * half


def _intervals(measure: Measure) -> Panel:
    least = min(0, *(estimate.low for estimate in measure.estimates))
    most = max(0, *(estimate.high for estimate in measure.estimates))
    x, bottom = _scale(least, most), 36 + _ROW * len(measure.estimates)
    shapes = [_label(12, 24, measure.name, "start", bold=True)]
    shapes.append(_stroke([(x(0), 32), (x(0), bottom)], "#999"))
    for place, estimate in enumerate(measure.estimates):
        y = 44 + _ROW * place
        figures = f"{estimate.mean:.3g} [{estimate.low:.3g}, {estimate.high:.3g}]"
        shapes += [
            _label(_LEFT - 16, y + 4, estimate.system, "end"),
            _stroke([(x(estimate.low), y), (x(estimate.high), y)], _ACCENT, 2),
            f'<circle cx="{x(estimate.mean):.1f}" cy="{y}" r="4" fill="{_ACCENT}"/>',
            _label(_RIGHT + 16, y + 4, figures, "start"),
        ]
    return [*shapes, _label(x(0), bottom + 13, "0")], bottom + 16


def _scale(least: float, most: float) -> Callable[[float], float]:
    return lambda value: _LEFT + (_RIGHT - _LEFT) * (value - least) / ((most - least) or 1)


def _stroke(points: Sequence[tuple[float, float]], colour: str = _INK, width: int = 1) -> str:
    path = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
    return f'<polyline points="{path}" fill="none" stroke="{colour}" stroke-width="{width}"/>'


def _label(x: float, y: float, text: str, anchor: str = "middle", *, bold: bool = False) -> str:
    weight = ' font-weight="bold"' * bold
    return f'<text x="{x:.1f}" y="{y}" text-anchor="{anchor}"{weight}>{escape(line(text))}</text>'


def _figure(title: str, panels: Sequence[Panel]) -> str:
    groups, height = [], 0.0
    for shapes, own_height in panels:
        groups.append(f'<g transform="translate(0 {height:g})">{"".join(shapes)}</g>')
        height += own_height + 8
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {_WIDTH} {height:g}" '
        f'width="{_WIDTH}" role="img" font-family="sans-serif" font-size="13" fill="{_INK}">'
        f'<title>{escape(line(title))}</title><rect width="100%" height="100%" fill="#fff"/>'
        f"{''.join(groups)}</svg>"
    )
