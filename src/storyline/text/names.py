"""Names of several words, by their capitals, and the surnames that stand for them."""

from collections import Counter, defaultdict
from itertools import compress

import numpy as np

from storyline.arrays import Ints, Mask
from storyline.corpus import Gap, Kind
from storyline.text import lexicon
from storyline.text.grams import LONGEST, Gram, Matcher, Sample, grams_at
from storyline.text.segment import take
from storyline.text.terms import Vocabulary
from storyline.text.traits import Trait, has


def find_names(sample: Sample, vocabulary: Vocabulary) -> dict[Gram, int]:
    """Runs of capitalised words that occur twice, with their counts. A title is no part of one."""
    form, gap = sample.form, sample.gap
    capital = has(vocabulary.traits, Trait.CAPITAL) & ~vocabulary.titles
    capital &= vocabulary.kind[vocabulary.term] >= Kind.LIGHT
    at = np.flatnonzero(capital.take(form) & ~sample.title_case)
    # A sentence's first word counts if it is a name elsewhere, or never an ordinary word.
    lower = vocabulary.per_term(vocabulary.count * has(vocabulary.traits, Trait.LOWER))
    at = at[(gap[at] != Gap.START) | (vocabulary.is_name | (lower == 0))[sample.term[at]]]

    left, right = at[:-1], at[1:]
    joined = (gap[right] < Gap.BREAK) & ~vocabulary.possessive[form[left]]
    between = form[left + 1]
    bridged = vocabulary.listed(lexicon.NAME_PARTICLES)[between] | (
        vocabulary.listed(lexicon.OF)[between] & vocabulary.listed(lexicon.TAKES_OF)[form[left]]
    )
    joined &= (right == left + 1) | ((right == left + 2) & bridged & (gap[left + 1] < Gap.BREAK))
    edges = np.diff(joined.astype(np.int8), prepend=0, append=0)
    starts = at[np.flatnonzero(edges == 1)]
    lengths = at[np.flatnonzero(edges == -1)] - starts + 1
    names = grams_at(sample.term, starts[lengths <= LONGEST], lengths[lengths <= LONGEST], 2)
    found = Matcher(list(names)).matches(sample.term, gap)
    found = take(found, ~sample.title_case[found.token])
    both = capital[form[found.token]] & capital[form[found.token + found.length - 1]]
    # "Oil Spill" in a few headings does not make "oil spill" a name.
    in_text, as_name = (np.bincount(found.term, w, len(names)) for w in (None, both))
    names = {name: names[name] for name in compress(names, 2 * as_name > in_text)}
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

    A surname ends mainly one name and opens few, and is used as a person's would be: after a
    title or before "said", and seldom after an article.
    """
    endings: dict[int, list[Gram]] = defaultdict(list)
    openings: Counter[int] = Counter()
    for name, count in names.items():
        openings[name[0]] += count
        if vocabulary.is_name[name[-1]] or vocabulary.is_name[name[0]]:
            endings[name[-1]].append(name)
    personal = _used_as_surnames(sample, vocabulary, list(endings))
    same_person: dict[Gram, Gram] = {}
    surnames: dict[int, Gram] = {}
    for surname, bearers in endings.items():
        usual = max(bearers, key=lambda name: (names[name], name))
        variants = [name for name in bearers if name[0] == usual[0]]
        own, in_all = (sum(map(names.__getitem__, some)) for some in (variants, bearers))
        if (
            personal[surname]
            and len(vocabulary.stems[surname]) > 1
            and own >= 0.7 * in_all
            and own >= 2 * openings[surname]
        ):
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

    def count(found: Mask) -> Ints:
        return np.bincount(sample.term[at[found]], minlength=len(vocabulary.stems))

    titles = vocabulary.titles
    content = vocabulary.kind[vocabulary.term] >= Kind.LIGHT
    in_full = neighbour(-1, capital & content & ~titles)
    alone = ~in_full & ~neighbour(+1, capital & content)
    titled = count(neighbour(-1, titles & capital) & alone)
    introduced = count(in_full & titles[sample.form.take(at - 2, mode="clip")])
    speaks = count(neighbour(+1, vocabulary.listed(lexicon.SPEECH_VERBS)))
    after_article = count(alone & neighbour(-1, vocabulary.listed(lexicon.ARTICLES)))
    uses, full_uses = count(alone), count(in_full)
    lower = vocabulary.per_term(vocabulary.count * has(vocabulary.traits, Trait.LOWER))

    personal: Mask = 20 * (titled + introduced + speaks) >= np.maximum(full_uses, 1)
    personal &= (vocabulary.kind == Kind.WORD) & ((uses > 2 * lower) | (lower == 0) | (titled >= 2))
    # "Texas" is far commoner alone than any name that ends in it, and is not that name.
    personal &= (uses <= 10 * full_uses) | (titled + introduced >= 3)
    return personal & (np.where(titled >= 3, 3, 8) * after_article <= uses)
