"""The story's vocabulary: which written forms are one term, and what kind of term it is."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import repeat

import numpy as np

from storyline.arrays import Array, Ints, Mask, Ragged, Strings, best_of_group, tally
from storyline.corpus import Flag, Gap, Kind
from storyline.text import lexicon
from storyline.text.language import LANGUAGES, LATIN, script_language, stop_words
from storyline.text.segment import Segment
from storyline.text.traits import Trait, find_traits, has
from storyline.text.words import among, fold, hash_words, stem

_HEBREW_PREFIXES = "והבלמשכ"
_ENGLISH_KINDS = {
    **dict.fromkeys(lexicon.LIGHT_WORDS | {"mr", "mrs", "ms", "dr"}, Kind.LIGHT),
    **dict.fromkeys(lexicon.NUMBER_WORDS, Kind.NUMBER),
    **dict.fromkeys(lexicon.CALENDAR_WORDS, Kind.CALENDAR),
}


@dataclass(frozen=True)
class Vocabulary:
    # For each form
    written: list[str]
    folded: list[str]
    traits: Array
    term: Ints
    count: Ints
    label_weight: Array
    """Less for a form that makes a poor label, such as a Hebrew word with a prefix."""
    # For each term
    stems: list[str]
    kind: Ints
    is_name: Mask
    label_form: Ints

    def listed(self, words: frozenset[str]) -> Mask:
        """Which forms are in one of the lexicon's lists."""
        found = np.zeros(len(self.folded), np.bool_)
        found[self._known] = among([self.folded[form] for form in self._known.tolist()], words)
        return found

    @cached_property
    def _known(self) -> Ints:
        """The few forms that are in any of the lexicon's lists."""
        return np.flatnonzero(among(self.folded, lexicon.ALL_WORDS))

    def ending_in(self, *endings: str, written: bool = False) -> Mask:
        forms = self.written if written else self.folded
        return np.fromiter(map(str.endswith, forms, repeat(endings)), np.bool_, len(forms))

    @cached_property
    def possessive(self) -> Mask:
        return self.ending_in("'s", "’s", written=True)

    @cached_property
    def titles(self) -> Mask:
        return self.listed(lexicon.TITLES) | self.ending_in(*lexicon.TITLE_ENDINGS)

    @cached_property
    def hashes(self) -> Array:
        """Of each form's stem."""
        return hash_words(self.stems)[self.term]

    def per_term(self, form_values: Array) -> Array:
        return np.bincount(self.term, form_values, len(self.stems))


def build_vocabulary(story: Segment, language: Ints, token_offsets: Ints) -> Vocabulary:
    """`language` is each document's, and `token_offsets` where each sentence's tokens start."""
    written = story.forms.to_list()
    folded = fold(written)
    traits = find_traits(written, folded)
    count = tally(story.tokens.form, len(written))
    sentences = Ragged(story.tokens.form, token_offsets)
    form_language = _form_languages(
        sentences, np.repeat(language, story.documents.n_sentences), count
    )
    # A word in another script than its text's is in that script's usual language.
    latin = np.array(folded, "U1") < "\u0370"
    for form in np.flatnonzero(latin != (form_language <= len(LATIN))).tolist():
        form_language[form] = LANGUAGES.index(script_language(folded[form][:1] or " ") or "en")

    keys, form_kind = np.empty(len(written), object), np.zeros(len(written), np.uint8)
    for number in np.unique(form_language):
        forms = np.flatnonzero(form_language == number)
        words = [folded[form] for form in forms.tolist()]
        keys[forms], form_kind[forms] = _stems_and_kinds(words, count[forms], LANGUAGES[number])
    form_kind[has(traits, Trait.DIGIT)] = Kind.NUMBER
    form_kind[has(traits, Trait.HANDLE)] = Kind.HANDLE
    numbers: dict[str, int] = {}
    term = np.array([numbers.setdefault(key, len(numbers)) for key in keys.tolist()], np.int32)

    # Capitals tell nothing at the start of a sentence or in a headline.
    title_case = np.flatnonzero(story.sentences.flags & Flag.TITLE_CASE)
    plain_start = token_offsets[:-1][story.sentences.flags & Flag.TITLE_CASE == 0]
    telling = count - tally(sentences.take(title_case).values, len(written))
    telling -= tally(story.tokens.form[plain_start], len(written))
    capital = has(traits, Trait.CAPITAL)
    as_name = np.bincount(term, telling * capital, len(numbers))
    as_word = np.bincount(term, count * ~capital, len(numbers))
    label_weight = np.ones(len(written))
    for form in np.flatnonzero(form_language == LANGUAGES.index("he")).tolist():
        label_weight[form] = 1 if keys[form] == folded[form] else 0.05
    label_form = best_of_group(term, label_weight * (telling + count * (1e-4 + 1e-3 * ~capital)))
    kind = form_kind[best_of_group(term, count)]
    is_name = (as_name > 2 * as_word) & (kind >= Kind.LIGHT)
    kind[is_name & (kind == Kind.LIGHT) & (as_word > 0)] = Kind.WORD
    is_name &= kind == Kind.WORD
    return Vocabulary(
        written, folded, traits, term, count, label_weight, list(numbers), kind, is_name, label_form
    )


