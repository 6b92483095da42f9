"""Which terms can be nodes, and the table of their pairs."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import TYPE_CHECKING

import numpy as np

from storyline.arrays import Ints, Mask, Ragged, top
from storyline.corpus import Corpus, Flag, Kind
from storyline.patterns.options import GraphOptions, Vocabulary
from storyline.patterns.pairs import PairTable, count_pairs
from storyline.search.index import Index
from storyline.search.query import Needle, find_term

if TYPE_CHECKING:
    from scipy.sparse import csr_array

# Most pairs are in one document only. Past a small story those are not kept, and the least total
# rises by one for each large story's worth of terms.
_SMALL_STORY, _LARGE_STORY = 200_000, 10_000_000
_TABLES_KEPT = 4
_OUTLETS_CHECKED, _OWN_SHARE, _FEWEST_MASTHEADS = 20, 0.7, 10


def pair_table(corpus: Corpus, options: GraphOptions) -> PairTable:
    def make(vocabulary: Vocabulary, size: int, window: int) -> PairTable:
        if vocabulary == "own":
            return _own_table(corpus, window)
        return _published_table(corpus, vocabulary, size, window)

    tables: Callable[[Vocabulary, int, int], PairTable]
    tables = corpus.cached("pair tables", lambda: lru_cache(_TABLES_KEPT)(make))
    vocabulary = options.chosen_vocabulary
    return tables(vocabulary, 0 if vocabulary in ("own", "all") else options.terms, options.window)


def is_telling(corpus: Corpus) -> Mask:
    """Words, names and phrases, but not numbers, days, months or words such as "said"."""

    def make() -> Mask:
        telling = corpus.terms.kind >= Kind.WORD
        telling[list(_mastheads(corpus.whole))] = False
        return telling

    return corpus.whole.cached("telling terms", make)


def _mastheads(whole: Corpus) -> Iterator[int]:
    """The names of outlets that mostly name themselves, as a wire service does in each report."""
    sizes = np.bincount(whole.documents.source)
    for source in top(sizes, _OUTLETS_CHECKED).tolist():
        term = find_term(whole, whole.documents.source_names[source].removesuffix(".com"))
        # An outlet that wrote most of the story may well be its subject.
        if term is not None and 2 * sizes[source] < len(whole):
            docs = Index.of(whole).postings(Needle("", (term,))).docs
            own = np.count_nonzero(whole.documents.source[docs] == source)
            if own >= max(_OWN_SHARE * len(docs), _FEWEST_MASTHEADS):
                yield term


def document_terms(corpus: Corpus) -> "csr_array":
    """How often each of the view's documents has each telling term, in its own voice."""

    def make() -> "csr_array":
        from storyline.corpus.vectors import by_document, count_matrix

        rows = by_document(corpus, corpus.units, corpus.voices, corpus.docs)
        return count_matrix(rows.keep(is_telling(corpus)[rows.values]), len(corpus.terms))

    return corpus.cached("document terms", make)


def _own_table(corpus: Corpus, window: int) -> PairTable:
    units = corpus.units.take(corpus.voices)
    least = 1 if len(units.values) <= _SMALL_STORY else 2 + len(units.values) // _LARGE_STORY
    allowed = is_telling(corpus) & (np.bincount(units.values, minlength=len(corpus.terms)) >= least)
    return count_pairs(
        _only(units, allowed),
        corpus.voices,
        corpus.sentences.document,
        window,
        once_per_document=True,
        least_total=least,
    )


def _published_table(corpus: Corpus, vocabulary: Vocabulary, size: int, window: int) -> PairTable:
    sentences = _without_boilerplate(corpus)
    terms = published_terms(corpus, vocabulary).take(sentences)
    chosen = published_vocabulary(corpus, vocabulary, size)
    return count_pairs(
        _only(terms, chosen), sentences, corpus.sentences.document, window, once_per_document=False
    )


def published_terms(corpus: Corpus, vocabulary: Vocabulary) -> Ragged:
    """The paper reads words; only its variant with names reads several words as one."""
    return corpus.units if vocabulary == "names" else corpus.content_words


def published_vocabulary(corpus: Corpus, vocabulary: Vocabulary, size: int) -> Mask:
    """The `size` terms of highest tf, or of highest tf · ln(documents / documents with it)."""
    from storyline.corpus.vectors import by_document, count_matrix

    n_terms = len(corpus.terms)
    if vocabulary == "all":
        return np.ones(n_terms, np.bool_)
    text = published_terms(corpus, vocabulary)
    counts = count_matrix(
        by_document(corpus, text, _without_boilerplate(corpus), corpus.docs), n_terms
    )
    frequency = np.bincount(counts.indices, counts.data, minlength=n_terms)
    scores = frequency.astype(np.float64)
    if vocabulary != "tf":
        holders = np.bincount(counts.indices, minlength=n_terms)
        scores *= np.log(max(len(corpus), 1) / np.maximum(holders, 1))
    chosen = np.zeros(n_terms, np.bool_)
    chosen[top(np.where(frequency > 0, scores, -1), size)] = True
    return chosen | corpus.terms.is_name if vocabulary == "names" else chosen


def _without_boilerplate(corpus: Corpus) -> Ints:
    """The paper strips a page's furniture, but counts every copy."""
    sentences = corpus.all_sentences
    return np.compress(corpus.sentences.flags[sentences] & Flag.BOILERPLATE == 0, sentences)


def _only(terms: Ragged, allowed: Mask) -> Ragged:
    return Ragged(np.where(allowed[terms.values], terms.values, -1).astype(np.int32), terms.offsets)
