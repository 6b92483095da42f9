"""`Story`: a method a question. Each imports what it needs, so that a command starts quickly."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import UTC, tzinfo
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, Self, TypeVar

from storyline.corpus import Corpus
from storyline.documents import Batch, Document, ReadLog, ReadOptions
from storyline.errors import UsageError, choose
from storyline.periods import Moment, Period, Step, parse_moment, time_zone
from storyline.store import Store, rows
from storyline.store.analysis import Analyst
from storyline.store.file import is_story_file
from storyline.story import edits
from storyline.story.selection import Filter, view

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from storyline.results.edits import Edits
    from storyline.results.follows import Follows, Refreshed
    from storyline.results.graph import Evidence, StoryGraph, StoryGraphs
    from storyline.results.hits import Hits
    from storyline.results.info import Added, Info
    from storyline.results.quote import Quote
    from storyline.results.summary import Each, Keywords, Summary
    from storyline.results.timeline import Timeline
    from storyline.results.topic import CatchUp, Topic
    from storyline.sources import Input
    from storyline.story.edits import Address

Value = TypeVar("Value")
Names = str | Sequence[str] | None
Places = Mapping[str, tuple[float, float]]


@dataclass(frozen=True, eq=False, repr=False)
class Story:
    """Documents about one subject, in memory or in a file; or a part of them.

    Make one with `Story.read` or `Story.open`. Threads may share it.
    """

    analyst: Analyst = field(default_factory=lambda: Analyst(Store()))
    period: Period = field(default_factory=Period)
    filters: tuple[Filter, ...] = ()
    zone: tzinfo = UTC
    reading: Added | None = None
    """What `Story.read` has to say about its input."""

    @classmethod
    def read(cls, *inputs: Input, executor: Executor | None = None, **options: Any) -> Self:
        """Read files, folders, addresses, data frames or dicts into memory, or open a story file.

        `options` are the fields of `ReadOptions`, such as `text_column="body"`.
        """
        paths = [Path(given) for given in inputs if isinstance(given, str | PathLike)]
        if len(inputs) == 1 and paths and is_story_file(paths[0]):
            return cls.open(paths[0], create=False)
        story = cls()
        return replace(story, reading=story.add(*inputs, executor=executor, **options))

    @classmethod
    def open(
        cls, path: str | PathLike[str], *, create: bool = True, read_only: bool = False
    ) -> Self:
        """Open a story file. If it is `read_only`, not even topics and updates are recorded."""
        return cls(Analyst(Store(Path(path), create=create, read_only=read_only)))

    def save(self, path: str | PathLike[str]) -> Self:
        """Copy the whole story to a new file, and return it opened from there."""
        self.store.copy_to(Path(path))
        return replace(self, analyst=Analyst(Store(Path(path))))

    def close(self) -> None:
        self.store.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def __len__(self) -> int:
        return len(self.corpus)

    def __repr__(self) -> str:
        return f"<Story of {len(self):,} documents in {self.store.path or 'memory'}>"

    # Documents

    def add(self, *inputs: Input, executor: Executor | None = None, **options: Any) -> Added:
        """Add the documents that the story lacks: all of them or, after an error, none."""
        from storyline.story.inputs import batches

        log = ReadLog()
        return self.add_batches(
            batches(inputs, ReadOptions(**options), log, executor), log, executor
        )

    def add_batches(
        self, batches: Iterable[Batch], log: ReadLog, executor: Executor | None = None
    ) -> Added:
        from storyline.store import changes

        return changes.add(self.analyst, batches, log, executor)

    def remove(self, *ids: str) -> int:
        """Erase the documents with these ids or, with none, those of a narrowed story."""
        from storyline.store import changes

        if not ids and not self.filters and self.period.is_everything:
            raise UsageError("Say which documents to remove: by id, period, source or query.")
        corpus = self.corpus
        for id in ids:
            corpus.find(id)
        return changes.remove(self.analyst, ids or corpus.documents.id.take(corpus.docs).to_list())

    def documents(self) -> Iterator[Document]:
        """In order of time, the undated ones last."""
        corpus = self.corpus
        return rows.fetch_many(self.store, corpus.documents.row[corpus.docs].tolist())

    def document(self, id: str, revision: int | None = None) -> Document:
        """A document's current text, or the earlier one that a quotation's `revision` names."""
        corpus = self.analyst.corpus()
        current = corpus.document(corpus.find(id))
        if revision is None:
            return current
        earlier = {str(number): row for number, row in rows.earlier_texts(self.store).get(id, [])}
        return rows.fetch(self.store, choose("revision", str(revision), earlier))

    def info(self) -> Info:
        from storyline.story.describe import describe

        return describe(self.corpus, self.store)

    # Following

    def follow(self, *sources: str, query: str | None = None, full_text: bool = False) -> Follows:
        """Follow feeds, sites, OPML files and searches such as "gdelt:flood". See `refresh`."""
        from storyline.story import following

        len(Story().where(query))  # a wrong query is refused now, and not at each refresh
        return following.follow(self.store, sources, query, full_text)

    def unfollow(self, *sources: str) -> int:
        """Stop following these sources. Their documents stay."""
        from storyline.story import following

        return following.unfollow(self.store, sources)

    def follows(self) -> Follows:
        """Each followed source with its last success and last error. It fetches nothing."""
        from storyline.results.follows import Follows
        from storyline.story import following

        return Follows(following.followed(self.store))

    def refresh(self, *, force: bool = False) -> Refreshed:
        """Fetch and add what is new. With `force`, also from sources that keep failing."""
        from storyline.story.refreshing import refresh

        return refresh(self, force)

    # Parts of the story

    def between(self, start: str | Moment | None = None, end: str | Moment | None = None) -> Self:
        """The period from `start` to `end`, both included: "2010-05", "2010-05-24T14:00"."""
        return replace(self, period=self.period.within(Period.parse(start, end, self.zone)))

    def where(
        self,
        query: str | None = None,
        *,
        source: Names = None,
        source_type: Names = None,
        language: Names = None,
        topic: str | int | None = None,
    ) -> Self:
        """The documents that meet every condition. Of several names, any one will do."""
        filters = (
            Filter("topic", () if topic is None else (edits.topic_called(self.store, topic),)),
            Filter("source", _names(source)),
            Filter("source_type", _names(source_type)),
            Filter("language", _names(language)),
            Filter("query", _names(query and query.strip())),
        )
        return replace(self, filters=(*self.filters, *(kept for kept in filters if kept.values)))

    def in_timezone(self, name: str | None) -> Self:
        """The same story, with hours read and shown in a zone such as "Europe/Kyiv"."""
        return replace(self, zone=time_zone(name))

    @property
    def store(self) -> Store:
        return self.analyst.store

    @property
    def corpus(self) -> Corpus:
        """The arrays that methods read."""
        return view(self.analyst.corpus(), self.store, self.filters, self.period)

    @property
    def background(self) -> Corpus:
        """As `corpus`, but at all times: what a period is compared with and explained by."""
        return view(self.analyst.corpus(), self.store, self.filters, Period())

    # Questions

    def timeline(
        self,
        method: str = "events",
        *,
        dates: int | None = None,
        per_date: int | None = None,
        step: Step | Literal["auto"] = "auto",
        focus: Names = None,
        weights: str | PathLike[str] | None = None,
        **options: Any,
    ) -> Timeline:
        """Dated key sentences. The period bounds the entries; later documents still count."""
        from storyline.story.pins import honour_timeline
        from storyline.timeline import METHODS
        from storyline.timeline.request import Request

        request = Request(
            period=self.period,
            dates=dates,
            per_date=per_date,
            step=step,
            focus=_names(focus),
            zone=self.zone,
            weights=Path(weights) if weights else None,
            store=self.store,
            **options,
        )
        corpus = self.background
        timeline = choose("method", method, METHODS)(corpus, request)
        return honour_timeline(timeline, corpus, self.store, request)

    def search(
        self,
        query: str,
        *,
        limit: int = 10,
        offset: int = 0,
        order: Literal["relevance", "date", "newest"] = "relevance",
        cluster: bool = False,
    ) -> Hits:
        """Ranked documents, each with its best sentence. An empty query lists them all."""
        from storyline.search.documents import search

        return search(
            self.corpus,
            query,
            limit=limit,
            offset=offset,
            order=order,
            cluster=cluster,
            zone=self.zone,
        )

    def near(self, document: str, **options: Any) -> Hits:
        """A document's neighbours by text, time and names. See `search.neighbours`."""
        from storyline.search.neighbours import neighbours

        return neighbours(self.corpus, document, **options)

    def graph(
        self, *, compare: bool = False, places: Places | None = None, **options: Any
    ) -> StoryGraph:
        """What set the period apart. `options` are the fields of `GraphOptions`."""
        from storyline.patterns.graphs import story_graph
        from storyline.patterns.options import GraphOptions

        return story_graph(
            self.background, self.period, GraphOptions(**options), compare=compare, places=places
        )

    def graphs(self, step: Step | Literal["auto"] = "auto", **options: Any) -> StoryGraphs:
        """A graph for each step of the period, with its edges marked new, continuing or gone."""
        from storyline.patterns.graphs import graph_sequence
        from storyline.patterns.options import GraphOptions

        return graph_sequence(
            self.background, self.period, step, GraphOptions(**options), zone=self.zone
        )

    def partners(self, term: str, *, places: Places | None = None, **options: Any) -> StoryGraph:
        """All of a term's bursty partners in the period."""
        from storyline.patterns.graphs import partners
        from storyline.patterns.options import GraphOptions

        return partners(self.background, self.period, term, GraphOptions(**options), places=places)

    def evidence(self, a: str, b: str, *, limit: int = 5, **options: Any) -> Evidence:
        """The sentences behind an edge of the period's graph."""
        from storyline.patterns.evidence import evidence
        from storyline.patterns.options import GraphOptions

        found = evidence(self.background, self.period, a, b, GraphOptions(**options), limit=limit)
        return self._edited(found)

    def summarize(self, **options: Any) -> Summary:
        """One cited summary of all the documents. `options` are the fields of `SummaryOptions`."""
        from storyline.story.summarize import SummaryOptions, summarize_all

        return self._edited(summarize_all(self.corpus, SummaryOptions(**options)))

    def summarize_each(self, **options: Any) -> Each[Summary]:
        from storyline.story.summarize import SummaryOptions, summarize_each

        return summarize_each(self.corpus, SummaryOptions(**options))

    def keywords(self, count: int = 10, **options: Any) -> Keywords:
        """Key phrases, best first. `query` and `known` are as for `summarize`."""
        from storyline.story.summarize import SummaryOptions, keywords_of_all

        return keywords_of_all(self.corpus, count, SummaryOptions(**options))

    def keywords_each(self, count: int = 10, **options: Any) -> Each[Keywords]:
        from storyline.story.summarize import SummaryOptions, keywords_of_each

        return keywords_of_each(self.corpus, count, SummaryOptions(**options))

    def topics(self, **options: Any) -> Topic:
        """The topic tree with its summaries: `words`, `members`, `compact`, `regrow`, `broader`."""
        from storyline.topics import topics

        return self._edited(topics(self.corpus, self.store, zone=self.zone, **options))

    def catch_up(
        self, *, since: str | Moment | None = None, peek: bool = False, **options: Any
    ) -> CatchUp:
        """What is new since the last catch-up. Of the whole story, it also moves the read mark."""
        from storyline.timeline.catchup import catch_up

        corpus = self.corpus
        moment = parse_moment(since, self.zone) if since else None
        news = catch_up(corpus, self.store, since=moment, **options)
        if not peek and since is None and corpus is corpus.whole:
            self.mark_read(news)
        return self._edited(news)

    def mark_read(self, news: CatchUp) -> None:
        """Move the read mark past a catch-up that was made with `peek=True`."""
        from storyline.timeline.catchup import mark_read

        mark_read(self.corpus, self.store, news)

    def report(self, title: str = "Story", **options: Any) -> str:
        """One self-contained HTML page: `dates`, `per_date`, `graphs`."""
        from storyline.story.report import report

        return report(self, title, **options)

    # The user's own changes, which every answer honours

    def edit(self, sentence: Quote | Address, **changes: Any) -> None:
        """Pin, hide, re-date or annotate a sentence: `pinned`, `hidden`, `date`, `note`."""
        edits.edit(self.corpus, self.store, sentence, zone=self.zone, **changes)

    def edits(self) -> Edits:
        return edits.listing(self.corpus, self.store)

    def rename_topic(self, topic: int, name: str | None) -> None:
        """Give the topic with this id another name or, with none, its own label back."""
        labels = {node.id: node.label for _, node in Story(self.analyst).topics(words=0).walk()}
        edits.rename_topic(self.store, labels, topic, name)

    def _edited(self, result: Value) -> Value:
        return edits.honour(result, self.corpus, self.store)


def _names(names: Names) -> tuple[str, ...]:
    return () if not names else (names,) if isinstance(names, str) else tuple(names)
