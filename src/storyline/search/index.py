"""Where each word and phrase occurs, and its BM25 weight in each document."""

import re
from dataclasses import dataclass
from functools import cached_property, lru_cache, reduce

import numpy as np

from storyline.arrays import Floats, Ints, Ragged, run_starts
from storyline.corpus import Corpus
from storyline.search.query import Needle

K1, B = 1.2, 0.75
# Sorting all tokens into an index costs about as much as this many scans for one term, so a
# command that asks one question never pays for it.
_SCANS_BEFORE_INDEX = 48


@dataclass(frozen=True)
class Postings:
    sentences: Ints
    """In rising order, once for each occurrence."""
    docs: Ints
    weights: Floats
    """idf · tf · (k1 + 1) / (tf + k1 · (1 − b + b · length / mean length)), for each of `docs`."""


class Index:
    """Postings over the whole story, whatever the view."""

    def __init__(self, corpus: Corpus) -> None:
        self._corpus = corpus
        self._scans = 0
        self._by_term: Ragged | None = None
        self.postings = lru_cache(512)(self._postings)

    @classmethod
    def of(cls, corpus: Corpus) -> "Index":
        return corpus.whole.cached(cls, lambda: cls(corpus.whole))

    def build(self) -> Ragged:
        """Index every term now. A server can call this before its first query."""
        return self._corpus.cached("sentences by term", self._sort_tokens)

    def _sort_tokens(self) -> Ragged:
        words, phrases = self._corpus.words, self._corpus.phrases
        rows = words.rows
        keys = np.concatenate([words.values, phrases.term], dtype=np.int64)
        keys <<= 32
        keys[: len(rows)] |= rows
        keys[len(rows) :] |= rows[phrases.token]
        keys.sort()
        offsets = keys.searchsorted(np.arange(len(self._corpus.terms) + 1) << 32)
        self._by_term = Ragged(keys.astype(np.int32), offsets)
        return self._by_term

    @cached_property
    def _length_norms(self) -> Floats:
        lengths = np.diff(self._corpus.sentences.tokens[self._corpus.documents.sentences])
        relative = lengths * (len(lengths) / max(int(lengths.sum()), 1))
        norms: Floats = (K1 * (1 - B + B * relative)).astype(np.float32)
        return norms

    def _postings(self, needle: Needle) -> Postings:
        found = [self._occurrences(term) for term in needle.terms]
        if needle.substring:
            found.append(self._with_substring(needle.substring))
        if needle.sequence:
            found.append(self._with_sequence(needle.sequence))
        sentences = _most_of(found)
        docs = self._corpus.sentences.document.take(sentences)
        starts = np.flatnonzero(run_starts(docs))
        counts = np.empty(len(starts), np.float32)
        counts[:-1] = starts[1:] - starts[:-1]
        counts[-1:] = len(docs) - starts[-1:]
        docs = docs.take(starts)
        idf = np.log1p((len(self._corpus.documents) - len(docs) + 0.5) / (len(docs) + 0.5))
        weights = counts * np.float32(idf * (K1 + 1)) / (counts + self._length_norms.take(docs))
        return Postings(sentences, docs, weights)

    def _occurrences(self, term: int) -> Ints:
        if self._by_term is not None:
            return self._by_term[term]
        self._scans += 1
        if self._scans > _SCANS_BEFORE_INDEX:
            return self.build()[term]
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
