"""Checking a quotation: its document, the sentences around it, and who else ran it."""

import textwrap
from dataclasses import replace

import numpy as np

from storyline.corpus import Flag
from storyline.corpus.axis import fitting_step, time_axis
from storyline.results.quote import Quote
from storyline.results.reading import Context, Copies, Overview, Page, Passage
from storyline.search.query import parse
from storyline.search.snippets import marked
from storyline.story.edits import Address, honour, locate
from storyline.story.facade import Story

PAGE_SENTENCES = 400
CONTEXT_CHARACTERS = 300
MOST_COPIES = 200
_FEWEST_PERIODS, _MOST_PERIODS = 120, 800


def overview(story: Story, *, whole: bool = True) -> Overview:
    """The selection's documents over time: at all times of the `whole` story, or in its period."""
    corpus = story.background if whole else story.corpus
    frame = corpus.whole if whole else corpus
    most = min(max(len(frame), _FEWEST_PERIODS), _MOST_PERIODS)
    axis = frame.cached(
        ("overview", story.zone), lambda: time_axis(frame, fitting_step(frame, most), story.zone)
    )
    periods = [axis.period(number) for number in range(len(axis))]
    return Overview(
        axis.step,
        tuple(period.start for period in periods if period.start),
        tuple(period.end for period in periods if period.end),
        tuple(axis.count(corpus.docs).tolist()),
    )


def page(story: Story, where: Address | Quote, query: str = "") -> Page:
    """The document around a sentence, with the query's matches marked."""
    whole = story.corpus.whole
    doc, document = whole.find(where.document), story.document(where.document, where.revision)
    origin = document.date, document.source, document.source_type, document.url
    texts = {"title": document.title or "", "text": document.text}
    earlier = later = None
    if where.revision is None:
        sentences = whole.sentences_of(np.array([doc]))
        in_title = whole.sentences.flags[sentences] & Flag.TITLE > 0
        body = sentences[~in_title]
        at = np.searchsorted(
            whole.sentences.end[body], where.start * (where.field == "text"), "right"
        )
        first = min(int(at), max(len(body) - 1, 0)) // PAGE_SENTENCES * PAGE_SENTENCES
        shown = np.append(sentences[in_title], body[first : first + PAGE_SENTENCES])
        if first:
            earlier = int(whole.sentences.start[body[first - 1]])
        if first + PAGE_SENTENCES < len(body):
            later = int(whole.sentences.start[body[first + PAGE_SENTENCES]])
        parsed = parse(whole, query)
        quotes = [marked(whole, sentence, parsed) for sentence in shown.tolist()]
    else:
        spans = {"title": (0, len(texts["title"])), where.field: (where.start, where.end or 0)}
        quotes = [
            Quote(text, document.id, field, start, stop, *origin, 1, revision=where.revision)
            for field, (start, stop) in spans.items()
            if (text := texts[field][start:stop])
        ]

    passages: dict[str, list[Passage]] = {"title": [], "text": []}
    reached: dict[str, int] = {}
    for quote in quotes:
        start = reached.get(quote.field, 0 if earlier is None else quote.start)
        passages[quote.field].append(Passage(texts[quote.field][start : quote.start], quote))
        reached[quote.field] = quote.end
    result = Page(
        document.id,
        *origin,
        language=whole.documents.language_names[whole.documents.language[doc]],
        title=tuple(passages["title"]),
        text=tuple(passages["text"]),
        after="" if later else document.text[reached.get("text", 0) :],
        earlier=earlier,
        later=later,
        revision=where.revision,
    )
    return honour(result, whole, story.store, hide=False)


def context(story: Story, quote: Quote) -> Context:
    """The title and a sentence on either side, but none that is hidden or boilerplate."""
    whole = story.corpus.whole
    if quote.revision is not None:
        return Context(None, "", "")
    sentence = locate(whole, quote)
    doc = whole.sentences.document[sentence]

    def shown(other: int, *, title: bool = False) -> str:
        if other == sentence or not 0 <= other < len(whole.sentences):
            return ""
        flags = whole.sentences.flags[other] & (Flag.TITLE | Flag.BOILERPLATE)
        if whole.sentences.document[other] != doc or flags != Flag.TITLE * title:
            return ""
        quotes = honour((whole.quote(other),), whole, story.store)
        return "".join(_shortened(quote.text) for quote in quotes)

    title = shown(int(whole.documents.sentences[doc]), title=True)
    return Context(title or None, shown(sentence - 1), shown(sentence + 1))


def copies(story: Story, where: Address | Quote, *, of_document: bool = False) -> Copies:
    """The copies of a sentence or, each by its first sentence, of the whole document."""
    whole = story.corpus.whole
    table, documents, sentence = whole.sentences, whole.documents, locate(whole, where)
    if of_document:
        group = documents.original == documents.original[table.document[sentence]]
        same = whole.sentences_of(np.flatnonzero(group))
    else:
        same = np.flatnonzero(table.original == table.original[sentence])
    docs, first = np.unique(table.document[same], return_index=True)
    quotes = (replace(quote, copies=1) for quote in whole.quotes(same[first[:MOST_COPIES]]))
    return Copies(len(docs), len(np.unique(documents.source[docs])), tuple(quotes))


def _shortened(text: str) -> str:
    lines = textwrap.wrap(text, CONTEXT_CHARACTERS)
    return "".join(lines[:1]) + " …" * (len(lines) > 1)
