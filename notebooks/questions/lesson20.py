"""The functions that lesson20.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestRegressor

import forestedu as fe


def dependence(predict: Any, X: Any, j: int, values: Any) -> list[float]:
    means = []
    for value in values:
        changed = X.copy()
        changed[:, j] = value
        means.append(predict(changed).mean())
    return means


def at_the_mean_row(predict: Any, X: Any, j: int, values: Any) -> list[float]:
    return dependence(predict, X.mean(axis=0, keepdims=True), j, values)


def a_row_not_a_column(predict: Any, X: Any, j: int, values: Any) -> list[float]:
    return dependence(lambda turned: predict(turned.T), X.T, j, values)


def product(X: Any) -> Any:
    return X.prod(axis=1)


def largest(X: Any) -> Any:
    return X.max(axis=1)


DEPENDENCE_TRIALS = [
    (product, np.array([[1.0, 2], [3, 4]]), 0, [0, 10]),
    (largest, np.array([[1.0, 5], [2, 0], [9, 3]]), 1, [0, 4, 10]),
    (product, np.array([[1.0, 2, 3], [2, 1, 8], [0, 4, 1]]), 1, [0.5]),
]


def weightless_cars() -> tuple[Any, Any]:
    cars, mpg = fe.datasets.cars()
    return cars.drop(columns="weight"), mpg


def weightless_forest(weightless: Any, mpg: Any) -> Any:
    forest = RandomForestRegressor(50, max_features=2, min_samples_leaf=3, random_state=0)
    return forest.fit(weightless, mpg)
