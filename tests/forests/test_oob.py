from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import load_iris, make_friedman1
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, RandomForestRegressor

import forestedu as fe
from forestedu.forests.oob import oob_votes, times_drawn

X, _, y, _ = fe.running_example()


def test_the_share_left_out_at_known_sizes():
    assert fe.oob_fraction([5, 100, 600]).round(3).tolist() == [0.328, 0.366, 0.368]
    assert round(420 * fe.oob_fraction(420), 1) == 154.3
    assert type(fe.oob_fraction(5)) is float


@pytest.mark.parametrize("n", range(1, 6))
def test_the_share_left_out_is_that_of_all_possible_samples(n):
    missing = [0 not in sample for sample in product(range(n), repeat=n)]
    assert fe.oob_fraction(n) == pytest.approx(np.mean(missing))


@given(st.integers(1, 2000))
def test_the_share_left_out_matches_exact_arithmetic(n):
    assert fe.oob_fraction(n) == pytest.approx(float(Fraction(n - 1, n) ** n), rel=1e-12)


@given(st.integers(2, 10**18))
def test_the_share_left_out_is_squeezed_to_one_over_e(n):
    assert (1 - 1 / n) / np.e - 1e-15 <= fe.oob_fraction(n) <= 1 / np.e + 1e-15


@pytest.mark.parametrize("n", [0, -3, 2.5, float("nan"), "many", [5, 0], None])
def test_a_size_that_is_no_count_is_refused(n):
    with pytest.raises(ValueError, match="n must"):
        fe.oob_fraction(n)


def test_times_drawn_are_the_weights_that_each_tree_was_grown_with():
    forest = RandomForestClassifier(5, random_state=0).fit(X, y)
    for tree, counts in zip(forest.estimators_, times_drawn(forest, X), strict=True):
        in_each_node = counts @ tree.decision_path(X).toarray()
        assert in_each_node.tolist() == tree.tree_.weighted_n_node_samples.tolist()


@pytest.mark.parametrize(
    "forest",
    [
        RandomForestClassifier(30, max_depth=2),
        RandomForestClassifier(30, max_samples=0.5),
        BaggingClassifier(n_estimators=30, max_features=2),
    ],
)
def test_the_last_votes_are_scikit_learns(forest):
    iris = load_iris(as_frame=True)
    forest.set_params(oob_score=True, random_state=0).fit(iris.data, iris.target_names[iris.target])
    *_, (voted, shares) = oob_votes(forest, iris.data)
    assert voted.all()
    np.testing.assert_allclose(shares, forest.oob_decision_function_)


def test_the_last_regression_votes_are_scikit_learns():
    rows, values = make_friedman1(60, random_state=0)
    forest = RandomForestRegressor(30, oob_score=True, random_state=0).fit(rows, values)
    *_, (_, means) = oob_votes(forest, rows)
    np.testing.assert_allclose(means, forest.oob_prediction_)


def test_rows_with_no_vote_are_left_out_where_scikit_learn_counts_them():
    with pytest.warns(UserWarning, match="do not have OOB scores"):
        one = RandomForestClassifier(1, oob_score=True, random_state=0).fit(X, y)
    [(voted, shares)] = oob_votes(one, X)
    assert round(np.mean(shares.argmax(axis=1) == y[voted]), 3) == 0.705
    assert round(one.oob_score_, 3) == 0.564


def test_a_forest_with_no_out_of_bag_rows_to_find_is_refused():
    with pytest.raises(ValueError, match="not fitted"):
        times_drawn(RandomForestClassifier(), X)
    with pytest.raises(ValueError, match="bootstrap=True"):
        times_drawn(RandomForestClassifier(2, bootstrap=False).fit(X, y), X)
    with pytest.raises(ValueError, match="the 420 rows .* got 100"):
        times_drawn(RandomForestClassifier(2).fit(X, y), X[:100])


@pytest.mark.parametrize("size", [0.5, 50])
def test_other_rows_are_refused_when_samples_have_a_set_size(size):
    forest = RandomForestClassifier(20, max_samples=size, random_state=0).fit(X[:200], y[:200])
    assert times_drawn(forest, X[:200]).shape == (20, 200)
    for rows in (X[:180], X[:220]):
        with pytest.raises(ValueError, match="rows that the forest was fitted on"):
            times_drawn(forest, rows)
