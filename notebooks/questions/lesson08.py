"""The functions that lesson08.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.ensemble import BaggingClassifier
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe


def bootstrap(X: Any, y: Any, seed: int) -> Any:
    drawn = np.random.default_rng(seed).integers(len(X), size=len(X))
    return X[drawn], y[drawn]


def without_replacement(X: Any, y: Any, seed: int) -> Any:
    drawn = np.random.default_rng(seed).permutation(len(X))
    return X[drawn], y[drawn]


def labels_drawn_apart(X: Any, y: Any, seed: int) -> Any:
    rows, labels = np.random.default_rng(seed).integers(len(X), size=(2, len(X)))
    return X[rows], y[labels]


def repeats_removed(X: Any, y: Any, seed: int) -> Any:
    drawn = np.unique(np.random.default_rng(seed).integers(len(X), size=len(X)))
    return X[drawn], y[drawn]


def judge_sample(result: Any, X: Any, y: Any, seed: int) -> str:
    """What is wrong with a bootstrap sample of `_numbered` rows, or ""."""
    rows, labels = (np.asarray(part) for part in result)
    if rows.shape != X.shape or labels.shape != y.shape:
        return f"The sample should have the shapes of the data, {X.shape} and {y.shape}."
    drawn = rows[:, 0].astype(int)
    if not (np.array_equal(rows, X[drawn]) and np.array_equal(labels, y[drawn])):
        return "Each row should be a whole row of `X`, with its own label."
    # Of 200 rows or more, a true sample draws under 50% or over 76% less than once in a million.
    if len(X) >= 200 and not 0.5 < len(set(drawn)) / len(X) < 0.76:
        return "That is not like n draws with replacement, which repeat some rows and miss others."
    return ""


def _numbered(n: int) -> tuple[Any, Any]:
    """Rows whose first column is their number."""
    return np.c_[np.arange(n), np.arange(n) + 10], np.arange(n) % 3


BOOTSTRAP_TRIALS = [(*_numbered(n), seed) for n, seed in ((1, 0), (8, 1), (200, 2), (301, 3))]


glass = fe.datasets.glass


def bagged_glass(glass: Any, kind: Any) -> Any:
    member = DecisionTreeClassifier(max_depth=6)
    return BaggingClassifier(member, n_estimators=40, random_state=0).fit(glass, kind)


def full_trees(glass: Any, kind: Any) -> Any:
    return BaggingClassifier(n_estimators=40, random_state=0).fit(glass, kind)
