"""The API's questions. Each is one call of the library."""

from dataclasses import dataclass
from typing import Annotated, Literal

from fastapi import APIRouter, Query
from fastapi.responses import Response
from pydantic import StringConstraints

from storyline.patterns.options import MAX_EDGES
from storyline.results.edits import Edits
from storyline.results.graph import StoryGraph
from storyline.results.hits import Hits
from storyline.results.info import Info
from storyline.results.reading import Copies, Overview, Page
from storyline.results.timeline import Timeline
from storyline.results.topic import CatchUp, Topic
from storyline.story import reading
from storyline.web.parameters import (
    MAX_NAME,
    MAX_OFFSET,
    MAX_QUERY,
    Addressed,
    Current,
    Format,
    Selected,
)
from storyline.web.replies import PROBLEMS, download, reply, result_reply

router = APIRouter(prefix="/api", tags=["Questions"], responses=PROBLEMS)

_MOST_PARTNERS = 100
_Place = Annotated[
    str, StringConstraints(pattern=r"^[0-9]{1,5}(\.[0-9]+)?,[0-9]{1,5}(\.[0-9]+)?,", max_length=400)
]


@dataclass(frozen=True)
class Unread:
    news: CatchUp
    through: int
    """Send this back to mark just this news as read."""


@router.get("/info", response_model=Info)
def info(selected: Selected) -> Response:
    """What the selection holds: its dates, sources and languages."""
    return reply(selected.story().info())


@router.get("/overview", response_model=Overview)
def overview(selected: Selected, format: Format = None) -> Response:
    """How many documents there are in each period of the story."""
    return result_reply(selected.session, "volume", reading.overview(selected.story()), format)


@router.get("/timeline", response_model=Timeline)
def timeline(
    selected: Selected,
    method: Literal["events", "facts", "updates"] = "events",
    dates: Annotated[int | None, Query(ge=1, le=500, description="The most entries.")] = None,
    per_date: Annotated[
        int | None, Query(ge=1, le=10, description="The most sentences in an entry.")
    ] = None,
    format: Format = None,
) -> Response:
    """Dated key sentences."""
    result = selected.story().timeline(method, dates=dates, per_date=per_date)
    return result_reply(selected.session, method, result, format)


@router.get("/graph", response_model=StoryGraph)
def graph(
    selected: Selected,
    edges: Annotated[int, Query(ge=1, le=MAX_EDGES, description="The most edges.")] = 30,
    node: Annotated[
        str, Query(max_length=MAX_NAME, description="Show this term's bursty partners.")
    ] = "",
    place: Annotated[
        list[_Place] | None,
        Query(max_length=2 * MAX_EDGES, description="X,Y,LABEL: where a node should stay."),
    ] = None,
    format: Format = None,
) -> Response:
    """What set the period apart, as a graph of terms."""
    parts = (given.split(",", 2) for given in place or ())
    places = {label: (float(x), float(y)) for x, y, label in parts}
    story = selected.story()
    if node:
        result = story.partners(node, places=places, edges=_MOST_PARTNERS)
    else:
        result = story.graph(places=places, edges=edges)
    return result_reply(selected.session, "graph", result, format)


@router.get("/topics", response_model=Topic)
def topics(
    selected: Selected,
    words: Annotated[int, Query(ge=0, le=500, description="The length of each summary.")] = 60,
    format: Format = None,
) -> Response:
    """The topic tree. With a topic, only that one has a summary."""
    result = selected.story(by_topic=False).topics(words=words, only=selected.topic)
    return result_reply(selected.session, "topics", result, format)


@router.get("/search", response_model=Hits)
def search(
    selected: Selected,
    terms: Annotated[
        str, Query(max_length=MAX_QUERY, description="A second query, within the first.")
    ] = "",
    limit: Annotated[int, Query(ge=0, le=1_000)] = 20,
    offset: Annotated[int, Query(ge=0, le=MAX_OFFSET)] = 0,
    order: Literal["relevance", "date", "newest"] = "relevance",
    cluster: Annotated[bool, Query(description="Group the hits that are returned.")] = False,
    format: Format = None,
) -> Response:
    """Ranked documents with their best sentence, copies folded."""
    story = selected.story(by_query=bool(terms))
    query = terms or selected.query
    result = story.search(query, limit=limit, offset=offset, order=order, cluster=cluster)
    return result_reply(selected.session, "documents", result, format)


@router.get("/document", response_model=Page)
def document(
    session: Current,
    where: Addressed,
    q: Annotated[str, Query(max_length=2 * MAX_QUERY, description="What to mark.")] = "",
) -> Response:
    """A document, cut into sentences."""
    return reply(reading.page(session.story, where, q))


@router.get("/near", response_model=Hits)
def near(
    session: Current,
    document: Annotated[str, Query(max_length=MAX_NAME, description="The document's id.")],
    limit: Annotated[int, Query(ge=0, le=200)] = 24,
    format: Format = None,
) -> Response:
    """The documents that are most like one document."""
    return result_reply(session, "neighbours", session.story.near(document, limit=limit), format)


@router.get("/copies", response_model=Copies)
def copies(
    session: Current, where: Addressed, of: Literal["sentence", "document"] = "sentence"
) -> Response:
    """Who ran a sentence, or its whole document, earliest first."""
    return reply(reading.copies(session.story, where, of_document=of == "document"))


@router.get("/news", response_model=Unread)
def news(selected: Selected, format: Format = None) -> Response:
    """What is new since the read mark, which stays where it is."""
    result = selected.story().catch_up(peek=True)
    if format:
        return result_reply(selected.session, "news", result, format)
    return reply(Unread(result, result.through))


@router.get("/edits", response_model=Edits)
def edits(session: Current, format: Format = None) -> Response:
    """The sentences that the user pinned, hid, re-dated or annotated."""
    return result_reply(session, "edits", session.story.edits(), format)


@router.get("/report", response_class=Response, responses={200: {"content": {"text/html": {}}}})
def report(selected: Selected) -> Response:
    """The selection as one self-contained page."""
    session = selected.session
    return download(session, "report", selected.story().report(session.title), "html")
