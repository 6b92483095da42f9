"""Groups of copies, among documents and among sentences.

Exact copies share a hash. Edited ones are found by MinHash: texts that agree in a band of their
signatures are compared with the earliest text in that bucket, so the work stays linear.
"""

import numpy as np

from storyline.arrays import (
    Array,
    Ints,
    Mask,
    Ragged,
    blocks,
    count_keys,
    mix,
    offsets_of,
    run_starts,
    sum_rows,
)
from storyline.corpus import Kind
from storyline.text import lexicon
from storyline.text.terms import Vocabulary
from storyline.text.threads import in_threads
from storyline.text.traits import Trait, has

MIN_WORDS = 12
"""A document with fewer content words is a copy only if it is an exact one."""
DOCUMENT_OVERLAP = 0.5
SENTENCE_OVERLAP = 0.7
_BINS, _BAND = 32, 3
_NONE, _EMPTY = 2**32 - 1, 2**16 - 1


def earliest_equal(keys: Array) -> Ints:
    """For each key, the first position that has it.

    >>> earliest_equal(np.array([7, 3, 7, 3, 9])).tolist()
    [0, 1, 0, 1, 4]
    """
    # Sorting values is several times faster than sorting positions, so each position rides in
    # the low bits of its key's hash. The rare keys that then look equal are sorted again.
    shift = np.uint64(max(len(keys), 1).bit_length())
    packed = mix(keys) >> shift << shift | np.arange(len(keys), dtype=np.uint64)
    packed.sort()
    position = (packed & ((np.uint64(1) << shift) - np.uint64(1))).astype(np.int32)
    opens = run_starts(packed >> shift)
    later = np.flatnonzero(~opens)
    earliest = np.arange(len(keys), dtype=np.int32)
    earliest[position[later]] = position[opens][np.cumsum(opens, dtype=np.int32)[later] - 1]
    wrong = np.flatnonzero(keys[earliest] != keys)
    _, first, group = np.unique(keys[wrong], return_index=True, return_inverse=True)
    earliest[wrong] = wrong[first][group]
    return earliest


def document_originals(
    sentences: Ragged, keys: Ints, offsets: Ints, counted: Mask, vocabulary: Vocabulary
) -> Ints:
    """Each document's earliest version, judged by its `counted` sentences.

    `sentences` holds word forms, and `offsets` says where each document's sentences start.
    """
    exact = sum_rows(mix(keys) * counted, offsets, np.uint64)
    blank = np.flatnonzero(sum_rows(counted, offsets) == 0)
    exact[blank] = mix(blank)
    original = earliest_equal(exact)

    counted = counted & np.repeat(original == np.arange(len(original)), np.diff(offsets))
    docs, signatures = _signatures(sentences, offsets, counted, vocabulary)

    def nearest_in_band(band: int) -> Ints:
        bins = signatures[band : band + _BAND]
        filled = np.flatnonzero((bins != _EMPTY).sum(axis=0, dtype=np.uint8) >= 2)
        key = np.zeros(len(docs), np.uint64)
        for values in bins:
            key = key * np.uint64(0x9E3779B97F4A7C15) + values
        first = filled[earliest_equal(key[filled])]
        later, first = filled[first != filled], first[first != filled]
        ours, theirs = signatures.take(later, axis=1), signatures.take(first, axis=1)
        either = (np.minimum(ours, theirs) != _EMPTY).sum(axis=0)
        alike = ((ours == theirs) & (ours != _EMPTY)).sum(axis=0) >= DOCUMENT_OVERLAP * either
        nearest = np.arange(len(docs), dtype=np.int32)
        nearest[later[alike]] = first[alike]
        return nearest

    nearest = np.minimum.reduce(in_threads(nearest_in_band, range(0, _BINS - _BAND + 1, _BAND)))
    original[docs] = docs[nearest]
    return _roots(original)


