"""The array code against slow, obvious versions."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from storyline.periods import Period
from storyline.timeline.events import reports_for
from storyline.timeline.focus import focus_on, holding
from storyline.timeline.pool import number_keys


@pytest.mark.parametrize(
    "word", ["dam", "DAM", "ater", "Corvane Water", "little fell d", "boil-water", "3,000", "zebra"]
)
def test_a_focus_word_is_a_substring(sample, word):
    corpus = sample.corpus

    def plain(text):
        return text.lower().replace("-", " ")

    expected = [plain(word) in plain(corpus.text(sentence)) for sentence in corpus.all_sentences]
    assert holding(corpus, (word,)).tolist() == expected


@given(st.lists(st.integers(0, 2**38 - 1) | st.integers(0, 5)))
def test_numbering_keys(keys):
    keys = np.array(keys, np.int64)
    ours, numpys = number_keys(keys), np.unique(keys, return_inverse=True)
    assert [part.tolist() for part in ours] == [part.tolist() for part in numpys]


def test_the_counts_of_a_days_words(sample):
    corpus = sample.corpus
    reports = reports_for(corpus, focus_on(corpus, ()), Period())
    pool, evidence = reports.pool(reports.days), reports.evidence
    words = [set(corpus.content_words[sentence].tolist()) for sentence in evidence.sentence]
    counts = np.expm1(pool.word_features["count in all"]).round()
    for cell in range(0, len(counts), 7):
        rows = np.flatnonzero(evidence.day == pool.days[pool.cell_slot[cell]])
        assert counts[cell] == sum(pool.cell_term[cell] in words[row] for row in rows)
    for row, sentence in enumerate(pool.sentence):
        assert set(pool.cell_term[pool.cells[row]]) == set(corpus.content_words[sentence])
