"""Which sentences say something that the documents already read do not."""

from dataclasses import dataclass

import numpy as np
from scipy.sparse import csr_array

from storyline.arrays import Floats, Ints, Mask, best_of_group, sum_rows, top
from storyline.corpus import Corpus, Flag, Kind
from storyline.corpus.vectors import count_matrix, unit_rows
from storyline.text.telling import telling
from storyline.topics.counts import damped, document_counts, row_sums, words_of
from storyline.topics.summaries import leading
from storyline.topics.vectors import rarity

MOST_SENTENCES = 4_000
KNOWN = 0.6
"""A sentence is known if one that was read has this share of its words, weighted by rarity."""
_CLUES = 4
_ONE_EDIT = 3
_MOST_PAIRS = 3_000_000
_RUNNERS_UP = 4
_FEW_DOCUMENTS = 8


@dataclass(frozen=True)
class Novelty:
    sentences: Ints
    """Those that are news."""
    share: Floats
    """How much of each is not in its nearest read sentence."""
    nearest: Ints
    """That sentence, or -1."""
    changed: Mask
    """It repeats that sentence, but for a number, a name, a deed or a negation."""
    standouts: Ints
    """The documents that are least like any that was read, the least first."""


def unread(corpus: Corpus, docs: Ints, is_read: Mask) -> Ints:
    """The sentences of `docs` that could be quoted, less the copies of those already read."""
    table, sentences = corpus.sentences, corpus.sentences_of(docs)
    seen = np.zeros(len(table), np.bool_)
    seen[table.original[is_read[table.document]]] = True
    sentences = sentences[~seen[table.original[sentences]] & (table.quality[sentences] >= 0.2)]
    sentences = sentences[table.flags[sentences] & Flag.BOILERPLATE == 0]
    firsts = np.unique(table.original[sentences], return_index=True)[1]
    return leading(corpus, np.sort(sentences[firsts]), MOST_SENTENCES)


def novelty(corpus: Corpus, sentences: Ints, is_read: Mask) -> Novelty:
    present = _presence(corpus, sentences)
    weighted = csr_array(present * rarity(corpus))
    rows, read = _likely_pairs(corpus, weighted, is_read)
    theirs = _presence(corpus, read)
    shared = row_sums(weighted[rows].multiply(theirs))
    covered = shared / row_sums(weighted)[rows]
    mutual = np.minimum(covered, shared / (theirs @ rarity(corpus)))
    best = best_of_group(rows, covered + mutual / 100)

    share, nearest = np.ones(len(sentences)), np.full(len(sentences), -1)
    share[rows[best]], nearest[rows[best]] = 1 - covered[best], read[best]
    changed = np.zeros(len(sentences), np.bool_)
    twins = rows[best[mutual[best] >= KNOWN]]
    changed[twins] = _facts_differ(corpus, sentences[twins], nearest[twins])
    # A known cast of names can make up most of a sentence that tells of something else.
    added = (present[rows[best]] > theirs[best]).astype(np.float32)
    changed[rows[best]] |= (covered[best] >= KNOWN) & (added @ telling(corpus).always > 0)
    is_news = changed | ((share > 1 - KNOWN) & (np.diff(present.indptr) > 1))
    good = changed | (corpus.sentences.quality[sentences] >= 0.5)
    owners = corpus.sentences.document[sentences]
    if len(np.unique(owners[is_news])) <= _FEW_DOCUMENTS:
        good |= ~np.isin(owners, owners[good])
    kept = np.flatnonzero(is_news & good)
    neighbours = np.unique(corpus.sentences.document[nearest[nearest >= 0]])
    standouts = _standouts(corpus, np.unique(owners[kept]), neighbours)
    return Novelty(sentences[kept], share[kept], nearest[kept], changed[kept], standouts)


def _presence(corpus: Corpus, sentences: Ints) -> csr_array:
    counts = count_matrix(words_of(corpus, sentences), len(corpus.terms))
    counts.data[:] = 1
    return counts