def _signatures(
    sentences: Ragged, offsets: Ints, counted: Mask, vocabulary: Vocabulary
) -> tuple[Ints, Array]:
    """The documents that are long enough, and a column each: its one-permutation MinHash."""
    content = vocabulary.kind[vocabulary.term] >= Kind.NUMBER
    hashes = vocabulary.hashes.astype(np.uint32)
    documents = Ragged(sentences.values, sentences.offsets[offsets])

    def sign(block: slice) -> tuple[Ints, Array]:
        part = documents.part(block)
        own = slice(offsets[block.start], offsets[block.stop])
        kept = np.repeat(counted[own], sentences.part(own).lengths) & content.take(part.values)
        long = sum_rows(kept, part.offsets) >= MIN_WORDS
        part = part.keep(kept & np.repeat(long, part.lengths))
        word, lengths = hashes.take(part.values), part.lengths[long]
        pair = word * np.uint32(0x9E3779B1)
        pair[1:] += word[:-1]
        firsts = offsets_of(lengths)[:-1]
        pair[firsts] = word[firsts]
        signature = np.full(len(lengths) * _BINS, _NONE, np.uint32)
        cell = np.repeat(np.arange(len(lengths)) * _BINS, lengths) + (pair >> np.uint32(27))
        np.minimum.at(signature, cell, pair)
        # Sixteen bits tell two minima apart well enough, in half the memory.
        short = np.where(signature == _NONE, _EMPTY, signature >> 5 & 0xFFFE).astype(np.uint16)
        return block.start + np.flatnonzero(long), short.reshape(-1, _BINS).T.copy()

    docs, signatures = zip(*in_threads(sign, blocks(documents.offsets)), strict=True)
    return np.concatenate(docs), np.concatenate(signatures, axis=1)


def sentence_originals(
    sentences: Ragged, exact: Ints, document: Ints, group: Ints, vocabulary: Vocabulary
) -> Ints:
    """Join the `exact` copies with the sentences that were edited within a `group` of documents.

    An edit that changes a number, a date, a name or a negation makes a new sentence.
    """
    # Only a group in which some copy has a sentence of its own can hold an edit.
    edited = np.zeros(len(group), np.bool_)
    own = group[document]
    edited[own[(own != document) & (document[exact] != own)]] = True
    chosen = np.flatnonzero(edited[own])
    # A group needs each wording only once.
    wording = group[document[chosen]].astype(np.int64) << 32 | exact[chosen]
    chosen = chosen[earliest_equal(wording) == np.arange(len(chosen))]
    forms = sentences.take(chosen)
    hashes = vocabulary.hashes
    facts = sum_rows((hashes * _states_fact(vocabulary))[forms.values], forms.offsets, np.uint64)
    bucket = facts + mix(group[document[chosen]])

    nearest = np.arange(len(chosen))
    for seed in range(4):
        least = np.minimum.reduceat(mix(hashes + np.uint64(seed))[forms.values], forms.offsets[:-1])
        first = earliest_equal(bucket + least)
        later = np.flatnonzero((first < nearest) & (document[chosen[first]] != document[chosen]))
        overlap = _jaccard(forms.take(later), forms.take(first[later]), vocabulary.term)
        later = later[overlap >= SENTENCE_OVERLAP]
        nearest[later] = first[later]
    original = exact.copy()
    np.minimum.at(original, exact[chosen], exact[chosen[nearest]])
    return _roots(original)


def _states_fact(vocabulary: Vocabulary) -> Mask:
    kind = vocabulary.kind[vocabulary.term]
    ordinary = vocabulary.per_term(has(vocabulary.traits, Trait.LOWER)) > 0
    # Without capitals any word may be a name.
    name = (kind >= Kind.LIGHT) & (vocabulary.is_name | ~ordinary)[vocabulary.term]
    name &= ~vocabulary.titles
    dated: Mask = (kind == Kind.NUMBER) | (kind == Kind.CALENDAR)
    return dated | name | vocabulary.listed(lexicon.NEGATIONS | lexicon.OTHER_NUMBER_WORDS)


def _jaccard(ours: Ragged, theirs: Ragged, term: Ints) -> Array:
    sets = [
        count_keys(side.rows.astype(np.int64) << 32 | term[side.values])[0]
        for side in (ours, theirs)
    ]
    union, sides = count_keys(np.concatenate(sets))
    shared = np.bincount(union >> 32, sides == 2, len(ours))
    overlap: Array = shared / np.bincount(union >> 32, minlength=len(ours))
    return overlap


def _roots(parent: Ints) -> Ints:
    while not np.array_equal(parent, jumped := parent[parent]):
        parent = jumped
    return parent
