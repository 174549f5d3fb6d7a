import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from peers import peer
from sklearn.ensemble import BaggingRegressor, ExtraTreesRegressor, RandomForestRegressor
from sklearn.model_selection import KFold

import forestedu as fe
from forestedu.forests.neighbours import (
    conformal_margin,
    forest_quantiles,
    forest_weights,
    proximity,
)

CARS, MPG = fe.datasets.cars()
X, Y, NEW = CARS[::3], MPG[::3], CARS[1::30]


@pytest.mark.parametrize(
    "forest",
    [
        RandomForestRegressor(7),
        RandomForestRegressor(7, min_samples_leaf=6, max_features=2),
        RandomForestRegressor(7, max_samples=0.4, max_depth=3),
        ExtraTreesRegressor(7, min_samples_leaf=4),
        BaggingRegressor(n_estimators=7, max_features=3, max_samples=0.5, bootstrap=False),
    ],
)
def test_the_weighted_mean_is_the_prediction(forest):
    weights = forest_weights(forest.set_params(random_state=0).fit(X, Y), X, NEW)
    assert weights @ Y == pytest.approx(forest.predict(NEW))
    assert weights.sum(axis=1) == pytest.approx(1)
    assert weights.min() >= 0


@pytest.mark.parametrize("rows", [X[::-1], X[:-1], CARS, CARS[1::3]])
def test_other_rows_than_the_training_rows_are_refused(rows):
    with pytest.raises(ValueError, match="rows that the forest was fitted on"):
        forest_weights(RandomForestRegressor(5, random_state=0).fit(X, Y), rows, NEW)


@pytest.mark.parametrize("leaf", [1, 5, 15])
def test_quantile_forest_agrees(leaf):
    kind = peer("quantile_forest").RandomForestQuantileRegressor
    theirs = kind(40, min_samples_leaf=leaf, max_samples_leaf=None, random_state=0).fit(X, Y)
    levels = np.array([0.05, 0.3, 0.5, 0.95])
    ends = theirs.predict(NEW, quantiles=levels.tolist(), weighted_leaves=True).T
    # It interpolates between neighbouring draws, so its answers lie between ours at nearby levels.
    low, high = (forest_quantiles(theirs, X, Y, NEW, levels + d) for d in (-0.03, 0.03))
    assert np.all((low - 1e-6 <= ends) & (ends <= high + 1e-6))
    assert np.median(np.abs(ends - forest_quantiles(theirs, X, Y, NEW, levels))) < 0.05


def test_one_tree_s_quantile_is_that_of_the_draws_in_its_leaf():
    forest = RandomForestRegressor(1, max_depth=2, random_state=0).fit(X, Y)
    drawn = forest.estimators_samples_[0]
    for leaf, found in zip(
        forest.apply(NEW), forest_quantiles(forest, X, Y, NEW, 0.3137), strict=True
    ):
        held = np.sort(Y.iloc[drawn][forest.apply(X.iloc[drawn])[:, 0] == leaf])
        assert found == held[math.ceil(0.3137 * len(held)) - 1]


def test_proximity_counts_shared_leaves():
    forest = RandomForestRegressor(9, max_depth=3, random_state=0).fit(X, Y)
    shared = forest.apply(NEW)[:, None] == forest.apply(X)
    assert proximity(forest, NEW, X) == pytest.approx(shared.mean(axis=2))


@given(st.integers(1, 120), st.integers(1, 99))
def test_the_margin_covers_the_level_and_no_more_than_it_must(n, percent):
    errors = np.random.default_rng(n).normal(size=n + 1)
    margins = [conformal_margin(np.delete(errors, k), percent / 100) for k in range(n + 1)]
    covered = np.sum(np.abs(errors) <= margins)  # each row takes a turn as the new one
    assert 100 * (covered - 1) < percent * (n + 1) <= 100 * covered


def test_oob_intervals_cover_the_cars_only_on_average():
    said, inside = np.zeros(392), np.zeros(392)
    for rest, held in KFold(5, shuffle=True, random_state=1).split(CARS):
        forest = RandomForestRegressor(100, max_features=2, oob_score=True, random_state=1)
        said[held] = forest.fit(CARS.iloc[rest], MPG[rest]).predict(CARS.iloc[held])
        inside[held] = abs(said[held] - MPG[held]) <= conformal_margin(
            MPG[rest] - forest.oob_prediction_
        )
    found = inside.mean(), inside[said < 18].mean(), inside[said > 28].mean()
    assert found == pytest.approx((0.90, 0.99, 0.77), abs=0.04)
