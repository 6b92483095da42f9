"""From typed text to a story's terms, and from a sentence's tokens back to its text."""

from functools import cache
from typing import SupportsIndex

import regex

from storyline.corpus import Corpus
from storyline.text.words import PIECE, SPACELESS, break_spaceless, fold, is_address, is_word, stem


def split_words(text: str) -> list[str]:
    """The words of a short text, as the analysis of a document would find them."""
    words = []
    for piece in _pattern(PIECE).findall(text):
        if not piece.isascii() and _pattern(SPACELESS).match(piece):
            words += break_spaceless([piece])[0]
        else:
            words.append(piece)
    return [word for word in words if is_word(word)]


def query_terms(corpus: Corpus, text: str) -> list[int | None]:
    """The term of each word of `text`, or `None` for a word that the story lacks."""
    return [_term(corpus, word) for word in fold(split_words(text))]


def token_spans(corpus: Corpus, sentence: SupportsIndex) -> list[tuple[int, int]]:
    """Where each of a sentence's tokens stands in its text."""
    first, last = corpus.sentences.tokens[int(sentence) : int(sentence) + 2]
    # An address may spell a word, but holds no token.
    text = corpus.text(sentence)
    if "://" in text or "www." in text:
        text = _pattern(PIECE).sub(lambda p: " " * len(p[0]) if is_address(p[0]) else p[0], text)
    spans, end = [], 0
    for word in corpus.forms.text.take(corpus.tokens.form[first:last]).to_list():
        start = text.index(word, end)
        end = start + len(word)
        spans.append((start, end))
    return spans


def _term(corpus: Corpus, word: str) -> int | None:
    if (form := corpus.forms.folded.find(word)) is not None:
        return int(corpus.forms.term[form])
    for language in [*corpus.documents.language_names.to_list(), "en"]:
        if (term := corpus.terms.stem.find(stem([word], language)[0])) is not None:
            return term
    return None


@cache
def _pattern(pattern: str) -> "regex.Pattern[str]":
    return regex.compile(pattern, regex.VERSION1)