def _form_languages(sentences: Ragged, language: Ints, count: Ints) -> Ints:
    """The language in which each form is used most."""
    sizes = np.bincount(language, minlength=len(LANGUAGES))
    main = int(sizes.argmax())
    best, best_count, rest = np.full(len(count), main), np.zeros_like(count), count.copy()
    # A handful of texts in a large story are more likely misjudged than worth a language.
    for number in np.flatnonzero(sizes > len(language) // 200):
        if number != main:
            used = tally(sentences.take(np.flatnonzero(language == number)).values, len(count))
            best[used > best_count] = number
            best_count = np.maximum(best_count, used)
            rest -= used
    return np.where(best_count > rest, best, main)


def _stems_and_kinds(words: list[str], counts: Ints, language: str) -> tuple[list[str], Ints]:
    kinds = _ENGLISH_KINDS if language == "en" else _calendar_kinds(language)
    kinds = {**dict.fromkeys(stop_words(language), Kind.STOP), **kinds}
    if language == "en":
        kinds |= dict.fromkeys(lexicon.STOP_WORDS, Kind.STOP)
    stems = _hebrew_stems(words, counts) if language == "he" else stem(words, language)
    kind = np.fromiter(map(kinds.get, words, repeat(Kind.WORD)), np.uint8, len(words))
    kind[(kind == Kind.WORD) & (np.fromiter(map(len, words), np.int32) == 1)] = Kind.LIGHT
    for index in np.flatnonzero(kind <= Kind.CALENDAR).tolist():
        # Unstemmed and marked, so that "willing" is not "will", nor "evening" "even".
        stems[index] = words[index] if words[index] == "march" else f" {words[index]}"
    return stems, kind


def _calendar_kinds(language: str) -> dict[str, int]:
    from babel import Locale

    locale = Locale(language)
    names = [*locale.months["format"]["wide"].values(), *locale.days["format"]["wide"].values()]
    return dict.fromkeys([*fold(names), *lexicon.CALENDAR_WORDS], Kind.CALENDAR)


def _hebrew_stems(words: Sequence[str], counts: Ints) -> list[str]:
    """Strip a prefix letter ("and", "the", "in"...) where the story uses the rest as a word."""
    count = dict(zip(words, counts.tolist(), strict=True))

    def strip(word: str) -> str:
        prefixed = len(word) > 3 and word[0] in _HEBREW_PREFIXES
        return strip(word[1:]) if prefixed and 2 * count.get(word[1:], 0) >= count[word] else word

    return [strip(word) for word in words]


def join_forms(written: Sequence[str], forms: Ints, gaps: Ints) -> str:
    """Tokens as they were written."""
    joints = {Gap.SPACE: " ", Gap.HYPHEN: "-", Gap.NOTHING: "", Gap.DOT: ". "}
    parts = [written[forms[0]]]
    for form, gap in zip(forms[1:].tolist(), gaps[1:].tolist(), strict=True):
        parts += [joints[gap], written[form]]
    return "".join(parts)


def labels_of(written: Sequence[str]) -> Strings:
    """Labels have no possessive."""
    text = Strings.of(written).data.tobytes().replace(b"'s\0", b"\0")
    return Strings(np.frombuffer(text.replace("’s\0".encode(), b"\0"), np.uint8))
