"""What the spelling of a word or a mark says about it, as bits."""

from collections import defaultdict
from collections.abc import Sequence
from enum import IntFlag, auto
from functools import cache
from itertools import repeat

import numpy as np

from storyline.arrays import Array, Mask
from storyline.text import lexicon
from storyline.text.words import is_address, is_word


class Trait(IntFlag):
    WORD = auto()
    CAPITAL = auto()  # its first letter is one
    LOWER = auto()  # has case, and no capital
    DIGIT = auto()
    HANDLE = auto()
    STOP = auto()  # in English
    VERB = auto()  # may be a finite verb in English
    PERSONAL = auto()
    DANGLING = auto()
    CHATTER = auto()
    SHORT_TITLE = auto()
    ABBREVIATION = auto()
    ADDRESS = auto()
    TERMINAL = auto()
    SURE_TERMINAL = auto()  # ends a sentence whatever follows
    FULL_STOP = auto()
    QUESTION = auto()
    EXCLAMATION = auto()
    ELLIPSIS = auto()
    CLOSER = auto()
    QUOTE = auto()
    COMMA = auto()
    COLON = auto()
    HYPHEN = auto()
    BULLET = auto()
    NEWLINE = auto()
    CLUTTER = auto()
    DATE_JOINT = auto()


_MARKS = {
    Trait.SURE_TERMINAL | Trait.TERMINAL: "。！？؟।۔】",
    Trait.FULL_STOP: ".",
    Trait.QUESTION: "？؟",
    Trait.CLOSER: "\"'”’“»«)]」』）*",
    Trait.QUOTE: '"“”„«»「」',
    Trait.COMMA: ",;،，",
    Trait.COLON: ":：",
    Trait.HYPHEN: "-‐‑־",
    Trait.BULLET: ["-", "--", "–", "—", "•", "·", ">", "&gt;", "|", ":", ",", "\ufeff", "\u200b"],
    Trait.NEWLINE: "\n",
    Trait.CLUTTER: "|[]{}<>=_#*^~\\•©►▶→",
    Trait.DATE_JOINT: "-/",
}
_WORDS = {
    Trait.STOP: lexicon.STOP_WORDS,
    Trait.VERB: lexicon.AUXILIARIES | lexicon.IRREGULAR_VERBS,
    Trait.PERSONAL: lexicon.PERSONAL,
    Trait.DANGLING: lexicon.DANGLING_OPENERS,
    Trait.CHATTER: lexicon.CHATTER,
    Trait.SHORT_TITLE: lexicon.SHORT_TITLES,
    Trait.ABBREVIATION: lexicon.ABBREVIATIONS,
    Trait.HANDLE: lexicon.REPOST_MARKS - lexicon.SHORT_TITLES,
}


def has(traits: Array, trait: Trait) -> Mask:
    """Where any of the bits of `trait` is set."""
    found: Mask = traits & np.uint32(trait) != 0
    return found


def find_traits(pieces: Sequence[str], folded: Sequence[str]) -> Array:
    """The traits of each distinct piece."""
    listed = _listed()
    traits = np.fromiter(map(listed.get, folded, repeat(0)), np.uint32, len(folded))
    # The first letters are enough for most tests, and NumPy makes those without a Python loop.
    opening, short = np.array(pieces, "U3"), np.array(folded, "U16")
    first = opening.astype("U1")
    length = np.strings.str_len(short)
    word = np.strings.isalnum(first)
    capital = np.strings.isupper(first)
    lower = np.strings.islower(first) & np.strings.islower(opening)
    dotted = (np.strings.find(opening, ".") == 1) & (capital | lower)
    for trait, found in {
        Trait.WORD: word,
        Trait.CAPITAL: capital,
        Trait.LOWER: lower,
        Trait.DIGIT: np.strings.isdigit(first),
        Trait.VERB: np.strings.endswith(short, "ed") | (np.strings.endswith(short, "s") & lower),
        Trait.ABBREVIATION: dotted | (word & (length == 1) & ~np.strings.isdigit(first)),
    }.items():
        traits[found] |= np.uint32(trait)
    for index in np.flatnonzero(~word | np.isin(opening, ["htt", "www"])).tolist():
        traits[index] = _unusual(pieces[index], int(traits[index]), listed)
    return traits


def _unusual(piece: str, traits: int, listed: dict[str, int]) -> int:
    if is_address(piece):
        return Trait.ADDRESS
    if piece[0] == "@":
        return Trait.WORD | Trait.HANDLE if is_word(piece) else 0
    if is_word(piece):
        return traits
    # Folding would turn the wide marks of Chinese into narrow ones.
    traits = listed.get(piece, 0)
    if piece[0] in ".!?…":
        traits |= Trait.TERMINAL
        traits |= Trait.QUESTION * ("?" in piece) | Trait.EXCLAMATION * ("!" in piece)
        traits |= Trait.ELLIPSIS * ("…" in piece or piece.startswith("..."))
    return traits


@cache
def _listed() -> dict[str, int]:
    listed: dict[str, int] = defaultdict(int)
    for trait, members in [*_MARKS.items(), *_WORDS.items()]:
        for member in members:
            listed[member] |= int(trait)
    return dict(listed)
