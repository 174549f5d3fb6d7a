"""The functions that lesson04.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.tree import DecisionTreeClassifier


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


def tumours() -> tuple[Any, Any]:
    return load_breast_cancer(return_X_y=True, as_frame=True)


def scaled_tree(tumours: Any, benign: Any) -> Any:
    model = make_pipeline(StandardScaler(), DecisionTreeClassifier(random_state=0))
    return model.fit(tumours, benign)
