"""The story-wide step of the analysis: vocabulary, copies, boilerplate, names and phrases."""

from dataclasses import replace

import numpy as np

from storyline.arrays import Ints, Mask, Ragged, Strings, offsets_of, sum_rows
from storyline.corpus import UNDATED, Analysis, Flag, Kind
from storyline.corpus.columns import Documents, Forms, Sentences, Terms
from storyline.text.copies import document_originals, earliest_equal, sentence_originals
from storyline.text.language import LANGUAGES, settle_languages
from storyline.text.phrases import Found, find_phrases
from storyline.text.recurring import Repeats, recurring_boilerplate, standing_text
from storyline.text.segment import Segment, take
from storyline.text.terms import Vocabulary, build_vocabulary, labels_of


def merge(story: Segment, ids: Strings, suspect: Mask) -> Analysis:
    """Analyse a segment that holds the whole story, in its final order."""
    facts = story.sentences
    offsets = offsets_of(story.documents.n_sentences)
    document = np.repeat(np.arange(len(ids), dtype=np.int32), story.documents.n_sentences)
    forms = Ragged(story.tokens.form, offsets_of(facts.n_tokens))
    day = np.where(suspect, np.int32(UNDATED), story.documents.day)
    mentions = take(story.mentions, ~suspect[document[story.mentions.sentence]])
    language = settle_languages(story.documents.language)
    vocabulary = build_vocabulary(story, language, forms.offsets)

    exact = earliest_equal(facts.key)
    repeats = Repeats(exact, document, day)
    counted = (facts.flags & Flag.BOILERPLATE == 0) & ~standing_text(repeats, facts.words, offsets)
    # Outlets retitle the copy that they run.
    body = counted & (facts.flags & Flag.TITLE == 0)
    counted = np.where((sum_rows(facts.words * body, offsets) >= 20)[document], body, counted)
    group = document_originals(forms, facts.key, offsets, counted, vocabulary)
    original = sentence_originals(forms, exact, document, group, vocabulary)
    dates_an_event = np.zeros(len(document), np.bool_)
    dates_an_event[mentions.sentence[mentions.kind <= 1]] = True
    recurring = recurring_boilerplate(repeats, forms, offsets, group, dates_an_event, vocabulary)
    flags = facts.flags | recurring * np.uint16(Flag.BOILERPLATE)

    voices = np.flatnonzero(
        (original == np.arange(len(original))) & (flags & Flag.BOILERPLATE == 0)
    )
    found = find_phrases(story.tokens, forms.offsets, voices, flags, facts.key, vocabulary)
    language, language_names = _by_frequency(language)
    return Analysis(
        documents=Documents(
            id=ids,
            row=story.documents.row,
            day=day,
            time=story.documents.time,
            has_time=story.documents.has_time,
            suspect=suspect,
            source=story.documents.source,
            source_names=story.source_names,
            source_type=story.documents.source_type,
            language=language,
            language_names=language_names,
            original=group,
            sentences=offsets,
        ),
        sentences=Sentences(
            document=document,
            start=facts.start,
            end=facts.end,
            words=facts.words,
            quality=facts.quality * ~recurring,
            flags=flags,
            key=facts.key,
            original=original,
            tokens=forms.offsets,
        ),
        tokens=story.tokens,
        forms=Forms(story.forms, Strings.of(vocabulary.folded), vocabulary.term),
        terms=_terms(vocabulary, found),
        phrases=replace(found.places, term=found.places.term + np.int32(len(vocabulary.stems))),
        mentions=mentions,
    )


def _terms(vocabulary: Vocabulary, found: Found) -> Terms:
    stems, n_phrases = vocabulary.stems, len(found.parts)
    words = [vocabulary.written[form] for form in vocabulary.label_form.tolist()]
    phrase_stems = [" ".join(stems[term].strip() for term in parts) for parts in found.parts]
    lengths = np.append(np.zeros(len(stems), np.int64), [len(parts) for parts in found.parts])
    return Terms(
        label=labels_of([*words, *found.labels]),
        stem=Strings.of([*stems, *phrase_stems]),
        kind=np.append(vocabulary.kind, np.full(n_phrases, Kind.PHRASE, np.uint8)),
        is_name=np.append(vocabulary.is_name, found.is_name),
        count=np.append(
            vocabulary.per_term(vocabulary.count).astype(np.int64),
            np.bincount(found.places.term, minlength=n_phrases),
        ),
        parts=Ragged(
            np.array([term for parts in found.parts for term in parts], np.int32),
            offsets_of(lengths.astype(np.int64)),
        ),
    )


def _by_frequency(language: Ints) -> tuple[Ints, Strings]:
    counts = np.bincount(language, minlength=len(LANGUAGES))
    order = np.argsort(-counts, kind="stable")
    names = Strings.of(LANGUAGES[number] for number in order if counts[number])
    return np.argsort(order).astype(np.uint8)[language], names