def _likely_pairs(corpus: Corpus, weighted: csr_array, is_read: Mask) -> tuple[Ints, Ints]:
    """For each row, the few read sentences that share most of its rarest words."""
    count, entries = corpus.terms.count, weighted.tocoo()
    # A word that only the new text has leads nowhere.
    elsewhere = count - np.bincount(entries.col, minlength=len(count))
    usable = np.flatnonzero(elsewhere[entries.col] > 0) if is_read.any() else np.zeros(0, np.int64)
    clues = usable[_firsts(entries.row[usable], entries.data[usable], _CLUES)]
    clues = clues[np.argsort(count[entries.col[clues]], kind="stable")]
    clues = clues[np.cumsum(count[entries.col[clues]]) <= _MOST_PAIRS]
    is_clue = np.zeros(len(count), np.bool_)
    is_clue[entries.col[clues]] = True

    tokens = np.flatnonzero(is_clue[corpus.forms.term].take(corpus.tokens.form))
    holders = np.searchsorted(corpus.sentences.tokens, tokens, side="right") - 1
    kept = is_read[corpus.sentences.document[holders]]
    terms = corpus.forms.term[corpus.tokens.form[tokens[kept]]]
    shape = len(count), len(corpus.sentences)
    index = csr_array((np.ones(len(terms), np.float32), (terms, holders[kept])), shape)
    index.data[:] = 1
    asked = csr_array(
        (entries.data[clues], (entries.row[clues], entries.col[clues])), weighted.shape
    )
    matches = (asked @ index).tocoo()
    # Of equal matches, the sentence of the most similar length is the likeliest twin.
    lengths = corpus.sentences.tokens[matches.col + 1] - corpus.sentences.tokens[matches.col]
    unlike = np.abs(lengths - 2 * np.diff(weighted.indptr)[matches.row])
    likely = _firsts(matches.row, matches.data - unlike / 1000, _RUNNERS_UP)
    return matches.row[likely], matches.col[likely]


def _firsts(groups: Ints, scores: Floats, count: int) -> Ints:
    """The positions of the `count` highest scores in each group."""
    order = np.argsort(
        groups - scores.astype(np.float64) / (2 * np.abs(scores).max(initial=1) + 1), kind="stable"
    )
    ranked = groups[order]
    return order[np.arange(len(order)) - np.searchsorted(ranked, ranked) < count]


def _facts_differ(corpus: Corpus, ours: Ints, theirs: Ints) -> Mask:
    """Whether each of `ours` has a fact that its twin lacks or moves, or only one denies."""
    words = telling(corpus)
    own, other = _presence(corpus, ours), _presence(corpus, theirs)
    added, changes = (own > other).astype(np.float32), row_sums(own != other)
    differ: Mask = np.where(changes <= _ONE_EDIT, added @ words.alone, added @ words.in_a_twin) > 0
    sides = [words_of(corpus, side, Kind.STOP) for side in (ours, theirs)]
    denials = [sum_rows(words.denials[side.values], side.offsets) for side in sides]
    # "Killed 12 and injured 40" has the same words as "killed 40 and injured 12".
    numbers = [side.keep(corpus.terms.kind[side.values] == Kind.NUMBER) for side in sides]
    for row in np.flatnonzero(changes == 0).tolist():
        differ[row] |= not np.array_equal(numbers[0][row], numbers[1][row])
    differ |= denials[0] != denials[1]
    return differ


def _standouts(corpus: Corpus, docs: Ints, read: Ints) -> Ints:
    """First story detection (Allan et al. 2000): 1 less the cosine to the nearest read document.

    Among many documents only articles count, since a stray post is always unlike the rest.
    """
    if len(docs) > _FEW_DOCUMENTS:
        docs = docs[np.diff(corpus.documents.sentences)[docs] >= 3]
    if not len(docs) or not len(read):
        return docs[:0]
    new, old = (
        unit_rows(damped(document_counts(corpus, side)), rarity(corpus)) for side in (docs, read)
    )
    unlike = 1 - (new @ old.T).max(axis=1).toarray()
    return docs[top(unlike, len(docs))]
