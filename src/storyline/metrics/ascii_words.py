"""The script's words in a lot of text, with one Python string for each distinct word only."""

import string
from collections.abc import Iterable

import numpy as np
from numpy.typing import NDArray

END_MARK = "#"
MIXER = np.uint64(0x9E3779B97F4A7C15)

_KEPT = string.ascii_letters + string.digits
# UTF-8 never uses byte 255, so it can end a text.
_LOWER_OR_SPACE = "".join(c.lower() if c in _KEPT else " " for c in map(chr, range(255))) + END_MARK
_TRANSLATION = _LOWER_OR_SPACE.encode()
_FIRST_BYTES = np.array([(1 << 8 * count) - 1 for count in range(9)], np.uint64)
_WORTH_ARRAYS = 20_000
_SLOT_BITS = 18


def ascii_words(texts: Iterable[str]) -> tuple[list[str], NDArray[np.intp] | slice]:
    """Some words, and the index into them that spells the texts, with a mark after each text."""
    raw = b" \xff ".join([*(text.encode(errors="replace") for text in texts), b" " * 16])
    raw = b" " + raw.translate(_TRANSLATION)
    if len(raw) < _WORTH_ARRAYS:
        return raw.decode().split(), slice(None)
    in_word = np.frombuffer(raw, np.uint8) != ord(" ")
    edges = np.flatnonzero(in_word[1:] != in_word[:-1])
    starts, lengths = edges[::2] + 1, edges[1::2] - edges[::2]

    # A word's key is made of its first 16 bytes, read eight at a time from any offset.
    octets = np.ndarray(len(raw) - 7, "<u8", raw, strides=(1,))
    keys = octets[starts] & _FIRST_BYTES.take(lengths, mode="clip")
    keys *= MIXER
    long = np.flatnonzero(lengths > 8)
    keys[long] += octets[starts[long] + 8] & _FIRST_BYTES.take(lengths[long] - 8, mode="clip")
    keys[long] = keys[long] * MIXER + lengths[long].astype(np.uint64)

    # The last word to hash to a slot stands for its equals. The few others stand for themselves.
    slots = (keys >> np.uint64(64 - _SLOT_BITS)).view(np.int64)
    places = np.arange(len(keys))
    table = np.empty(1 << _SLOT_BITS, np.intp)
    table[slots] = places
    stand_ins = table[slots]
    alone = np.flatnonzero((keys[stand_ins] != keys) | (lengths > 16))
    stand_ins[alone] = alone
    distinct = np.flatnonzero(stand_ins == places)
    places[distinct] = np.arange(len(distinct))

    text, first = raw.decode(), starts[distinct]
    spans = zip(first.tolist(), (first + lengths[distinct]).tolist(), strict=True)
    return [text[start:end] for start, end in spans], places[stand_ins]
