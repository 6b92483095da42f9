"""Texts as ROUGE sees them: cut at a limit, split into words, and numbered."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np
from numpy.typing import NDArray

from storyline.metrics import english
from storyline.metrics.ascii_words import END_MARK, ascii_words

Text = str | Sequence[str]
"""A list of sentences, or a string with one sentence a line. Only ROUGE-L minds the breaks."""

Integers = NDArray[np.int64]

_END, _DROPPED = -1, -2
_ENGLISH_MARKERS = re.compile(
    r"\b(?:the|of|and|is|was|that|with|for|has|from|by|at|it|are)\b", re.I
)
_LAST_LATIN_LETTER = "\u024f"
_UNSPACED = re.compile("[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u30ff\u3400-\u9fff，！？]+")
_OPTIONAL_MARKS = re.compile("[\u0591-\u05bd\u05bf\u05c1\u05c2\u05c7\u0640\u064b-\u065f\u0670]")


def sentences_of(text: Text) -> list[str]:
    lines = text.split("\n") if isinstance(text, str) else text
    return [sentence for line in lines if (sentence := line.strip())]


def joined(text: Text) -> str:
    return text if isinstance(text, str) else " ".join(text)


def looks_english(texts: Iterable[Text]) -> bool:
    """False when words that ASCII cannot spell, names apart, outnumber English function words."""
    sample = " ".join(map(joined, texts))[:20_000]
    if sample.isascii():
        return True
    foreign = sum(
        not word.isascii() and not (word[0].isupper() and word[0] <= _LAST_LATIN_LETTER)
        for word in re.findall(r"[^\W\d_]+", sample)
    )
    return foreign <= len(_ENGLISH_MARKERS.findall(sample))


def spaced_words(text: str) -> list[str]:
    """Split at white space and, in scripts that are written without it, between words."""
    return _UNSPACED.sub(_space_out, text).split()


def _space_out(run: re.Match[str]) -> str:
    from icu4py.breakers import WordBreaker

    words = WordBreaker(run[0], "en")
    return "".join(f" {word}" if word[0].isalnum() else word for word in words) + " "


@cache
def _unicode_words() -> Callable[[str], list[str]]:
    import regex

    # One token a character is how Chinese and Japanese are scored: no segmenter sways the result.
    single = r"\p{Han}\p{Hiragana}\p{Katakana}"
    return regex.compile(rf"[{single}]|[[\p{{L}}\p{{M}}\p{{N}}]--[{single}]]+", regex.V1).findall


def _any_words(texts: Iterable[str]) -> tuple[list[str], slice]:
    words = []
    for text in texts:
        plain = _OPTIONAL_MARKS.sub("", unicodedata.normalize("NFKC", text).casefold())
        words += _unicode_words()(_UNSPACED.sub(_space_out, plain))
        words.append(END_MARK)
    return words, slice(None)


@dataclass(frozen=True)
class Tokens:
    """The token ids of some texts. Text `i` is `ids[offsets[i]:offsets[i + 1]]`."""

    ids: Integers
    offsets: Integers

    @classmethod
    def of(cls, texts: Sequence[Integers]) -> "Tokens":
        ids = np.concatenate([np.empty(0, np.int64), *texts])
        return cls(ids, np.cumsum([0, *map(len, texts)]))

    def __len__(self) -> int:
        return len(self.offsets) - 1

    def __getitem__(self, text: int) -> Integers:
        return self.ids[self.offsets[text] : self.offsets[text + 1]]

    @cached_property
    def lengths(self) -> Integers:
        return np.diff(self.offsets)


class Numbering(dict[str, int]):
    """Gives each new key the next number."""

    def __missing__(self, key: str) -> int:
        self[key] = number = len(self)
        return number


class Tokenizer(dict[str, int]):
    """Maps words to ids that agree across every text that it encodes.

    English follows the script, where only ASCII letters and digits make words. Any other
    `language` keeps the letters of all scripts and is not stemmed.
    """

    def __init__(
        self, language: str = "en", *, stem: bool = True, drop_stop_words: bool = False
    ) -> None:
        super().__init__({END_MARK: _END})
        self.is_english = language == "en"
        self._stem = english.stem if stem and self.is_english else str
        self._stems = Numbering()
        if drop_stop_words:
            self.update(dict.fromkeys(_stop_words(language), _DROPPED))

    def __missing__(self, word: str) -> int:
        self[word] = number = self._stems[self._stem(word)]
        return number

    def encode(self, texts: Iterable[Text]) -> Tokens:
        words, index = (ascii_words if self.is_english else _any_words)(map(joined, texts))
        ids = np.fromiter(map(self.__getitem__, words), np.int64, len(words))[index]
        gaps = np.flatnonzero(ids < 0)
        words_before = gaps - np.arange(len(gaps))
        return Tokens(ids[ids >= 0], np.append(0, words_before[ids[gaps] == _END]))

    def first_words(self, text: Text, limit: int) -> list[str]:
        """The sentences of `text`, cut after `limit` words as they are written."""
        kept = []
        for sentence in sentences_of(text):
            if self.is_english:
                # As bytes, since to the script a no-break space is no space.
                words = [word.decode() for word in sentence.encode(errors="replace").split()]
            else:
                words = spaced_words(sentence)
            kept.append(" ".join(words[:limit]))
            if (limit := limit - len(words)) <= 0:
                break
        return kept


def first_bytes(text: Text, limit: int, *, running: bool = True) -> list[str]:
    """The sentences of `text`, cut after `limit` bytes of UTF-8, those between them not counted.

    The script keeps no `running` total when it reads sentences for ROUGE-L, so there only a
    sentence that is too long by itself ends the text.
    """
    kept = []
    for sentence in sentences_of(text):
        raw = sentence.encode(errors="replace")
        kept.append(raw[:limit].decode(errors="ignore"))
        if len(raw) >= limit:
            break
        limit -= len(raw) * running
    return kept


def _stop_words(language: str) -> Iterable[str]:
    if language == "en":
        return english.stop_words()
    from stopwordsiso import stopwords

    return set(stopwords(language)) - {END_MARK}
