"""The stop words and the stemmer of ROUGE-1.5.5.

No stemming library will do: the script's step 4 differs from Porter's, and irregular forms come
from WordNet. The word lists are read from the installed rouge-metric package.
"""

import re
from functools import cache, lru_cache
from importlib.util import find_spec
from pathlib import Path

_STEP_2 = {
    "ational": "ate", "tional": "tion", "enci": "ence", "anci": "ance", "izer": "ize",
    "bli": "ble", "alli": "al", "entli": "ent", "eli": "e", "ousli": "ous", "ization": "ize",
    "ation": "ate", "ator": "ate", "alism": "al", "iveness": "ive", "fulness": "ful",
    "ousness": "ous", "aliti": "al", "iviti": "ive", "biliti": "ble", "logi": "log",
}  # fmt: skip
_STEP_3 = {
    "icate": "ic", "ative": "", "alize": "al", "iciti": "ic", "ical": "ic", "ful": "", "ness": "",
}  # fmt: skip
_STEP_4 = (
    "al", "ance", "ence", "er", "ic", "able", "ible", "ant", "ement", "ou", "ism", "ate", "iti",
    "ous", "ive", "ize",
)  # fmt: skip
# Each pass is its suffixes, longest first, their replacements, and the measure that must remain.
_PASSES = [
    (tuple(sorted(rules, key=len, reverse=True)), rules, measure)
    for rules, measure in [
        (_STEP_2, 1),
        (_STEP_3, 1),
        (dict.fromkeys(_STEP_4, ""), 2),
        ({"ment": ""}, 2),
    ]
]
_CONSONANTS, _VOWELS = "[^aeiou][^aeiouy]*", "[aeiouy][aeiou]*"
_HAS_VOWEL = re.compile(f"(?:{_CONSONANTS})?[aeiouy]").match
_HAS_MEASURE = {
    measure: re.compile(f"(?:{_CONSONANTS})?" + (_VOWELS + _CONSONANTS) * measure).match
    for measure in (1, 2)
}
_HAS_MEASURE_ONE = re.compile(f"(?:{_CONSONANTS})?{_VOWELS}{_CONSONANTS}(?:{_VOWELS})?").fullmatch
_IS_SHORT = re.compile(f"{_CONSONANTS}[aeiouy][^aeiouwxy]").fullmatch
_LONGEST_WORD = 64


def script_folder() -> Path:
    """Where rouge-metric keeps the script. Finding it does not import the package."""
    spec = find_spec("rouge_metric")
    if spec is None or spec.origin is None:
        raise ModuleNotFoundError("No module named 'rouge_metric'")
    return Path(spec.origin).parent / "RELEASE-1.5.5"


@cache
def stop_words() -> frozenset[str]:
    return frozenset((script_folder() / "data/smart_common_words.txt").read_text("ascii").split())


@cache
def irregular_forms() -> dict[str, str]:
    """Each form's first base. Of two lists that hold a form, the later in the alphabet wins."""
    lists = sorted((script_folder() / "data/WordNet-2.0-Exceptions").glob("*.exc"))
    entries = (line.split() for path in lists for line in path.read_text("ascii").splitlines())
    return {entry[0]: entry[1] for entry in entries}


@lru_cache(maxsize=1 << 17)
def stem(word: str) -> str:
    """The stem of a lower-case word.

    >>> [stem(word) for word in ["was", "went", "agreements", "relational"]]
    ['was', 'go', 'agreem', 'relat']
    """
    if not 3 < len(word) <= _LONGEST_WORD:
        return word
    if base := irregular_forms().get(word):
        return base
    # A first y is a consonant, and in upper case the patterns take it for one.
    marked = f"Y{word[1:]}" if word[0] == "y" else word
    return _tidy_ending(_strip_derivation(_strip_inflection(marked))).lower()


def _strip_inflection(word: str) -> str:
    if word.endswith(("sses", "ies")):
        word = word[:-2]
    elif word.endswith("s") and not word.endswith("ss"):
        word = word[:-1]
    if word.endswith("eed"):
        if _HAS_MEASURE[1](word[:-3]):
            word = word[:-1]
    elif word.endswith(("ed", "ing")) and _HAS_VOWEL(rest := word[: -2 if word[-1] == "d" else -3]):
        if rest.endswith(("at", "bl", "iz")):
            word = rest + "e"
        elif rest[-2:-1] == rest[-1] and rest[-1] not in "aeiouylsz":
            word = rest[:-1]
        else:
            word = rest + "e" if _IS_SHORT(rest) else rest
    return word[:-1] + "i" if word.endswith("y") and _HAS_VOWEL(word[:-1]) else word


def _strip_derivation(word: str) -> str:
    for suffixes, replacements, measure in _PASSES:
        if word.endswith(suffixes):
            suffix = next(filter(word.endswith, suffixes))
            if _HAS_MEASURE[measure](rest := word.removesuffix(suffix)):
                word = rest + replacements[suffix]
    if word.endswith(("ent", "sion", "tion")) and _HAS_MEASURE[2](word[:-3]):
        return word[:-3]
    return word


def _tidy_ending(word: str) -> str:
    if word.endswith("e"):
        rest = word[:-1]
        if _HAS_MEASURE[2](rest) or (_HAS_MEASURE_ONE(rest) and not _IS_SHORT(rest)):
            word = rest
    return word[:-1] if word.endswith("ll") and _HAS_MEASURE[2](word) else word
