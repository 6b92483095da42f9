"""Names and phrases of several words: found in the story as a whole, then marked in its tokens."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

import numpy as np

from storyline.arrays import (
    Ints,
    Mask,
    Ragged,
    best_of_group,
    blocks,
    count_keys,
    find_keys,
    mix,
    offsets_of,
    ranges,
)
from storyline.corpus import Flag, Gap, Kind
from storyline.corpus.columns import Phrases, Tokens
from storyline.text import lexicon
from storyline.text.grams import Gram, Matcher, Sample, grams_at
from storyline.text.names import find_names, find_surnames
from storyline.text.segment import concatenate, take
from storyline.text.terms import Vocabulary, join_forms
from storyline.text.threads import in_threads
from storyline.text.traits import Trait, has

SAMPLE_TOKENS = 4_000_000
"""Phrases are learnt from about this many tokens of a larger story, and marked in all of it."""
MIN_ASSOCIATION = 0.48


@dataclass(frozen=True)
class Found:
    """The story's phrases. `places.term` numbers them from 0."""

    parts: list[Gram]
    labels: list[str]
    is_name: Mask
    places: Phrases


def find_phrases(
    tokens: Tokens, offsets: Ints, voices: Ints, flags: Ints, keys: Ints, vocabulary: Vocabulary
) -> Found:
    """`offsets`, `flags` and `keys` are those of the sentences; only `voices` give evidence."""
    share = SAMPLE_TOKENS / max(offsets[-1], 1)
    if share < 1:
        voices = voices[mix(keys[voices]) >> np.uint64(44) < share * 2**20]
    lengths = offsets[voices + 1] - offsets[voices]
    chosen = take(tokens, ranges(offsets[voices], lengths))
    title_case = np.repeat(flags[voices] & Flag.TITLE_CASE != 0, lengths)
    sample = Sample(chosen.form, vocabulary.term.take(chosen.form), chosen.gap, title_case)

    with ThreadPoolExecutor(1) as thread:
        coming = thread.submit(_collocations, sample, vocabulary)
        names = find_names(sample, vocabulary)
        same_person, surnames = find_surnames(names, sample, vocabulary)
    collocations = {gram: score for gram, score in coming.result().items() if gram not in names}
    # Where two overlap the later one here wins: a name, else the longer, else the stronger.
    grams = [
        *sorted(collocations, key=lambda gram: (len(gram), collocations[gram], gram)),
        *sorted(names, key=lambda gram: (len(gram), names[gram], gram)),
    ]
    number = {gram: index for index, gram in enumerate(grams)}
    surname_of = np.full(len(vocabulary.stems), -1, np.int32)
    surname_of[list(surnames)] = [number[name] for name in surnames.values()]
    by_form = np.where(has(vocabulary.traits, Trait.LOWER), -1, surname_of[vocabulary.term])
    places = _mark(tokens, offsets, grams, by_form.astype(np.int32), vocabulary)

    unified = np.array([number[same_person.get(gram, gram)] for gram in grams], np.int32)
    phrase = unified[places.term]
    used = np.bincount(phrase[places.length > 1], minlength=len(grams)) >= 2
    kept = used[phrase]
    renumbered = (np.cumsum(used, dtype=np.int32) - 1)[phrase[kept]]
    places = Phrases(places.token[kept], places.length[kept], renumbered)
    return Found(
        parts=[grams[index] for index in np.flatnonzero(used)],
        labels=_labels(places, tokens, offsets, flags, vocabulary),
        is_name=np.flatnonzero(used) >= len(collocations),
        places=places,
    )


