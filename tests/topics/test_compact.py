import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline.topics.compact import shorten

REST = "voted on Monday to close the north quay for the whole of the coming winter season."


@pytest.mark.parametrize(
    "side",
    [
        ", which was set up after the great flood,",
        " (a body of nine elected members)",
        " — a body of nine elected members —",
        ", a body of nine elected members,",
    ],
)
def test_a_side_clause_becomes_an_ellipsis(side):
    assert shorten(f"The harbour board{side} {REST}") == f"The harbour board … {REST}"


@pytest.mark.parametrize(
    "sentence",
    [
        f"The harbour board, which had not met since the flood, {REST}",
        f"The harbour board, which denies all of the charges, {REST}",
        f"The harbour board (according to two of its members) {REST}",
        f"The harbour board — the mayor said on the radio — {REST}",
        f"One man, a spokesman for the harbour board, said that its members had {REST}",
        f"One man, an engineer at the harbour board, said that its members had {REST}",
        f"The board bought a crane, a tug for the estuary, a new dredger, and then it {REST}",
        "The board, which was set up long ago, voted on Monday.",
    ],
)
def test_negations_speakers_lists_and_short_sentences_stay(sentence):
    assert shorten(sentence) == sentence


PIECES = ["the old quay", ", which", ",", " (", ")", " —", "was closed", "not", "Ann said", "1,200"]


@given(st.lists(st.sampled_from(PIECES), min_size=12, max_size=30).map(" ".join))
def test_what_is_left_is_the_sentence_in_order(text):
    short = shorten(text)
    assert re.search(".*".join(re.escape(part.strip()) for part in short.split("…")), text)
    assert all(short.count(word) == text.count(word) for word in ("not", "Ann said"))
