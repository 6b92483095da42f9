"""Counts over time as SVG."""

from bisect import bisect_right
from collections.abc import Sequence

from storyline.render.quotes import counted
from storyline.render.timeline import date_label
from storyline.results.reading import Overview
from storyline.results.timeline import Timeline

WIDTH, HEIGHT = 760, 112
_TOP, _BASE = 20, 80
_BAR, _MARK, _QUIET = "#a3b4bf", "#1d5f86", "#6e6a62"


def sparkline(counts: Sequence[int]) -> str:
    return (
        '<svg class="spark" viewBox="0 0 80 16" preserveAspectRatio="none" aria-hidden="true">'
        f'<path d="{_bars(counts, 80, 16, 16)}"/></svg>'
    )


def volume(overview: Overview, timeline: Timeline | None = None) -> str:
    """Bars of documents, with a dot under each date of the timeline."""
    starts, counts, step = overview.starts, overview.counts, overview.step
    if not counts:
        return ""
    keys = [start.isoformat() for start in starts]
    dates = [entry.date.isoformat() for entry in (timeline.entries if timeline else ())]
    marked = {bisect_right(keys, day) - 1 for day in dates if day[:10] >= keys[0][:10]}
    centres = ((max(number, 0) + 0.5) * WIDTH / len(counts) for number in sorted(marked))
    dots = "".join(f'<circle cx="{x:.1f}" cy="{_BASE + 8}" r="2.5"/>' for x in centres)
    first, last = date_label(starts[0], step), date_label(starts[-1], step)
    peak = f"Up to {counted(max(counts), 'document')} {'an' if step == 'hour' else 'a'} {step}"
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" class="volume" viewBox="0 0 {WIDTH} {HEIGHT}" '
        f'width="{WIDTH}" height="{HEIGHT}" role="img" aria-label="{peak}" font-size="12" '
        f'font-family="system-ui, Helvetica, Arial, sans-serif" fill="{_QUIET}">'
        f'<path fill="{_BAR}" d="{_bars(counts, WIDTH, _BASE, _BASE - _TOP)}"/>'
        f'<g fill="{_MARK}">{dots}</g><text y="12">{peak}</text>'
        f'<text y="{HEIGHT - 3}">{first}</text>'
        f'<text x="{WIDTH}" y="{HEIGHT - 3}" text-anchor="end">{last}</text>'
        "</svg>"
    )


def _bars(counts: Sequence[int], width: float, base: float, height: float) -> str:
    pitch, most = width / max(len(counts), 1), max(counts, default=0)
    return "".join(
        f"M{number * pitch:.1f} {base}v{-max(height * count / most, 1):.1f}"
        f"h{pitch * 0.85:.2f}V{base}z"
        for number, count in enumerate(counts)
        if count
    )
