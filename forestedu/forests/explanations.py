"""Share one prediction out among the features: along the trees' paths, or by Shapley's rule."""

from collections.abc import Callable
from itertools import product
from math import comb
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arguments import Floats

__all__ = ["path_contributions", "shapley_values"]

MOST_FEATURES = 12  # each one more doubles the work


def path_contributions(model: Any, X: ArrayLike) -> tuple[float, Floats]:
    """The base value, and what each feature's questions add to it, as an array [row, feature].

    The model is a tree or a random forest. With two classes, the second's chance is explained.
    """
    trees, rows = _trees_and_rows(model, X)
    base, total = 0.0, np.zeros(rows.shape)
    for nodes in (tree.tree_ for tree in trees):
        value = nodes.value[:, 0, -1]
        steps = np.zeros((nodes.node_count, rows.shape[1]))  # what arriving at each node adds
        parents = np.flatnonzero(nodes.feature >= 0)
        for children in (nodes.children_left[parents], nodes.children_right[parents]):
            steps[children, nodes.feature[parents]] = value[children] - value[parents]
        base += value[0]
        total += nodes.decision_path(rows) @ steps
    return float(base / len(trees)), total / len(trees)


def shapley_values(
    predict: Callable[[Any], ArrayLike], row: ArrayLike, background: ArrayLike
) -> tuple[float, Floats]:
    """The mean prediction on the background rows, and each feature's Shapley value at one row."""
    worth = _worth(predict, row, background)
    p = np.shape(background)[1]
    values = np.zeros(p)
    for known in worth:
        for j in np.flatnonzero(np.logical_not(known)):
            with_j = (*known[:j], True, *known[j + 1 :])
            share_of_orders = 1 / (p * comb(p - 1, sum(known)))
            values[j] += share_of_orders * (worth[with_j] - worth[known])
    return worth[(False,) * p], values


def _worth(predict: Any, row: Any, background: Any) -> dict[tuple[bool, ...], float]:
    """For each set of known features, the mean prediction with the rest from the background."""
    if np.ndim(background) != 2 or not np.size(background):
        raise ValueError("background must be a table with at least one row")
    table = pd.DataFrame(background)
    n, p = table.shape
    if p > MOST_FEATURES:
        raise ValueError(f"exact values take at most {MOST_FEATURES} features, got {p}: use shap")
    if np.shape(row) not in ((p,), (1, p)):
        raise ValueError(f"row must hold one value for each of {p} features, got {np.shape(row)}")
    named = isinstance(background, pd.DataFrame)
    if named and isinstance(row, pd.Series | pd.DataFrame) and list(row.keys()) != list(table):
        raise ValueError(f"row must have the background's columns, in order: {list(table)}")
    sets = list(product([False, True], repeat=p))
    mixed = np.where(np.array(sets)[:, np.newaxis], np.ravel(row), table).reshape(-1, p)
    said = np.asarray(predict(pd.DataFrame(mixed, columns=table.columns) if named else mixed))
    if said.shape != (len(mixed),) or said.dtype.kind not in "biuf":
        raise ValueError("predict must return one number for each row, such as one class's chance")
    return dict(zip(sets, said.reshape(-1, n).mean(axis=1).tolist(), strict=True))


def _trees_and_rows(model: Any, X: ArrayLike) -> tuple[list[Any], Any]:
    if not hasattr(model, "decision_path"):
        raise TypeError(f"model must be a decision tree or a random forest, got {model!r}")
    check_is_fitted(model)
    if model.n_outputs_ > 1 or len(getattr(model, "classes_", ())) > 2:
        raise ValueError("model must predict one number, or one of two classes")
    rows = validate_data(model, X, reset=False, dtype=np.float32, ensure_all_finite="allow-nan")
    return getattr(model, "estimators_", [model]), rows
