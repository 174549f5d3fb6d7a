import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone, is_classifier
from sklearn.datasets import load_iris
from sklearn.ensemble import (
    AdaBoostClassifier,
    BaggingClassifier,
    BaggingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.tree import DecisionTreeClassifier

from forestedu.datasets import fresh_rows
from forestedu.forests import accuracy, first_trees, tree_predictions

pytestmark = pytest.mark.filterwarnings("error")
X, y = load_iris(return_X_y=True)
NAMES = np.array(["setosa", "versicolor", "virginica"])[y]
MODELS = [
    RandomForestClassifier(),
    RandomForestClassifier(max_depth=2, class_weight="balanced"),
    RandomForestRegressor(max_features=2),
    BaggingClassifier(),
    BaggingClassifier(max_features=2, max_samples=0.5),
    BaggingRegressor(max_features=3, bootstrap_features=True),
]


def fitted(model, B, X):
    labels = NAMES if is_classifier(model) else y + 0.5
    return clone(model).set_params(n_estimators=B, random_state=0).fit(X, labels)


def prediction(model, X):
    return model.predict_proba(X) if is_classifier(model) else model.predict(X)


@pytest.mark.parametrize("table", [np.array, lambda X: pd.DataFrame(X, columns=list("abcd"))])
@pytest.mark.parametrize("model", MODELS, ids=str)
def test_the_first_trees_are_the_smaller_seeded_forest(model, table):
    new = table(X + np.random.default_rng(0).normal(0, 0.4, X.shape))
    forest = fitted(model, 8, table(X))
    means = first_trees(forest, new, [8, 1, 3])
    assert sorted(means) == [1, 3, 8]
    for B, mean in means.items():
        np.testing.assert_allclose(mean, prediction(fitted(model, B, table(X)), new))
    np.testing.assert_allclose(tree_predictions(forest, new).mean(axis=0), means[8])


@pytest.mark.parametrize("model", [RandomForestClassifier(), BaggingClassifier()], ids=str)
def test_gaps_and_a_class_that_some_trees_never_see(model):
    gappy = np.where(np.random.default_rng(0).random(X.shape) < 0.1, np.nan, X)
    forest = model.set_params(n_estimators=8, random_state=0).fit(gappy[49:], y[49:])
    each = tree_predictions(forest, gappy)
    assert (each[:, :, 0].max(axis=1) == 0).any()
    np.testing.assert_allclose(each.mean(axis=0), forest.predict_proba(gappy))


def test_accuracy_is_the_forests_score():
    forest = fitted(RandomForestClassifier(max_depth=1), 3, X)
    assert accuracy(forest, forest.predict_proba(X), NAMES) == forest.score(X, NAMES) < 1


def test_what_is_not_a_fitted_forest_of_these_columns_is_refused():
    for model in (DecisionTreeClassifier(), AdaBoostClassifier(n_estimators=2)):
        with pytest.raises(TypeError, match="must be a random forest or bagged trees"):
            tree_predictions(model.fit(X, y), X)
    with pytest.raises(ValueError, match="not fitted yet"):
        tree_predictions(RandomForestClassifier(), X)
    with pytest.raises(ValueError, match="expecting 4 features"):
        tree_predictions(fitted(RandomForestClassifier(), 2, X), X[:, :3])


@pytest.mark.parametrize("sizes", [[], [0, 2], [4], 1.5])
def test_first_trees_refuses_sizes_that_the_forest_lacks(sizes):
    X, y = fresh_rows(30)
    with pytest.raises(ValueError, match="B must be"):
        first_trees(RandomForestClassifier(3).fit(X, y), X, sizes)


def test_a_forest_of_several_targets_is_refused():
    X, _ = fresh_rows(30)
    with pytest.raises(ValueError, match="several targets"):
        tree_predictions(RandomForestRegressor(3).fit(X, X[:, :2]), X)
