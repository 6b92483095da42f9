"""Lingo (Osiński, Stefanowski & Weiss 2004): find good labels first, then the hits they fit."""

import math
from dataclasses import dataclass

import numpy as np

from storyline.arrays import Floats, Ints, Mask, Ragged, count_keys, mix, ranges, run_starts, top
from storyline.corpus import Corpus, Flag, Gap, Kind
from storyline.errors import UsageError
from storyline.results.hits import Cluster
from storyline.search.query import Query
from storyline.search.snippets import sentence_scores
from storyline.text.terms import join_forms

MAX_HITS = 1_000
OTHER = "Other"

_SNIPPET_SENTENCES = 3
_LONGEST_LABEL = 4
_MOST_WORDS = 1_500
_EXPLAINED = 0.7
_PHRASE_BOOST = 1.5
_LABELS_TRIED = 3
_SIMILAR_LABELS = 0.5
_SAME_DOCUMENTS = 0.7


@dataclass(frozen=True)
class _Candidates:
    """Runs of words that several snippets have."""

    starts: Ints
    """Where one occurrence starts, among the story's tokens."""
    lengths: Ints
    snippets: Ragged


def lingo(corpus: Corpus, docs: Ints, query: Query) -> tuple[Cluster, ...]:
    """Overlapping clusters of `docs`, best first, and the rest under "Other"."""
    if len(docs) > MAX_HITS:
        raise UsageError(f"At most {MAX_HITS:,} hits can be clustered. Lower the limit.")
    tokens, owners = _snippets(corpus, docs, query)
    words = corpus.words.values[tokens]
    asked = [term for needle in query.needles for term in (*needle.terms, *needle.sequence)]
    is_telling = corpus.terms.kind >= Kind.WORD
    is_telling[asked] = False
    column, matrix, idf = _term_matrix(corpus, words, owners, is_telling, len(docs))
    candidates = _frequent_phrases(corpus, tokens, owners, column[words] >= 0)

    found: list[tuple[int, float, set[int]]] = []
    if len(candidates.starts):
        labels = _label_vectors(corpus, candidates, column, idf)
        fit = np.abs(labels @ _concepts(matrix))
        fit[candidates.lengths > 1] *= _PHRASE_BOOST
        # A long phrase from two near-identical snippets fits best, and makes no cluster.
        fit *= np.sqrt(np.minimum(candidates.snippets.lengths, len(docs) / 5))[:, None]
        for concept in np.argsort(-fit.max(axis=0), kind="stable"):
            for label in top(fit[:, concept], _LABELS_TRIED).tolist():
                members = set(candidates.snippets[label].tolist())
                if not any(
                    labels[label] @ labels[other] > _SIMILAR_LABELS
                    or len(members & theirs) > _SAME_DOCUMENTS * max(len(members), len(theirs))
                    for other, _, theirs in found
                ):
                    found.append((label, float(fit[label, concept]) * len(members), members))
                    break

    def cluster(label: str, score: float, members: set[int]) -> Cluster:
        ids = tuple(corpus.documents.id[docs[member]] for member in sorted(members))
        return Cluster(label, round(score, 3), ids)

    found.sort(key=lambda each: -each[1])
    clusters = [
        cluster(
            _written(corpus, candidates.starts[label], candidates.lengths[label]), score, members
        )
        for label, score, members in found
    ]
    if left := set(range(len(docs))).difference(*(members for _, _, members in found)):
        clusters.append(cluster(OTHER, 0, left))
    return tuple(clusters)


def _snippets(corpus: Corpus, docs: Ints, query: Query) -> tuple[Ints, Ints]:
    """The tokens of each document's title and best few sentences, and whose they are."""
    sentences, table = corpus.sentences_of(docs), corpus.sentences
    owners = np.repeat(np.arange(len(docs)), np.diff(corpus.documents.sentences)[docs])
    scores = sentence_scores(corpus, sentences, query)
    scores[table.flags[sentences] & Flag.TITLE > 0] = np.inf
    sentences = sentences[np.lexsort((-scores, owners))]
    kept = np.arange(len(owners)) - owners.searchsorted(owners) < _SNIPPET_SENTENCES
    kept &= table.flags[sentences] & Flag.BOILERPLATE == 0
    starts = table.tokens[sentences[kept]]
    lengths = table.tokens[sentences[kept] + 1] - starts
    return ranges(starts, lengths), np.repeat(owners[kept], lengths)


def _term_matrix(
    corpus: Corpus, words: Ints, owners: Ints, is_telling: Mask, n_docs: int
) -> tuple[Ints, Floats, Floats]:
    """Each term's column or -1, the snippets as unit TF-IDF rows, and each column's idf."""
    kept = is_telling[words]
    cells, counts = count_keys(words[kept].astype(np.int64) * n_docs + owners[kept])
    terms, snippets = np.divmod(cells, max(n_docs, 1))
    distinct, frequency = count_keys(terms)
    chosen = top(frequency, min(_MOST_WORDS, int(np.count_nonzero(frequency > 1))))
    column = np.full(len(is_telling), -1)
    column[distinct[chosen]] = np.arange(len(chosen))
    # A word that the whole story is full of says little about these hits.
    expected = corpus.terms.count[distinct[chosen]] * len(words) / len(corpus.tokens.form)
    idf = np.log((1 + n_docs) / frequency[chosen]) * np.log1p(frequency[chosen] / expected)
    matrix, inside = np.zeros((n_docs, len(chosen))), column[terms] >= 0
    matrix[snippets[inside], column[terms[inside]]] = 1 + np.log(counts[inside])
    return column, _unit(matrix * idf), idf


