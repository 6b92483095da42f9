import io
import json
from dataclasses import asdict
from itertools import combinations, pairwise
from xml.etree import ElementTree

import networkx as nx
import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline import Story
from storyline.errors import UsageError
from storyline.patterns.graphs import METHODS
from storyline.patterns.layout import BOX_HEIGHT, lay_out
from storyline.render import formats
from storyline.sample import DOCUMENTS

WEEK = "2025-03-17", "2025-03-23"


def labels(edges):
    return " ".join(f"{edge.a} {edge.b}" for edge in edges).lower()


def pairs_of(edges):
    return {(edge.a, edge.b) for edge in edges}


def test_a_week_shows_its_own_news(sample):
    graph = sample.between(*WEEK).graph()
    assert all(word in labels(graph.edges[:10]) for word in ("cracks", "spillway", "corvane water"))
    weights = [edge.weight for edge in graph.edges]
    assert weights == sorted(weights, reverse=True)
    assert graph.edges[:10] == sample.between(*WEEK).graph(edges=10).edges


@pytest.mark.parametrize("published", [False, True])
def test_no_graph_has_boilerplate(sample, published):
    for graph in (
        *sample.graphs("week", published=published).graphs,
        sample.graph(published=published),
    ):
        words = set(labels(graph.edges).split())
        assert words and not words & {"fiction", "newsletter", "invented"}
        assert published or not words & {"monday", "wednesday", "thursday", "said"}


def test_a_subgraph_finds_the_documents_that_were_counted(sample):
    week = sample.between(*WEEK)
    graph = week.graph()
    query = {node.label: node.query for node in graph.nodes}

    def found(text):
        return {document.id for document in week.where(text).documents()}

    for edge in graph.edges:
        evidence = week.evidence(edge.a, edge.b, limit=99)
        both = found(f"{query[edge.a]} {query[edge.b]}")
        assert len(evidence.sentences) == edge.count
        assert all(quote.marks for quote in evidence.sentences)
        assert (
            {quote.document for quote in evidence.sentences} <= both <= found(f"{edge.a} {edge.b}")
        )
        assert both == found(query[edge.a]) & found(query[edge.b])


def test_an_outlet_that_names_itself_is_no_node():
    towns = [
        f"{first}{last}"
        for first in ("Ash", "Elm", "Oak")
        for last in ("by", "ton", "ford", "wick")
    ]
    wire = [
        {"source": "Newsline", "text": f"Officials told Newsline {town} flooded."} for town in towns
    ]
    others = [
        {"source": f"Paper {n}", "text": f"Pumps reached {towns[n % 12]}."} for n in range(20)
    ]
    assert "Newsline" not in Story.read(wire + others).graph(edges=100).places
    assert "Newsline" in Story.read(wire).graph(edges=100).places


def test_the_order_of_documents_changes_nothing(sample):
    backwards = Story.read([asdict(document) for document in sample.documents()][::-1])
    for method in METHODS:
        assert backwards.between(*WEEK).graph(method=method) == sample.between(*WEEK).graph(
            method=method
        )


def test_partners(sample):
    week = sample.between(*WEEK)
    edges = week.partners("corvane water", edges=500).edges
    assert all("Corvane Water" in (edge.a, edge.b) for edge in edges)
    assert {pair for pair in pairs_of(week.graph().edges) if "Corvane Water" in pair} < pairs_of(
        edges
    )
    assert week.evidence("showed", "Prewitt") == week.evidence("showed", "Gideon Prewitt")
    assert "Gideon Prewitt" in week.partners("Prewitt").places
    assert "no bursty partner" in week.partners("Colm Vasey").note
    with pytest.raises(UsageError, match="zeppelin"):
        week.partners("zeppelin")


def test_a_sequence_marks_edges_and_keeps_places(sample):
    options = {"published": True, "weight": "local"}
    graphs = sample.graphs("week", **options).graphs
    assert {edge.status for edge in graphs[0].edges} == {"new"}
    moves = []
    for before, after in pairwise(graphs):
        continuing = pairs_of(edge for edge in after.edges if edge.status == "continuing")
        assert continuing == pairs_of(before.edges) & pairs_of(after.edges)
        assert pairs_of(after.gone) == pairs_of(before.edges) - continuing
        moves += [
            before.places[label] != at
            for label, at in after.places.items()
            if label in before.places
        ]
    assert moves and not any(moves)
    compared = sample.between(*WEEK).graph(compare=True, **options)
    assert (compared.edges, compared.gone) == (graphs[2].edges, graphs[2].gone)
    assert any(edge.status == "continuing" for graph in graphs for edge in graph.edges)


@given(st.lists(st.text(min_size=1, max_size=30), max_size=90, unique=True), st.booleans())
def test_labels_never_overlap(texts, all_in_one_place):
    links = [(0, other) for other in range(1, len(texts), 2)]
    places = dict.fromkeys(texts, (10.0, 10.0)) if all_in_one_place else {}
    layout = lay_out(texts, links, np.ones(len(texts)), places)
    boxes = list(zip(layout.centres, layout.widths, strict=True))
    for (x, y), width in boxes:
        assert width / 2 <= x <= layout.width - width / 2 and 0 < y < layout.height
    for ((x, y), width), ((x2, y2), width2) in combinations(boxes, 2):
        assert abs(x - x2) >= (width + width2) / 2 or abs(y - y2) >= BOX_HEIGHT


