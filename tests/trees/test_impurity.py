"""Gini, entropy and gain, against published values, SciPy and scikit-learn."""

from itertools import product

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from pytest import approx
from scipy import stats
from sklearn.metrics import mutual_info_score
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe

nodes = st.lists(st.integers(0, 12), min_size=1, max_size=5).filter(any)
tables = st.lists(st.lists(st.integers(0, 30), min_size=3, max_size=3).filter(any), min_size=2)
criteria = st.sampled_from(["gini", "entropy"])


@pytest.mark.parametrize(
    ("counts", "gini", "entropy"),
    [([6, 4], 0.48, 0.971), ([9, 1], 0.18, 0.469), ([0, 49, 5], 0.168, 0.445), ([7, 0], 0, 0)],
)
def test_worked_nodes(counts, gini, entropy):
    assert (fe.gini(counts), fe.entropy(counts)) == approx((gini, entropy), abs=5e-4)


@pytest.mark.parametrize(
    ("children", "gains"), [([[4, 0], [2, 4]], (0.213, 0.420)), ([[3, 1], [3, 3]], (0.030, 0.046))]
)
def test_worked_splits(children, gains):
    assert (fe.gain(children), fe.gain(children, "entropy")) == approx(gains, abs=5e-4)


def test_quinlans_weather_table():
    outlook, humidity = [[2, 3], [4, 0], [3, 2]], [[3, 4], [6, 1]]
    wind, temperature = [[6, 2], [3, 3]], [[2, 2], [4, 2], [3, 1]]
    gains = [fe.gain(children, "entropy") for children in (outlook, humidity, wind, temperature)]
    assert fe.entropy([9, 5]) == approx(0.940, abs=5e-4)
    assert gains == approx([0.2467, 0.1518, 0.0481, 0.0292], abs=5e-5)


@given(nodes)
def test_gini_is_the_share_of_pairs_that_differ(counts):
    rows = np.repeat(range(len(counts)), counts)
    assert fe.gini(counts) == approx(np.mean([a != b for a, b in product(rows, rows)]))


@given(nodes)
def test_entropy_is_scipys(counts):
    assert fe.entropy(counts) == approx(stats.entropy(counts, base=2))


@given(tables)
def test_information_gain_is_mutual_information(table):
    nats = mutual_info_score(None, None, contingency=np.array(table))
    assert fe.gain(table, "entropy") == approx(nats / np.log(2), abs=1e-9)


@given(tables, criteria)
def test_gain_is_scikit_learns_decrease(table, criterion):
    children = np.array(table[:2])
    side, y = np.divmod(np.repeat(range(6), children.ravel()), 3)
    tree = DecisionTreeClassifier(criterion=criterion).fit(side[:, None], y).tree_
    decrease = tree.compute_feature_importances(normalize=False)[0]
    assert fe.gain(children, criterion) == approx(decrease, abs=1e-9)


@given(nodes, st.integers(2, 1000))
def test_only_the_shares_matter_and_an_even_mix_is_the_most_impure(counts, factor):
    K = len(counts)
    for measure, most in [(fe.gini, 1 - 1 / K), (fe.entropy, np.log2(K))]:
        assert measure([0, *(factor * count for count in counts[::-1])]) == approx(measure(counts))
        assert 0 <= measure(counts) <= most + 1e-12
        assert measure([factor] * K) == approx(most)


@given(nodes, criteria)
def test_gain_runs_from_nothing_to_the_parents_impurity(counts, criterion):
    alike, apart = [counts, [3 * count for count in counts]], np.diag(counts)
    assert 0 <= fe.gain(alike, criterion) < 1e-12
    assert fe.gain(apart, criterion) == approx(getattr(fe, criterion)(counts))


def test_the_two_criteria_share_a_root_about_four_times_in_five():
    def root(X, y, criterion):
        tree = DecisionTreeClassifier(criterion=criterion, max_depth=1, random_state=0).fit(X, y)
        return tree.tree_.feature[0], tree.tree_.threshold[0]

    tables = [fe.fresh_rows(420, random_state=seed) for seed in range(200)]
    same = [root(X, y, "gini") == root(X, y, "entropy") for X, y in tables]
    assert np.mean(same) == approx(0.8, abs=3 * np.sqrt(0.8 * 0.2 / 200))


def test_a_pure_node_never_prints_as_minus_zero():
    assert f"{fe.entropy([5, 0]):.1f} {fe.gini([5, 0]):.1f}" == "0.0 0.0"


@pytest.mark.parametrize("form", [tuple, iter, np.array, pd.DataFrame, lambda c: [*c, [0, 0]]])
def test_children_come_in_any_form(form):
    assert fe.gain(form([[4, 0], [2, 4]])) == approx(16 / 75)


@pytest.mark.parametrize("measure", [fe.gini, fe.entropy])
@pytest.mark.parametrize(
    ("counts", "message"),
    [
        ([6, -4], r"not be negative, got \[6, -4\]"),
        ([], "one count a class"),
        (6, "one count a class"),
        ([[6, 4]], "one count a class"),
        ([0, 0], "at least one row"),
        ([1, np.nan], "NaN"),
        (["cat", "dog"], "must be numbers"),
    ],
)
def test_bad_counts(measure, counts, message):
    with pytest.raises(ValueError, match=message):
        measure(counts)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (([6, 4],), "children must be like"),
        (([],), "children must be like"),
        ((None,), "children must be like"),
        (([[1, 2], [3]],), "a count for every class"),
        (([[0, 0], [0, 0]],), "at least one row"),
        (([[1, -2], [3, 4]],), "negative"),
        (([[1, 2], [3, 4]], "error"), "criterion must be one of 'gini', 'entropy'"),
    ],
)
def test_bad_splits(arguments, message):
    with pytest.raises(ValueError, match=message):
        fe.gain(*arguments)
