"""Names of several words, by their capitals, and the surnames that stand for them."""

from collections import defaultdict

import numpy as np

from storyline.arrays import Mask
from storyline.corpus import Gap, Kind
from storyline.text import lexicon
from storyline.text.grams import LONGEST, Gram, Sample, grams_at
from storyline.text.terms import Vocabulary
from storyline.text.traits import Trait, has

_ARTICLES = frozenset(["the", "a", "an", "in", "der", "die", "das", "den", "dem", "la", "le", "el"])


def find_names(sample: Sample, vocabulary: Vocabulary) -> dict[Gram, int]:
    """Runs of capitalised words that occur twice, with their counts. A title is no part of one."""
    form, gap = sample.form, sample.gap
    capital = has(vocabulary.traits, Trait.CAPITAL) & ~vocabulary.listed(lexicon.TITLES)
    capital &= vocabulary.kind[vocabulary.term] >= Kind.LIGHT
    at = np.flatnonzero(capital.take(form) & ~sample.title_case)
    # A sentence's first word counts if it is a name elsewhere, or never an ordinary word.
    lower = vocabulary.per_term(vocabulary.count * has(vocabulary.traits, Trait.LOWER))
    at = at[(gap[at] != Gap.START) | (vocabulary.is_name | (lower == 0))[sample.term[at]]]

    left, right = at[:-1], at[1:]
    joined = (gap[right] < Gap.BREAK) & ~sample.possessive(vocabulary)[form[left]]
    between = form[left + 1]
    bridged = vocabulary.listed(lexicon.NAME_PARTICLES)[between] | (
        vocabulary.listed(frozenset(["of"]))[between]
        & vocabulary.listed(lexicon.TAKES_OF)[form[left]]
    )
    joined &= (right == left + 1) | ((right == left + 2) & bridged & (gap[left + 1] < Gap.BREAK))
    edges = np.diff(joined.astype(np.int8), prepend=0, append=0)
    starts = at[np.flatnonzero(edges == 1)]
    lengths = at[np.flatnonzero(edges == -1)] - starts + 1
    names = grams_at(sample.term, starts[lengths <= LONGEST], lengths[lengths <= LONGEST], 2)
    # "Acme Ann Lee" is a word before a better-known name.
    return {
        name: count
        for name, count in names.items()
        if all(names.get(name[cut:], 0) < 2 * count for cut in range(1, len(name) - 1))
    }


def find_surnames(
    names: dict[Gram, int], sample: Sample, vocabulary: Vocabulary
) -> tuple[dict[Gram, Gram], dict[int, Gram]]:
    """The longer forms of people's names, and the name for which each surname alone stands.

    A surname is the last word of mainly one name, and is used alone as a person's would be:
    after a title or before "said", and seldom after an article.
    """
    endings: dict[int, list[Gram]] = defaultdict(list)
    for name in names:
        endings[name[-1]].append(name)
    personal = _used_as_surnames(sample, vocabulary, list(endings))
    same_person: dict[Gram, Gram] = {}
    surnames: dict[int, Gram] = {}
    for surname, bearers in endings.items():
        if not personal[surname]:
            continue
        usual = max(bearers, key=lambda name: (names[name], name))
        variants = [name for name in bearers if name[0] == usual[0]]
        if sum(map(names.__getitem__, variants)) >= 0.7 * sum(map(names.__getitem__, bearers)):
            surnames[surname] = usual
            same_person |= dict.fromkeys(variants, usual)
    return same_person, surnames


def _used_as_surnames(sample: Sample, vocabulary: Vocabulary, endings: list[int]) -> Mask:
    capital = has(vocabulary.traits, Trait.CAPITAL)
    at = np.flatnonzero((np.isin(vocabulary.term, endings) & capital).take(sample.form))
    at = at[~sample.title_case[at]]

    def neighbour(step: int, forms: Mask) -> Mask:
        joined = sample.gap.take(at + max(step, 0), mode="clip") < Gap.BREAK
        return joined & forms[sample.form.take(at + step, mode="clip")]

    def count(found: Mask) -> np.ndarray:
        return np.bincount(sample.term[at[found]], minlength=len(vocabulary.stems))

    titles = vocabulary.listed(lexicon.TITLES)
    titled = neighbour(-1, titles & capital)
    content = vocabulary.kind[vocabulary.term] >= Kind.LIGHT
    alone = titled | ~(neighbour(-1, capital & content) | neighbour(+1, capital))
    speaks = neighbour(+1, vocabulary.listed(lexicon.SPEECH_VERBS))
    introduced = ~alone & titles[sample.form.take(at - 2, mode="clip")]
    after_article = count(alone & neighbour(-1, vocabulary.listed(_ARTICLES)))
    as_person, in_full = count(titled | speaks | introduced), count(~alone)
    # "Texas" is far commoner alone than any name that ends in it, and is not that name.
    known = (count(alone) <= 8 * in_full) | (count(titled) > 0)
    personal: Mask = (50 * as_person >= count(alone)) & (as_person > 0) & known
    return personal & (8 * after_article <= count(alone))
