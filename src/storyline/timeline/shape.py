"""What a candidate sentence is like in itself, whatever else was written that day."""

import numpy as np

from storyline.arrays import Floats, Ints, Mask, Ragged, run_starts, sum_rows
from storyline.corpus import Corpus, Flag, Gap, Kind
from storyline.text.wording import Cue, forms_of, wording
from storyline.timeline.evidence import Evidence, Tie
from storyline.timeline.focus import Focus
from storyline.timeline.network import Features


def shape_features(corpus: Corpus, focus: Focus, evidence: Evidence, distinct: Ints) -> Features:
    """`distinct` is the number of different content words in each row of `evidence`."""
    sentences = evidence.sentence
    flags, words = corpus.sentences.flags[sentences], corpus.sentences.words[sentences].astype(int)
    forms = forms_of(corpus, sentences)
    gaps = Ragged(corpus.tokens.gap, corpus.sentences.tokens).take(sentences).values
    row, cues = forms.rows, wording(corpus).forms[forms.values]
    place = np.arange(len(row)) - forms.offsets[row]
    terms = corpus.forms.term[forms.values]
    kind = corpus.terms.kind[terms]

    def count(found: Mask) -> Floats:
        return sum_rows(found, forms.offsets, np.float32)

    def soon(found: Mask) -> Floats:
        """1 for the first word, and less the later that the first one is found."""
        at = np.flatnonzero(found)
        at = at[run_starts(row[at])]
        return np.bincount(row[at], 0.9 ** place[at], len(sentences)).astype(np.float32)

    length, date_soon = count(kind >= Kind.NUMBER), soon(kind == Kind.CALENDAR)
    names_the_day = evidence.tie == Tie.REPORT
    return {
        "length": np.log1p(length),
        "words": np.log1p(words),
        "overlong": np.clip(words - 35, 0, 30) / 10,
        "repeated words": np.minimum(length - distinct, 5),
        "second start": count((cues & Cue.OPENER != 0) & (gaps == Gap.SPACE)) > 0,
        "leans back": count((cues & Cue.POINTER != 0) & (place < 2)) > 0,
        "clauses": np.log1p(count(gaps == Gap.BREAK)),
        "names": count(corpus.terms.is_name[terms]) / (length + 1),
        "numbers": np.minimum(count(kind == Kind.NUMBER), 3),
        "focus soon": soon(focus.forms[forms.values]),
        "event soon": soon(cues & (Cue.EVENT | Cue.MILESTONE) != 0),
        "saying soon": soon(cues & Cue.SAYING != 0),
        "date soon": date_soon,
        # "Families welcomed the report, which came out on Monday" is about a later day.
        "dated in a side clause": (soon(cues & Cue.ASIDE != 0) > date_soon)
        & names_the_day
        & (evidence.lag > 0),
        "undated, in the body": ~names_the_day & (evidence.place > 0),
        "title": (flags & Flag.TITLE != 0)
        & (np.diff(corpus.documents.sentences)[evidence.document] > 1),
        "milestone": evidence.cues & Cue.MILESTONE != 0,
        "future": evidence.cues & Cue.FUTURE != 0,
        "hedged": evidence.cues & Cue.HEDGE != 0,
        "pronoun": evidence.cues & Cue.PRONOUN != 0,
        "link": evidence.cues & Cue.LINK != 0,
        "quoted": flags & Flag.QUOTED != 0,
        "personal": flags & Flag.PERSONAL != 0,
        "first": evidence.place == 0,
        "place": np.log1p(np.minimum(evidence.place, 30)),
        "document length": np.log1p(np.diff(corpus.documents.sentences)[evidence.document]),
        "names the day": names_the_day,
        "by number": evidence.explicit,
        # Captions and time stamps give the year of a recent day; reports do not.
        "needless year": evidence.with_year & (evidence.lag < 90),
        "days recalled": np.log1p(evidence.days_recalled) * evidence.explicit,
        "names another first": evidence.named_before,
        "names several": evidence.days_named > 1,
        "same day": evidence.lag == 0,
        "lag": np.log1p(np.clip(evidence.lag, 0, 60)),
    }


FAULTS = {
    "overlong": 0.2,
    "repeated words": 0.1,
    "second start": 0.6,
    "leans back": 0.75,
    "needless year": 0.4,
    "names several": 0.15,
    "dated in a side clause": 0.45,
    "undated, in the body": 0.3,
    "title": 0.75,
}
"""Word overlap forgives what a reader does not, so these are taken off the learned score."""
