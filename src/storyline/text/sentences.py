"""Where sentences start and end, decided for all texts at once from their pieces."""

from dataclasses import dataclass

import numpy as np
import polars as pl

from storyline.arrays import Ints, Mask, ranges, run_starts
from storyline.text.pieces import Pieces
from storyline.text.traits import Trait, has

MAX_PIECES = 250
"""An endless line is cut into slices of this many words and marks."""

_DASH = r" *(?:[–—]|-{1,2} |--) *"
_PLACE = r"[A-Z][A-Za-zÀ-ž.' ]{1,30}"
_DAY = r"(?:[A-Z][a-z.]+ [0-9]{1,2}(?:, [0-9]{4})?|[0-9][0-9.]* ?(?:[A-Z][a-z]+(?: [0-9]{4})?)?)"
_AGENCY = r"\([A-Za-z][A-Za-z /.-]{1,24}\)"
_DATELINE = "|".join(
    [
        rf"[A-ZÀ-Þ][A-ZÀ-Þ.' /-]{{2,30}}[A-Z.](?:, {_PLACE})?(?:, {_DAY})?(?: {_AGENCY})?{_DASH}",
        rf"{_PLACE}(?: {_AGENCY})?(?:, {_PLACE})?, {_DAY}(?: {_AGENCY})?{_DASH}",
        rf"(?:{_PLACE}(?:, {_PLACE})?)?{_AGENCY}{_DASH}",
        r"\((?:[A-Z]{2,4}|Reuters)\) *",
    ]
)
_TIME_STAMP = (
    r"(?:[^\n|]{2,60} \| )?(?:[A-Z][a-z]+,? )?"
    r"(?:[A-Z][a-z.]+ [0-9]{1,2},|[0-9]{1,2} [A-Z][a-z]+) [0-9]{4}[,;]? "
    r"[0-9]{1,2}[:.][0-9]{2}(?:(?: ?[apAP][mM])? (?:GMT|UTC|[A-Z]{1,3}T)| [AP]M) +"
)
_REPOST = r'(?:"?RT:? @[0-9A-Za-z_]+:? +|"?@[0-9A-Za-z_]+: +)+'
_LEAD_IN = f"{_TIME_STAMP}(?:{_DATELINE})?|{_DATELINE}|{_REPOST}"


@dataclass(frozen=True)
class Spans:
    """Sentences, as runs of pieces with at least one word."""

    text: Ints
    first: Ints
    last: Ints
    lead_in: Mask
    """A dateline, a time stamp or the mark of a repost."""
    sliced: Mask


