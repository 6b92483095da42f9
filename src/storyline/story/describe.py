"""Counting what a story holds."""

from collections.abc import Sequence

import numpy as np

from storyline.arrays import Ints
from storyline.corpus import Corpus
from storyline.documents import SOURCE_TYPES
from storyline.periods import Period
from storyline.results.info import Info
from storyline.store import Store, rows
from storyline.story.following import followed


def describe(corpus: Corpus, store: Store) -> Info:
    documents, docs = corpus.documents, corpus.docs
    suspect = docs[documents.suspect[docs]]
    span = corpus.span() or Period()
    return Info(
        documents=len(docs),
        sentences=len(corpus.all_sentences),
        words=int(corpus.sentences.words[corpus.all_sentences].sum()),
        start=span.start,
        end=span.end,
        skipped=store.state("skipped") or 0,
        undated=len(docs) - len(corpus.dated) - len(suspect),
        suspect=tuple(documents.id.take(suspect).to_list()),
        copies=len(docs) - len(corpus.distinct_docs),
        rewritten=len(rows.earlier_texts(store)),
        sources=_counts(documents.source[docs], documents.source_names.to_list()),
        source_types=_counts(documents.source_type[docs], SOURCE_TYPES),
        languages=_counts(documents.language[docs], documents.language_names.to_list()),
        follows=followed(store),
    )


def _counts(numbers: Ints, names: Sequence[str]) -> dict[str, int]:
    counts = np.bincount(numbers)
    order = np.argsort(-counts, kind="stable")[: np.count_nonzero(counts)]
    return {names[number] or "unknown": int(counts[number]) for number in order}
