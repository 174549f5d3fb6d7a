"""The tree grown from scratch, against scikit-learn's."""

import sys

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import forestedu as fe
from forestedu.trees import cart, criteria, quick

CRITERIA = ["gini", "entropy", "squared_error"]


def generated(seed, criterion, n=120):
    """One to four features, the last with repeated values, and a noisy target."""
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, rng.integers(1, 5))).astype(np.float32)
    X[:, -1] = X[:, -1].round(1)
    y = X.sum(axis=1, dtype=float) + rng.normal(size=n)
    return X, y if criterion == "squared_error" else np.digitize(y, [-1, 0, 1][: 1 + seed % 3])


def fitted(X, y, criterion, **limits):
    kind = DecisionTreeRegressor if criterion == "squared_error" else DecisionTreeClassifier
    return kind(criterion=criterion, random_state=0, **limits).fit(X, y)


def cost(node):
    return sum(child.n * child.impurity for child in node.children) / node.n


def matched_splits(ours, theirs):
    """Assert that two subtrees differ only below a tie, and count the splits that they share."""
    assert (ours.n, len(ours.children)) == (theirs.n, len(theirs.children))
    assert [*ours.value, ours.impurity] == approx([*theirs.value, theirs.impurity], abs=1e-9)
    assert cost(ours) == approx(cost(theirs), abs=1e-9)
    if not ours.children or (ours.feature, ours.threshold) != (theirs.feature, theirs.threshold):
        return 0
    return 1 + sum(map(matched_splits, ours.children, theirs.children))


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(("depth", "least"), [(1, 1), (3, 1), (6, 4), (None, 7), (None, 1)])
def test_it_makes_scikit_learns_tree_but_for_ties(criterion, depth, least):
    matched = splits = 0
    for seed in range(12):
        X, y = generated(seed, criterion)
        ours = fe.grow_tree(X, y, criterion, depth, least)
        theirs = fitted(X, y, criterion, max_depth=depth, min_samples_leaf=least)
        matched += matched_splits(ours.root, fe.read_tree(theirs).root)
        splits += ours.n_leaves - 1
    assert matched > splits / 2  # the rest lie at or below a tie, as in any node of two rows


@pytest.mark.parametrize("seed", range(10))
def test_without_ties_every_prediction_is_scikit_learns(seed):
    rng = np.random.default_rng(seed)
    X, y, new = rng.normal(size=(150, 1)), rng.normal(size=150), rng.normal(size=(500, 1))
    for depth in (2, 5, None):
        theirs = fitted(X, y, "squared_error", max_depth=depth)
        assert fe.grow_tree(X, y, "squared_error", depth).predict(new) == approx(
            theirs.predict(new)
        )


@pytest.mark.parametrize("criterion", CRITERIA)
@given(st.lists(st.tuples(st.integers(0, 6), st.integers(0, 2)), min_size=1), st.integers(1, 3))
def test_running_totals_give_the_costs_of_the_plain_search(criterion, rows, least):
    x, y = np.transpose(rows).astype(float)
    Y = np.c_[y, y**2] if criterion == "squared_error" else criteria.one_hot(y)[1]
    arguments = x, Y, criteria.CRITERIA[criterion], least
    plain, fast = cart.split_costs(*arguments), quick.running_costs(*arguments)
    np.testing.assert_allclose(plain, fast, atol=1e-12)


def test_the_source_that_the_lesson_shows_grows_scikit_learns_tree():
    X, y = generated(1, "gini")
    root = cart.grow(X.astype(float), criteria.one_hot(y)[1], criteria.CRITERIA["gini"], 2, 1)
    assert matched_splits(root, fe.read_tree(fitted(X, y, "gini", max_depth=2)).root) == 3


def test_the_running_example():
    X, X_test, y, y_test = fe.running_example()
    full = fe.grow_tree(X, y)
    assert (full.depth, full.n_leaves) == (10, 51)
    assert np.mean(fe.grow_tree(X, y, max_depth=3).predict(X_test) == y_test) == approx(143 / 180)


@given(st.lists(st.tuples(st.integers(0, 3), st.integers(0, 3), st.integers(0, 2)), min_size=1))
def test_a_full_tree_gives_equal_rows_their_commonest_label(rows):
    X, y = np.array(rows)[:, :2], np.array(rows)[:, 2]
    commonest = [np.bincount(y[(row == X).all(axis=1)]).argmax() for row in X]
    assert fe.grow_tree(X, y).predict(X).tolist() == commonest


def test_text_labels_and_named_columns():
    X = pd.DataFrame({"legs": [2, 2, 4, 4], "kg": [2, 90, 4, 30]})
    tree = fe.grow_tree(X, pd.Series(["hen", "ostrich", "cat", "dog"]))
    assert tree.predict(X).tolist() == ["hen", "ostrich", "cat", "dog"]
    assert "legs <= 3.000" in repr(tree)
    with pytest.raises(ValueError, match="columns in the order"):
        tree.predict(X[["kg", "legs"]])


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize(
    ("X", "y", "limits"),
    [
        ([[1, 2]], [1], {}),
        ([[1, 2], [3, 4]], [1, 1], {}),
        ([[5, 5]] * 3, [0, 1, 1], {}),
        ([[1, 1], [2, 2], [3, 3]], [0, 1, 1], {"max_depth": 0}),
        ([[1, 1], [2, 2], [3, 3]], [0, 1, 1], {"min_samples_leaf": 9}),
    ],
    ids=["one row", "one class", "equal rows", "no depth", "too few rows"],
)
def test_a_lone_leaf(criterion, X, y, limits):
    tree = fe.grow_tree(X, y, criterion, **limits)
    assert tree.n_leaves == 1
    assert tree.predict([[0, 0]]) == approx([np.mean(y) if criterion == "squared_error" else 1])


