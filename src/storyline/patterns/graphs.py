"""A period's patterns as a laid-out graph, and the sequence of graphs through a story."""

from collections.abc import Callable
from dataclasses import replace
from datetime import UTC, datetime, timedelta, tzinfo
from typing import Literal

import numpy as np

from storyline.corpus import Corpus
from storyline.corpus.axis import fitting_step, time_axis
from storyline.errors import UsageError
from storyline.patterns.bursts import bursts
from storyline.patterns.layout import BOX_HEIGHT, Places, lay_out
from storyline.patterns.options import GraphOptions
from storyline.patterns.stage import Patterns, Stage, duration
from storyline.patterns.stories import as_ranked, ranked_pairs, stories
from storyline.patterns.themes import origins, themes
from storyline.periods import Period, Step
from storyline.progress import track
from storyline.results.graph import Edge, Node, Pattern, StoryGraph, StoryGraphs
from storyline.search.query import as_query, find_term

METHODS: dict[str, Callable[[Stage], Patterns]] = {
    "stories": stories,
    "bursts": bursts,
    "themes": themes,
}
MAX_GRAPHS = 5_000
_AUTO_GRAPHS = 60
_DEFAULTS = GraphOptions()

Found = tuple[Stage, Patterns]


def story_graph(
    corpus: Corpus,
    period: Period,
    options: GraphOptions = _DEFAULTS,
    *,
    compare: bool = False,
    places: Places | None = None,
) -> StoryGraph:
    """The graph of `period` against all of `corpus`, and if asked against the period before."""
    found = _find(corpus, period, options)
    earlier = _period_before(found[0].bounds) if compare else None
    return _draw(found, _find(corpus, earlier, options) if earlier else None, places or {})


def graph_sequence(
    corpus: Corpus,
    period: Period,
    step: Step | Literal["auto"] = "auto",
    options: GraphOptions = _DEFAULTS,
    *,
    zone: tzinfo = UTC,
) -> StoryGraphs:
    """A graph for each step of `period` that has documents. Nodes that stay keep their places."""
    view = corpus.between(period)
    axis = time_axis(view, fitting_step(view, _AUTO_GRAPHS) if step == "auto" else step, zone)
    filled = np.flatnonzero(axis.count(view.docs)).tolist()
    if len(filled) > MAX_GRAPHS:
        raise UsageError(f"That is more than {MAX_GRAPHS:,} graphs. Choose a longer step.")
    graphs: list[StoryGraph] = []
    before = _find(corpus.select(np.empty(0, np.int32)), period, options)
    for number in track(filled, "Drawing graphs"):
        found = _find(corpus, axis.period(number).within(period), options)
        graphs.append(_draw(found, before, graphs[-1].places if graphs else {}))
        before = found
    return StoryGraphs(axis.step, tuple(graphs))


def partners(
    corpus: Corpus,
    period: Period,
    term: str,
    options: GraphOptions = _DEFAULTS,
    *,
    places: Places | None = None,
) -> StoryGraph:
    """The bursty pairs of one term, whether or not they are among the period's best."""
    stage = Stage(corpus, period, replace(options, method="stories"))
    edges = ranked_pairs(stage, options.edges, terms_called(corpus, term))
    graph = _draw((stage, as_ranked(stage, edges)), None, places or {})
    if graph.documents and not graph.edges:
        return replace(graph, note=f"“{term}” has no bursty partner in this period.")
    return graph


def terms_called(corpus: Corpus, label: str) -> list[int]:
    """The term, and if it is a surname, the name under which the graph counts it."""
    if (term := find_term(corpus, label)) is None:
        raise UsageError(f"{label!r} is not a word, name or phrase of this story.")
    alone = corpus.phrases.length == 1
    is_it = corpus.words.values[corpus.phrases.token[alone]] == term
    return [term, *corpus.phrases.term[alone][is_it][:1].tolist()]


def _find(corpus: Corpus, period: Period, options: GraphOptions) -> Found:
    stage = Stage(corpus, period, options)
    return stage, METHODS[options.method](stage)


