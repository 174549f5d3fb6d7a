"""The functions that lesson19.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import train_test_split

import forestedu as fe


def weighted_quantile(y: Any, weights: Any, q: float) -> float:
    order = np.argsort(y)
    reached = np.cumsum(weights[order]) >= q
    return y[order][reached][0]


def not_sorted(y: Any, weights: Any, q: float) -> float:
    return y[np.cumsum(weights) >= q][0]


def strictly_above(y: Any, weights: Any, q: float) -> float:
    return weighted_quantile(y, weights, q + 1e-9)


# The weights are eighths, whose sums a computer holds exactly.
QUANTILE_TRIALS = [
    (np.array([2, 4, 9, 11]), np.array([1, 1, 4, 2]) / 8, 0.5),
    (np.array([30, 10, 20]), np.array([1, 5, 2]) / 8, 0.8),
    (np.array([7, 3, 5, 1]), np.array([3, 2, 1, 2]) / 8, 0.5),
    (np.array([6, 1, 4]), np.array([6, 0, 2]) / 8, 0.05),
]


def training_cars() -> tuple[Any, Any]:
    X_train, _, y_train, _ = train_test_split(*fe.datasets.cars(), random_state=0)
    return X_train, y_train


def leafy_forest(X_train: Any, y_train: Any) -> Any:
    leafy = RandomForestRegressor(100, max_features=2, min_samples_leaf=10, random_state=0)
    return leafy.fit(X_train, y_train)
