"""The analysis of a batch of documents: a pure function, which can run in any process."""

from collections.abc import Callable
from itertools import compress

import numpy as np
import polars as pl

from storyline.arrays import Ints, Mask, Ragged, Strings, mix, ranges, sum_rows
from storyline.corpus import UNDATED, Flag, Gap
from storyline.corpus.columns import Mentions, Tokens
from storyline.documents import SOURCE_TYPES
from storyline.periods import SECONDS_PER_DAY
from storyline.text.language import LANGUAGES, detect_languages
from storyline.text.mentions import cue_words, find_mentions
from storyline.text.pieces import Pieces, number_strings, split_pieces
from storyline.text.quality import count_in_sentences, judge_sentences
from storyline.text.segment import DocumentFacts, Segment, SentenceFacts
from storyline.text.sentences import Spans, find_sentences
from storyline.text.traits import Trait, has
from storyline.text.words import hash_words

_DOTTED_ORDINALS = [LANGUAGES.index(code) for code in ("de", "da", "no", "fi", "cs", "hu", "tr")]
_MAYBE_ENGLISH = [LANGUAGES.index(code) for code in ("", "en")]


def analyse_batch(frame: pl.DataFrame) -> Segment:
    """Analyse documents, given with their `row` in the story file."""
    # Text 2d is the title of document d, and text 2d + 1 its body.
    interleaved = np.arange(2 * len(frame)).reshape(2, -1).T.ravel()
    texts = pl.concat([frame["title"].fill_null(""), frame["text"]]).gather(interleaved)
    pieces = split_pieces(texts)
    is_word = has(pieces.form_traits, Trait.WORD)
    word = np.flatnonzero(pieces.are(Trait.WORD))
    form = pieces.form[word]
    by_document = Ragged(form, np.searchsorted(word, pieces.offsets[::2]))
    language = detect_languages(by_document, pieces.folded, pieces.form_traits)

    spans = find_sentences(pieces, texts, np.repeat(np.isin(language, _DOTTED_ORDINALS), 2))
    document = spans.text // 2
    n_sentences = np.bincount(document, minlength=len(frame)).astype(np.int32)
    start = pieces.start[spans.first] - pieces.text_start[spans.text]
    end = pieces.start[spans.last] + pieces.length(spans.last) - pieces.text_start[spans.text]
    texts_of = _slicer(texts, spans.text, start, end)
    quality, flags = judge_sentences(
        pieces,
        spans,
        is_title=spans.text % 2 == 0,
        alone=np.bincount(document[~spans.lead_in], minlength=len(frame))[document] == 1,
        english=np.isin(language, _MAYBE_ENGLISH)[document],
        texts_of=texts_of,
    )
    words = Ragged(form, np.append(np.searchsorted(word, spans.first), len(word)))
    cue = cue_words(pl.Series(pieces.folded, dtype=pl.String)) & is_word
    cues, spaceless = count_in_sentences(pieces, spans, [cue, pieces.form_spaceless])

    day, time, has_time = _moments(frame["date"])
    may_mention = (cues > 0) | _has_numeric_date(pieces, spans)
    may_mention &= (day[document] != UNDATED) & (flags & Flag.BOILERPLATE == 0)
    chosen = np.flatnonzero(may_mention).astype(np.int32)
    codes = pl.Series(LANGUAGES).gather(language[document[chosen]])
    found = find_mentions(texts_of(chosen), day[document[chosen]], codes)

    source, source_names = number_strings(frame["source"].fill_null(""))
    source_type = frame["source_type"].cast(pl.Enum(SOURCE_TYPES)).to_physical().to_numpy()
    return Segment(
        documents=DocumentFacts(
            row=frame["row"].to_numpy().astype(np.int64),
            day=day,
            time=time,
            has_time=has_time,
            source=source,
            source_type=source_type.astype(np.uint8),
            language=language.astype(np.uint8),
            n_sentences=n_sentences,
        ),
        sentences=SentenceFacts(
            start=start.astype(np.int32),
            end=end.astype(np.int32),
            words=_budget_words(pieces, spans, spaceless > 0),
            quality=quality,
            flags=flags,
            key=_keys(pieces, words),
            n_tokens=words.lengths.astype(np.uint8),
        ),
        tokens=Tokens(
            (np.cumsum(is_word, dtype=np.int32) - 1).take(form),
            _gaps(pieces, word, words.offsets[:-1]),
        ),
        mentions=Mentions(chosen[found.sentence], found.day, found.kind, found.planned),
        forms=Strings.of(compress(pieces.forms, is_word.tolist())),
        source_names=Strings.of(source_names.str.replace_all("\0", " ").to_list()),
    )


