"""The task of the interface study: search a period, and pick the sentences that describe it."""

from dataclasses import dataclass
from datetime import date
from functools import cached_property, lru_cache

from storyline.results.base import plain
from storyline.search.documents import search
from storyline.story import Story
from storyline.study.design import Interface
from storyline.study.reading import document_view, picked, sentence_of
from storyline.study.record import Json
from storyline.study.steps import Action, Events, Refusal, Step, elapsed, last

HITS_A_PAGE = 10


class Stretch:
    """One period of one story, as every participant meets it."""

    def __init__(self, story: Story, start: date, end: date, terms: int, edges: int) -> None:
        self.start, self.end = start, end
        self._story, self._sizes = story.between(start, end), {"terms": terms, "edges": edges}
        self.corpus = self._story.corpus
        self.hits = lru_cache(maxsize=512)(self._hits)

    def aid(self, interface: Interface) -> Json:
        """The one part in which the interfaces differ."""
        return self._aids[interface]

    @cached_property
    def _aids(self) -> dict[Interface, Json]:
        temporal, local = self._graph("time"), self._graph("local")
        queries = {node["label"]: node["query"] for node in temporal["nodes"]}
        pairs = [
            {"label": f"{e['a']} + {e['b']}", "query": f"{queries[e['a']]} {queries[e['b']]}"}
            for e in temporal["edges"]
        ]
        return {
            "STORIES": {"graph": temporal},
            "GRAPH": {"graph": local},
            "SUGGEST": {"suggestions": pairs},
            "S.BOX": {},
        }

    def _graph(self, weight: str) -> Json:
        """Only what is drawn: nothing tells the two graphs apart but their edges."""
        graph = self._story.graph(
            published=True, weight=weight, places=None, compare=False, **self._sizes
        )
        edges = [{"a": edge.a, "b": edge.b, "weight": edge.weight} for edge in graph.edges]
        return {
            "nodes": plain(graph.nodes),
            "edges": edges,
            "width": graph.width,
            "height": graph.height,
        }

    def _hits(self, query: str, offset: int) -> Json:
        found = search(
            self.corpus,
            query,
            limit=HITS_A_PAGE,
            offset=offset,
            order="relevance" if query else "date",
        )
        hits = [hit | {"sentence": hit["sentence"] | {"url": None}} for hit in plain(found.hits)]
        return {"hits": hits, "distinct": found.distinct, "offset": offset, "page": HITS_A_PAGE}


@dataclass(frozen=True, kw_only=True)
class SearchTask(Step):
    kind = "search"
    needs_start = True

    stretch: Stretch
    interface: Interface
    seconds: float

    def content(self, events: Events, now: float) -> Json:
        left = max(self.seconds - elapsed(events, now), 0)
        query, offset = _listing(events)
        opened = last(events, "open")
        return {
            "seconds_left": left,
            "aid": self.stretch.aid(self.interface),
            "query": query,
            "results": self.stretch.hits(query, offset) if left else None,
            "document": opened and document_view(self.stretch.corpus, opened.data["document"]),
            "opened": [event.data["document"] for event in events if event.action == "open"],
            "picked": list(picked(events).values()),
        }

    def work(self, action: Action, events: Events, now: float) -> Json:
        if action.action in ("pick", "unpick"):
            opened = last(events, "open")
            is_open = opened is not None and opened.data["document"] == action.document
            if not is_open and (action.document, action.sentence) not in picked(events):
                raise Refusal("Open a document to pick its sentences.")
            return sentence_of(self.stretch.corpus, action)
        if elapsed(events, now) >= self.seconds:
            raise Refusal("Time is up. You can finish the open document, but not look further.")
        if action.action == "open":
            return {"document": document_view(self.stretch.corpus, action.document)["id"]}
        if action.action == "page":
            return {"query": _listing(events)[0], "offset": action.offset}
        query = " ".join(action.query.split())
        return {"query": query, "via": action.via, "found": self.stretch.hits(query, 0)["distinct"]}


def _listing(events: Events) -> tuple[str, int]:
    """The query whose results are shown, and from which hit on."""
    latest = last(events, "search", "page")
    return (latest.data["query"], latest.data.get("offset", 0)) if latest else ("", 0)