def test_bursts_and_themes(sample):
    week = sample.between("2025-04-14", "2025-04-20")
    assert "Colm Vasey" in [burst.terms[0] for burst in week.graph(method="bursts").patterns]
    themes = sample.graphs("week", method="themes")
    assert all(sum(t.weight for t in g.patterns) == pytest.approx(1, 1e-3) for g in themes.graphs)
    evolution = nx.parse_graphml(themes.render("graphml").encode())
    links = sum(len(theme.follows) for graph in themes.graphs for theme in graph.patterns)
    assert evolution.is_directed() and evolution.number_of_edges() == links > 0


@pytest.mark.parametrize("method", METHODS)
@pytest.mark.parametrize(
    "documents",
    [
        [{"text": "Hello."}],
        [{"text": "The levee failed near the old mill.", "date": "2020-01-01"}],
        [{"text": "It is.", "date": "2020-01-01"}, {"text": "So it was.", "date": "2020-03-01"}],
        [{"title": f"Levee {n} fails near mill", "date": f"2020-01-01T0{n}:00"} for n in range(5)],
    ],
)
def test_tiny_stories_give_a_graph_or_a_reason(method, documents):
    story = Story.read(documents)
    for part in (story, story.between("1990", "1990"), story.between("2020-01-01", "2020-01-01")):
        graph = part.graph(method=method, compare=True)
        assert graph.nodes or graph.note
        assert all(graph.render(format) for format in formats(graph))
        assert all(part.graphs(method=method).render(format) for format in ("text", "svg", "gexf"))
        facts = part.timeline("facts")
        assert facts.entries or facts.reason


def test_exports_read_back(sample):
    graph = sample.between(*WEEK).graph()
    expected = {frozenset((edge.a, edge.b)): edge.count for edge in graph.edges}
    for format, read in (("graphml", nx.read_graphml), ("gexf", nx.read_gexf)):
        network = read(io.BytesIO(graph.render(format).encode()))
        assert {frozenset((a, b)): count for a, b, count in network.edges(data="count")} == expected
        sequence = sample.graphs("month", edges=5)
        assert read(io.BytesIO(sequence.render(format).encode())).number_of_edges() == 15
    drawn = {
        text.text for text in ElementTree.fromstring(graph.render("svg")).iterfind(".//{*}text")
    }
    assert drawn > set(graph.places)


def test_an_ampersand_stays_text():
    graph = Story.read([{"text": "Engineers of AT&T repaired cables."}]).graph()
    for format in ("svg", "graphml", "gexf"):
        assert "AT&amp;T" in graph.render(format)
        assert ElementTree.fromstring(graph.render(format).encode()) is not None


@pytest.mark.parametrize(
    "wrong", [{"edges": 0}, {"method": "lda"}, {"min_relevance": float("nan")}]
)
def test_wrong_options(sample, wrong):
    with pytest.raises(UsageError):
        sample.graph(**wrong)


def test_facts_tell_the_story_without_repeats(sample):
    entries = sample.timeline("facts", dates=10).entries
    quotes = [quote for entry in entries for quote in entry.sentences]
    assert len(entries) == len({quote.text for quote in quotes}) == 10
    assert all(str(e.date) == q.published[:10] for e in entries for q in e.sentences)
    told = " ".join(quote.text.lower() for quote in quotes)
    assert sum(word in told for word in ("collapse", "leaked", "resign", "arrest", "inquiry")) >= 4


def test_facts_obey_the_request(sample):
    entries = sample.between(*WEEK).timeline("facts", dates=2, per_date=2, focus="corvane").entries
    assert 0 < len(entries) <= 2
    for entry in entries:
        assert WEEK[0] <= str(entry.date) <= WEEK[1] and len(entry.sentences) <= 2
        assert all("corvane" in quote.text.lower() for quote in entry.sentences)


def test_the_command(command, tmp_path):
    week = DOCUMENTS, "--from", WEEK[0], "--to", WEEK[1]
    printed = json.loads(command("graph", *week, "--format", "json", "--edges", 4).out)
    assert (printed["from"], printed["to"], len(printed["edges"])) == (*WEEK, 4)
    assert printed["edges"][0].keys() >= {"a", "b", "count", "time_relevance"}
    assert command("graph", *week, "-o", tmp_path / "week.svg").status == 0
    assert (tmp_path / "week.svg").read_text().startswith("<svg")
    assert "cracks" in command("graph", *week, "--evidence", "cracks", "spillway").out
    assert command("graph", *week, "--step", "day", "--compare").status == 2


@pytest.mark.parametrize(
    ("start", "end", "wanted"),
    [
        ("2010-05-24", "2010-05-30", {"top kill"}),
        (
            "2010-06-14",
            "2010-06-20",
            {"Oval Office", "Carl-Henrik Svanberg", "Carl-Henric Svanberg"},
        ),
        ("2010-08-02", "2010-08-08", {"static kill"}),
    ],
)
def test_the_oil_spills_weeks(bpoil, start, end, wanted):
    assert wanted & set(bpoil.between(start, end).graph(edges=10).places)
