"""The weights by which a period's pairs are ranked."""

import numpy as np

from storyline.arrays import Array, Floats, Ints
from storyline.corpus import Corpus
from storyline.patterns.stage import Pairs, Stage

_RECENT_DAYS = 7


def ranked_by(stage: Stage) -> str:
    weight = stage.options.chosen_weight
    return "association" if weight == "surprise" and stage.is_whole else weight


def weights(stage: Stage, pairs: Pairs) -> Floats:
    if not len(pairs):
        return np.empty(0)
    table, share = stage.table, stage.share
    a, b = table.a[pairs.pair], table.b[pairs.pair]
    match ranked_by(stage):
        case "time":
            return stage.time_relevance(pairs)
        case "local":
            return stage.local_relevance(pairs)
        case "association":
            # The last factor favours the story's main terms, which join the pairs into one picture.
            both = table.margins[a] * table.margins[b]
            expected = both / (2 * len(table.by_sentence.values))
            return np.multiply(pairs.count * np.log1p(pairs.count / expected), both**0.25)

    def salience(terms: Ints) -> Floats:
        here = stage.term_counts[terms]
        lift: Floats = np.log1p(here / (stage.corpus.terms.count[terms] * share))
        return lift * here

    surprising = surprise(pairs.count, table.total[pairs.pair], share)
    if stage.is_published:
        return surprising
    # Among pairs that are equally surprising, those of the period's own terms say more.
    return surprising * np.sqrt(np.sqrt(pairs.count * salience(a) * salience(b)))


def surprise(count: Array, total: Array, share: float) -> Floats:
    """How unlikely it is that `count` of `total` occurrences fall in this `share` of the text.

    Half the binomial G statistic, c ln(c / Cp) + (C − c) ln((C − c) / C(1 − p)), and negative
    where the count is below what is expected.

    >>> surprise(np.array([2, 20, 1]), np.array([2, 30, 100]), 0.1).round(1).tolist()
    [4.6, 28.0, -7.1]
    """
    share = min(share, 1 - 1e-9)
    rest = total - count
    here = count * np.log(count / (total * share))
    elsewhere = rest * np.log(np.maximum(rest, 1) / (total * (1 - share)))
    signed: Floats = np.copysign(here + elsewhere, count - total * share)
    return signed


def prominence(corpus: Corpus) -> Floats:
    """For each sentence of the story, how likely it is to state the news.

    (0.1 + 1 / its place in the document) · (0.05 + quality), doubled if it names a recent day.
    """

    def make() -> Floats:
        sentences, mentions = corpus.sentences, corpus.mentions
        place = 1 + corpus.positions(np.arange(len(sentences)))
        values: Floats = ((0.1 + 1 / place) * (0.05 + sentences.quality)).astype(np.float32)
        age = corpus.documents.day[sentences.document[mentions.sentence]] - mentions.day
        values[mentions.sentence[(age >= 0) & (age < _RECENT_DAYS)]] *= 2
        return values

    return corpus.whole.cached("prominence", make)
