"""Reading what a user types: words, "phrases", OR and -word."""

import re
from dataclasses import dataclass
from itertools import count
from typing import NamedTuple

import numpy as np
import regex

from storyline.arrays import Ints
from storyline.corpus import Corpus, Kind
from storyline.errors import UsageError
from storyline.text.query import query_terms
from storyline.text.words import SPACELESS

MAX_QUERY_LENGTH = 2_000

# A quotation mark inside a word, as in a Hebrew acronym, neither opens nor closes a phrase.
_PIECE = re.compile(r'(-?)(?:["“„«「](.*?)(?:[”»」]|["“](?!\w)|$)|(\S+))', re.DOTALL)
_UNSPACED = regex.compile(SPACELESS)
_OPERATORS = ("OR", "|", "AND", "NOT")
_LONGEST_UNSPACED_WORD = 3
_LOOKUPS_BEFORE_TABLE = 100


class Needle(NamedTuple):
    """One word or phrase of a query. A sentence has it if it has any of the three."""

    text: str
    terms: tuple[int, ...] = ()
    """Any one of these terms."""
    sequence: tuple[int, ...] = ()
    """These words in a row."""
    substring: str = ""
    """These characters, wherever the words of a script without spaces were cut."""
    is_quoted: bool = False


@dataclass(frozen=True)
class Query:
    groups: tuple[tuple[Needle, ...], ...]
    """A document must have a needle of every group."""
    excluded: tuple[Needle, ...]
    is_wordless: bool
    """Something was typed, but nothing that could be searched for."""

    @property
    def needles(self) -> list[Needle]:
        return list(dict.fromkeys(needle for group in self.groups for needle in group))


def as_query(label: str) -> str:
    """What to type to find a term."""
    is_plain = label.isalnum() and label not in _OPERATORS and not _UNSPACED.search(label)
    return label if is_plain else f'"{label}"'


def parse(corpus: Corpus, text: str) -> Query:
    if len(text) > MAX_QUERY_LENGTH:
        raise UsageError(f"A query can have at most {MAX_QUERY_LENGTH:,} characters.")
    groups: list[list[Needle]] = []
    excluded: list[Needle] = []
    pieces = _PIECE.findall(text)
    operator = None
    for minus, quoted, bare in pieces:
        if bare in _OPERATORS and not minus and len(pieces) > 1:
            operator = bare
            continue
        if needle := _needle(corpus, quoted or bare, is_quoted=not bare):
            if minus or operator == "NOT":
                excluded.append(needle)
            elif operator in ("OR", "|") and groups:
                groups[-1].append(needle)
            else:
                groups.append([needle])
        operator = None
    groups = [part for group in groups for part in _split_unspaced(corpus, group)]
    _add_phrases(corpus, groups)
    # A name's label can be a variant that its words do not spell.
    if len(pieces) > 1 and text[0].isupper() and (name := corpus.terms.label.find(text)):
        groups = [
            group if name in group[0].terms else [*group, Needle(text, (name,))] for group in groups
        ]
    telling = [group for group in groups if not _is_stop_word(corpus, group)]
    return Query(
        tuple(dict.fromkeys(map(tuple, telling or groups))),
        tuple(excluded),
        is_wordless=bool(pieces) and not groups and not excluded,
    )


def find_term(corpus: Corpus, label: str) -> int | None:
    """The term with this label, or else the one word or phrase that the text spells."""
    if (term := corpus.terms.label.find(label)) is not None:
        return term
    needle = _needle(corpus, label[:MAX_QUERY_LENGTH], is_quoted=False)
    return needle.terms[0] if needle and needle.terms else None


def _needle(corpus: Corpus, text: str, is_quoted: bool) -> Needle | None:
    words = _words(corpus, text)
    if not words:
        return None
    known = () if None in words else tuple(word for word in words if word is not None)
    terms, sequence = known, known[:0]
    if len(known) > 1:
        sequence = known
        terms = tuple(term for term, size in _phrases_at(corpus, known) if size == len(known))
    labelled = corpus.terms.label.find(text) if is_quoted else None
    if labelled is not None and labelled not in terms:
        terms += (labelled,)
    substring = "".join(text.split()).lower() if _UNSPACED.search(text) else ""
    return Needle(text, terms, sequence, substring.strip("，。、！？,.!?"), is_quoted)


def _words(corpus: Corpus, text: str) -> list[int | None]:
    """As `query_terms`, but a plain word is one look-up once the story has been asked a few."""
    asked = corpus.whole.cached("words asked", count)
    if next(asked) > _LOOKUPS_BEFORE_TABLE and text.isascii() and text.isalpha() and text.islower():
        forms = corpus.forms
        terms = corpus.whole.cached(
            "term of word",
            lambda: dict(zip(forms.folded.to_list()[::-1], forms.term[::-1].tolist(), strict=True)),
        )
        if text in terms:
            return [terms[text]]
    return query_terms(corpus, text)


def _split_unspaced(corpus: Corpus, group: list[Needle]) -> list[list[Needle]]:
    """A long run of Chinese is several words, which may then stand apart as others do."""
    needle = group[0]
    is_long = len(needle.substring) > _LONGEST_UNSPACED_WORD and needle.sequence
    if len(group) > 1 or needle.is_quoted or not is_long:
        return [group]
    labels = [(corpus.terms.label[term], term) for term in needle.sequence]
    return [
        [Needle(label, (term,), substring=label.lower() if _UNSPACED.search(label) else "")]
        for label, term in labels
    ]


def _add_phrases(corpus: Corpus, groups: list[list[Needle]]) -> None:
    """Let words that spell a name match it too, for the name may be written as a surname alone."""
    words: list[int] = []
    owners: list[int] = []
    for number, (needle, *others) in enumerate(groups):
        spelt = () if others or needle.is_quoted else needle.sequence or needle.terms
        words += spelt or [-1]
        owners += [number] * (len(spelt) or 1)
    for start in range(len(words) - 1):
        for term, size in _phrases_at(corpus, tuple(words[start:])):
            for number in set(owners[start : start + size]):
                needle = groups[number][0]
                if term not in needle.terms:
                    groups[number] = [needle._replace(terms=(*needle.terms, term))]


def _phrases_at(corpus: Corpus, words: tuple[int, ...]) -> list[tuple[int, int]]:
    """The phrases that `words` open with, and the length of each."""
    parts = corpus.terms.parts

    def by_opening() -> tuple[Ints, Ints]:
        phrases = np.flatnonzero(parts.lengths > 1)
        starts = parts.offsets[phrases]
        openings = parts.values[starts].astype(np.int64) << 32 | parts.values[starts + 1]
        order = np.argsort(openings)
        return openings[order], phrases[order]

    openings, phrases = corpus.whole.cached("phrases by opening", by_opening)
    opening = words[0] << 32 | words[1]
    first, last = openings.searchsorted([opening, opening + 1])
    spelt = ((term, tuple(parts[term].tolist())) for term in sorted(phrases[first:last].tolist()))
    return [(term, len(own)) for term, own in spelt if own == words[: len(own)]]


def _is_stop_word(corpus: Corpus, group: list[Needle]) -> bool:
    needle, *others = group
    if others or needle.is_quoted or needle.sequence or not needle.terms:
        return False
    return bool(corpus.terms.kind[needle.terms[0]] == Kind.STOP)