def test_a_constant_column_is_passed_over_and_a_tie_goes_to_the_earlier_feature():
    root = fe.grow_tree([[7, 1, 1], [7, 2, 2]], [0, 1]).root
    assert (root.feature, root.threshold) == (1, 1.5)


def test_a_split_with_no_gain_is_still_made():
    X, y = [[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0]
    assert fe.grow_tree(X, y).predict(X).tolist() == y


def test_on_xor_the_root_is_no_better_than_a_blind_pick():
    tables = [fe.datasets.xor(200, noise_columns=8, random_state=seed) for seed in range(300)]
    noise = [fe.grow_tree(X, y, max_depth=1).root.feature >= 2 for X, y in tables]
    assert np.mean(noise) == approx(0.8, abs=3 * np.sqrt(0.8 * 0.2 / 300))


def test_a_large_offset_in_y_changes_no_split():
    X, y = generated(0, "squared_error")
    near, far = (fe.grow_tree(X, y + offset, "squared_error", 3) for offset in (0, 1e9))
    assert far.predict(X) - 1e9 == approx(near.predict(X), abs=1e-5)


def test_a_chain_deeper_than_pythons_recursion_limit():
    X, y = np.arange(1100)[:, None], np.arange(1100) % 2
    limit, tree = sys.getrecursionlimit(), fe.grow_tree(X, y)
    assert sys.getrecursionlimit() == limit
    assert tree.depth == 1099
    assert (tree.predict(X) == y).all()


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"X": [[1], [np.nan]]}, "NaN in row 1, column 0"),
        ({"X": [[1], [None]]}, "NaN in row 1, column 0"),
        ({"X": [[np.inf], [1]]}, "infinite"),
        ({"X": [["a"], ["b"]]}, "table of numbers"),
        ({"X": [1, 2]}, "reshape"),
        ({"X": np.empty((0, 1)), "y": []}, "at least one row"),
        ({"y": [0, np.nan]}, "NaN .* row 1"),
        ({"y": ["a", np.nan]}, "NaN .* row 1"),
        ({"y": pd.Series(["a", None], dtype="string")}, "NaN .* row 1"),
        ({"y": pd.Series(["a", 1])}, "mixes text and numbers"),
        ({"y": [0, 1, 1]}, "each of the 2 rows"),
        ({"y": [0.5, 1.5]}, "squared_error"),
        ({"y": ["a", "b"], "criterion": "squared_error"}, "must be numbers"),
        ({"criterion": "mse"}, "criterion must be one of"),
        ({"max_depth": -1}, "max_depth"),
        ({"min_samples_leaf": 0.5}, "min_samples_leaf"),
    ],
)
def test_bad_input_is_refused(change, message):
    with pytest.raises(ValueError, match=message):
        fe.grow_tree(**{"X": [[1], [2]], "y": [0, 1]} | change)


@pytest.mark.parametrize(("X", "message"), [([[np.nan]], "NaN"), ([[1, 2]], "1 columns, got 2")])
def test_bad_rows_are_not_predicted(X, message):
    with pytest.raises(ValueError, match=message):
        fe.grow_tree([[1], [2]], [0, 1]).predict(X)


class Counted(np.ndarray):
    """An array that counts the values in every array made from it, and n log n for a sort."""

    work = 0

    def __array_finalize__(self, source):
        Counted.work += self.size

    def argsort(self, *arguments, **options):
        Counted.work += self.size * np.log2(self.size)
        return super().argsort(*arguments, **options)


def growth_of_work(criterion, n, monkeypatch):
    """The work of growing a full tree on 10n noisy rows, over the work on n."""
    grow, work = cart.grow, []
    monkeypatch.setattr(
        cart, "grow", lambda X, Y, *rest: grow(X.view(Counted), Y.view(Counted), *rest)
    )
    for size in (n, 10 * n):
        rng = np.random.default_rng(0)
        X = rng.normal(size=(size, 2))
        y = X.sum(axis=1) + rng.normal(size=size)
        Counted.work = 0
        fe.grow_tree(X, y if criterion == "squared_error" else y > 0, criterion)
        work.append(Counted.work)
    return work[1] / work[0]


@pytest.mark.parametrize(("criterion", "n"), [("gini", 1000), ("squared_error", 100)])
def test_ten_times_the_rows_take_under_twenty_times_the_work(criterion, n, monkeypatch):
    """A full classification tree on a few hundred rows deepens faster, and counts about 21."""
    assert 10 < growth_of_work(criterion, n, monkeypatch) < 20


def test_the_count_would_catch_a_search_that_recounts_at_every_threshold(monkeypatch):
    def recounting(x, Y, impurity, min_leaf):
        thresholds = np.unique(x)[:-1]
        sides = [(Y[x <= threshold], Y[x > threshold]) for threshold in thresholds]
        costs = [sum(len(side) * impurity(side.mean(axis=0)) for side in pair) for pair in sides]
        return thresholds, np.array(costs)

    monkeypatch.setattr(cart, "running_costs", recounting)
    assert growth_of_work("gini", 20, monkeypatch) > 40
