"""What the analysis of a story holds. Each class is a table, and each field one of its columns.

Documents are in order of time, then id, with the undated ones last. Sentences follow their
documents, title first, and tokens their sentences. So a smaller index is always an earlier text.
"""

from dataclasses import dataclass
from typing import Final

from storyline.arrays import Floats, Ints, Mask, Ragged, Strings

UNDATED: Final = 2**31 - 1
"""The day of a document that is off the timeline: it has no date, or a suspect one."""


class Flag:
    """The bits of `Sentences.flags`."""

    TITLE: Final = 1  # from the title, not the text
    BOILERPLATE: Final = 2  # site furniture, a dateline, a recurring footer
    CUT_OFF: Final = 4  # stops short with an ellipsis, or is a slice of an endless line
    DANGLING: Final = 8  # opens with a word that needs the sentence before
    QUESTION: Final = 16
    QUOTED: Final = 32  # has quotation marks
    PERSONAL: Final = 64  # speaks of I, we or you
    TITLE_CASE: Final = 128  # its capitals say nothing about names
    CAPTION: Final = 256
    UNPUNCTUATED: Final = 512  # no closing punctuation
    CHATTER: Final = 1024


class Kind:
    """The values of `Terms.kind`. Those from `NUMBER` on carry content."""

    STOP: Final = 0
    HANDLE: Final = 1  # @name, and the marks of a repost
    NUMBER: Final = 2
    CALENDAR: Final = 3  # a month, a weekday, "yesterday"
    LIGHT: Final = 4  # says little alone: "said", "people", "Mr"
    WORD: Final = 5
    PHRASE: Final = 6  # several words that stand for one thing, a name or not


class Gap:
    """The values of `Tokens.gap`: what stands between a token and the one before it."""

    SPACE: Final = 0
    HYPHEN: Final = 1
    NOTHING: Final = 2  # as between Chinese words
    DOT: Final = 3  # after an initial or an abbreviation
    BREAK: Final = 4  # other punctuation
    START: Final = 5  # of the sentence


@dataclass(frozen=True)
class Documents:
    id: Strings
    row: Ints
    """Its row in the story file. Rows only grow, so this is also the order of arrival."""
    day: Ints
    """Days since 1970, as the publisher wrote it, or `UNDATED`."""
    time: Ints
    """Seconds since 1970 in UTC; the start of its day if it has no time."""
    has_time: Mask
    suspect: Mask
    """Dated so far from the rest that it counts as undated."""
    source: Ints
    """An index into `source_names`, where the empty name is an unknown outlet."""
    source_names: Strings
    source_type: Ints
    """An index into `SOURCE_TYPES`."""
    language: Ints
    """An index into `language_names`."""
    language_names: Strings
    """ISO 639-1 codes, the commonest first."""
    original: Ints
    """The earliest document of which this is a copy, perhaps lightly edited; else itself."""
    sentences: Ints
    """Offsets: document `d` has the sentences from `sentences[d]` up to `sentences[d + 1]`."""

    def __len__(self) -> int:
        return len(self.row)


@dataclass(frozen=True)
class Sentences:
    document: Ints
    start: Ints
    """In code points, in the title or the text."""
    end: Ints
    words: Ints
    """Its cost to a word budget: runs between spaces, or words where a script has no spaces."""
    quality: Floats
    """From 0 to 1: how well it reads alone. Below 0.5 it reads badly; at 0 it is never quoted."""
    flags: Ints
    key: Ints
    """A hash of its words, whatever their case and punctuation. The same in every story."""
    original: Ints
    """The earliest sentence that says the same in the same or nearly the same words."""
    tokens: Ints
    """Offsets into `Tokens`."""

    def __len__(self) -> int:
        return len(self.document)


@dataclass(frozen=True)
class Tokens:
    form: Ints
    """An index into `Forms`."""
    gap: Ints


@dataclass(frozen=True)
class Forms:
    """The distinct words, as written."""

    text: Strings
    folded: Strings
    """In lower case, without a possessive."""
    term: Ints


@dataclass(frozen=True)
class Terms:
    """Words with one stem, then the names and phrases of several words."""

    label: Strings
    """The commonest written form."""
    stem: Strings
    """For looking up a query's words; never shown."""
    kind: Ints
    is_name: Mask
    count: Ints
    """Its occurrences in the story, copies included."""
    parts: Ragged
    """The word terms of a phrase; no values for a word."""

    def __len__(self) -> int:
        return len(self.kind)


@dataclass(frozen=True)
class Phrases:
    """Where names and phrases occur, in order and without overlap. A surname alone is one too."""

    token: Ints
    length: Ints
    term: Ints


@dataclass(frozen=True)
class Mentions:
    """The days that sentences name, in order of sentence and then of position."""

    sentence: Ints
    day: Ints
    kind: Ints
    """0 with a year, 1 a day and month, 2 a weekday, 3 a word such as "yesterday"."""
    planned: Mask
    """A plan or a forecast, not a report."""


@dataclass(frozen=True)
class Analysis:
    documents: Documents
    sentences: Sentences
    tokens: Tokens
    forms: Forms
    terms: Terms
    phrases: Phrases
    mentions: Mentions
