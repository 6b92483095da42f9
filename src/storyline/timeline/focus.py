"""The words that stand for a story's subject, and the sentences that have them."""

from dataclasses import dataclass

import numpy as np

from storyline.arrays import Ints, Mask, Ragged, count_keys, top
from storyline.corpus import Corpus, Gap, Kind

_SAMPLED_DOCUMENTS = 2_000
_LEAD = 4
_FIRST_UNSPACED = "\u0e00"


@dataclass(frozen=True)
class Focus:
    words: tuple[str, ...]
    sentences: Mask
    """Which sentences of the story have one of the words. All of them, if there are no words."""
    forms: Mask
    """The written forms that have one."""
    required: bool
    """The user's words rule sentences out; those that were found only lean toward some."""


def focus_on(corpus: Corpus, words: tuple[str, ...]) -> Focus:
    """The user's focus words, or else the view's own."""
    if words:
        return Focus(words, holding(corpus, words), _forms_with(corpus, words), required=True)
    return corpus.cached("focus", lambda: _find_focus(corpus))


def holding(corpus: Corpus, words: tuple[str, ...]) -> Mask:
    """Which sentences of the story contain one of `words`, in any case, even inside a word."""
    held = sentences_with(corpus, _forms_with(corpus, words))
    for needle in map(_fold, words):
        if not needle.isalnum() or max(needle) >= _FIRST_UNSPACED:
            for tokens in _across_tokens(corpus, needle):
                held[np.searchsorted(corpus.sentences.tokens, tokens, side="right") - 1] = True
    return held


def _fold(word: str) -> str:
    folded = word.lower().replace("’", "'").strip()
    return folded.removesuffix("'s") or folded


def _forms_with(corpus: Corpus, words: tuple[str, ...]) -> Mask:
    forms = np.zeros(len(corpus.forms.folded), np.bool_)
    for word in words:
        forms[corpus.forms.folded.containing(_fold(word))] = True
    return forms


def sentences_with(corpus: Corpus, forms: Mask) -> Mask:
    """Which sentences of the story have one of these written forms."""
    tokens = np.flatnonzero(forms[corpus.tokens.form])
    return np.diff(np.searchsorted(tokens, corpus.sentences.tokens)) > 0


def _across_tokens(corpus: Corpus, needle: str) -> list[Ints]:
    """The last tokens of the places where `needle` runs over several: "top kill", "劳荣枝"."""
    folded, form, gap = corpus.forms.folded, corpus.tokens.form, corpus.tokens.gap
    needle = needle.replace("'s ", " ")
    needle = " ".join("".join(" " if c in '-/.,#@&"' else c for c in needle).split())
    opening = needle.split(" ")[0]
    heads = [opening] if opening.isascii() else [opening[: n + 1] for n in range(len(opening))]
    ends: list[Ints] = []
    open_ = []
    for head in heads:
        is_head = np.zeros(len(folded), np.bool_)
        is_head[folded.containing(f"{head}\0")] = True
        open_.append((needle[len(head) :], np.flatnonzero(is_head[form])))
    while open_:
        rest, tokens = open_.pop()
        if not rest:
            ends.append(tokens)
            continue
        tokens = tokens[tokens + 1 < len(form)] + 1
        joined = gap[tokens] == Gap.NOTHING
        tokens = tokens[(gap[tokens] != Gap.START) & (joined != rest.startswith(" "))]
        rest = rest.lstrip()
        for following in np.unique(form[tokens]):
            word = folded[following]
            if word.startswith(rest) or rest.startswith(word):
                open_.append((rest[len(word) :], tokens[form[tokens] == following]))
    return ends


def _find_focus(corpus: Corpus) -> Focus:
    """Up to three words that many documents open with."""
    docs = corpus.dated.distinct_docs
    docs = docs[:: len(docs) // _SAMPLED_DOCUMENTS + 1]
    starts = corpus.documents.sentences[docs]
    ends = np.minimum(corpus.documents.sentences[docs + 1], starts + _LEAD)
    bounds = corpus.sentences.tokens[np.column_stack([starts, ends]).ravel()]
    leads = Ragged(corpus.tokens.form, bounds).take(np.arange(0, len(bounds), 2))
    pairs, _ = count_keys(leads.rows.astype(np.int64) << 32 | corpus.forms.term[leads.values])
    terms, counts = count_keys(pairs & 0xFFFFFFFF)
    counts = counts * (corpus.terms.kind[terms] == Kind.WORD)
    best = top(counts, 3)
    least = max(3, 0.2 * len(docs), 0.5 * counts.max(initial=0))
    chosen = terms[best[counts[best] >= least]]
    forms = np.isin(corpus.forms.term, chosen)
    if not len(chosen):
        return Focus((), np.ones(len(corpus.sentences), np.bool_), forms, required=False)
    words = tuple(corpus.terms.label[term] for term in chosen)
    return Focus(words, sentences_with(corpus, forms), forms, required=False)
