"""The functions that lesson04.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np


def add_distance(X: Any) -> Any:
    distance = np.sqrt(X[:, 0] ** 2 + X[:, 1] ** 2)
    return np.column_stack([X, distance])


def squared_distance(X: Any) -> Any:
    return np.c_[X, (X**2).sum(axis=1)]


def distance_alone(X: Any) -> Any:
    return np.hypot(*X.T)


def diamond_distance(X: Any) -> Any:
    return np.c_[X, np.abs(X).sum(axis=1)]


def plain_sum(X: Any) -> Any:
    return np.c_[X, X.sum(axis=1)]


ADD_DISTANCE_TRIALS = [
    (np.array([[3.0, 4.0], [1.0, 0.0], [-6.0, 8.0]]),),
    (np.array([[0.0, 0.0], [-5.0, -12.0]]),),
    (np.array([[0.0, -2.0]]),),
]
