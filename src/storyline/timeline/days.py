"""What is known of each day before its sentences are read: who wrote then, and who names it."""

import numpy as np

from storyline.arrays import Floats, Ints, Mask, run_starts
from storyline.corpus import Corpus
from storyline.text.wording import Cue
from storyline.timeline.evidence import LEAD, Evidence, Tie
from storyline.timeline.network import Features
from storyline.timeline.novelty import word_use

_BESIDE_THE_FORTNIGHT = ("published", "sentences in focus", "named", "days of naming", "planned")


def day_features(corpus: Corpus, evidence: Evidence, in_focus: Mask, days: Ints) -> Features:
    """Describe `days`, which are in order. `in_focus` is over the story's sentences.

    Counts are given as logarithms, and every feature in standard deviations from its mean over
    these days, so that stories of any size look alike.
    """
    first, size = int(days[0]) - 7, int(days[-1] - days[0]) + 15
    evidence = evidence.take(slice(*np.searchsorted(evidence.day, [first, first + size])))
    at, document, lag = evidence.day - first, evidence.document, evidence.lag

    def documents(rows: Mask, each: Ints = document) -> Ints:
        day, which = at[rows], each[rows]
        return np.bincount(day[run_starts(day) | run_starts(which)], minlength=size)

    def sentences(rows: Mask) -> Ints:
        return np.bincount(at[rows], minlength=size)

    report, plan = evidence.tie == Tie.REPORT, evidence.tie == Tie.PLAN
    focus, lead = in_focus[evidence.sentence], evidence.place < LEAD
    event = evidence.cues & (Cue.EVENT | Cue.MILESTONE) != 0
    milestone = evidence.cues & Cue.MILESTONE != 0
    news = evidence.can_stand & focus
    counts = {
        "published": documents(lag == 0),
        "published next day": documents(lag == 1),
        "published in focus": documents((lag == 0) & focus & lead),
        "news": documents(evidence.news_day),
        "news in focus": documents(evidence.news_day & focus & (evidence.place == 0)),
        "sentences in focus": sentences(news),
        "events": sentences(news & event),
        "milestones": sentences(news & milestone),
        "milestones in the lead": documents(news & milestone & lead),
        "named": documents(report),
        "named in focus": documents(report & focus),
        "named in the lead": documents(report & lead & focus),
        "named with an event": documents(report & focus & event),
        "named that day": documents(report & (lag == 0)),
        "named that week": documents(report & (lag >= 2) & (lag <= 7)),
        "named later": documents(report & (lag > 7)),
        "named later in focus": documents(report & (lag > 7) & focus),
        "named by number": documents(report & evidence.explicit & (lag > 0)),
        "named in a chronology": documents(report & (evidence.days_recalled >= 6)),
        "days of naming": documents(report, lag),
        "planned": documents(plan & (lag < 0)),
        "planned in focus": documents(plan & (lag <= 0) & focus & lead),
        "first sentences with an event": documents(news & event & (evidence.place == 0)),
        "first sentences with a milestone": documents(news & milestone & (evidence.place == 0)),
        "named with a milestone": documents(report & focus & milestone),
    }
    features: Features = {}
    for name, count in counts.items():
        features[name] = own = np.log1p(count[days - first])
        if name in _BESIDE_THE_FORTNIGHT:
            features[f"{name}, for its fortnight"] = own - np.log1p(_around(count, days - first))
    for name in ("sentences in focus", "named"):
        for side, step in (("before", -1), ("after", 1)):
            beside = np.log1p(counts[name][days - first + step])
            features[f"{name}, the day {side}"] = beside - np.log1p(counts[name][days - first])
    rows = news & ((evidence.place < 2) | report)
    features |= word_use(corpus, evidence.sentence[rows], evidence.day[rows], days)
    features |= {
        "early": 1 / (1 + np.arange(len(days)) / 3),
        "late": 1 / (1 + np.arange(len(days))[::-1] / 3),
        "weekend": (days + 3) % 7 >= 5,
    }
    return {name: (each - each.mean()) / (each.std() + 0.1) for name, each in features.items()}


def _around(count: Ints, at: Ints) -> Floats:
    """The mean of the seven days on either side."""
    total = np.concatenate([[0], np.cumsum(count)])
    mean: Floats = (total[at + 8] - total[at - 7] - count[at]) / 14
    return mean
