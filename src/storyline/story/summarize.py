"""Summaries of a story, or of plain text."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from os import PathLike
from typing import Any

from storyline.corpus import Corpus, Kind
from storyline.errors import UsageError, choose
from storyline.results.summary import Each, Keywords, Summary
from storyline.story.facade import Story
from storyline.summarizers import summaries
from storyline.summarizers.budget import Length
from storyline.summarizers.focus import in_terms_of
from storyline.summarizers.methods import SUMMARIZERS
from storyline.summarizers.models import ModelSource, load_model
from storyline.summarizers.pool import Request
from storyline.text.query import query_terms

Texts = str | Iterable[str]
Known = Story | Summary | PathLike[str] | Texts
"""What the reader has read: a story, a summary, a `Path`, or text."""


@dataclass(frozen=True, kw_only=True)
class SummaryOptions:
    """All the limits that are given hold. With none, a summary has up to 100 words."""

    method: str | None = None
    """`auto` unless it is given, or `model` belongs to another."""
    words: int | None = None
    sentences: int | None = None
    ratio: float | None = None
    fill: bool = False
    query: str | None = None
    known: Known | None = None
    model: ModelSource | None = None
    explain: bool = False
    seed: int = 0

    def request(self, corpus: Corpus) -> Request:
        return Request(
            query=_asked(corpus, self.query) if self.query and self.query.strip() else None,
            known=None if self.known is None else in_terms_of(corpus, _read(self.known).corpus),
            model=None if self.model is None else load_model(self.model),
            explain=self.explain,
            seed=self.seed,
        )

    def prepare(self, corpus: Corpus) -> tuple[Request, "partial[Summary]"]:
        """The request, and the function that turns a pool into its summary."""
        length = Length(self.words, self.sentences, self.ratio, self.fill)
        request = self.request(corpus)
        fitted = request.model.method if request.model else None
        method = self.method or fitted or "auto"
        choose("summarizer", method, SUMMARIZERS)
        if fitted not in (None, method):
            raise UsageError(f"That model is for the method {fitted}, not {method}.")
        return request, partial(summaries.summary, method=method, length=length)


def summarize(text: Texts, *, title: str | None = None, **options: Any) -> Summary:
    """A summary of a text, or one of several texts. `options` are those of `SummaryOptions`.

    >>> summarize("The dam failed at dawn. Nobody was hurt.", sentences=1, method="lead").text
    'The dam failed at dawn.'
    """
    return summarize_all(_story_of(text, title).corpus, SummaryOptions(**options))


def summarize_all(corpus: Corpus, options: SummaryOptions) -> Summary:
    return summaries.of_all(corpus, *options.prepare(corpus))


def summarize_each(corpus: Corpus, options: SummaryOptions) -> Each[Summary]:
    return Each(tuple(summaries.of_each(corpus, *options.prepare(corpus))))


def keywords_of_all(corpus: Corpus, count: int, options: SummaryOptions) -> Keywords:
    make = partial(summaries.keywords, count=count)
    return summaries.of_all(corpus, options.request(corpus), make)


def keywords_of_each(corpus: Corpus, count: int, options: SummaryOptions) -> Each[Keywords]:
    make = partial(summaries.keywords, count=count)
    return Each(tuple(summaries.of_each(corpus, options.request(corpus), make)))


def _asked(corpus: Corpus, query: str) -> tuple[int, ...]:
    terms = {term for term in query_terms(corpus, query) if term is not None}
    return tuple(sorted(term for term in terms if corpus.terms.kind[term] >= Kind.NUMBER))


def _read(known: Known) -> Story:
    if isinstance(known, Story):
        return known
    if isinstance(known, PathLike):
        return Story.read(known)
    return _story_of(
        [quote.text for quote in known.sentences] if isinstance(known, Summary) else known
    )


def _story_of(text: Texts, title: str | None = None) -> Story:
    texts = list(text) if isinstance(text, Iterable) and not isinstance(text, str) else [text]
    if not all(isinstance(one, str) for one in texts):
        raise UsageError(
            "Give a text, or a list of texts. For files, use Story.read(...).summarize()."
        )
    # Undated documents are ordered by id, so the ids are padded to keep the order given.
    width = len(str(len(texts)))
    records = [
        {"id": f"{number:0{width}}", "title": title, "text": one}
        for number, one in enumerate(texts, 1)
        if one.strip()
    ]
    return Story.read(records) if records else Story()
