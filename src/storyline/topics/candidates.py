"""The terms that could name a subtopic: nouns, names and phrases from well-written text."""

import re
from dataclasses import dataclass
from itertools import islice

import numpy as np

from storyline.arrays import Floats, Ints, Mask, ranges, top
from storyline.corpus import Corpus, Gap, Kind
from storyline.text.lexicon import SPEECH_VERBS, TITLES
from storyline.topics.counts import frequencies, openings, phrases_of, sample, tokens_of
from storyline.topics.space import Space

MOST_CANDIDATES = 1_000
MOST_WORDS = 3
_MOST_SENTENCES = 40_000

_BEFORE_VERBS = re.compile(
    "to|will|would|can|could|may|might|must|should|have|has|had|be|been|is|are|was|were|not|never"
    "|i|you|he|she|it|we|they|who|also|very|so|too|just|\\w+n['’]t|\\w+['’](?:m|re|ve|ll|d)"
)
_AND, _OTHER = re.compile("and|or"), re.compile("other")
_SPEECH = re.compile("|".join(sorted(SPEECH_VERBS)))
_NOT_A_NOUN = re.compile(r"[a-z]{2,}(?:[^e]ed|[^aipl]ly|ically|ous|less|â)")
"""The last is what is left of an apostrophe that was saved in the wrong encoding."""
_PARTICLE = re.compile("[a-z]{2}")
"""Mostly a small word of a language that has no stop list here."""
_ABOUT_THE_MEDIUM = re.compile(
    r"reuters|ap|afp|associated press|xinhua|cnn|bbc(?: news)?|fox news|(?:new york )?times"
    r"|(?:washington )?post|guardian|al[ -]jazeera|bloomberg|news|newspaper|article|blog|thread"
    r"|photo(?:graph)?s?|pictures?|videos?|comments?|correspondent|reporters?|reporting|editing"
    r"|editor|interview|tweets?|twitter|links?|website|spokes\w+|statement|edt|est|gmt|bst|amp"
    r"|.*\. ?(?:com?|uk|org|net)",
    re.IGNORECASE,
)
_PAPER = re.compile(
    r" (?:courier|gazette|herald|tribune|ledger|journal|chronicle|telegraph|observer|mail|wire"
    r"|examiner|bulletin|dispatch|globe|sentinel|standard|star|sun|echo|express|mirror)$",
    re.IGNORECASE,
)
_VAGUE = frozenset(
    """
    man men woman women guy guys girl boy kids folks dude friends god world life home house place
    area side point part fact case idea question answer reason problem issue sense word words story
    right well real great good bad free stuff situation moment chance matter result number amount
    end level group team source sources officials experts information report reports work job state
    country city system effort efforts attempt update letter reply company firm surface size rate
    test live head front control support operation region official second list offer
    worse worst better best weak strong national international
    之后 之前 已经 目前 其中 以及 表示 进行 此外 同时 当时 相关 有关
    """.split()
)


@dataclass(frozen=True)
class Candidates:
    columns: Ints
    """Of the space, the highest TF-IDF first."""
    as_subject: Floats
    """How well each would do as the thing that a subtopic is about."""
    as_label: Floats
    """How well each would name a subtopic: here names and phrases say more than words."""
    kinds: frozenset[tuple[int, int]] = frozenset()
    """Pairs of a term and a broader one, as the story says: "birds and other wildlife"."""


def find_candidates(corpus: Corpus, space: Space) -> Candidates:
    frequency = frequencies(space.counts)
    if not len(frequency):
        return Candidates(frequency, np.zeros(0), np.zeros(0))
    least = 4 if len(space.docs) >= 40 else 3 if len(space.docs) >= 12 else 2
    use = _Usage(corpus, space)
    merit = _merit(corpus, space, use, frequency) * (frequency >= least)
    weight = space.vectors.sum(axis=0) * merit
    ranked = top(weight, int(np.count_nonzero(weight)))
    outlets = _outlets(corpus)
    usable = (c for c in ranked if _is_label(corpus, corpus.terms.label[space.terms[c]], outlets))
    columns = np.array(list(islice(usable, MOST_CANDIDATES)), np.int64)
    terms, merit = space.terms[columns], merit[columns]
    common = np.minimum(20 * frequency[columns] / max(len(space.docs), 1), 1) ** 0.3
    telling = corpus.terms.is_name[terms] | (corpus.terms.kind[terms] == Kind.PHRASE)
    return Candidates(columns, merit * common, merit * np.where(telling, 1.6, 1), use.kinds_of())


