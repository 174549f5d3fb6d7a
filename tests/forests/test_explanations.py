from itertools import permutations

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from peers import peer
from sklearn.ensemble import (
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeRegressor

import forestedu as fe
from forestedu.forests.explanations import path_contributions, shapley_values

CARS, MPG = fe.datasets.cars()
CARS = CARS.round()  # shap rounds thresholds, which can move a row that lies almost on one
BITS = np.array([[0, 0], [0, 1], [1, 0], [1, 1]])
FOREST = RandomForestRegressor(8, max_features=2, random_state=0).fit(CARS, MPG)


def test_two_fair_bits_share_their_product():
    base, values = shapley_values(lambda X: X.prod(axis=1), [1, 1], BITS)
    assert (base, *values) == (1 / 4, 3 / 8, 3 / 8)


@given(st.integers(0, 999), st.integers(1, 4))
def test_a_value_is_the_mean_rise_over_all_orders(seed, p):
    row, *background = np.random.default_rng(seed).normal(size=(5, p))

    def predict(X):
        return X.prod(axis=1) + X.max(axis=1)

    rises = []
    for order in permutations(range(p)):
        table, rise = np.array(background), np.zeros(p)
        for j in order:
            before, table[:, j] = predict(table).mean(), row[j]
            rise[j] = predict(table).mean() - before
        rises.append(rise)
    assert shapley_values(predict, row, background)[1] == pytest.approx(np.mean(rises, axis=0))


def test_shap_agrees_on_both_kinds_of_contribution():
    shap, rows, background = peer("shap"), CARS[::97], CARS[::13]
    explainer = shap.TreeExplainer(FOREST, background)
    for (_, row), theirs in zip(rows.iterrows(), explainer.shap_values(rows), strict=True):
        base, values = shapley_values(FOREST.predict, row, background)
        assert (base, *values) == pytest.approx((explainer.expected_value, *theirs), abs=1e-4)
    along_paths = shap.TreeExplainer(FOREST).shap_values(rows, approximate=True)
    assert path_contributions(FOREST, rows)[1] == pytest.approx(along_paths)


def test_paths_add_up_for_a_tree_and_for_a_classifier_with_gaps():
    tree = DecisionTreeRegressor(max_depth=4).fit(CARS, MPG)
    base, parts = path_contributions(tree, CARS)
    assert base == pytest.approx(MPG.mean())
    assert base + parts.sum(axis=1) == pytest.approx(tree.predict(CARS))
    assert not parts[:, tree.feature_importances_ == 0].any()
    X, y = fe.datasets.titanic()
    forest = RandomForestClassifier(5, random_state=0).fit(X, y)
    base, parts = path_contributions(forest, X)
    assert base + parts.sum(axis=1) == pytest.approx(forest.predict_proba(X)[:, 1])


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: shapley_values(sum, np.ones(13), np.ones((2, 13))), "at most 12 features"),
        (lambda: shapley_values(sum, [1, 1, 1], BITS), "each of 2 features"),
        (lambda: shapley_values(lambda X: X, [1, 1], BITS), "one number for each row"),
        (lambda: shapley_values(FOREST.predict, CARS.iloc[0, ::-1], CARS), "columns, in order"),
        (lambda: path_contributions(FOREST, CARS.iloc[:, ::-1]), "same order"),
        (lambda: path_contributions(GradientBoostingRegressor(), CARS), "tree or a random forest"),
        (lambda: path_contributions(RandomForestClassifier(2).fit(*fe.datasets.glass()), 0), "two"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises((ValueError, TypeError), match=message):
        call()