def find_sentences(pieces: Pieces, texts: pl.Series, dotted_ordinals: Mask) -> Spans:
    """`dotted_ordinals` marks the texts whose language writes "3. Mai"."""
    starts = np.zeros(len(pieces) + 1, np.bool_)
    starts[_after_terminals(pieces, dotted_ordinals)] = True
    starts[_after_lines(pieces)] = True
    starts[_after_addresses(pieces)] = True
    lead_in_start, lead_in_end = _lead_ins(pieces, texts)
    starts[ranges(lead_in_start, lead_in_end - lead_in_start)] = False
    for places in (lead_in_start, lead_in_end, pieces.offsets):
        starts[places] = True

    bounds = np.flatnonzero(starts)
    slices = -(-np.diff(bounds) // MAX_PIECES)
    first = np.repeat(bounds[:-1], slices) + MAX_PIECES * ranges(np.zeros_like(slices), slices)
    last = np.append(first[1:], len(pieces))[: len(first)] - 1
    worded = np.logical_or.reduceat(pieces.are(Trait.WORD), first)
    first, last = first[worded], last[worded]
    return Spans(
        text=pieces.text_of(first),
        first=_trim(pieces, first, +1),
        last=_trim(pieces, last, -1),
        lead_in=np.isin(first, lead_in_start),
        sliced=np.repeat(slices > 1, slices)[worded],
    )


def _after_terminals(pieces: Pieces, dotted_ordinals: Mask) -> Ints:
    mark = np.flatnonzero(pieces.are(Trait.TERMINAL))
    after = mark + 1
    for _ in range(3):
        closes = pieces.is_glued(after) & pieces.are(Trait.CLOSER | Trait.TERMINAL, after)
        # In Chinese the next sentence's opening quotation mark is glued on too.
        closes &= ~(pieces.are(Trait.SURE_TERMINAL, mark) & _is(pieces, after, "“"))
        after = after + closes
    after = np.minimum(after, len(pieces))
    text = pieces.text_of(mark)
    word, previous = pieces.inside(text, _next_word(pieces, after)), pieces.inside(text, mark - 1)
    own, before, following = pieces.traits(mark), pieces.traits(previous), pieces.traits(word)
    dotted = pieces.are(Trait.FULL_STOP, pieces.inside(text, word + 1))
    is_initial = (pieces.length(word) == 1) & dotted
    opener = has(following, Trait.CAPITAL) & has(following, Trait.STOP) & ~is_initial
    dot = has(own, Trait.FULL_STOP) & pieces.is_glued(mark)

    number = has(before, Trait.DIGIT) & (pieces.length(previous) <= 2)
    shortened = has(before, Trait.ABBREVIATION) | (number & dotted_ordinals[text])
    shortened |= has(before, Trait.STOP) & has(following, Trait.DIGIT) & _is(pieces, previous, "No")
    held = dot & (has(before, Trait.SHORT_TITLE) | (shortened & ~opener))

    # Some people write without capitals; a full stop after a long word is then still one.
    plain = dot & (after == mark + 1) & (pieces.length(previous) >= 5)
    spaced = (~has(following, Trait.LOWER) | plain) & ~pieces.are(Trait.COMMA, after)
    spaced &= ~has(own, Trait.ELLIPSIS) | has(following, Trait.CAPITAL)
    run_on = has(before, Trait.WORD) & ~shortened & (word - after <= 1)
    run_on &= ~has(following, Trait.LOWER | Trait.DIGIT) & (opener | (pieces.length(word) > 1))
    run_on &= opener | ~pieces.are(Trait.FULL_STOP, pieces.inside(text, mark - 2))
    ends = np.where(pieces.is_glued(after) & ~pieces.are(Trait.NEWLINE, after), run_on, spaced)
    starts: Ints = after[has(own, Trait.SURE_TERMINAL) | (ends & ~held)]
    return starts


def _after_lines(pieces: Pieces) -> Ints:
    """Line breaks end a sentence, unless they only wrap it."""
    mark = np.flatnonzero(pieces.are(Trait.NEWLINE))
    text = pieces.text_of(mark)
    line_start = np.where(run_starts(text), pieces.text_start[text], np.roll(pieces.start[mark], 1))
    width = pieces.start[mark] - line_start
    earlier, previous, after = (pieces.inside(text, mark + step) for step in (-2, -1, 1))
    before, following = pieces.traits(previous), pieces.traits(after)
    hard = has(before, Trait.NEWLINE) | has(following, Trait.NEWLINE | Trait.BULLET)
    unfinished = has(before, Trait.COMMA | Trait.SHORT_TITLE)
    unfinished |= has(before, Trait.STOP) & has(before, Trait.LOWER) & (width >= 30)
    unfinished |= has(before, Trait.FULL_STOP) & pieces.are(Trait.SHORT_TITLE, earlier)
    wraps = ~hard & (unfinished | has(following, Trait.LOWER))

    # Where lines are seen to wrap, a full line wraps before a capital too.
    margin = np.zeros(len(pieces.offsets), np.int64)
    np.maximum.at(margin, text[wraps], width[wraps])
    margin = np.where(margin[text] > 0, margin[text], 76)
    full = (width + pieces.length(after) >= 0.9 * margin) & (width <= margin + 12)
    opener = has(following, Trait.CAPITAL) & has(following, Trait.STOP)
    wraps |= ~hard & full & ~opener & ~run_starts(text) & (margin >= 30)
    return mark[~wraps] + 1


def _after_addresses(pieces: Pieces) -> Ints:
    """What follows a link in a post is mostly tags and credits."""
    after = np.flatnonzero(pieces.are(Trait.ADDRESS)) + 1
    second = pieces.inside(pieces.text_of(after - 1), after + 1)
    tag = pieces.are(Trait.HANDLE | Trait.CAPITAL, after) | pieces.are(Trait.HANDLE, second)
    return after[tag | _is(pieces, after, "#")]


def _lead_ins(pieces: Pieces, texts: pl.Series) -> tuple[Ints, Ints]:
    """The first piece of each dateline, and the piece after it. It may follow a headline."""
    openings = texts.str.slice(0, 300)
    signs = ["- ", "–", "—", "--", ") ", "RT", "@", "T ", "UTC ", "M "]
    likely = np.flatnonzero(openings.str.contains_any(signs).to_numpy())
    found = openings.gather(likely).str.extract_groups(rf"^((?:[^\n]*\n){{0,4}}?\s*)({_LEAD_IN})")
    skipped, length = (
        part.str.len_chars().fill_null(0).to_numpy() for part in found.struct.unnest()
    )
    start = (pieces.text_start[likely] + skipped)[length > 0]
    end = start + length[length > 0]
    return (
        np.searchsorted(pieces.start, start.astype(np.int32)),
        np.searchsorted(pieces.start, end.astype(np.int32)),
    )


def _trim(pieces: Pieces, edge: Ints, step: int) -> Ints:
    """Move edges inward past line breaks, bullets and addresses."""
    outer, edge, moving = edge, edge.copy(), np.arange(len(edge))
    while len(moving):
        at = edge[moving]
        loose = pieces.are(Trait.NEWLINE | Trait.ADDRESS, at)
        if step > 0:
            minus = pieces.is_glued(at + 1) & pieces.are(Trait.DIGIT, at + 1)
            loose |= pieces.are(Trait.BULLET, at) & ~(minus & pieces.are(Trait.HYPHEN, at))
        else:
            before_address = (at < outer[moving]) & pieces.are(Trait.ADDRESS, at + 1)
            loose |= pieces.are(Trait.BULLET, at) & before_address
        moving = moving[loose]
        edge[moving] += step
    return edge


def _next_word(pieces: Pieces, at: Ints) -> Ints:
    for _ in range(3):
        at = at + ~pieces.are(Trait.WORD, at)
    return at


def _is(pieces: Pieces, at: Ints, form: str) -> Mask:
    number = pieces.forms.index(form) if form in pieces.forms else -1
    found: Mask = pieces.form.take(at, mode="clip") == number
    return found
