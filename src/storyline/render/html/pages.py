"""Filling the templates. Jinja escapes all that it is given."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from markupsafe import Markup

from storyline import __version__
from storyline.render import catchup, graph, graph_svg, hits, quotes, timeline
from storyline.render.escape import line, link
from storyline.render.html import charts
from storyline.render.html.style import style_sheet
from storyline.results.base import Result
from storyline.results.graph import StoryGraph
from storyline.results.info import Info
from storyline.results.quote import Quote
from storyline.results.reading import Context, Overview
from storyline.results.timeline import Timeline
from storyline.results.topic import Topic


@dataclass(frozen=True)
class Report:
    title: str
    selection: tuple[str, ...]
    """How the story was narrowed, in words."""
    info: Info
    overview: Overview
    timeline: Timeline
    graphs: tuple[StoryGraph, ...]
    topics: Topic


def report_page(report: Report, context: Callable[[Quote], Context]) -> str:
    template = _environment().get_template("report.html")
    return template.render(report=report, context_of=context, version=__version__) + "\n"


def notebook_fragment(result: Result) -> str | None:
    macros = _environment().get_template("results.html").make_module({"context_of": None})
    if (draw := getattr(macros, type(result).__name__, None)) is None:
        return None
    return f'<style>{style_sheet()}</style><div class="storyline sheet">{draw(result)}</div>'


@cache
def _environment() -> Environment:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    environment.filters.update(line=line, link=link, counted=quotes.counted)
    environment.globals.update(
        citation=quotes.citation,
        date_label=timeline.date_label,
        period_label=graph.period_label,
        headline=catchup.headline,
        pieces=hits.pieces,
        # These escape their own text.
        graph_svg=lambda *graphs: Markup(graph_svg.svg(*graphs)),
        volume_svg=lambda *arguments: Markup(charts.volume(*arguments)),
        sparkline=lambda counts: Markup(charts.sparkline(counts)),
        style_sheet=lambda name: Markup(style_sheet(name)),
    )
    return environment
