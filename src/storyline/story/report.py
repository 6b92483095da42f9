"""Gathering what a report shows."""

from dataclasses import replace
from functools import partial

from storyline.arrays import top
from storyline.corpus.axis import fitting_step, time_axis
from storyline.errors import UsageError
from storyline.render.html.pages import Report, report_page
from storyline.results.graph import StoryGraph
from storyline.story import reading
from storyline.story.facade import Story

MAX_GRAPHS = 100
_PERIODS_PER_GRAPH = 10
_EDGES = 24
_TOPIC_WORDS = 50


def report(
    story: Story,
    title: str,
    *,
    dates: int | None = None,
    per_date: int | None = None,
    graphs: int = 4,
) -> str:
    if not 0 <= graphs <= MAX_GRAPHS:
        raise UsageError(f"A report has from 0 to {MAX_GRAPHS} graphs, not {graphs}.")
    contents = Report(
        title=title,
        selection=tuple(
            f"{each.by.replace('_', ' ')}: {', '.join(each.values)}"
            for each in story.filters
            if each.by != "topic"
        ),
        info=story.info(),
        overview=reading.overview(story, whole=False),
        timeline=story.timeline(dates=dates, per_date=per_date),
        graphs=_busiest_graphs(story, graphs) if graphs else (),
        topics=story.topics(words=_TOPIC_WORDS),
    )
    return report_page(contents, partial(reading.context, story))


def _busiest_graphs(story: Story, most: int) -> tuple[StoryGraph, ...]:
    corpus = story.corpus
    axis = time_axis(corpus, fitting_step(corpus, _PERIODS_PER_GRAPH * most), story.zone)
    counts = axis.count(corpus.distinct_docs)
    parts = (
        replace(story, period=axis.period(number).within(story.period))
        for number in sorted(top(counts, min(most, len(counts))))
    )
    graphs = [part.graph(edges=_EDGES) for part in parts]
    if not any(graph.edges for graph in graphs):
        graphs = [story.graph(edges=_EDGES)]
    return tuple(graph for graph in graphs if graph.edges)
