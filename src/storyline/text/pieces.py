"""Cutting texts into words and marks, with their offsets.

A regular expression over all the text would be the slowest step of the analysis. So the text is
only split at spaces, the expression runs on the distinct chunks, and arrays spread the result.
"""

from dataclasses import dataclass

import numpy as np
import polars as pl

from storyline.arrays import Array, Ints, Mask, offsets_of, ranges, sum_rows
from storyline.text.traits import Trait, find_traits, has
from storyline.text.words import PIECE, SPACELESS, break_spaceless, fold

# Each replacement keeps its length, but for the space that ends the chunk after a line break.
_WHITESPACE = dict.fromkeys("\n\v\f\x85\u2028\u2029", "\n ") | dict.fromkeys(
    "\t\r\x1c\x1d\x1e\x1f\xa0\u1680\u202f\u205f\u3000" + "".join(map(chr, range(0x2000, 0x200B))),
    " ",
)
_WHITESPACE["\0"] = "\ufffd"  # NUL separates the strings of a table


@dataclass(frozen=True)
class Pieces:
    """The words and marks of some texts, end to end."""

    form: Ints
    start: Ints
    """In code points, from the start of the first text."""
    glued: Mask
    """No space comes before it."""
    offsets: Ints
    """Where each text's pieces start."""
    text_start: Ints
    forms: list[str]
    folded: list[str]
    form_length: Ints
    form_traits: Array
    form_spaceless: Mask

    def __len__(self) -> int:
        return len(self.form)

    def traits(self, at: Ints) -> Array:
        """The traits of the pieces at these places; past either end, those of the end."""
        return self.form_traits[self.form.take(at, mode="clip")]

    def are(self, trait: Trait, at: Ints | None = None) -> Mask:
        if at is None:
            return has(self.form_traits, trait).take(self.form)
        return has(self.traits(at), trait)

    def length(self, at: Ints) -> Ints:
        return self.form_length[self.form.take(at, mode="clip")]

    def is_glued(self, at: Ints) -> Mask:
        return self.glued.take(at, mode="clip")

    def text_of(self, at: Ints) -> Ints:
        return np.searchsorted(self.offsets, at, side="right") - 1

    def inside(self, text: Ints, at: Ints) -> Ints:
        """The nearest places in these texts, so that no text is judged by its neighbour."""
        places: Ints = np.clip(at, self.offsets[text], self.offsets[text + 1] - 1)
        return places


def number_strings(strings: pl.Series) -> tuple[Ints, pl.Series]:
    """A number for each string, and the string of each number."""
    numbers = strings.cast(pl.Categorical(pl.Categories.random())).to_physical().to_numpy()
    numbers = numbers.view(np.int32)
    # Asking Polars for its categories would go through Python, a string at a time.
    example = np.full(numbers.max(initial=-1) + 1, -1, np.int32)
    example[numbers] = np.arange(len(numbers), dtype=np.int32)
    if not (used := example >= 0).all():
        numbers = (np.cumsum(used, dtype=np.int32) - 1)[numbers]
    return numbers, strings.gather(example[used])


def split_pieces(texts: pl.Series) -> Pieces:
    split = texts.str.replace_many(_WHITESPACE).str.split(" ")
    chunk, chunks = number_strings(split.explode())
    chunk = chunk.astype(np.intp)
    first_chunk = offsets_of(split.list.len().to_numpy())
    del split

    written, counts = _pieces_of_chunks(chunks)
    form, distinct = number_strings(written)
    form_length = distinct.str.len_chars().to_numpy().astype(np.int32)
    first_piece = offsets_of(counts)
    position = offsets_of(form_length[form])
    within = (position[:-1] - np.repeat(position[first_piece[:-1]], counts)).astype(np.int32)
    width = (chunks.str.len_chars() + ~chunks.str.ends_with("\n")).to_numpy()

    chunk_start = offsets_of(width[chunk]).astype(np.int32)
    count = counts[chunk]
    rows = ranges(first_piece[chunk], count)
    within = within[rows]
    forms = distinct.to_list()
    folded = fold(forms)
    return Pieces(
        form=form[rows],
        start=np.repeat(chunk_start[:-1], count) + within,
        glued=within > 0,
        offsets=offsets_of(sum_rows(count, first_chunk)),
        text_start=chunk_start[first_chunk],
        forms=forms,
        folded=folded,
        form_length=form_length,
        form_traits=find_traits(forms, folded),
        form_spaceless=distinct.str.contains(SPACELESS).to_numpy(),
    )


def _pieces_of_chunks(chunks: pl.Series) -> tuple[pl.Series, Ints]:
    """All pieces of the distinct chunks, and how many each chunk has."""
    found = chunks.str.extract_all(PIECE.replace(r"\b", r"(?-u:\b)"))
    counts = found.list.len().to_numpy().astype(np.int64)
    pieces = found.explode().drop_nulls()
    spaceless = pieces.str.contains(SPACELESS).to_numpy()
    if not spaceless.any():
        return pieces, counts
    broken = pl.Series(
        break_spaceless(pieces.filter(spaceless).to_list()), dtype=pl.List(pl.String)
    )
    words = np.ones(len(pieces), np.int64)
    words[spaceless] = broken.list.len().to_numpy()
    source = np.repeat(np.arange(len(pieces)), words)
    source[np.repeat(spaceless, words)] = len(pieces) + np.arange(words[spaceless].sum())
    return pl.concat([pieces, broken.explode()]).gather(source), sum_rows(words, offsets_of(counts))
