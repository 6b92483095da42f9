"""Pinning, hiding, re-dating and annotating sentences, and the effect of that on results.

An edit covers a sentence's copies too, and follows it into a rewritten document.
"""

from dataclasses import dataclass, fields, is_dataclass, replace
from datetime import UTC, date, datetime, tzinfo
from typing import Any, Literal, TypeVar

import numpy as np

from storyline.corpus import Corpus
from storyline.errors import UsageError
from storyline.periods import Moment, parse_moment
from storyline.results.edits import Edit, Edits
from storyline.results.quote import Quote
from storyline.store import Store, rows
from storyline.store import edits as saved

MAX_NOTE = 10_000
MAX_NAME = 200
Value = TypeVar("Value")
_Key = int | str


@dataclass(frozen=True)
class Address:
    """Where a sentence stands. A `Quote` will do in its place."""

    document: str
    start: int = 0
    field: Literal["text", "title"] = "text"
    revision: int | None = None
    end: int | None = None
    """Needed only with `revision`: an earlier text is not cut into sentences."""


def locate(corpus: Corpus, where: Address | Quote) -> int:
    """The index of a sentence of a document's current text."""
    corpus.find(where.document)
    sentence = corpus.sentence_at(where.document, where.field, where.start)
    if sentence is None:
        raise UsageError(f"The {where.field} of {where.document!r} has no sentence there.")
    return sentence


def edit(
    corpus: Corpus,
    store: Store,
    where: Address | Quote,
    *,
    pinned: bool | None = None,
    hidden: bool | None = None,
    date: str | Moment | None = None,
    note: str | None = None,
    listed: str | Moment | None = None,
    zone: tzinfo = UTC,
) -> None:
    """Change what is given, and keep the rest. An empty `date` or `note` takes it away."""
    if note and len(note) > MAX_NOTE:
        raise UsageError(f"A note can have {MAX_NOTE:,} characters, not {len(note):,}.")
    with store.writing():
        place = _place(corpus.whole, store, where)
        key = key_of(corpus, _quote(corpus.whole, store, place))
        place, old = Book.of(corpus, store).rows.get(key, (place, saved.Choices()))
        choices = saved.Choices(
            pinned=old.pinned and not hidden if pinned is None else pinned,
            hidden=old.hidden and not pinned if hidden is None else hidden,
            date=old.date if date is None else _written(date, zone),
            listed=old.listed if old.date or not listed else _written(listed, zone),
            note=old.note if note is None else note.strip() or None,
        )
        saved.set_sentence(store, place, choices)


def rename_topic(store: Store, labels: dict[int, str], topic: int, name: str | None) -> None:
    """Give a topic, one of `labels`, the user's own name; with none, its label comes back."""
    name = " ".join((name or "").split())
    if topic not in labels:
        raise UsageError(f"No topic has the id {topic}.")
    if len(name) > MAX_NAME:
        raise UsageError(f"A topic's name can have {MAX_NAME} characters, not {len(name):,}.")
    if any(label.casefold() == name.casefold() for id, label in labels.items() if id != topic):
        raise UsageError(f"Another topic is called {name!r}. Choose another name.")
    saved.set_topic_name(store, topic, name)


def topic_called(store: Store, name: str | int) -> str:
    """The id of the topic that the user gave this name; any other name comes back as it is."""
    names = saved.topic_names(store) if isinstance(name, str) else {}
    wanted = str(name).strip().casefold()
    return str(next((id for id, own in names.items() if own.casefold() == wanted), name))


def listing(corpus: Corpus, store: Store) -> Edits:
    """The edits to the view's documents, in order of publication."""
    edits = [e for e in Book.of(corpus, store).edits.values() if holder(corpus, e.sentence)]
    return Edits(tuple(sorted(edits, key=lambda edit: corpus.find(edit.sentence.document))))


