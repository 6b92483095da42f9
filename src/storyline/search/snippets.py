"""A document's best sentence for a query, with the matches marked."""

import re
from dataclasses import replace

import numpy as np

from storyline.arrays import Floats, Ints, best_of_group
from storyline.corpus import Corpus, Flag, Kind
from storyline.results.quote import Quote
from storyline.search.index import Index
from storyline.search.likelihood import likelihood_gain
from storyline.search.query import Query
from storyline.text.query import token_spans

# Likelihood favours the shortest sentence, but below this many words a shorter one says less.
_FULL_LENGTH = 30


def best_sentences(corpus: Corpus, docs: Ints, query: Query) -> Ints:
    """One sentence for each of `docs`, which must have some."""
    firsts, ends = corpus.documents.sentences[docs], corpus.documents.sentences[docs + 1]
    if (ends - firsts == 1).all():
        return firsts
    sentences = corpus.sentences_of(docs)
    owners = np.repeat(np.arange(len(docs)), ends - firsts)
    return sentences[best_of_group(owners, sentence_scores(corpus, sentences, query))]


def sentence_scores(corpus: Corpus, sentences: Ints, query: Query) -> Floats:
    """Query likelihood; among sentences that have the same words, those that read well lead."""
    table, index = corpus.sentences, Index.of(corpus)
    lengths = np.maximum(table.tokens[sentences + 1] - table.tokens[sentences], _FULL_LENGTH)
    likelihood = np.zeros(len(sentences))
    for needle in query.needles:
        if len(found := index.postings(needle).sentences):
            has_it = found.take(found.searchsorted(sentences), mode="clip") == sentences
            likelihood += likelihood_gain(has_it, lengths, len(found) / len(corpus.tokens.form))
    flags = table.flags[sentences]
    likelihood[flags & Flag.BOILERPLATE > 0] *= 0.1
    # A hit shows its title anyway.
    reads_well = np.minimum(table.quality[sentences], 0.7) - 0.3 * (flags & Flag.TITLE > 0)
    scores: Floats = likelihood + 2 * reads_well + 2 * (likelihood > 0)
    return scores


def marked(corpus: Corpus, sentence: int, query: Query) -> Quote:
    """The sentence as a quotation, with the spans that match the query."""
    quote, needles = corpus.quote(sentence), query.needles
    spans = [
        match.span()
        for needle in needles
        if needle.substring
        for match in re.finditer(re.escape(needle.substring), quote.text, re.IGNORECASE)
    ]
    if matches := _matching_tokens(corpus, sentence, query):
        places = token_spans(corpus, sentence)
        spans += [(places[first][0], places[last][1]) for first, last in matches]
    marks: list[tuple[int, int]] = []
    for start, end in sorted(spans):
        if marks and not quote.text[marks[-1][1] : start].strip():
            marks[-1] = marks[-1][0], max(end, marks[-1][1])
        else:
            marks.append((start, end))
    return replace(quote, marks=tuple(marks))


def _matching_tokens(corpus: Corpus, sentence: int, query: Query) -> list[tuple[int, int]]:
    """The first and last token of each match, counted from the sentence's start."""
    words, needles = corpus.words[sentence].tolist(), query.needles
    terms = {term for needle in needles for term in needle.terms}
    matches = [(at, at) for at, word in enumerate(words) if word in terms]
    for sequence in (list(needle.sequence) for needle in needles if needle.sequence):
        size = len(sequence)
        starts = (at for at in range(len(words)) if words[at : at + size] == sequence)
        matches += [(at, at + size - 1) for at in starts]
    if any(corpus.terms.kind[term] == Kind.PHRASE for term in terms):
        phrases = corpus.phrases
        bounds = corpus.sentences.tokens[sentence : sentence + 2].astype(phrases.token.dtype)
        for phrase in range(*phrases.token.searchsorted(bounds)):
            if phrases.term[phrase] in terms:
                first = int(phrases.token[phrase] - bounds[0])
                matches.append((first, first + int(phrases.length[phrase]) - 1))
    return matches
