"""Dynamic reconstruction: the summary of new text for one who has read the earlier summaries."""

import numpy as np

from storyline.arrays import Floats, Ints, top
from storyline.corpus import Corpus
from storyline.summarizers.budget import Budget
from storyline.topics.counts import frequencies, term_counts
from storyline.topics.summaries import NONE, REPEAT, Chosen, choose, naming, prominence, reporting
from storyline.topics.tree import Tree
from storyline.topics.vectors import plain_vectors

HELD = 15
CANDIDATES = 800
_LONGEST_POST = 5


def update(
    tree: Tree,
    sentences: Ints,
    said: Ints,
    budget: Budget,
    *,
    before: Ints = NONE,
    node: int = 0,
    weights: Floats | float = 1,
    by_topic: bool = True,
) -> Chosen:
    """The latest of what was `said` is held in the basis, and none of it is repeated.

    Sentences count for more if their words have risen since the sentences `before`.
    """
    corpus = tree.corpus
    if not len(sentences):
        return Chosen(NONE, np.zeros(0))
    rising = surge(corpus, sentences, before)
    kept = np.sort(top(rising * weights * prominence(corpus, sentences), CANDIDATES))
    sentences, weights, rising = sentences[kept], (weights * np.sqrt(rising))[kept], rising[kept]
    favour = naming(tree, sentences, node)
    docs = np.unique(corpus.sentences.document[sentences])
    if (
        np.median(corpus.documents.sentences[docs + 1] - corpus.documents.sentences[docs])
        <= _LONGEST_POST
    ):
        # An article puts its news first. Among posts, only the words tell news from talk.
        weights = weights * np.sqrt(rising)
        favour = favour * rising**0.35 * np.sqrt(reporting(corpus, sentences))
    if len(said):
        alike = plain_vectors(corpus, sentences) @ plain_vectors(corpus, said).T
        favour *= alike.max(axis=1).toarray() <= REPEAT
    return choose(
        tree,
        sentences,
        budget,
        node=node,
        held=said[-HELD:],
        weights=weights,
        favour=favour,
        by_topic=by_topic,
        learned=True,
    )


def surge(corpus: Corpus, sentences: Ints, before: Ints) -> Floats:
    """From 0.1 to 1: how much of each sentence is words that are commoner than they were."""
    if not len(before):
        return np.ones(len(sentences))
    counts = term_counts(corpus, sentences)
    now, then = frequencies(counts), frequencies(term_counts(corpus, before))
    expected = (then + 0.5) * len(sentences) / len(before)
    # By its Poisson deviance a word scores by how sure its rise is, not by how steep.
    deviance = now * np.log(np.maximum(now, 0.5) / expected) - (now - expected)
    rise = np.where(now > expected, np.maximum(deviance - 1, 0), 0) ** 0.75
    score = (counts > 0) @ rise / np.sqrt(corpus.sentences.words[sentences] + 10)
    scaled: Floats = 0.1 + 0.9 * np.minimum(score / max(np.percentile(score, 98), 1e-9), 1)
    return scaled
