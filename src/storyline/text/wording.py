"""What a sentence's English words say of its kind: an event, a forecast, an attribution."""

from dataclasses import dataclass
from typing import Final

import numpy as np

from storyline.arrays import Ints, Ragged
from storyline.corpus import Corpus, Kind


class Cue:
    """Bits, for a word or for all the words of a sentence."""

    EVENT: Final = 1
    MILESTONE: Final = 2
    FUTURE: Final = 4
    HEDGE: Final = 8
    PAST: Final = 16
    SAYING: Final = 32
    PRONOUN: Final = 64
    LINK: Final = 128
    """Leans on what came before."""
    POINTER: Final = 256
    """The same, as one of a sentence's first two words."""
    ASIDE: Final = 1024
    """Opens a side clause."""
    OPENER: Final = 512
    """Has its capital only at the start of a sentence."""


_WORDS = {
    Cue.EVENT: """
        announced announces agreed agrees approved approves ordered orders signed signs launched
        launches unveiled unveils declared declares confirmed confirms began begins started ended
        killed kills injured wounded exploded explodes sank sinks collapsed collapses crashed struck
        attacked attacks seized seizes captured captures stormed bombed shot destroyed erupted fled
        evacuated banned bans imposed imposes lifted lifts suspended suspends rejected rejects voted
        passed passes ruled filed files sued released releases freed arrived arrives met meets
        visited visits withdrew withdraws halted stopped failed fails closed reopened resumed fired
        admitted admits apologised apologized pledged raised detained reached issued recalled
    """,
    Cue.MILESTONE: """
        died dies death born birth married marries wedding divorce engaged engagement diagnosed
        elected elects reelected sworn inaugurated appointed appoints named nominated succeeded
        resigned resigns resignation quit quits retire retires retired retirement sacked ousted
        arrested arrests charged indicted convicted acquitted sentenced sentences jailed guilty
        verdict pleaded pleads won wins awarded became becomes stripped inauguration candidacy
        concedes conceded defeats defeated victory landslide surgery hospitalised hospitalized
        extradited pardoned impeached deposed overthrown toppled assassinated assassination executed
        exile exiled comeback debut founded acquittal conviction indictment bail parole prison
        confessed confesses stepping oath successor succeeds replaced replaces dismissed
    """,
    Cue.FUTURE: "will won't shall gonna he'll she'll it'll they'll expected scheduled due plans",
    Cue.HEDGE: "would could might should if unless whether maybe perhaps probably likely seems",
    Cue.PAST: """
        said told was were had has have did began took came went made met left saw gave won lost
        fell rose broke struck sank blew spoke wrote sent found held became flew fled led shot says
    """,
    Cue.SAYING: "said says told according reported reports reportedly announced claims confirmed",
    Cue.PRONOUN: "he she they him her them his their",
    Cue.LINK: "also however meanwhile too instead though such these those this either yes yeah",
    Cue.ASIDE: "which who whose that after since following despite",
    Cue.POINTER: """
        that this these those such then also however meanwhile instead still contrast addition
        another other others both later earlier its their his her
    """,
}
_OPENERS = "The An In With But It He She They There After As This"


@dataclass(frozen=True)
class Wording:
    forms: Ints
    """The cues of each written form."""
    terms: Ints
    """The cues of all the forms of each term."""


def wording(corpus: Corpus) -> Wording:
    return corpus.whole.cached("wording", lambda: _wording(corpus))


def _wording(corpus: Corpus) -> Wording:
    known: dict[str, int] = {}
    for cue, words in _WORDS.items():
        for word in words.split():
            known[word] = known.get(word, 0) | cue
    forms = np.array(
        [
            known.get(form) or Cue.PAST * form.endswith("ed")
            for form in corpus.forms.folded.to_list()
        ],
        np.uint16,
    )
    for word in _OPENERS.split():
        if (form := corpus.forms.text.find(word)) is not None:
            forms[form] |= Cue.OPENER
    terms = np.zeros(len(corpus.terms), np.uint16)
    cued = np.flatnonzero(forms)
    np.bitwise_or.at(terms, corpus.forms.term[cued], forms[cued])
    return Wording(forms, terms)


def forms_of(corpus: Corpus, sentences: Ints) -> Ragged:
    return Ragged(corpus.tokens.form, corpus.sentences.tokens).take(sentences)


def cues_of(corpus: Corpus, forms: Ragged) -> Ints:
    """The cues in each row of written forms."""
    cues = np.append(wording(corpus).forms[forms.values], np.uint16(0))
    return np.bitwise_or.reduceat(cues, forms.offsets[:-1]) * (forms.lengths > 0)


def content_of(corpus: Corpus, forms: Ragged) -> Ragged:
    """As `corpus.content_words`, without the cost of making it for the whole story."""
    terms = corpus.forms.term[forms.values]
    return Ragged(terms, forms.offsets).keep((corpus.terms.kind >= Kind.NUMBER)[terms])


def is_forecast(cues: Ints) -> np.ndarray:
    """Speaks of the future, and of nothing that was done or said."""
    forecast: np.ndarray = cues & (Cue.FUTURE | Cue.PAST | Cue.EVENT | Cue.SAYING) == Cue.FUTURE
    return forecast
