import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse import csr_array

from storyline.summarizers import products
from storyline.summarizers.dsdr import RIDGE, reconstruct, reconstruction_errors


def random_rows(rng, n_rows, n_terms=30):
    return rng.random((n_rows, n_terms)) * (rng.random((n_rows, n_terms)) < 0.2)


def loss(targets, chosen):
    """The published objective, solved directly."""
    gram = chosen @ chosen.T + RIDGE * np.eye(len(chosen))
    coefficients = np.linalg.solve(gram, chosen @ targets.T).T
    return ((targets - coefficients @ chosen) ** 2).sum() + RIDGE * (coefficients**2).sum()


@settings(max_examples=25, derandomize=True, deadline=None)
@given(st.integers(0, 999), st.booleans(), st.integers(0, 3), st.booleans())
def test_each_pick_lowers_the_published_loss_most(seed, separate, n_held, by_pairs):
    rng = np.random.default_rng(seed)
    candidates, held = random_rows(rng, 14), random_rows(rng, n_held)
    targets = random_rows(rng, 20) if separate else candidates
    with pytest.MonkeyPatch.context() as patch:
        if by_pairs:
            patch.setattr(products, "_DIRECT_PRODUCTS", 0)
            patch.setattr(products, "_DIRECT_PER_TERM", 0)
            patch.setattr(products, "_TABLE_CELLS", 100)
        picks = reconstruct(
            csr_array(candidates),
            count=4,
            targets=csr_array(targets) if separate else None,
            basis=csr_array(held),
            max_similarity=1,
        )
    assert len(picks.rows) == 4
    left = list(range(len(candidates)))
    for row, gain in zip(picks.rows, picks.gains, strict=True):
        after = {j: loss(targets, np.vstack([held, candidates[j]])) for j in left}
        assert row == min(after, key=after.get)
        assert gain == pytest.approx(loss(targets, held) - after[row])
        held = np.vstack([held, candidates[row]])
        left.remove(row)


def test_what_does_not_fit_is_skipped():
    rows = csr_array(np.diag([3.0, 2.0, 1.0]))
    assert reconstruct(rows, words=10, costs=np.array([6, 5, 4])).rows.tolist() == [0, 2]


def test_a_repeat_of_the_basis_is_not_news():
    rows = csr_array([[1.0, 0.0]] * 50 + [[0.0, 1.0]])
    assert reconstruct(rows, basis=rows[[0]]).rows.tolist() == [50]


def test_nothing_to_choose_from():
    assert not len(reconstruct(csr_array((0, 4)), count=3).rows)
    assert not len(reconstruct(csr_array((2, 4)), count=3).rows)


@pytest.mark.parametrize("n_basis", [0, 1, 5])
def test_errors_are_those_of_least_squares(n_basis):
    rng = np.random.default_rng(n_basis)
    rows, basis = random_rows(rng, 9), np.repeat(random_rows(rng, n_basis), 2, axis=0)
    fitted = basis.T @ np.linalg.lstsq(basis.T, rows.T)[0]
    assert reconstruction_errors(csr_array(rows), csr_array(basis)) == pytest.approx(
        np.linalg.norm(rows - fitted.T, axis=1)
    )
