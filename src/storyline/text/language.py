"""The language of each document, by its script and its stop words."""

import unicodedata
from collections import defaultdict
from collections.abc import Sequence
from functools import cache

import numpy as np

from storyline.arrays import Array, Ints, Ragged, offsets_of, sum_rows
from storyline.text.lexicon import ARABIC_PARTICLES, STOP_WORDS
from storyline.text.traits import Trait, has
from storyline.text.words import among

LATIN = "en de fr es pt it nl sv da no fi pl cs ro hu tr id vi".split()
_BY_SCRIPT = {
    "CJK": "zh", "HIRAGANA": "ja", "KATAKANA": "ja", "HANGUL": "ko", "THAI": "th", "HEBREW": "he",
    "GREEK": "el", "ARABIC": "ar", "CYRILLIC": "ru", "DEVANAGARI": "hi", "BENGALI": "bn",
    "TAMIL": "ta", "ARMENIAN": "hy",
}  # fmt: skip
_OWN_LETTERS = {"uk": set("іїєґ"), "ur": set("ٹڈڑںےہ"), "fa": set("پچژگکی")}
LANGUAGES = ["", *LATIN, *dict.fromkeys(_BY_SCRIPT.values()), *_OWN_LETTERS]
"""The empty code is a text in the Latin script that is too short to tell."""
_NUMBER = {code: number for number, code in enumerate(LANGUAGES)}
_WORDS_READ = 200


@cache
def stop_words(language: str) -> frozenset[str]:
    if language == "en":
        return STOP_WORDS
    import stopwordsiso

    listed = frozenset(word.casefold() for word in stopwordsiso.stopwords(language))
    if language != "ar":
        return listed
    # Arabic writes "and" and pronouns as part of the word.
    listed |= {word + suffix for word in ARABIC_PARTICLES for suffix in ("", "ه", "ها", "هم", "نا")}
    return listed | {f"و{word}" for word in listed if len(word) > 2 or word in ARABIC_PARTICLES}


def detect_languages(documents: Ragged, folded: Sequence[str], traits: Array) -> Ints:
    """An index into `LANGUAGES` for each row of word forms."""
    words = documents.lengths
    english = sum_rows(has(traits, Trait.STOP).take(documents.values), documents.offsets)
    plainly = (english >= 2) & (np.where(words < 40, 4, 6) * english >= words)
    language = np.where(plainly, _NUMBER["en"], 0)
    unsure = np.flatnonzero(~plainly & (words > 0))
    if not len(unsure):
        return language
    openings = documents.take(unsure, most=_WORDS_READ)
    votes, weights = _votes_of_forms(folded, np.bincount(openings.values, minlength=len(folded)))
    # Most short English texts have no foreign word, and need no table of votes.
    foreign = sum_rows(votes.values != _NUMBER["en"], votes.offsets) > 0
    foreign &= ~has(traits, Trait.STOP)
    voting = np.flatnonzero(sum_rows(foreign.take(openings.values), openings.offsets))
    unsure, openings = unsure[voting], openings.take(voting)

    cast = votes.take(openings.values)
    cells = openings.rows[cast.rows].astype(np.int64) * len(LANGUAGES) + cast.values
    weights = Ragged(weights, votes.offsets).take(openings.values).values
    shape = (len(unsure), len(LANGUAGES))
    score = np.bincount(cells, weights, shape[0] * shape[1]).reshape(shape)
    hits = np.bincount(cells, minlength=score.size).reshape(shape)
    best = score.argmax(axis=1)
    best_hits = hits[np.arange(len(best)), best]
    latin = best <= len(LATIN)
    sure = (best_hits >= np.where(latin, 3, 1)) & (5 * best_hits >= openings.lengths)
    language[unsure[sure]] = best[sure]
    return language


def _votes_of_forms(folded: Sequence[str], counts: Ints) -> tuple[Ragged, Array]:
    """For each form in use, the languages that it speaks for, and how strongly."""
    latin = _latin_stop_words()
    lengths = np.zeros(len(folded), np.int64)
    votes: list[tuple[int, float]] = []
    may_vote = among(folded, frozenset(latin)) | (np.array(folded, "U1") > "\u036f")
    for form in np.flatnonzero(may_vote & (counts > 0)).tolist():
        word = folded[form]
        if cast := latin.get(word) or _script_votes(word):
            lengths[form] = len(cast)
            votes += cast
    table = np.array(votes).reshape(-1, 2)
    return Ragged(table[:, 0].astype(np.int64), offsets_of(lengths)), table[:, 1]


def _script_votes(word: str) -> list[tuple[int, float]]:
    language = script_language(word[0])
    if language is None:
        return []
    if language in ("ru", "ar"):
        # A few words with letters of their own outvote the script's usual language.
        kin = ["uk"] if language == "ru" else ["ur", "fa"]
        own = next((code for code in kin if not _OWN_LETTERS[code].isdisjoint(word)), None)
        return [(_NUMBER[language], 1.0)] + [
            (_NUMBER[code], 0.5 + 4.0 * (code == own)) for code in kin
        ]
    if language == "zh":
        return [(_NUMBER["zh"], 1.0), (_NUMBER["ja"], 0.8)]
    return [(_NUMBER[language], 2.0)]


@cache
def script_language(letter: str) -> str | None:
    return _BY_SCRIPT.get(unicodedata.name(letter, "").partition(" ")[0])


@cache
def _latin_stop_words() -> dict[str, list[tuple[int, float]]]:
    languages = defaultdict(list)
    for code in LATIN:
        for word in stop_words(code):
            if word[0].isalpha():
                languages[word].append(_NUMBER[code])
    # A word that several languages share says less, but English gets the benefit of the doubt.
    return {
        word: [(n, 1 if n == _NUMBER["en"] else len(numbers) ** -0.5) for n in numbers]
        for word, numbers in languages.items()
    }


def settle_languages(detected: Ints) -> Ints:
    """Give texts that were too short to tell the story's usual language in the Latin script."""
    counts = np.bincount(detected, minlength=len(LANGUAGES))
    usual = 1 + int(counts[1 : len(LATIN) + 1].argmax())
    if 20 * counts[usual] < counts[0]:
        usual = _NUMBER["en"]
    return np.where(detected == 0, usual, detected)
