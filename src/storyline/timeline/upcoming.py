"""Plans for days that the story has not reached."""

import numpy as np

from storyline.arrays import run_starts
from storyline.corpus import Corpus, Flag
from storyline.timeline.choosing import Candidates
from storyline.timeline.focus import Focus
from storyline.timeline.wording import Cue, cues_of, forms_of

_HORIZON = 3 * 365


def plans(corpus: Corpus, focus: Focus, first: int, last: int) -> Candidates:
    """The days from `first` to `last` that are still ahead. The latest word on each counts most."""
    mentions, published = corpus.mentions, corpus.documents.day
    now = int(published[corpus.whole.dated.docs].max())
    ahead = (mentions.day >= max(first, now + 1)) & (mentions.day <= min(last, now + _HORIZON))
    rows = np.flatnonzero(ahead & mentions.planned)
    rows = rows[np.isin(mentions.sentence[rows], corpus.dated.quotable, kind="table")]
    rows = rows[run_starts(mentions.sentence[rows])]
    if focus.required:
        rows = rows[focus.sentences[mentions.sentence[rows]]]
    sentence = mentions.sentence[rows]
    days, slot, count = np.unique(mentions.day[rows], return_inverse=True, return_counts=True)
    cues = cues_of(corpus, forms_of(corpus, sentence))
    score = (
        2 * np.log(corpus.sentences.quality[sentence])
        + 0.5 * focus.sentences[sentence]
        - 0.3 * np.log1p(now - published[corpus.sentences.document[sentence]])
        - 0.3 * np.log1p(corpus.positions(sentence))
        - 0.5 * (cues & (Cue.HEDGE | Cue.PRONOUN | Cue.LINK) != 0)
        - 1.0 * (corpus.sentences.flags[sentence] & Flag.PERSONAL != 0)
    )
    best = np.full(len(days), -np.inf)
    np.maximum.at(best, slot, score)
    rarity = np.log(2 + len(corpus.sentences) / (corpus.terms.count + 1))
    return Candidates(days, best + np.log(count), slot, sentence, score, rarity)
