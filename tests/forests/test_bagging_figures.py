"""Bagging's known figures, on the course's data. Breiman's (1996) are as others quote them."""

import numpy as np
from sklearn.datasets import make_friedman1
from sklearn.ensemble import BaggingClassifier, BaggingRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import forestedu as fe


def assert_near(runs, figure, rounding):
    """The mean of the runs is within three standard errors of a rounded figure."""
    se = np.std(runs, ddof=1) / np.sqrt(len(runs))
    assert abs(np.mean(runs) - figure) < 3 * se + rounding


def test_bootstrap_trees_vary_twice_as_much_on_the_test_rows_as_in_truth():
    X, X_test, y, y_test = fe.running_example()
    rng, fresh = np.random.default_rng(0), fe.fresh_rows(20_000)
    samples = [rng.integers(0, 420, size=420) for _ in range(30)]
    trees = [DecisionTreeClassifier(random_state=0).fit(X[rows], y[rows]) for rows in samples]
    assert round(np.std([tree.score(X_test, y_test) for tree in trees]), 3) == 0.040
    assert round(np.std([tree.score(*fresh) for tree in trees]), 2) == 0.02


def test_breimans_waveform():
    single, bagged = [], []
    for seed in range(100, 125):
        X, y = fe.datasets.waveform(1800, random_state=seed)
        for errors, model in (
            (single, DecisionTreeClassifier()),
            (bagged, BaggingClassifier(None, 50)),
        ):
            model.set_params(random_state=seed).fit(X[:300], y[:300])
            errors.append(100 * (1 - model.score(X[300:], y[300:])))
    assert_near(single, 29.1, rounding=0.05)
    assert_near(bagged, 19.3, rounding=0.05)


def pruned_tree(X, y):
    """The cost-complexity tree that does best over five folds."""
    alphas, folds = [0.05, 0.1, 0.2, 0.4, 0.8], np.arange(len(y)) % 5

    def error(alpha, held):
        tree = DecisionTreeRegressor(ccp_alpha=alpha, random_state=0).fit(X[~held], y[~held])
        return np.sum((tree.predict(X[held]) - y[held]) ** 2)

    best = min(alphas, key=lambda alpha: sum(error(alpha, folds == k) for k in range(5)))
    return DecisionTreeRegressor(ccp_alpha=best, random_state=0).fit(X, y)


def test_breimans_friedman_1():
    runs = []
    for seed in range(100, 130):
        X, y = make_friedman1(1200, noise=1, random_state=seed)
        bag = BaggingRegressor(None, 25, random_state=seed).fit(X[:200], y[:200])
        models = pruned_tree(X[:200], y[:200]), bag
        runs.append([np.mean((model.predict(X[200:]) - y[200:]) ** 2) for model in models])
    single, bagged = np.transpose(runs)
    assert_near(single, 11.4, rounding=0.05)
    assert_near(bagged, 6.1, rounding=0.05)
    assert_near(bagged / single, 6.1 / 11.4, rounding=0.007)
