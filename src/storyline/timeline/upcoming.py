"""Plans for days that the story has not reached."""

import numpy as np

from storyline.arrays import Ints, Mask, run_starts, sum_rows
from storyline.corpus import Corpus
from storyline.text.manner import REMARK
from storyline.text.wording import Cue, cues_of, forms_of
from storyline.timeline.choosing import Candidates, highest
from storyline.timeline.focus import Focus
from storyline.timeline.steps import is_stream
from storyline.timeline.years import settled_mentions

_HORIZON = 3 * 365
_SMALL = 200


def plans(corpus: Corpus, focus: Focus, first: int, last: int) -> Candidates:
    """The days from `first` to `last` that are still ahead. The latest word on each counts most."""
    mentions, published = settled_mentions(corpus), corpus.documents.day
    now = int(published[corpus.whole.dated.docs].max())
    ahead = (mentions.day >= max(first, now + 1)) & (mentions.day <= min(last, now + _HORIZON))
    rows = np.flatnonzero(ahead & mentions.planned)
    rows = rows[np.isin(mentions.sentence[rows], corpus.dated.quotable, kind="table")]
    rows = rows[run_starts(mentions.sentence[rows])]
    if focus.required:
        rows = rows[focus.sentences[mentions.sentence[rows]]]
    rows = rows[_is_firm(corpus, focus, mentions.sentence[rows], mentions.kind[rows])]
    sentence = mentions.sentence[rows]
    days, slot, count = np.unique(mentions.day[rows], return_inverse=True, return_counts=True)
    cues = cues_of(corpus, forms_of(corpus, sentence))
    score = (
        2 * np.log(corpus.sentences.quality[sentence])
        + 0.5 * focus.sentences[sentence]
        - 0.3 * np.log1p(now - published[corpus.sentences.document[sentence]])
        - 0.3 * np.log1p(corpus.positions(sentence))
        - 0.5 * (cues & (Cue.HEDGE | Cue.PRONOUN | Cue.LINK) != 0)
        - 0.04 * np.maximum(corpus.sentences.words[sentence].astype(int) - 30, 0)
    )
    worth = highest(score, slot, len(days)) + np.log(count)
    rarity = np.log(2 + len(corpus.sentences) / (corpus.terms.count + 1))
    return Candidates(days, worth, slot, sentence, score, rarity)


def _is_firm(corpus: Corpus, focus: Focus, sentences: Ints, kind: Ints) -> Mask:
    """The more text, the more stray dates; and in a stream most plans are private or idle."""
    firm: Mask = corpus.sentences.flags[sentences] & REMARK == 0
    forms = forms_of(corpus, sentences)
    cues = cues_of(corpus, forms)
    if len(corpus) > _SMALL:
        firm &= focus.sentences[sentences] & (corpus.sentences.words[sentences] <= 45)
        firm &= (cues & Cue.FUTURE != 0) | (corpus.language != "en")
    if is_stream(corpus):
        names = sum_rows(corpus.terms.is_name[corpus.forms.term[forms.values]], forms.offsets)
        firm &= (names >= 2) & (cues & (Cue.HEDGE | Cue.PRONOUN) == 0)
        firm &= (kind <= 1) | (cues & Cue.SAYING != 0)
    return firm
