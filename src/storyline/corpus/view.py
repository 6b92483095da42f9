"""A selection of a story's documents: the one thing that every method reads."""

from collections.abc import Callable, Hashable, Iterable
from datetime import UTC, datetime, tzinfo
from functools import cached_property
from threading import RLock
from typing import Any, Literal, SupportsIndex, TypeVar

import numpy as np

from storyline.arrays import Ints, Mask, Ragged, first_of_group, ranges
from storyline.corpus.columns import UNDATED, Analysis, Flag, Kind
from storyline.documents import Document
from storyline.errors import UsageError
from storyline.periods import Period, day_number, day_of, instant_of
from storyline.results.quote import Quote

Value = TypeVar("Value")
Fetch = Callable[[int], Document]


class Corpus:
    """Some or all documents of an analysed story.

    The tables (`documents`, `sentences`, `terms` and so on) always cover the whole story, so an
    index means the same in every view. What the view selects is in `docs`, `all_sentences`,
    `voices` and `quotable`, each an array of indexes in rising order.
    """

    def __init__(self, analysis: Analysis, fetch: Fetch) -> None:
        self.analysis = analysis
        self.documents, self.sentences = analysis.documents, analysis.sentences
        self.tokens, self.forms, self.terms = analysis.tokens, analysis.forms, analysis.terms
        self.phrases, self.mentions = analysis.phrases, analysis.mentions
        self.whole = self
        self.docs: Ints = np.arange(len(self.documents), dtype=np.int32)
        self._fetch = fetch
        self._cache: dict[Hashable, Any] = {}
        self._locks: dict[Hashable, RLock] = {}

    def __len__(self) -> int:
        return len(self.docs)

    def cached(self, key: Hashable, make: Callable[[], Value]) -> Value:
        """Make something once for this view. On `corpus.whole` it lasts until the story changes."""
        if key not in self._cache:
            with self._locks.setdefault(key, RLock()):
                if key not in self._cache:
                    self._cache[key] = make()
        value: Value = self._cache[key]
        return value

    # Narrower views

    def select(self, chosen: Mask | Ints) -> "Corpus":
        """This view's documents that are `chosen`: by a mask over the whole story, or by index."""
        if chosen.dtype != np.bool_:
            chosen = _mask(chosen, len(self.documents))
        docs = self.docs[chosen[self.docs]]
        if len(docs) == len(self.docs):
            return self
        view = Corpus(self.analysis, self._fetch)
        view.whole, view.docs = self.whole, docs
        return view

    def between(self, period: Period) -> "Corpus":
        """The documents published in a period. Undated ones are in none but the endless one."""
        if period.is_everything:
            return self
        inside = self.documents.day != UNDATED
        for moment, compare in ((period.start, np.greater_equal), (period.end, np.less_equal)):
            if isinstance(moment, datetime):
                inside &= compare(self.documents.time, int(moment.timestamp()))
            elif moment is not None:
                inside &= compare(self.documents.day, day_number(moment))
        return self.select(inside)

    @cached_property
    def dated(self) -> "Corpus":
        return self.select(self.documents.day != UNDATED)

    # What the view holds

    @cached_property
    def doc_mask(self) -> Mask:
        return _mask(self.docs, len(self.documents))

    @cached_property
    def all_sentences(self) -> Ints:
        return self.sentences_of(self.docs)

    @cached_property
    def voices(self) -> Ints:
        """The sentences that statistics count: no boilerplate, and of copies the earliest."""
        sentences = self.all_sentences
        sentences = sentences[self.sentences.flags[sentences] & Flag.BOILERPLATE == 0]
        return _earliest(sentences, self.sentences.original)

    @cached_property
    def quotable(self) -> Ints:
        """The voices that read well alone. A small view with few of them gets the next best too."""
        quality = self.sentences.quality[self.voices]
        good = self.voices[quality >= 0.5]
        return good if len(good) >= 5 else self.voices[quality > 0]

    @cached_property
    def distinct_docs(self) -> Ints:
        """The view's documents, with only the earliest of each group of copies."""
        return _earliest(self.docs, self.documents.original)

    @property
    def language(self) -> str:
        """The commonest language in the view."""
        if not len(self):
            return "en"
        return self.documents.language_names[
            np.bincount(self.documents.language[self.docs]).argmax()
        ]

    def sentences_of(self, docs: Ints) -> Ints:
        starts = self.documents.sentences[docs]
        return ranges(starts, self.documents.sentences[1:][docs] - starts).astype(np.int32)

    def positions(self, sentences: Ints) -> Ints:
        """Each sentence's place in its document, from 0, the title included."""
        return sentences - self.documents.sentences[self.sentences.document[sentences]]

    # Terms, a row for each sentence of the story: use `.take(sentences)`

    @property
    def words(self) -> Ragged:
        """The term of every word, stop words too."""
        return self.whole.cached(
            "words", lambda: Ragged(self.forms.term[self.tokens.form], self.sentences.tokens)
        )

    @property
    def content_words(self) -> Ragged:
        """The terms of the words that are not stop words."""
        return self.whole.cached("content words", lambda: self._content(self.words))

    @property
    def units(self) -> Ragged:
        """As `content_words`, but a name or phrase is one term."""
        return self.whole.cached("units", self._units)

    def _units(self) -> Ragged:
        terms = self.words.values.copy()
        terms[ranges(self.phrases.token, self.phrases.length)] = -1
        terms[self.phrases.token] = self.phrases.term
        return self._content(Ragged(terms, self.sentences.tokens))

    def _content(self, terms: Ragged) -> Ragged:
        # The appended value is what -1, a word swallowed by a phrase, looks up.
        return terms.keep(np.append(self.terms.kind >= Kind.NUMBER, False)[terms.values])

    # From indexes back to text

    def document(self, doc: SupportsIndex) -> Document:
        return self._fetch(int(self.documents.row[doc]))

    def find(self, document_id: str) -> int:
        """The index of the document with this id."""
        doc = self.documents.id.find(document_id)
        if doc is None:
            raise UsageError(f"No document has the id {document_id!r}.")
        return doc

    def text(self, sentence: SupportsIndex) -> str:
        document = self.document(self.sentences.document[sentence])
        whole: str = getattr(document, self._field(sentence))
        return whole[self.sentences.start[sentence] : self.sentences.end[sentence]]

    def quote(self, sentence: SupportsIndex) -> Quote:
        document = self.document(self.sentences.document[sentence])
        return Quote(
            text=self.text(sentence),
            document=document.id,
            field=self._field(sentence),
            start=int(self.sentences.start[sentence]),
            end=int(self.sentences.end[sentence]),
            published=document.date,
            source=document.source,
            source_type=document.source_type,
            url=document.url,
            copies=int(self.copies[sentence]),
        )

    def quotes(self, sentences: Iterable[SupportsIndex]) -> tuple[Quote, ...]:
        return tuple(self.quote(sentence) for sentence in sentences)

    def sentence_at(self, document_id: str, field: str, start: int) -> int | None:
        """The sentence that a quotation came from, if the story still has it."""
        doc = self.documents.id.find(document_id)
        sentences = [] if doc is None else self.sentences_of(np.array([doc])).tolist()
        for sentence in sentences:
            if self._field(sentence) == field and self.sentences.end[sentence] > start:
                return int(sentence)
        return None

    def _field(self, sentence: SupportsIndex) -> Literal["text", "title"]:
        return "title" if self.sentences.flags[sentence] & Flag.TITLE else "text"

    @property
    def copies(self) -> Ints:
        """For each sentence of the story, how many documents carry it, its own included."""
        return self.whole.cached("copies", self._count_copies)

    def _count_copies(self) -> Ints:
        original, document = self.sentences.original, self.sentences.document
        later = np.flatnonzero(document[original] != document)
        pairs = np.unique(original[later].astype(np.int64) << 32 | document[later])
        return (np.bincount(pairs >> 32, minlength=len(original)).astype(np.int32) + 1)[original]

    def span(self, zone: tzinfo = UTC, *, hours: bool = False) -> Period | None:
        """From the first dated document to the last, in days or to the second."""
        docs = self.dated.docs
        if not len(docs):
            return None
        if hours:
            first, last = self.documents.time[docs[[0, -1]]]
            return Period(instant_of(first, zone), instant_of(last, zone))
        days = self.documents.day[docs]
        return Period(day_of(days.min()), day_of(days.max()))


def _mask(indexes: Any, size: int) -> Mask:
    mask = np.zeros(size, np.bool_)
    mask[indexes] = True
    return mask


def _earliest(indexes: Ints, original: Ints) -> Ints:
    """Of the `indexes` that share an original, the first."""
    groups = original[indexes]
    keep = groups == indexes
    # Only copies whose original is outside the view have to be compared with each other.
    orphans = np.flatnonzero(~_mask(indexes, len(original))[groups])
    names, numbered = np.unique(groups[orphans], return_inverse=True)
    keep[orphans[first_of_group(numbered, len(names))]] = True
    return np.compress(keep, indexes)
