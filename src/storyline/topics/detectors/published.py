"""The two detectors that Ming, Ye and Chua (2014) compare, with their published thresholds."""

from collections.abc import Iterator

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints
from storyline.corpus import Corpus
from storyline.corpus.vectors import count_matrix, inverse_frequency, sentence_vectors
from storyline.summarizers.dsdr import reconstruct, reconstruction_errors
from storyline.topics.counts import words_of
from storyline.topics.detectors.stream import Point, Stream

WORDS = 250
FEWEST = 30
"""The paper sets no least batch. Its ratio is undefined unless the summary leaves something out."""
MOST = 2_000
_SMOOTHING = 0.5


def error_ratio(stream: Stream, threshold: float = 1.25) -> Iterator[Point]:
    """An update when the last summary's mean error on all text since is `threshold` times its
    error on the text that it summarised."""
    corpus, idf = stream.corpus, _idf(stream)
    summary: csr_array | None = None
    start, reference = 0, 0.0
    issued = [point.at for point in stream.past]
    for check in [*issued, *range(issued[-1] + 1 if issued else 0, len(stream.checks))]:
        sentences = stream.sentences(start, check, MOST)
        if len(sentences) < FEWEST and check not in issued:
            continue
        vectors = sentence_vectors(corpus, sentences, idf)
        if check not in issued:
            if summary is not None and _error(vectors, summary) <= threshold * reference:
                continue
            yield Point(check, start)
        summary = vectors[_summary(corpus, sentences, vectors, summary)]
        start, reference = check + 1, _error(vectors, summary)


def divergence(stream: Stream, threshold: float = 1.012) -> Iterator[Point]:
    """Sumblr's test (Shou et al. 2013): an update when the divergence between the summaries of
    successive batches is `threshold` times the mean of those that gave no update."""
    corpus, idf = stream.corpus, _idf(stream)
    previous: Ints | None = None
    calm: list[float] = []
    start, issued = 0, stream.past[-1].at if stream.past else -1
    for check in range(len(stream.checks)):
        sentences = stream.sentences(start, check, MOST)
        if len(sentences) < FEWEST:
            continue
        picks = _summary(corpus, sentences, sentence_vectors(corpus, sentences, idf), None)
        words = words_of(corpus, sentences[picks]).values
        due = previous is None
        if previous is not None:
            distance = 1 - np.exp(-kullback_leibler(words, previous))
            due = bool(calm) and distance > threshold * sum(calm) / len(calm)
            if not due:
                calm.append(distance)
        if due and check > issued:
            yield Point(check, start)
        previous, start = words, check + 1


def kullback_leibler(words: Ints, others: Ints) -> float:
    """KL between two smoothed unigram models, over the words of either."""
    vocabulary, numbered = np.unique(np.concatenate([words, others]), return_inverse=True)
    p, q = (
        np.bincount(part, minlength=len(vocabulary)) + _SMOOTHING
        for part in np.split(numbered, [len(words)])
    )
    return float(p @ np.log(p / p.sum() / (q / q.sum())) / p.sum()) if len(p) else 0.0


def _idf(stream: Stream) -> Floats:
    sentences = stream.sentences(0, len(stream.checks) - 1, 50_000)
    words = words_of(stream.corpus, sentences)
    return inverse_frequency(count_matrix(words, len(stream.corpus.terms)))


def _summary(corpus: Corpus, sentences: Ints, vectors: csr_array, held: csr_array | None) -> Ints:
    costs = corpus.sentences.words[sentences]
    return reconstruct(vectors, words=WORDS, costs=costs, basis=held).rows


def _error(vectors: csr_array, summary: csr_array) -> float:
    return float(reconstruction_errors(vectors, summary).sum() / max(vectors.shape[0], 1))
