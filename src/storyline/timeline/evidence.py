"""Which sentences bear on which days."""

from dataclasses import dataclass, fields
from typing import Final, Self

import numpy as np

from storyline.arrays import Ints, Mask, count_keys, find_keys, ranges, run_starts
from storyline.corpus import Corpus, Flag, Kind
from storyline.corpus.columns import Mentions
from storyline.text.wording import cues_of, forms_of, is_forecast
from storyline.timeline.years import settled_mentions

LEAD = 3
"""How many sentences make a document's lead."""
_OPENING = 8
"""How far into a document a sentence without a date is taken to be about its news."""
_LEAST_HEADINGS = 4
_UNDER_A_HEADING = 4
_FRESH = 6
"""A lead that names a day further back than this is giving background."""


class Tie:
    """How a sentence is tied to a day."""

    REPORT: Final = 0  # names the day, as past
    PLAN: Final = 1  # names the day, as still to come
    UNDATED: Final = 2  # names no day, and opens a document of that day or soon after


@dataclass(frozen=True)
class Evidence:
    """A row for each tie between a sentence and a day, by day and then sentence."""

    sentence: Ints
    document: Ints
    day: Ints
    tie: Ints
    lag: Ints
    """Days from the day to the publication."""
    place: Ints
    """The sentence's place in its document, from 0, boilerplate not counted."""
    explicit: Mask
    """Names the day by its number and month."""
    with_year: Mask
    named_before: Mask
    """The sentence names another day first."""
    days_named: Ints
    days_recalled: Ints
    """How many past days its document names by number. A chronology has many."""
    news_day: Mask
    """The document's lead is about this day."""
    in_document: Mask
    """Some sentence of the document reports this day."""
    cues: Ints

    def __len__(self) -> int:
        return len(self.day)

    def take(self, rows: Ints | slice) -> Self:
        return type(self)(*(getattr(self, column.name)[rows] for column in fields(self)))

    @property
    def can_stand(self) -> Mask:
        """Whether the sentence may be shown as what happened on the day."""
        undated = (self.tie == Tie.UNDATED) & ~is_forecast(self.cues)
        stands: Mask = (self.tie == Tie.REPORT) | undated & (self.news_day | self.in_document)
        return stands


def evidence_of(corpus: Corpus) -> Evidence:
    return corpus.cached("evidence", lambda: _gather(corpus.dated))


def _gather(corpus: Corpus) -> Evidence:
    document_of, published = corpus.sentences.document, corpus.documents.day
    place = _places(corpus)
    is_voice = np.zeros(len(corpus.sentences), np.bool_)
    is_voice[corpus.voices] = True

    mentions = settled_mentions(corpus)
    rows: Ints = np.flatnonzero(is_voice[mentions.sentence])
    _, distinct = np.unique(_pair(mentions.sentence[rows], mentions.day[rows]), return_index=True)
    rows = rows[np.sort(distinct)]
    under, heading = _under_headings(corpus, mentions)
    naming = np.concatenate([mentions.sentence[rows], under[is_voice[under]]])
    order = np.argsort(naming, kind="stable")
    naming, rows = naming[order], np.concatenate([rows, heading[is_voice[under]]])[order]
    named, planned = mentions.day[rows], mentions.planned[rows]
    days_named: Ints = np.bincount(naming, minlength=len(place))

    lag = published[document_of[naming]] - named
    in_lead = np.flatnonzero(~planned & (place[naming] < LEAD) & (lag <= _FRESH))
    first = in_lead[run_starts(document_of[naming[in_lead]])]
    news_day = published.copy()
    news_day[document_of[naming[first]]] = named[first]

    undated: Ints = np.flatnonzero(is_voice & (days_named == 0) & (place < _OPENING))
    own_day, news = published[document_of[undated]], news_day[document_of[undated]]
    late = news < own_day - 1
    sentence = np.concatenate([naming, undated, undated, undated[late]])
    day = np.concatenate([named, own_day, own_day - 1, news[late]])
    order = np.argsort(_pair(day, sentence))

    def column(of_mentions: np.ndarray, of_the_rest: int = 0) -> np.ndarray:
        rest = np.full(len(day) - len(naming), of_the_rest, of_mentions.dtype)
        return np.concatenate([of_mentions, rest])[order]

    cues = np.zeros(len(place), np.uint16)
    for group in (naming, undated):
        cues[group] = cues_of(corpus, forms_of(corpus, group))
    sentence, day = sentence[order], day[order]
    document = document_of[sentence]
    recalling = document_of[naming[(mentions.kind[rows] <= 1) & ~planned & (lag > 1)]]
    reported = np.sort(_pair(named, document_of[naming])[~planned])
    return Evidence(
        sentence=sentence,
        document=document,
        day=day,
        tie=column(planned.astype(np.uint8), Tie.UNDATED),
        lag=published[document] - day,
        place=place[sentence],
        explicit=column(mentions.kind[rows] <= 1),
        with_year=column(mentions.kind[rows] == 0),
        named_before=column(~run_starts(naming)),
        days_named=days_named[sentence],
        days_recalled=np.bincount(recalling, minlength=len(published))[document],
        news_day=news_day[document] == day,
        in_document=find_keys(reported, _pair(day, document)) >= 0,
        cues=cues[sentence],
    )


def _under_headings(corpus: Corpus, mentions: Mentions) -> tuple[Ints, Ints]:
    """The undated sentences of a chronology, and for each the mention that heads it.

    A chronology is a document in which several sentences open with different dates.
    """
    rows = np.flatnonzero(run_starts(mentions.sentence))
    sentence = mentions.sentence[rows]
    document, first = corpus.sentences.document[sentence], corpus.sentences.tokens[sentence]
    opening = corpus.terms.kind[corpus.forms.term[corpus.tokens.form[first]]]
    heads = np.isin(opening, [Kind.CALENDAR, Kind.NUMBER]) & (mentions.kind[rows] <= 1)
    heads &= mentions.day[rows] < corpus.documents.day[document]
    distinct, _ = count_keys(_pair(document, mentions.day[rows] & 0x7FFFFFFF)[heads])
    headings = np.bincount(distinct >> 32, minlength=len(corpus.documents))
    heads &= headings[document] >= _LEAST_HEADINGS
    following = np.append(sentence[1:], len(corpus.sentences))
    end = np.minimum(following, corpus.documents.sentences[document + 1])
    count = np.minimum(end - sentence - 1, _UNDER_A_HEADING)[heads]
    return ranges(sentence[heads] + 1, count), np.repeat(rows[heads], count)


def _pair(high: Ints, low: Ints) -> Ints:
    return (high.astype(np.int64) << 32) + low


def _places(corpus: Corpus) -> Ints:
    """A title shares the place of the first sentence."""
    counted = corpus.sentences.flags & (Flag.BOILERPLATE | Flag.TITLE) == 0
    before = np.cumsum(counted, dtype=np.int32) - counted
    places: Ints = before - before[corpus.documents.sentences[corpus.sentences.document]]
    return places
