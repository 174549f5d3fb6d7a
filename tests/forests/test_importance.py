import numpy as np
import pandas as pd
import pytest
from digits import SLACK
from sklearn.ensemble import BaggingRegressor, RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe

X = np.random.default_rng(0).uniform(-1, 1, (600, 3))
y = (X[:, 1] > 0).astype(int)


def small_forest(rows=X, labels=y):
    return RandomForestClassifier(20, max_features=None, random_state=0).fit(rows, labels)


def test_shuffling_the_column_that_decides_the_class_leaves_a_coin_flip():
    first, second, third = fe.oob_permutation_importance(small_forest(), X, y)
    assert first == third == 0
    assert second == pytest.approx(0.5, abs=4 * 0.5 / np.sqrt(20 * 220))


@pytest.mark.parametrize("kind", [RandomForestRegressor, BaggingRegressor])
def test_shuffling_a_linear_term_adds_twice_its_variance(kind):
    terms = X * [3, 0, 1]
    forest = kind(n_estimators=20, random_state=0).fit(X, terms.sum(axis=1))
    found = fe.oob_permutation_importance(forest, X, terms.sum(axis=1))
    np.testing.assert_allclose(found, 2 * terms.var(axis=0), rtol=0.08, atol=0.005)


def test_it_is_the_mean_drop_in_each_trees_score_on_its_own_oob_rows():
    rows, labels = fe.datasets.waveform(80)
    forest, rng = small_forest(rows[:, 8:12], labels), np.random.default_rng(3)
    drops = np.zeros((20, 4))
    for b, tree in enumerate(forest.estimators_):
        out = np.setdiff1d(np.arange(80), forest.estimators_samples_[b])
        for j in range(4):
            shuffled = rows[out, 8:12]
            before = tree.score(shuffled, labels[out])
            shuffled[:, j] = rng.permutation(shuffled[:, j])
            drops[b, j] = before - tree.score(shuffled, labels[out])
    found = fe.oob_permutation_importance(forest, rows[:, 8:12], labels, random_state=3)
    np.testing.assert_allclose(found, drops.mean(axis=0), atol=1e-12)


def test_a_table_with_text_labels_gives_the_same_and_is_left_untouched():
    table = pd.DataFrame(X.astype(np.float32), columns=list("abc"))
    words, before = pd.Series(np.where(y, "yes", "no")), table.copy()
    found = fe.oob_permutation_importance(small_forest(table, words), table, words)
    assert found.tolist() == fe.oob_permutation_importance(small_forest(), X, y).tolist()
    assert table.equals(before)


def test_gaps_in_the_rows_are_accepted():
    gappy = np.where(np.random.default_rng(1).random(X.shape) < 0.1, np.nan, X)
    assert fe.oob_permutation_importance(small_forest(gappy), gappy, y).argmax() == 1


@pytest.mark.parametrize(
    ("rows", "labels", "message"),
    [
        (X[:50], y[:50], "the 600 rows"),
        (X[:, :2], y, "2 features"),
        (X, y[:50], "one value for each"),
        (X, y + 5, "the forest's classes"),
    ],
)
def test_data_that_the_forest_was_not_fitted_on_is_refused(rows, labels, message):
    with pytest.raises(ValueError, match=message):
        fe.oob_permutation_importance(small_forest(), rows, labels)


def test_a_model_with_no_oob_rows_is_refused():
    with pytest.raises(ValueError, match="not fitted"):
        fe.oob_permutation_importance(RandomForestClassifier(), X, y)
    with pytest.raises(TypeError, match="random forest"):
        fe.oob_permutation_importance(DecisionTreeClassifier().fit(X, y), X, y)
    with pytest.raises(ValueError, match="none is out of bag"):
        fe.oob_permutation_importance(small_forest(X[:1], y[:1]), X[:1], y[:1])


def test_strobls_null_case():
    """Within three standard errors, and the rounding of the impurity figures."""
    runs = []
    for seed in range(100, 160):
        rows, labels = fe.datasets.strobl_null(120, random_state=seed)
        forest = RandomForestClassifier(40, random_state=seed).fit(rows, labels)
        breiman = fe.oob_permutation_importance(forest, rows, labels, random_state=seed)
        runs.append([forest.feature_importances_, breiman])
    (impurity, breiman), se = np.mean(runs, axis=0), np.std(runs, axis=0, ddof=1) / np.sqrt(60)
    assert (abs(impurity - [0.36, 0.05, 0.12, 0.20, 0.26]) < 3 * se[0] + 0.005).all()
    assert (abs(breiman) < 3 * se[1]).all()


def test_the_running_examples_table_and_importances():
    solution = {}
    exec(fe.solution("whole-table").text.split("```")[1].removeprefix("python"), solution)
    table = [0.733, 0.794, 0.822, 0.711, 0.806, 0.844, 0.839, 0.848]
    assert np.round(solution["answer"], 3).tolist() == pytest.approx(table, abs=SLACK)
    assert fe.check("whole-table", solution["answer"]).correct

    shares = solution["models"][-1].feature_importances_
    leaders = np.argsort(-shares)[:3]
    assert leaders.tolist() == [4, 6, 15]
    assert shares[leaders].round(3).tolist() == pytest.approx([0.164, 0.132, 0.087], abs=SLACK)
    assert round(shares[np.array(fe.datasets.column_roles()) == "noise"].sum(), 2) == pytest.approx(
        0.33, abs=SLACK
    )