def _slicer(texts: pl.Series, text: Ints, start: Ints, end: Ints) -> Callable[[Ints], pl.Series]:
    # Polars finds a code point by counting from the start, which is quadratic on a long text.
    def texts_of(sentences: Ints) -> pl.Series:
        needed, numbers = np.unique(text[sentences], return_inverse=True)
        strings = texts.gather(needed).to_list()
        spans = zip(
            numbers.tolist(), start[sentences].tolist(), end[sentences].tolist(), strict=True
        )
        return pl.Series([strings[number][a:b] for number, a, b in spans], dtype=pl.String)

    return texts_of


def _moments(dates: pl.Series) -> tuple[Ints, Ints, Mask]:
    """Each ISO date's day, its instant, and whether it has a time."""
    number, distinct = number_strings(dates.fill_null(""))
    day = distinct.str.head(10).str.to_date("%Y-%m-%d", strict=False).to_physical()
    zone = distinct.str.tail(6)
    zoned = (distinct.str.len_bytes() > 19) & (zone.str.slice(3, 1) == ":")
    east = zone.str.head(1).replace_strict({"+": 1, "-": -1}, default=0) * zoned

    def digits(strings: pl.Series, at: int) -> pl.Series:
        return strings.str.slice(at, 2).cast(pl.Int64, strict=False).fill_null(0)

    clock = 3600 * digits(distinct, 11) + 60 * digits(distinct, 14) + digits(distinct, 17)
    clock -= east * (3600 * digits(zone, 1) + 60 * digits(zone, 4))
    days = day.fill_null(UNDATED).to_numpy()
    time = days.astype(np.int64) * SECONDS_PER_DAY + clock.to_numpy()
    return days[number], time[number], (distinct.str.len_bytes() > 10).to_numpy()[number]


def _has_numeric_date(pieces: Pieces, spans: Spans) -> Mask:
    joint = np.flatnonzero(pieces.are(Trait.DATE_JOINT))
    joint = joint[pieces.are(Trait.DIGIT, joint - 1) & pieces.are(Trait.DIGIT, joint + 1)]
    found: Mask = np.searchsorted(joint, spans.last) > np.searchsorted(joint, spans.first)
    return found


def _budget_words(pieces: Pieces, spans: Spans, spaceless: Mask) -> Ints:
    opens = ~pieces.glued & ~pieces.are(Trait.NEWLINE)
    if spaceless.any():
        opens |= pieces.form_spaceless[pieces.form]
    opened = np.cumsum(opens, dtype=np.int32)
    return (opened[spans.last] - opened[spans.first] + 1).astype(np.int16)


def _keys(pieces: Pieces, words: Ragged) -> Ints:
    """Hash each sentence's words in their order, leaving out the marks of a repost."""
    ignored = has(pieces.form_traits, Trait.HANDLE)
    if ignored.any():
        words = words.keep(~ignored.take(words.values))
    hashes = hash_words(pieces.folded).take(words.values)
    hashes *= mix(np.arange(256)).take(ranges(np.zeros(len(words), np.int64), words.lengths)) | 1
    return sum_rows(hashes, words.offsets, np.uint64).view(np.int64)


def _gaps(pieces: Pieces, word: Ints, first_tokens: Ints) -> Ints:
    gap = pieces.glued[word] * np.uint8(Gap.NOTHING)
    parted = np.flatnonzero(np.diff(word) > 1) + 1
    mark, single = word[parted] - 1, word[parted] - word[parted - 1] == 2
    traits = pieces.traits(mark)
    shortened = pieces.are(Trait.ABBREVIATION | Trait.SHORT_TITLE, mark - 1)
    gap[parted] = np.select(
        [
            single & has(traits, Trait.HYPHEN) & pieces.glued[mark] & pieces.glued[mark + 1],
            single & has(traits, Trait.FULL_STOP) & shortened,
            single & has(traits, Trait.NEWLINE),
        ],
        [Gap.HYPHEN, Gap.DOT, Gap.SPACE],
        Gap.BREAK,
    )
    gap[first_tokens] = Gap.START
    return gap
