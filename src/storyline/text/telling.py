"""The words that turn a sentence into other news, though all its other words stay."""

from dataclasses import dataclass

import numpy as np

from storyline.arrays import Mask
from storyline.corpus import Corpus, Kind
from storyline.text.lexicon import NEGATIONS, OTHER_NUMBER_WORDS, TITLES
from storyline.text.wording import Cue, wording
from storyline.text.words import among

_DEEDS = Cue.EVENT | Cue.MILESTONE


@dataclass(frozen=True)
class Telling:
    """Masks over the story's terms."""

    always: Mask
    """Numbers, and words for what happened, such as "died" or "closed"."""
    in_a_twin: Mask
    """Those, with dates and names."""
    alone: Mask
    """Those, with whatever could be a name, for a sentence in which nothing else has changed."""
    denials: Mask


def telling(corpus: Corpus) -> Telling:
    return corpus.whole.cached("telling", lambda: _telling(corpus))


def _telling(corpus: Corpus) -> Telling:
    folded, kind = corpus.forms.folded.to_list(), corpus.terms.kind

    def with_a_form(forms: Mask) -> Mask:
        return np.bincount(corpus.forms.term[forms], minlength=len(kind)) > 0

    deeds = (wording(corpus).terms & _DEEDS != 0) & (wording(corpus).terms & Cue.SAYING == 0)
    always = (kind == Kind.NUMBER) | deeds | with_a_form(among(folded, OTHER_NUMBER_WORDS))
    is_lower = np.fromiter(map(str.islower, corpus.forms.text.to_list()), np.bool_, len(folded))
    no_title = ~with_a_form(among(folded, TITLES))
    in_a_twin = always | (corpus.terms.is_name & no_title) | (kind == Kind.CALENDAR)
    alone = in_a_twin | ((kind == Kind.WORD) & ~with_a_form(is_lower) & no_title)
    return Telling(always, in_a_twin, alone, with_a_form(among(folded, NEGATIONS)))
