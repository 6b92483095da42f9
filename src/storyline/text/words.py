"""What a word is, and when two spellings are the same word. Documents and queries share this."""

import re
import unicodedata
import zlib
from collections.abc import Sequence

import numpy as np

from storyline.arrays import Array, Mask, mix

SPACELESS = r"[\p{Han}\p{Hiragana}\p{Katakana}ー\p{Thai}\p{Lao}\p{Khmer}\p{Myanmar}]"
ADDRESS = r"(?:https?://|www\.)[!-~]*[0-9A-Za-z/]"
_FIRST = rf"[[\p{{L}}\p{{N}}]--{SPACELESS}]"
_REST = rf"[[\p{{L}}\p{{N}}\p{{M}}\u200c\u00ad]--{SPACELESS}]"
# Every character matches something, so the pieces of a text tile it and lengths give offsets.
PIECE = "|".join(
    [
        ADDRESS,
        r"@[0-9A-Za-z_]+",
        r"&(?:amp|gt|lt|quot|nbsp|#x?[0-9A-F]+);",
        r"[A-Za-z](?:\.[A-Za-z])+\b",
        r"[A-Z]+&[A-Z]+",
        r"[0-9]+(?:[.,:][0-9]+)+[A-Za-z]*",
        r'[א-ת]{2,}["״][א-ת]{1,2}',
        rf"{_FIRST}{_REST}*(?:['’]{_REST}+)*",
        rf"{SPACELESS}+",
        r"[.!?…]+|-+|(?s:.)",
    ]
)

_CASE_MATTERS = re.compile("\0(?:US|WHO)(?=\0|['’]s)")
_SILENT = re.compile("[\u00ad\u0591-\u05bd\u05bf-\u05c7\u0640\u064b-\u0652\u0670\u0307]")
_POSSESSIVE = re.compile("'s\0")
_ELISION = re.compile("\0(?:l|d|qu|dell|nell|all|un)'(?=[^\0]{3})")
_DOTTED = re.compile("\0(?:u\\.[kn]|e\\.u|u\\.s\\.a|d\\.c)(?=\0)")


def fold(words: Sequence[str]) -> list[str]:
    """Drop case, possessives and optional vowel marks. "US" stays apart from "us".

    >>> fold(["BP’s", "US", "U.S", "us", "l'eau"])
    ['bp', 'u.s', 'u.s', 'us', 'eau']
    """
    text = "\0".join(["", *words, ""])
    text = _CASE_MATTERS.sub(lambda word: "\0" + ".".join(word[0][1:]), text)
    text = unicodedata.normalize("NFKC", text).casefold().replace("’", "'")
    text = _ELISION.sub("\0", _POSSESSIVE.sub("\0", _SILENT.sub("", text)))
    return _DOTTED.sub(lambda word: word[0].replace(".", ""), text).split("\0")[1:-1]


def is_word(piece: str) -> bool:
    if piece[0].isalnum():
        return not is_address(piece)
    return piece[0] == "@" and len(piece) > 1


def is_address(piece: str) -> bool:
    return piece.startswith(("http://", "https://", "www."))


def break_spaceless(runs: Sequence[str]) -> list[list[str]]:
    """The words of runs of Chinese, Japanese or Thai, by ICU's dictionaries."""
    from icu4py.breakers import WordBreaker

    marked = "\0".join(WordBreaker("\n".join(runs), "zh"))
    return [run.strip("\0").split("\0") for run in marked.split("\n")]


def stem(folded: Sequence[str], language: str) -> list[str]:
    """Snowball's stems, where it has the language."""
    import Stemmer

    try:
        stemmer = Stemmer.Stemmer(language, 0)
    except KeyError:
        return list(folded)
    stems: list[str] = stemmer.stemWords(folded)
    return stems


def hash_words(words: Sequence[str]) -> Array:
    """64 bits for each word, the same on every machine and in every version."""
    return mix(np.fromiter(map(zlib.crc32, map(str.encode, words)), np.uint64, len(words)))


def among(words: Sequence[str], listed: frozenset[str]) -> Mask:
    return np.fromiter(map(listed.__contains__, words), np.bool_, len(words))
