"""The functions that lesson17.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.ensemble import RandomForestClassifier
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline

import forestedu as fe


def target_codes(levels: Any, y: Any, extra: float) -> list[float]:
    codes = []
    for level in levels:
        own = y[levels == level]
        codes.append((own.sum() + extra * y.mean()) / (len(own) + extra))
    return codes


def not_smoothed(levels: Any, y: Any, extra: float) -> list[float]:
    return target_codes(levels, y, 0)


def only_the_count(levels: Any, y: Any, extra: float) -> list[float]:
    return [y[levels == level].sum() / (np.sum(levels == level) + extra) for level in levels]


TARGET_CODE_TRIALS = [
    (np.array(["a", "a", "b", "b"]), np.array([1, 1, 0, 1]), 0),
    (np.array(["a", "b", "a", "a", "c"]), np.array([1, 0, 1, 0, 1]), 2),
    (np.array(["y", "x", "y"]), np.array([10, 40, 13]), 1),
]

titanic = fe.datasets.titanic


def imputed_forest(passengers: Any, survived: Any) -> Any:
    imputer = SimpleImputer(strategy="median", add_indicator=True)
    trees = RandomForestClassifier(30, min_samples_leaf=5, random_state=0)
    return make_pipeline(imputer, trees).fit(passengers, survived)
