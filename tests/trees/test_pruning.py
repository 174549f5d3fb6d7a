from itertools import product

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import forestedu as fe
from forestedu.trees.pruning import (
    reduced_error_prune,
    total_impurity,
    weakest_link,
    weakest_link_path,
)

seeds = st.integers(0, 10_000)
kinds = st.sampled_from([DecisionTreeClassifier, DecisionTreeRegressor])


def rows(kind, n, seed):
    rng = np.random.default_rng(seed)
    X = rng.standard_normal((n, 3))
    y = X[:, 0] + rng.standard_normal(n)
    return X, y if kind is DecisionTreeRegressor else np.digitize(y, [-0.5, 0.5])


def prunings(node):
    """Every way to prune a branch, each as the list of its leaves."""
    below = product(*map(prunings, node.children)) if node.children else []
    return [[node], *(left + right for left, right in below)]


@given(seeds, st.integers(2, 40))
def test_regression_path_is_scikit_learns(seed, n):
    X, y = rows(DecisionTreeRegressor, n, seed)
    model = DecisionTreeRegressor(random_state=0)
    theirs, ours = model.cost_complexity_pruning_path(X, y), weakest_link_path(model.fit(X, y))
    assert [alpha for alpha, _ in ours] == pytest.approx(theirs.ccp_alphas, abs=1e-10)
    impurities = [total_impurity(tree.root.leaves(), n) for _, tree in ours]
    assert impurities == pytest.approx(theirs.impurities, abs=1e-10)


@given(seeds, st.sampled_from(["gini", "entropy"]))
def test_classification_path_has_scikit_learns_prices(seed, criterion):
    X, y = rows(DecisionTreeClassifier, 50, seed)
    model = DecisionTreeClassifier(criterion=criterion, random_state=0)
    theirs = model.cost_complexity_pruning_path(X, y).ccp_alphas
    ours = [alpha for alpha, _ in weakest_link_path(model.fit(X, y))]
    gaps = np.abs(np.subtract.outer(ours, theirs))  # tied links may go in one step or in several
    assert max(gaps.min(axis=0).max(), gaps.min(axis=1).max()) < 1e-10


@given(seeds, kinds, st.floats(0, 0.2))
def test_the_path_holds_a_cheapest_of_all_prunings(seed, kind, alpha):
    model = kind(max_depth=4, random_state=0).fit(*rows(kind, 30, seed))

    def cost(leaves):
        return sum(leaf.n * leaf.impurity for leaf in leaves) / 30 + alpha * len(leaves)

    tree = [tree for start, tree in weakest_link_path(model) if start <= alpha][-1]
    best = min(map(cost, prunings(fe.read_tree(model).root)))
    assert cost(tree.root.leaves()) == pytest.approx(best)


@given(seeds, kinds)
def test_reduced_error_finds_the_smallest_of_the_best_prunings(seed, kind):
    tree = fe.read_tree(kind(max_depth=3, random_state=0).fit(*rows(kind, 30, seed)))
    X, y = rows(kind, 12, seed + 1)

    def merit(tree):
        misses = tree.predict(X) - y
        return round(np.sum(misses**2 if tree.classes is None else misses != 0), 9), tree.n_leaves

    size = tree.n_leaves
    best = min(merit(tree.cut(*leaves)) for leaves in prunings(tree.root))
    assert merit(reduced_error_prune(tree, X, y)) == best
    assert tree.n_leaves == size


def test_the_ten_row_tree_by_hand():
    tree = fe.grow_tree(np.arange(1, 11)[:, None], list("aaaaabbabb"))
    node, alpha = weakest_link(tree)
    assert (node.counts, alpha) == ([1, 4], pytest.approx(0.08))
    assert reduced_error_prune(tree, [[2], [8]], ["a", "b"]).n_leaves == 2


def test_pruning_on_the_test_set_flatters_by_about_four_points():
    X_fresh, y_fresh = fe.fresh_rows(10_000)
    gaps = []
    for seed in range(100, 160):
        X, y = fe.fresh_rows(600, seed)
        full = DecisionTreeClassifier(random_state=0).fit(X[:420], y[:420])
        tree = reduced_error_prune(full, X[420:], y[420:])
        claimed = np.mean(tree.predict(X[420:]) == y[420:])
        gaps.append(claimed - np.mean(tree.predict(X_fresh) == y_fresh))
    assert np.mean(gaps) == pytest.approx(0.04, abs=0.015)  # three standard errors


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda tree: reduced_error_prune(tree, [[1], [2]], [0]), "each of the 2 rows"),
        (lambda tree: reduced_error_prune(tree, [[1]], ["yes"]), "the tree's classes"),
        (lambda tree: reduced_error_prune(tree, [[np.nan]], [0]), "NaN"),
        (lambda tree: reduced_error_prune(DecisionTreeClassifier(), [[1]], [0]), "fitted"),
        (lambda tree: weakest_link(tree.cut(tree.root)), "single leaf"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call(fe.grow_tree([[1], [2]], [0, 1]))
