"""Whether two terms that keep the same company could be names for the same thing."""

import re
from difflib import SequenceMatcher

from storyline.corpus import Corpus
from storyline.text.lexicon import TITLES


def is_variant(corpus: Corpus, one: int, other: int) -> bool:
    return spelt_alike(corpus.terms.label[one], corpus.terms.label[other])


def is_part(corpus: Corpus, one: int, other: int) -> bool:
    """Whether one is a word of the other."""
    return one in corpus.terms.parts[other] or other in corpus.terms.parts[one]


def spelt_alike(one: str, other: str) -> bool:
    """An acronym, the same letters spaced otherwise, or a name's short form or other spelling.

    >>> spelt_alike("MMS", "Minerals Management Service")
    True
    >>> spelt_alike("air strikes", "airstrikes"), spelt_alike("Iraq", "Iran")
    (True, False)
    """
    short, long = sorted((re.findall(r"\w+", label.casefold()) for label in (one, other)), key=len)
    if "".join(short) == "".join(long):
        return True
    names = one[:1].isupper() and other[:1].isupper()
    if len(long) > 2 - names and short == ["".join(word[0] for word in long)]:
        return True
    if not names:
        return False
    short, long = sorted(
        ([w for w in words if w not in TITLES] for words in (short, long)), key=len
    )
    return bool(short) and all(map(_same_word, reversed(short), reversed(long)))


def _same_word(one: str, other: str) -> bool:
    if min(len(one), len(other)) < 6:
        return one == other
    return SequenceMatcher(None, one, other).ratio() >= 0.7