def _frequent_phrases(corpus: Corpus, tokens: Ints, owners: Ints, is_telling: Mask) -> _Candidates:
    """Runs within a clause that end in telling words or whole phrases, and are complete."""
    words = corpus.words.values[tokens]
    in_phrase = _continues_a_phrase(corpus, tokens)
    goes_on = np.append(in_phrase[1:], False)
    is_edge = is_telling | in_phrase | goes_on
    can_open, can_end = is_edge & ~in_phrase, is_edge & ~goes_on
    joins = np.append(corpus.tokens.gap[tokens] < Gap.BREAK, False)
    starts, keys, tells = np.arange(len(tokens)), mix(words), is_telling
    levels = []
    for length in range(1, _LONGEST_LABEL + 1):
        order = np.lexsort((owners[starts], keys))
        starts, keys, tells = starts[order], keys[order], tells[order]
        phrase = np.cumsum(run_starts(keys)) - 1
        is_first = run_starts(keys) | run_starts(owners[starts])
        frequency = np.bincount(phrase[is_first])[phrase]
        fits = is_first & (frequency > 1) & tells & can_open[starts] & can_end[starts + length - 1]
        levels.append((starts[fits], keys[fits], frequency[fits], np.full(fits.sum(), length)))
        grows = (frequency > 1) & joins[starts + length]
        starts = starts[grows]
        keys = mix(keys[grows] + words[starts + length].astype(np.uint64))
        tells = tells[grows] | is_telling[starts + length]

    # A run is incomplete if a longer one around it is in most of the same snippets.
    longer = np.zeros((_LONGEST_LABEL + 1, len(tokens)), np.int64)
    for starts, _, frequency, lengths in levels[1:]:
        for inner in range(1, int(lengths.max(initial=1))):
            for shift in range(lengths[0] - inner + 1):
                np.maximum.at(longer[inner], starts + shift, frequency)
    starts, keys, frequency, lengths = map(np.concatenate, zip(*levels, strict=True))
    firsts = np.flatnonzero(run_starts(keys))
    around = np.maximum.reduceat(longer[lengths, starts], firsts)
    complete = np.flatnonzero(around < _SAME_DOCUMENTS * frequency[firsts])
    snippets = Ragged(owners[starts], np.append(firsts, len(keys))).take(complete)
    return _Candidates(tokens[starts[firsts[complete]]], lengths[firsts[complete]], snippets)


def _continues_a_phrase(corpus: Corpus, tokens: Ints) -> Mask:
    phrases = corpus.phrases
    if not len(phrases.token):
        return np.zeros(len(tokens), np.bool_)
    before = phrases.token.searchsorted(tokens.astype(phrases.token.dtype)) - 1
    inside: Mask = (before >= 0) & (tokens < phrases.token[before] + phrases.length[before])
    return inside


def _label_vectors(corpus: Corpus, candidates: _Candidates, column: Ints, idf: Floats) -> Floats:
    columns = column[corpus.words.values[ranges(candidates.starts, candidates.lengths)]]
    rows = np.repeat(np.arange(len(candidates.starts)), candidates.lengths)
    vectors = np.zeros((len(candidates.starts), len(idf)), np.float32)
    vectors[rows[columns >= 0], columns[columns >= 0]] = idf[columns[columns >= 0]]
    return _unit(vectors)


def _concepts(matrix: Floats) -> Floats:
    """The fewest singular vectors over words that keep most of the matrix's norm, as columns."""
    energies, over_snippets = np.linalg.eigh(matrix @ matrix.T)
    energies, over_snippets = energies[::-1].clip(0), over_snippets[:, ::-1]
    enough = int(np.searchsorted(np.cumsum(energies), _EXPLAINED**2 * energies.sum())) + 1
    count = min(enough, math.isqrt(2 * len(matrix)))
    concepts: Floats = matrix.T @ over_snippets[:, :count] / np.sqrt(energies[:count])
    return concepts.astype(np.float32)


def _unit(rows: Floats) -> Floats:
    norms = np.sqrt(np.einsum("ij,ij->i", rows, rows))
    return rows / np.where(norms > 0, norms, 1)[:, None]


def _written(corpus: Corpus, start: int, length: int) -> str:
    """The run as it stands, but for capitals that only mark a headline or a sentence's start."""
    terms = corpus.words.values[start : start + length]
    if length == 1:
        return corpus.terms.label[terms[0]]
    forms, gaps = (
        column[start : start + length] for column in (corpus.tokens.form, corpus.tokens.gap)
    )
    sentence = corpus.sentences.tokens.searchsorted(start, "right") - 1
    words = []
    for term, form, gap in zip(terms, forms, gaps, strict=True):
        word, usual = corpus.forms.text[form], corpus.terms.label[term]
        if corpus.terms.is_name[term] and usual.lower() == word.lower():
            word = usual
        elif gap == Gap.START or corpus.sentences.flags[sentence] & Flag.TITLE_CASE:
            word = word.lower() if usual.islower() else word
        words.append(word)
    return join_forms(words, np.arange(length), gaps).removesuffix("’s").removesuffix("'s")