def _merit(corpus: Corpus, space: Space, use: "_Usage", frequency: Ints) -> Floats:
    """A thing makes a better topic than a name, and a name than a spokesman's name. A word counts
    as far as it is used as a noun that stands alone, and that documents come back to."""
    is_phrase = corpus.terms.kind[space.terms] == Kind.PHRASE
    is_name = corpus.terms.is_name[space.terms]
    is_word = ~is_name & ~is_phrase
    # An adjective, or the first half of a name, is nearly always followed by another word.
    alone = np.interp(use.share(use.closing), [0.1, 0.4], [0, 1])
    whole = np.interp(use.share(use.inside), [0.25, 0.8], [1, 0])
    verb = np.interp(use.share(use.listed(use.before, _BEFORE_VERBS)), [0.12, 0.35], [1, 0])
    measure = np.interp(use.share(use.kinds(use.before) == Kind.NUMBER), [0.15, 0.4], [1, 0.2])
    speaks = use.listed(use.before, _SPEECH) | use.listed(use.after, _SPEECH)
    speaker = np.interp(use.share(speaks), [0.03, 0.35], [1, 0.5])
    repeats = space.counts.sum(axis=0) / np.maximum(frequency, 1)
    usual = np.average(repeats, weights=frequency * is_word + 1e-9)
    dwelt_on = np.clip(repeats / usual / 1.15, 0.5, 1)
    word, other = 0.95 * verb * measure * dwelt_on**2, np.where(is_name, 0.7, 1) * dwelt_on
    kind = np.where(is_word, word, other)
    merit: Floats = kind * alone * whole * speaker
    # A term that is nearly always in the same sentence belongs to a footer.
    return np.where((merit > 0.15) & (use.uses >= frequency * use.sampled / 3), merit, 0)


class _Usage:
    """Every occurrence of a word or phrase in a sample of distinct, well-written sentences."""

    def __init__(self, corpus: Corpus, space: Space) -> None:
        self.corpus, self.terms = corpus, space.terms
        sentences = openings(corpus, space.docs).values
        good = sentences[corpus.sentences.quality[sentences] >= 0.5]
        good = good if len(good) >= len(sentences) / 10 else sentences
        chosen = good[sample(corpus.sentences.key[good], _MOST_SENTENCES)]
        self.sampled = len(chosen) / max(len(sentences), 1)
        chosen = np.unique(corpus.sentences.original[chosen])

        tokens, places = tokens_of(corpus, chosen).values, phrases_of(corpus, chosen).values
        forms, gaps = corpus.tokens.form, corpus.tokens.gap
        self._running = forms[tokens]
        tokens = tokens[self.kinds(forms[tokens]) >= Kind.WORD]
        starts, lengths = corpus.phrases.token[places], corpus.phrases.length[places]
        self.term = np.append(corpus.forms.term[forms[tokens]], corpus.phrases.term[places])
        self.uses = self._count(np.ones(len(self.term), np.bool_))
        self.inside = np.append(
            np.isin(tokens, ranges(starts, lengths)), np.zeros(len(places), bool)
        )

        first, end = np.append(tokens, starts), np.append(tokens + 1, starts + lengths)
        gap = gaps.take(end, mode="clip")
        # Across punctuation a term has no neighbour; it stands in for one itself.
        self.before = forms[first - (gaps[first] < Gap.BREAK)]
        self.after = forms.take(end - (gap >= Gap.BREAK), mode="clip")
        self.closing = (gap >= Gap.NOTHING) | (self.kinds(self.after) < Kind.WORD)

    def kinds_of(self) -> frozenset[tuple[int, int]]:
        """The terms on either side of "and other" (Hearst 1992)."""
        forms, terms = self._running, self.corpus.forms.term
        other = np.flatnonzero(self.listed(forms[2:-1], _OTHER)) + 2
        other = other[self.listed(forms[other - 1], _AND)]
        return frozenset(zip(terms[forms[other - 2]], terms[forms[other + 1]], strict=True))

    def kinds(self, forms: Ints) -> Ints:
        return self.corpus.terms.kind[self.corpus.forms.term[forms]]

    def listed(self, forms: Ints, pattern: re.Pattern[str]) -> Mask:
        """Which of these are small words that match."""
        small = np.flatnonzero(np.bincount(forms))
        small = small[self.kinds(small) < Kind.WORD]
        matches = np.zeros(len(self.corpus.forms.term), np.bool_)
        words = self.corpus.forms.folded.take(small).to_list()
        matches[small] = [bool(pattern.fullmatch(word)) for word in words]
        return matches[forms]

    def share(self, occurrences: Mask) -> Floats:
        """For each column of the space. One more, average use steadies the rare terms."""
        usual = occurrences.sum() / max(len(occurrences), 1)
        shares: Floats = (self._count(occurrences) + usual) / (self.uses + 1)
        return shares

    def _count(self, occurrences: Mask) -> Ints:
        return np.bincount(self.term[occurrences], minlength=len(self.corpus.terms))[self.terms]


def _squashed(name: str) -> str:
    return re.sub(r"^(?:the\b|www\.)|\.\w{2,3}\b|\W", "", name.casefold().strip())


def _outlets(corpus: Corpus) -> set[str]:
    """The outlets' names, and their last words, as in "the Courier" for "Eskby Courier"."""
    used = np.flatnonzero(np.bincount(corpus.documents.source[corpus.docs]))
    names = corpus.documents.source_names.take(used).to_list()
    endings = (name.split()[-1] for name in names if _PAPER.search(name))
    return set(map(_squashed, [*names, *endings]))


def _is_label(corpus: Corpus, label: str, outlets: set[str]) -> bool:
    words = label.casefold().split()
    return not (
        len(words) > MOST_WORDS
        or len(label) == 1
        or _PARTICLE.fullmatch(label)
        or words[-1] in TITLES
        or label in _VAGUE
        or _squashed(label) in outlets
        or _ABOUT_THE_MEDIUM.fullmatch(label)
        or (corpus.language == "en" and _NOT_A_NOUN.fullmatch(label))
    )
