"""The functions that lesson10.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.datasets import load_diabetes
from sklearn.ensemble import RandomForestRegressor


def offer_features(p: int, m: int, seed: int) -> Any:
    return np.random.default_rng(seed).choice(p, size=m, replace=False)


def judge_offer(result: Any, p: int, m: int, seed: int) -> str:
    columns = np.asarray(list(result))
    if columns.shape != (m,):
        return f"It should hold {m} column numbers."
    if len(set(columns)) < m:
        return "No column should come up twice."
    if not set(columns) <= set(range(p)):
        return f"Each should be a whole number from 0 to {p - 1}."
    if p >= 1000 and (np.diff(np.sort(columns)) == 1).all():
        return "That is a run of neighbouring columns, not a random draw."
    return ""


def with_replacement(p: int, m: int, seed: int) -> Any:
    return np.random.default_rng(seed).integers(p, size=m)


def first_columns(p: int, m: int, seed: int) -> Any:
    return np.arange(m)


OFFER_FEATURES_TRIALS = [(20, 4, 0), (20, 20, 1), (1, 1, 2), (9, 8, 3), (1000, 10, 4)]


def patients() -> tuple[Any, Any]:
    return load_diabetes(return_X_y=True, as_frame=True, scaled=False)


def diabetes_forest(patients: Any, progress: Any) -> Any:
    model = RandomForestRegressor(50, max_features=3, min_samples_leaf=5, random_state=0)
    return model.fit(patients, progress)


def all_features(patients: Any, progress: Any) -> Any:
    return RandomForestRegressor(50, min_samples_leaf=5, random_state=0).fit(patients, progress)