def honour(result: Value, corpus: Corpus, store: Store, *, hide: bool = True) -> Value:
    """Any result without its hidden sentences, and with pins, notes and topics' names."""
    book, names = Book.of(corpus, store), saved.topic_names(store)
    if not book.edits and not names:
        return result

    def is_gone(item: Any) -> bool:
        if isinstance(item, Quote):
            return (
                hide and (edit := book.edits.get(key_of(corpus, item))) is not None and edit.hidden
            )
        return hasattr(item, "date") and getattr(item, "sentences", None) == ()

    def visit(value: Any) -> Any:
        if isinstance(value, Quote):
            edit = book.edits.get(key_of(corpus, value))
            own = edit.sentence if edit else value
            return replace(value, pinned=own.pinned, note=own.note)
        if isinstance(value, tuple):
            return tuple(item for item in map(visit, value) if not is_gone(item))
        if not is_dataclass(value) or isinstance(value, type):
            return value
        changes = {field.name: visit(getattr(value, field.name)) for field in fields(value)}
        for id, label in (("id", "label"), ("topic_id", "topic")):
            if changes.get(id) in names:
                changes[label] = names[changes[id]]
        if changes.get("explanations"):
            pairs = zip(value.sentences, changes["explanations"], strict=True)  # type: ignore[attr-defined]
            changes["explanations"] = tuple(why for quote, why in pairs if not is_gone(quote))
        return replace(value, **changes)

    honoured: Value = visit(result)
    return honoured


@dataclass(frozen=True)
class Book:
    """The saved edits, by the sentence that they are about."""

    rows: dict[_Key, tuple[saved.Place, saved.Choices]]
    edits: dict[_Key, Edit]

    @classmethod
    def of(cls, corpus: Corpus, store: Store) -> "Book":
        book, whole = cls({}, {}), corpus.whole
        quotes: dict[saved.Place, Quote] = whole.cached("edited sentences", dict)
        for place, choices in saved.sentences(store):
            if place not in quotes:
                quotes[place] = _quote(whole, store, place)
            quote = replace(quotes[place], pinned=bool(choices.pinned), note=choices.note)
            given, listed = choices.date, choices.listed or quote.published
            key = key_of(whole, quote)
            book.rows[key] = place, choices
            book.edits[key] = Edit(quote, bool(choices.hidden), _read(given), _read(listed))
        return book


def _place(whole: Corpus, store: Store, where: Address | Quote) -> saved.Place:
    if where.revision is None:
        sentence = locate(whole, where)
        start, stop = whole.sentences.start[sentence], whole.sentences.end[sentence]
        row = whole.documents.row[whole.sentences.document[sentence]]
        return saved.Place(int(row), where.field, int(start), int(stop))
    row = dict(rows.earlier_texts(store).get(where.document, [])).get(where.revision)
    if row is None or where.end is None or where.end <= where.start:
        raise UsageError(f"{where.document!r} has no such sentence in an earlier text.")
    return saved.Place(row, where.field, where.start, where.end)


def _quote(whole: Corpus, store: Store, place: saved.Place) -> Quote:
    """The sentence in its document's current text or, if that has lost it, in the earlier one."""
    document, revision = rows.fetch_revision(store, place.row)
    text = (getattr(document, place.field) or "")[place.start : place.stop]
    if (doc := whole.documents.id.find(document.id)) is not None:
        current = getattr(whole.document(doc), place.field) or ""
        start = place.start if revision is None else current.find(text)
        sentence = whole.sentence_at(document.id, place.field, start) if start >= 0 else None
        if sentence is not None and whole.text(sentence) == text:
            return whole.quote(sentence)
    origin = document.date, document.source, document.source_type, document.url
    return Quote(
        text, document.id, place.field, place.start, place.stop, *origin, 1, revision=revision
    )


def key_of(corpus: Corpus, quote: Quote) -> _Key:
    """The same for a sentence and its copies."""
    is_current = quote.revision is None
    sentence = corpus.sentence_at(quote.document, quote.field, quote.start) if is_current else None
    return quote.text if sentence is None else int(corpus.sentences.original[sentence])


def holder(corpus: Corpus, quote: Quote) -> Quote | None:
    """The quotation if the view has its document, or else its earliest copy in the view."""
    doc = corpus.documents.id.find(quote.document)
    if doc is not None and corpus.doc_mask[doc]:
        return quote
    if quote.copies == 1:
        return None
    copies = np.flatnonzero(corpus.sentences.original == key_of(corpus, quote))
    copies = copies[corpus.doc_mask[corpus.sentences.document[copies]]]
    if not len(copies):
        return None
    return replace(corpus.quote(copies[0]), pinned=quote.pinned, note=quote.note)


def _written(moment: str | Moment, zone: tzinfo) -> str | None:
    return parse_moment(moment, zone).isoformat() if moment else None


def _read(text: str | None) -> Moment | None:
    """A time keeps its own offset, since its day is the one that was written."""
    if text is None or len(text) == 10:
        return date.fromisoformat(text) if text else None
    moment = datetime.fromisoformat(text)
    return moment if moment.tzinfo else moment.replace(tzinfo=UTC)
