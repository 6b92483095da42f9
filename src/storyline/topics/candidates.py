"""The terms that could name a subtopic: nouns, names and phrases from well-written text."""

import re
from dataclasses import dataclass

import numpy as np

from storyline.arrays import Floats, Ints, Mask, top
from storyline.corpus import Corpus, Gap, Kind
from storyline.topics.counts import frequencies, openings, phrases_of, row_sums, sample, tokens_of
from storyline.topics.space import Space

MOST_CANDIDATES = 1_000
MOST_WORDS = 3
_MOST_SENTENCES = 40_000

_BEFORE_VERBS = re.compile(
    "to|will|would|can|could|may|might|must|should|have|has|had|be|been|is|are|was|were|not|never"
    "|i|you|he|she|it|we|they|who|also|very|so|too|just|\\w+n['’]t|\\w+['’](?:m|re|ve|ll|d)"
)
_NOT_A_NOUN = re.compile(r"[a-z]{2,}(?:[^e]ed|[^aipl]ly|ally|ous|less)|.")
_ABOUT_THE_MEDIUM = re.compile(
    r"reuters|ap|afp|associated press|xinhua|cnn|bbc(?: news)?|fox news|(?:new york )?times"
    r"|(?:washington )?post|guardian|al[ -]jazeera|bloomberg|news|newspaper|article|blog|thread"
    r"|photo(?:graph)?s?|pictures?|videos?|comments?|correspondent|reporters?|reporting|editing"
    r"|editor|interview|tweets?|twitter|links?|website|spokes\w+|statement|edt|est|gmt|bst|amp",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Candidates:
    columns: Ints
    """Of the space, the highest TF-IDF first."""
    merit: Floats
    """How good a label each would be, up to 1."""


def find_candidates(corpus: Corpus, space: Space) -> Candidates:
    frequency = frequencies(space.counts)
    least = 4 if len(space.docs) >= 40 else 3 if len(space.docs) >= 12 else 2
    merit = _merit(corpus, space, frequency) * (frequency >= least)
    weight = row_sums(space.vectors.power(2).T.tocsr()) * merit
    ranked = top(weight, min(int(np.count_nonzero(weight)), 2 * MOST_CANDIDATES))
    outlets = _outlets(corpus)
    columns = [c for c in ranked if _is_label(corpus, int(space.terms[c]), outlets)]
    kept = np.array(columns[:MOST_CANDIDATES], np.int64)
    return Candidates(kept, merit[kept])


def _merit(corpus: Corpus, space: Space, frequency: Ints) -> Floats:
    """Names and phrases say most. A word counts as far as it is used as a noun that stands alone."""
    uses, closing, verbal, swallowed = (count[space.terms] for count in _usage(corpus, space))
    is_phrase = corpus.terms.kind[space.terms] == Kind.PHRASE
    is_name = corpus.terms.is_name[space.terms]
    # An adjective, or the first half of a name, is nearly always followed by another word.
    alone = np.clip((closing + 0.5) / (uses + 1) / 0.4, 0, 1) ** 2
    nominal = np.where(is_name | is_phrase, 1, np.clip(1.4 - 3.5 * verbal / (uses + 1), 0, 1))
    whole = 1 - (swallowed / (uses + 1)) ** 2
    kind = np.where(is_phrase, 1.0, np.where(is_name, 0.9, 0.75))
    merit: Floats = kind * alone * nominal * whole * (uses >= np.minimum(frequency / 8, 3))
    return np.where((merit > 0.15) & (uses > 0), merit, 0)


def _usage(corpus: Corpus, space: Space) -> list[Ints]:
    """In well-written sentences, how often each term occurs, ends a phrase, follows what a verb
    follows, and is part of a longer name or phrase."""
    sentences = openings(corpus, space.docs).values
    good = sentences[corpus.sentences.quality[sentences] >= 0.5]
    sentences = good if len(good) >= len(sentences) / 10 else sentences
    sentences = sentences[sample(corpus.sentences.key[sentences], _MOST_SENTENCES)]
    tokens, places = tokens_of(corpus, sentences).values, phrases_of(corpus, sentences).values
    forms, gaps = corpus.tokens.form, corpus.tokens.gap
    starts, lengths = corpus.phrases.token[places], corpus.phrases.length[places]
    words = corpus.forms.term[forms[tokens]]
    terms = np.concatenate([words, corpus.phrases.term[places]])

    after = np.concatenate([tokens + 1, starts + lengths])
    following = corpus.terms.kind[corpus.forms.term[forms.take(after, mode="clip")]]
    closing = (gaps.take(after, mode="clip") >= Gap.BREAK) | (following < Kind.WORD)
    closing |= gaps.take(after, mode="clip") == Gap.NOTHING
    verbal = _before_verbs(corpus, forms[tokens - 1]) & (gaps[tokens] == Gap.SPACE)
    inside = np.isin(
        tokens,
        np.concatenate([starts + k for k in (0,)] + [(starts + k)[lengths > k] for k in (1, 2, 3)]),
    )
    return [
        np.bincount(counted, minlength=len(corpus.terms))
        for counted in (terms, terms[closing], words[verbal], words[inside])
    ]


def _before_verbs(corpus: Corpus, forms: Ints) -> Mask:
    marked = np.zeros(len(corpus.forms.term), np.bool_)
    if corpus.language == "en":
        marked[forms] = True
        slight = np.flatnonzero(marked & (corpus.terms.kind[corpus.forms.term] < Kind.WORD))
        marked[:] = False
        marked[slight] = [bool(_BEFORE_VERBS.fullmatch(corpus.forms.folded[f])) for f in slight]
    return marked[forms]


def _squashed(name: str) -> str:
    return re.sub(r"^(?:the\b|www\.)|\.\w{2,3}\b|\W", "", name.casefold().strip())


def _outlets(corpus: Corpus) -> set[str]:
    """The outlets' names, and the ends of them that people use: "Gazette" for "Eskby Gazette"."""
    used = np.unique(corpus.documents.source[corpus.docs])
    names = corpus.documents.source_names.take(used).to_list()
    return {_squashed(name) for name in names}


def _is_label(corpus: Corpus, term: int, outlets: set[str]) -> bool:
    label = corpus.terms.label[term]
    return not (
        len(label.split()) > MOST_WORDS
        or _squashed(label) in outlets
        or _ABOUT_THE_MEDIUM.fullmatch(label)
        or len(label) == 1
        or (corpus.language == "en" and _NOT_A_NOUN.fullmatch(label))
    )
