"""Sum_LDA, as TopicSum (Haghighi & Vanderwende 2009).

Each word comes from the content that the documents share, from its own document, or from the
background of the language. The summary is the one that best matches the content.
"""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints
from storyline.corpus import Kind
from storyline.summarizers.budget import Budget
from storyline.summarizers.kl import match_distribution
from storyline.summarizers.pool import Pick, Pool, own_counts

_SENTENCE_PRIOR = np.array([[1.0], [5.0], [10.0]])  # content, document, background
_CONTENT_PRIOR, _DOCUMENT_PRIOR = 0.1, 1.0
_ITERATIONS = 20


def sum_lda(pool: Pool, budget: Budget) -> list[Pick]:
    counts = own_counts(pool.words)
    terms = np.unique(pool.words.values)
    # One story cannot tell its subject from its language, so the kinds of words stand in for an
    # outside background: common words keep their frequency, and all others are equally rare.
    kinds = pool.corpus.terms.kind[terms]
    is_common = (kinds < Kind.NUMBER) | (kinds == Kind.LIGHT) | (kinds == Kind.CALENDAR)
    background = np.where(is_common, counts.sum(axis=0), 1.0)
    content = content_distribution(counts, pool.document, background / max(background.sum(), 1))
    return match_distribution(pool, budget, counts, content)


def content_distribution(counts: csr_array, document: Ints, background: Floats) -> Floats:
    """The expected count of each word under the content topic.

    Collapsed variational updates replace the published Gibbs sampler: they have the same
    conditionals, run on whole arrays, and give one answer.
    """
    n_rows, n_terms = counts.shape
    row, term = np.repeat(np.arange(n_rows), np.diff(counts.indptr)), counts.indices
    doc = document[row]
    doc_term = np.unique(doc * n_terms + term, return_inverse=True)[1]
    shares = np.repeat(_SENTENCE_PRIOR / _SENTENCE_PRIOR.sum(), len(row), axis=1)

    def others(topic: int, groups: Ints) -> Floats:
        """The words of the topic in each entry's group, less the one being resampled."""
        totals: Floats = np.bincount(groups, shares[topic] * counts.data)[groups] - shares[topic]
        return totals

    for _ in range(_ITERATIONS):
        content_size = shares[0] @ counts.data - shares[0]
        likelihoods = np.array(
            [
                (others(0, term) + _CONTENT_PRIOR) / (content_size + _CONTENT_PRIOR * n_terms),
                (others(1, doc_term) + _DOCUMENT_PRIOR)
                / (others(1, doc) + _DOCUMENT_PRIOR * n_terms),
                background[term],
            ]
        )
        likelihoods *= np.array([others(topic, row) for topic in range(3)]) + _SENTENCE_PRIOR
        shares = likelihoods / likelihoods.sum(axis=0)
    return np.bincount(term, shares[0] * counts.data, n_terms).astype(np.float64)