def _collocations(sample: Sample, vocabulary: Vocabulary) -> dict[Gram, float]:
    """Runs of words that keep together, with their normalised pointwise mutual information."""
    kind = vocabulary.kind[vocabulary.term]
    # ICU cuts a Chinese name that it does not know into single characters.
    character = np.array(vocabulary.folded, "U1") >= "\u3400"
    may_open = (kind == Kind.WORD) | (character & (kind == Kind.LIGHT))
    may_open &= ~vocabulary.ending_in("ly") | vocabulary.listed(lexicon.NOUNS_IN_LY)
    may_close = may_open & (~vocabulary.ending_in("ed") | vocabulary.ending_in("eed"))
    may_open &= ~vocabulary.possessive

    count = np.bincount(sample.term, minlength=len(vocabulary.stems))
    least = 3 if len(sample.term) < 200_000 else 5
    frequent = (count >= least)[vocabulary.term]
    joins = (may_open & frequent).take(sample.form[:-1]) & (sample.gap[1:] < Gap.BREAK)
    joins &= (may_close & frequent).take(sample.form[1:])
    at = np.flatnonzero(joins)
    pair = sample.term[at].astype(np.int64) << 32 | sample.term[at + 1]
    pairs, together = count_keys(pair)
    pairs, together = pairs[together >= least], together[together >= least]
    left, right, total = pairs >> 32, pairs & 0xFFFFFFFF, len(sample.term)
    score = np.log(together * total / (count[left] * count[right])) / np.log(total / together)
    # A name and the word after it are mostly a subject and its verb.
    mixed = vocabulary.is_name[left] != vocabulary.is_name[right]
    strong = score >= MIN_ASSOCIATION + 0.15 * mixed
    strong &= (left != right) & (together >= 0.08 * np.minimum(count[left], count[right]))
    grams: list[Gram] = list(zip(left[strong].tolist(), right[strong].tolist(), strict=True))
    scores = dict(zip(grams, score[strong].tolist(), strict=True))
    counts = dict(zip(grams, together[strong].tolist(), strict=True))

    # Two overlapping phrases make a longer one if that is how they mostly occur.
    at = at[find_keys(pairs[strong], pair) >= 0]
    for length in (3, 4):
        at = at[:-1][np.diff(at) == 1]
        for gram, times in grams_at(sample.term, at, np.full(len(at), length), least).items():
            halves = counts.get(gram[:-1], np.inf), counts.get(gram[1:], np.inf)
            if times >= 0.7 * min(halves) and times >= 0.4 * max(halves):
                scores[gram], counts[gram] = scores[gram[:-1]], times
    return scores


def _mark(
    tokens: Tokens, offsets: Ints, grams: list[Gram], surname: Ints, vocabulary: Vocabulary
) -> Phrases:
    matcher, is_surname = Matcher(grams), surname >= 0

    def mark(block: slice) -> Phrases:
        start, end = offsets[block.start], offsets[block.stop]
        form = tokens.form[start:end]
        matches = matcher.matches(vocabulary.term.take(form), tokens.gap[start:end])
        places = _without_overlaps(matches, len(form))
        alone = np.flatnonzero(is_surname.take(form))
        # "Well, ..." does not open with Mr Wells.
        opens = tokens.gap[start + alone] == Gap.START
        alone = alone[~opens | vocabulary.is_name[vocabulary.term[form[alone]]]]
        free = np.ones(len(form), np.bool_)
        free[ranges(places.token, places.length)] = False
        alone = alone[free[alone]]
        places = concatenate(
            [places, Phrases(alone, np.ones(len(alone), np.uint8), surname[form[alone]])]
        )
        places = take(places, np.argsort(places.token, kind="stable"))
        return Phrases(places.token + start, places.length, places.term.astype(np.int32))

    return concatenate(in_threads(mark, blocks(offsets)))


def _without_overlaps(matches: Phrases, n_tokens: int) -> Phrases:
    """Keep the matches that outrank all that they overlap, then those that are free again."""
    winners, owner = [], np.full(n_tokens, -1, np.int64)
    for _ in range(2):
        covered = Ragged(ranges(matches.token, matches.length), offsets_of(matches.length))
        rank = matches.term.astype(np.int64) << 32 | (n_tokens - matches.token)
        np.maximum.at(owner, covered.values, np.repeat(rank, matches.length))
        wins = np.maximum.reduceat(owner[covered.values], covered.offsets[:-1]) == rank
        winners.append(take(matches, wins))
        owner[covered.values] = -1
        owner[ranges(winners[-1].token, winners[-1].length)] = np.iinfo(np.int64).max
        free = np.maximum.reduceat(owner[covered.values], covered.offsets[:-1]) < 0
        matches = take(matches, free)
    return concatenate(winners)


def _labels(
    places: Phrases, tokens: Tokens, offsets: Ints, flags: Ints, vocabulary: Vocabulary
) -> list[str]:
    """Each phrase as it is most often written in running text."""
    places = take(places, places.length > 1)
    # About 400 occurrences are enough to judge a common phrase by.
    stride = (np.bincount(places.term) // 400 + 1).astype(np.uint64)
    places = take(places, mix(places.token) % stride[places.term] == 0)
    last = places.token + places.length - 1
    spelling = mix(places.term.astype(np.int64) << 32 | tokens.form[places.token])
    spelling += tokens.form[last].astype(np.uint64) * np.uint64(8) + tokens.gap[last]
    _, example, variant = np.unique(spelling, return_index=True, return_inverse=True)
    sentence = np.searchsorted(offsets, places.token, side="right") - 1
    telling = (flags[sentence] & Flag.TITLE_CASE == 0) & (tokens.gap[places.token] != Gap.START)
    weight = (telling + 0.01) * vocabulary.label_weight[tokens.form[places.token]]
    best = example[best_of_group(places.term[example], np.bincount(variant, weight))]
    spans = zip(places.token[best].tolist(), (last[best] + 1).tolist(), strict=True)
    return [join_forms(vocabulary.written, tokens.form[a:b], tokens.gap[a:b]) for a, b in spans]
