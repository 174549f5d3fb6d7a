"""The functions that lesson12.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import train_test_split

import forestedu as fe


def accuracy_drops(predict: Any, X: Any, y: Any, order: Any) -> list[float]:
    before = np.mean(predict(X) == y)
    drops = []
    for j in range(X.shape[1]):
        shuffled = X.copy()
        shuffled[:, j] = X[order, j]
        drops.append(before - np.mean(predict(shuffled) == y))
    return drops


def never_restored(predict: Any, X: Any, y: Any, order: Any) -> list[float]:
    before = np.mean(predict(X) == y)
    drops = []
    for j in range(X.shape[1]):
        X[:, j] = X[order, j]
        drops.append(before - np.mean(predict(X) == y))
    return drops


def sign_reversed(predict: Any, X: Any, y: Any, order: Any) -> list[float]:
    return [-drop for drop in accuracy_drops(predict, X, y, order)]


def accuracy_after(predict: Any, X: Any, y: Any, order: Any) -> list[float]:
    return [np.mean(predict(X) == y) - drop for drop in accuracy_drops(predict, X, y, order)]


def whole_rows(predict: Any, X: Any, y: Any, order: Any) -> list[float]:
    return [np.mean(predict(X) == y) - np.mean(predict(X[order]) == y)] * X.shape[1]


def x0_is_positive(X: Any) -> Any:
    """A model that relies on the first column alone."""
    return (X[:, 0] > 0).astype(int)


def sum_is_positive(X: Any) -> Any:
    """A model that relies on every column."""
    return (X.sum(axis=1) > 0).astype(int)


_X = np.array([[2, -1, 0], [-3, 1, 1], [1, 2, -2], [-1, -2, 1], [-1, 3, 0]])


_ORDER = np.array([1, 2, 3, 4, 0])


ACCURACY_DROPS_TRIALS = [
    (x0_is_positive, _X[:, :2], np.array([1, 0, 1, 0, 0]), _ORDER),
    (sum_is_positive, _X, np.array([1, 0, 1, 0, 1]), _ORDER),
    (x0_is_positive, _X[:, :1], np.array([0, 1, 0, 0, 1]), _ORDER),
    (sum_is_positive, _X, np.array([1, 0, 1, 1, 1]), np.arange(5)),
]


def training_passengers() -> tuple[Any, Any]:
    rows, _, survived, _ = train_test_split(*fe.datasets.titanic(), random_state=0)
    return rows, survived


def without_lottery(fit_rows: Any, fit_survived: Any) -> Any:
    model = RandomForestClassifier(50, random_state=0)
    return model.fit(fit_rows[["class", "age", "female"]], fit_survived)
