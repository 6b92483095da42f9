"""A document's neighbourhood in text, time, names and source type (Subašić & Berendt 2010)."""

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, Ragged, best_of_group, sum_rows, top
from storyline.corpus import UNDATED, Corpus, Flag
from storyline.corpus.vectors import by_document, count_matrix, inverse_frequency, unit_rows
from storyline.errors import UsageError
from storyline.results.hits import Hit, Hits, Nearness
from storyline.search.documents import make_hit
from storyline.search.matching import fold_copies

_NAMES_SHOWN = 6


def neighbours(
    corpus: Corpus,
    document: str,
    *,
    limit: int = 10,
    min_text: float = 0.1,
    min_time: float = 0.0,
    min_names: int = 0,
    same_source_type: bool = False,
) -> Hits:
    """The view's documents that pass every threshold, the most alike in text first.

    Text similarity is the cosine of TF-IDF vectors. Time similarity is 1 less the time between
    two documents as a share of the story's span. The document's own copies are left out.
    """
    if not (0 <= min_text <= 1 and 0 <= min_time <= 1):
        raise UsageError("A least similarity must be from 0 to 1.")
    if limit < 0 or min_names < 0:
        raise UsageError("The limit and the number of names must be 0 or more.")
    doc, table = corpus.find(document), corpus.documents
    vectors, names = corpus.whole.cached("document space", lambda: _space(corpus.whole))
    vector = vectors[[doc]].toarray()[0]
    text = vectors @ vector
    passes = (text > min_text) & (table.original != table.original[doc]) & corpus.doc_mask
    docs = np.flatnonzero(passes).astype(np.int32)

    own_names = names[[doc]].toarray()[0]
    if min_time:
        docs = docs[_time_similarity(corpus, doc, docs) >= min_time]
    if min_names:
        docs = docs[names[docs].sign() @ np.sign(own_names) >= min_names]
    if same_source_type:
        docs = docs[table.source_type[docs] == table.source_type[doc]]
    if not len(docs):
        return Hits(0, 0, (), near=document, note="No other document is as near as that.")

    copies = fold_copies(corpus, docs)
    earliest = np.flatnonzero(copies)
    page = earliest[top(text[docs[earliest]], min(limit, len(earliest)))]
    shown = docs[page]
    times, sentences = _time_similarity(corpus, doc, shown), _likest(corpus, shown, vector)
    hits: list[Hit] = []
    for other, time, sentence, count in zip(shown, times, sentences, copies[page], strict=True):
        row = slice(*names.indptr[other : other + 2])
        terms = names.indices[row]
        telling = names.data[row] * own_names[terms]
        shared = terms[top(telling, min(_NAMES_SHOWN, int(np.count_nonzero(telling))))]
        near = Nearness(
            text=round(min(float(text[other]), 1.0), 4),
            time=None if np.isnan(time) else round(float(time), 4),
            names=tuple(corpus.terms.label[term] for term in shared),
            same_source_type=bool(table.source_type[other] == table.source_type[doc]),
        )
        hits.append(make_hit(corpus, other, near.text, corpus.quote(sentence), int(count), near))
    return Hits(len(docs), len(earliest), tuple(hits), near=document)


def _space(whole: Corpus) -> tuple[csr_array, csr_array]:
    """A unit vector of its words and one of its names for each document, boilerplate aside."""
    sentences = np.flatnonzero(whole.sentences.flags & Flag.BOILERPLATE == 0)

    def vectors(terms: Ragged) -> csr_array:
        counts = count_matrix(by_document(whole, terms, sentences, whole.docs), len(whole.terms))
        return unit_rows(counts, inverse_frequency(counts))

    names = whole.units.keep(whole.terms.is_name[whole.units.values])
    return vectors(whole.content_words), vectors(names)


def _time_similarity(corpus: Corpus, doc: int, docs: Ints) -> Floats:
    """NaN where a date is missing."""
    table = corpus.documents
    if table.day[doc] == UNDATED:
        return np.full(len(docs), np.nan)
    span = max(int(np.ptp(table.time[corpus.whole.dated.docs[[0, -1]]])), 1)
    similarity = 1 - np.abs(table.time[docs] - table.time[doc]) / span
    return np.where(table.day[docs] == UNDATED, np.nan, similarity)


def _likest(corpus: Corpus, docs: Ints, vector: Floats) -> Ints:
    """Each document's sentence that shows best what it has in common with `vector`."""
    sentences = corpus.sentences_of(docs)
    words = corpus.content_words.take(sentences)
    shared = sum_rows(vector[words.values], words.offsets, np.float32) / np.sqrt(words.lengths + 5)
    owners = np.repeat(np.arange(len(docs)), np.diff(corpus.documents.sentences)[docs])
    return sentences[best_of_group(owners, shared * (corpus.sentences.quality[sentences] + 0.01))]
