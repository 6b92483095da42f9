"""Where each word and phrase occurs, and its BM25 weight in each document."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce
from typing import NamedTuple

import numpy as np

from storyline.arrays import Floats, Ints, Ragged, run_starts
from storyline.corpus import Corpus
from storyline.search.query import Needle

K1, B = 1.2, 0.75
# Sorting all tokens into an index costs about as much as this many scans for one term, so a
# command that asks one question never pays for it.
_SCANS_BEFORE_INDEX = 100


class Postings(NamedTuple):
    sentences: Ints
    """In rising order, once for each occurrence."""
    docs: Ints
    weights: Floats
    """idf · tf · (k1 + 1) / (tf + k1 · (1 − b + b · length / mean length)), for each of `docs`."""


@dataclass(frozen=True)
class _Table:
    """Postings in rows."""

    sentences: Ragged
    docs: Ragged
    weights: Floats

    def __getitem__(self, row: int) -> Postings:
        span = slice(*self.docs.offsets[row : row + 2].tolist())
        return Postings(self.sentences[row], self.docs.values[span], self.weights[span])


class Index:
    """Postings over the whole story, whatever the view."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._scans = 0
        self._by_term: _Table | None = None
        self._found = lru_cache(512)(self._find)

    @classmethod
    def of(cls, corpus: Corpus) -> "Index":
        return corpus.whole.cached("index", lambda: cls(corpus.whole))

    def postings(self, needle: Needle) -> Postings:
        is_plain = len(needle.terms) == 1 and not needle.sequence and not needle.substring
        if is_plain and self._by_term is not None:
            return self._by_term[needle.terms[0]]
        return self._found(needle)

    def build(self) -> None:
        """Index every term now. A server can call this before its first query."""
        self._by_term = self._corpus.cached("postings", self._sort_tokens)

    def _sort_tokens(self) -> _Table:
        words, phrases = self._corpus.words, self._corpus.phrases
        rows = words.rows
        keys = np.concatenate([words.values, phrases.term], dtype=np.int64)
        keys <<= 32
        keys[: len(rows)] |= rows
        keys[len(rows) :] |= rows[phrases.token]
        keys.sort()
        offsets = keys.searchsorted(np.arange(len(self._corpus.terms) + 1) << 32)
        sentences = Ragged(keys.astype(np.int32), offsets)
        del keys, rows
        return self._weigh(sentences)

    def _weigh(self, sentences: Ragged) -> _Table:
        docs = self._corpus.sentences.document.take(sentences.values)
        is_first = np.append(run_starts(docs), True)
        is_first[sentences.offsets] = True
        starts = np.flatnonzero(is_first)
        counts = np.diff(starts).astype(np.float32)
        rows = Ragged(docs.take(starts[:-1]), starts.searchsorted(sentences.offsets))
        holders = rows.lengths
        idf = np.log1p((len(self._corpus.documents) - holders + 0.5) / (holders + 0.5))
        counts /= counts + self._length_norms.take(rows.values)
        counts *= np.repeat((idf * (K1 + 1)).astype(np.float32), holders)
        return _Table(sentences, rows, counts)

    @cached_property
    def _length_norms(self) -> Floats:
        lengths = np.diff(self._corpus.sentences.tokens[self._corpus.documents.sentences])
        relative = lengths * (len(lengths) / max(int(lengths.sum()), 1))
        norms: Floats = (K1 * (1 - B + B * relative)).astype(np.float32)
        return norms

    def _find(self, needle: Needle) -> Postings:
        found = [self._occurrences(term) for term in needle.terms]
        if needle.substring:
            found.append(self._with_substring(needle.substring))
        if needle.sequence:
            found.append(self._with_sequence(needle.sequence))
        sentences = _most_of(found)
        return self._weigh(Ragged(sentences, np.array([0, len(sentences)])))[0]

    def _occurrences(self, term: int) -> Ints:
        self._scans += 1
        if self._scans > _SCANS_BEFORE_INDEX:
            self.build()
        if self._by_term is not None:
            return self._by_term.sentences[term]
        words, phrases = self._corpus.words, self._corpus.phrases
        if len(self._corpus.terms.parts[term]):
            return self._sentences_at(phrases.token[phrases.term == term])
        return self._sentences_at(np.flatnonzero(words.values == term))

    def _sentences_at(self, tokens: Ints) -> Ints:
        offsets = self._corpus.sentences.tokens
        return (offsets.searchsorted(tokens.astype(offsets.dtype), "right") - 1).astype(np.int32)

    def _with_sequence(self, sequence: tuple[int, ...]) -> Ints:
        rarest = min(sequence, key=lambda term: self._corpus.terms.count[term])
        candidates = _distinct(self._occurrences(rarest))
        words = self._corpus.words.take(candidates)
        starts = np.flatnonzero(words.values == sequence[0])
        for step, term in enumerate(sequence[1:], 1):
            starts = starts[words.values.take(starts + step, mode="clip") == term]
        return _holding(candidates, words.offsets, starts, len(sequence))

    def _with_substring(self, substring: str) -> Ints:
        forms, tokens = self._corpus.forms.folded, self._corpus.tokens.form
        letters = [letter for letter in substring if letter.isalnum()] or [substring]
        has_letter = np.zeros(len(forms), np.bool_)
        has_letter[min(map(forms.containing, letters[:8]), key=len)] = True
        candidates = _distinct(self._sentences_at(np.flatnonzero(has_letter[tokens])))
        words = Ragged(tokens, self._corpus.sentences.tokens).take(candidates)
        spelt = forms.take(words.values).data
        ends = np.flatnonzero(spelt == 0)
        offsets = (ends - np.arange(len(ends)))[words.offsets]
        wanted = substring.encode(errors="replace")
        matches = re.finditer(b"(?=%b)" % re.escape(wanted), spelt[spelt > 0].tobytes())
        starts = np.array([match.start() for match in matches], np.int64)
        return _holding(candidates, offsets, starts, len(wanted))


def _distinct(sentences: Ints) -> Ints:
    return sentences[run_starts(sentences)]


def _holding(sentences: Ints, offsets: Ints, starts: Ints, length: int) -> Ints:
    """The sentence of each match that does not run on into the next."""
    rows = offsets.searchsorted(starts, "right") - 1
    return sentences[rows[starts + length <= offsets[rows + 1]]]


def _most_of(found: list[Ints]) -> Ints:
    """Each sentence as often as in the list that has it most, since the lists overlap."""

    def merged(first: Ints, second: Ints) -> Ints:
        place = np.arange(len(second)) - second.searchsorted(second)
        in_first = first.searchsorted(second, "right") - first.searchsorted(second)
        extra = second[place >= in_first]
        return np.sort(np.concatenate([first, extra])) if len(extra) else first

    return reduce(merged, found) if found else np.empty(0, np.int32)
