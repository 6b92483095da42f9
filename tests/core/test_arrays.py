from collections import Counter

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from storyline.arrays import Ragged, Strings, offsets_of, sum_rows, top
from storyline.corpus.vectors import count_matrix, unit_rows

rows_of_numbers = st.lists(st.lists(st.integers(0, 9), max_size=6), max_size=8)


def ragged(rows):
    values = np.array([value for row in rows for value in row], np.int32)
    return Ragged(values, offsets_of(np.array([len(row) for row in rows], np.int64)))


def as_lists(rows):
    return [rows[row].tolist() for row in range(len(rows))]


@given(rows_of_numbers)
def test_ragged_rows_behave_as_lists(rows):
    array = ragged(rows)
    assert as_lists(array.take(np.arange(len(rows))[::-1])) == rows[::-1]
    assert as_lists(array.keep(array.values > 4)) == [[v for v in row if v > 4] for row in rows]
    assert sum_rows(array.values, array.offsets).tolist() == [sum(row) for row in rows]


@given(rows_of_numbers)
def test_count_matrix_counts(rows):
    matrix = count_matrix(ragged(rows), 10)
    assert matrix.toarray().tolist() == [[Counter(row)[term] for term in range(10)] for row in rows]
    norms = np.linalg.norm(unit_rows(matrix).toarray(), axis=1)
    assert np.allclose(norms, [bool(row) for row in rows])


@given(st.lists(st.integers(0, 5), max_size=20), st.integers(0, 25))
def test_top_is_a_stable_sort(scores, count):
    expected = sorted(range(len(scores)), key=lambda index: -scores[index])[:count]
    assert top(np.array(scores), count).tolist() == expected


@given(st.lists(st.text("aé字\n", max_size=3), max_size=8), st.text("aé字", min_size=1, max_size=2))
def test_strings_behave_as_a_list(strings, wanted):
    table = Strings.of(strings)
    assert table.to_list() == [table[index] for index in range(len(table))] == strings
    assert table.find(wanted) == (strings.index(wanted) if wanted in strings else None)
    assert table.containing(wanted).tolist() == [n for n, s in enumerate(strings) if wanted in s]
