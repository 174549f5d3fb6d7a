import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forestedu as fe


@given(share=st.floats(0, 1), sigma2=st.floats(0, 100), B=st.integers(1, 60))
def test_the_formula_is_the_mean_of_the_covariance_matrix(share, sigma2, B):
    least = -1 / max(B - 1, 1)
    rho = min(least + share * (1 - least), 1)
    covariance = np.full((B, B), rho * sigma2)
    np.fill_diagonal(covariance, sigma2)
    weights = np.full(B, 1 / B)
    variance = fe.ensemble_variance(rho, sigma2, B)
    assert variance == pytest.approx(weights @ covariance @ weights, abs=1e-10)
    assert variance >= 0


def test_worked_values():
    assert fe.ensemble_variance(0.5, 1, [1, 10, 100]) == pytest.approx([1, 0.55, 0.505])
    assert fe.ensemble_variance(0.05, 1, 100) == pytest.approx(0.0595)
    assert 1 - fe.ensemble_variance([0.75, 0.25], 1, 10**9) == pytest.approx([0.25, 0.75])


def test_numbers_give_a_float_and_arrays_broadcast():
    assert type(fe.ensemble_variance(0.5, 1, 2)) is float
    table = fe.ensemble_variance([[0], [1]], 6, [1, 2, 3])
    assert table.tolist() == [[6, 3, 2], [6, 6, 6]]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((1.1, 1, 5), "rho is a correlation"),
        ((-1.1, 1, 1), "rho is a correlation"),
        ((-0.3, 1, 5), r"below -1/\(B - 1\)"),
        ((np.nan, 1, 5), "rho must hold no NaN"),
        (("high", 1, 5), "rho must be numbers"),
        ((0.5, -1, 5), "sigma2 is a variance"),
        ((0.5, 1, 0), "B must be a whole number"),
        ((0.5, 1, [5, 2.5]), "B must be a whole number"),
    ],
)
def test_impossible_arguments_are_named(arguments, message):
    with pytest.raises(ValueError, match=message):
        fe.ensemble_variance(*arguments)


def trees(rng, rho, sigma2, sets, K, points):
    """Predictions with a known ρ and σ², around a level that differs from point to point."""
    shared = rng.normal(0, np.sqrt(rho * sigma2), (sets, 1, points))
    own = rng.normal(0, np.sqrt((1 - rho) * sigma2), (sets, K, points))
    return np.linspace(0, 10, points) + shared + own


@pytest.mark.parametrize("rho", [0, 0.05, 0.5, 0.9, 1])
@pytest.mark.parametrize("K", [2, 10])
def test_a_known_correlation_is_recovered(rho, K):
    measured = fe.tree_correlation(trees(np.random.default_rng(0), rho, 0.2, 30, K, 1500))
    assert measured.rho == pytest.approx(rho, abs=0.015)
    assert measured.sigma2 == pytest.approx(0.2, rel=0.03)


@pytest.mark.parametrize("rho", [0.1, 0.6])
def test_the_standard_error_is_the_spread_of_repeated_estimates(rho):
    rng = np.random.default_rng(0)
    runs = [fe.tree_correlation(trees(rng, rho, 1, 15, 5, 10)) for _ in range(300)]
    spread = np.std([run.rho for run in runs], ddof=1)
    assert np.mean([run.rho_error for run in runs]) == pytest.approx(spread, rel=0.15)


def test_two_training_sets_by_hand():
    # Within each set the variance is 2. The sets' means, 1 and 5, have variance 8, less 2/2.
    measured = fe.tree_correlation([[[0], [2]], [[4], [6]]])
    assert (measured.rho, measured.sigma2) == pytest.approx((7 / 9, 9))
    assert np.isnan(measured.rho_error)


@pytest.mark.parametrize(
    ("predictions", "message"),
    [
        (np.zeros((5, 5)), r"got shape \(5, 5\)"),
        (np.zeros((1, 5, 5)), "at least 2 training sets"),
        (np.zeros((5, 1, 5)), "2 trees"),
        (np.zeros((5, 5, 0)), "1 point"),
        (np.zeros((3, 3, 1)) + [0.1, 0.7], "never vary"),
        (np.full((3, 3, 3), np.nan), "no NaN"),
    ],
)
def test_unusable_predictions_are_explained(predictions, message):
    with pytest.raises(ValueError, match=message):
        fe.tree_correlation(predictions)


def test_arrays_of_different_lengths_are_named():
    with pytest.raises(ValueError, match="shapes that match"):
        fe.ensemble_variance([0.1, 0.2], 1, [1, 2, 3])
