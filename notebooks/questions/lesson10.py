"""The functions that lesson10.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np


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