def _period_before(period: Period) -> Period | None:
    start, length = period.start, duration(period)
    if start is None or period.end is None:
        return None
    try:
        if isinstance(start, datetime):
            zone, start = start.tzinfo, start.astimezone(UTC)
            return Period((start - length).astimezone(zone), start - timedelta(seconds=1))
        last = start - timedelta(days=1)
        is_month = start.day == 1 == (period.end + timedelta(days=1)).day and length.days <= 31
        return Period(last.replace(day=1) if is_month else start - length, last)
    except OverflowError:
        return None


def _edges(stage: Stage, patterns: Patterns) -> dict[tuple[int, int], Edge]:
    pairs, label = patterns.edges(), stage.corpus.terms.label
    figures = stage.time_relevance(pairs), stage.local_relevance(pairs), pairs.weight
    rounded = ([float(f"{value:.6g}") for value in column.tolist()] for column in figures)
    return {
        (a, b): Edge(label[a], label[b], *values)
        for (a, b), *values in zip(
            stage.terms_of(pairs), pairs.count.tolist(), *rounded, strict=True
        )
    }


def _draw(found: Found, before: Found | None, places: Places) -> StoryGraph:
    stage, patterns = found
    terms, edges = stage.corpus.terms, _edges(*found)
    gone: list[Edge] = []
    if before:
        earlier = _edges(*before)
        gone = [replace(edge, status="gone") for ends, edge in earlier.items() if ends not in edges]
        edges = {
            ends: replace(edge, status="continuing" if ends in earlier else "new")
            for ends, edge in edges.items()
        }

    weights: dict[int, float] = {}
    members = [(group.terms, group.weight) for group in patterns.groups]
    for some, weight in members or [(ends, max(edge.weight, 0)) for ends, edge in edges.items()]:
        for term in some:
            weights[term] = weights.get(term, 0) + weight
    nodes = sorted(weights, key=lambda term: -weights[term])
    labels = [terms.label[term] for term in nodes]
    number = {term: number for number, term in enumerate(nodes)}
    # A term that the story uses often is likely to be back, so it matters more that it stays.
    counts = terms.count[nodes]
    rank = 1 + np.argsort(np.argsort(-counts, kind="stable"))
    loyalty = np.minimum((counts / counts.max(initial=1)) ** 2, rank**-3.0)
    linked = {term for ends in edges for term in ends}
    # A theme's words stand together even where they never share a window.
    loose = [(some[0], term) for some, _ in members for term in some[1:] if term not in linked]
    links = [(number[a], number[b]) for a, b in [*edges, *loose]]
    layout = lay_out(labels, links, loyalty, places)
    heaviest = max(weights.values(), default=0) or 1
    return StoryGraph(
        stage.bounds.start,
        stage.bounds.end,
        documents=len(stage.view),
        method=stage.options.method,
        ranked_by=patterns.ranked_by,
        edges=tuple(edges.values()),
        nodes=tuple(
            Node(
                label,
                as_query(label),
                bool(terms.is_name[term]),
                round(weights[term] / heaviest, 4),
                *centre,
                width,
                BOX_HEIGHT,
            )
            for term, label, centre, width in zip(
                nodes, labels, layout.centres, layout.widths, strict=True
            )
        ),
        width=layout.width,
        height=layout.height,
        gone=tuple(gone),
        patterns=tuple(
            Pattern(
                tuple(terms.label[term] for term in group.terms),
                round(group.weight, 4),
                group.span.start if group.span else None,
                group.span.end if group.span else None,
                origins(stage.corpus, group, before[1].groups) if before else (),
            )
            for group in patterns.groups
        ),
        note=_note(stage, is_empty=not nodes),
    )


def _note(stage: Stage, is_empty: bool) -> str | None:
    if not len(stage.view):
        return "There are no documents in this period."
    if is_empty and stage.options.method == "bursts":
        return "No term bursts in this period."
    if is_empty and (stage.options.min_count or stage.options.min_relevance):
        return "No pair of terms passes the thresholds."
    if is_empty:
        return "The period has too little text of its own for a graph."
    if stage.is_whole and stage.options.method == "stories":
        return "With no other period to compare, these are the story's strongest pairs."
    return None
