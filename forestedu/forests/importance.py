"""Breiman's permutation importance, measured on each tree's out-of-bag rows."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import is_classifier

from ..arguments import Floats, numbers, shown, targets
from .members import features_asked, forest_rows, tree_prediction
from .oob import times_drawn

__all__ = ["error_rises", "oob_permutation_importance", "shuffled"]


def oob_permutation_importance(
    forest: Any, X: ArrayLike, y: ArrayLike, random_state: int | None = 0
) -> Floats:
    """For each feature, the mean rise in a tree's OOB error when that feature is shuffled.

    X and y are the rows that the forest was fitted on, in the same order. The error is the
    share misclassified, or in regression the mean squared error.
    """
    rows = forest_rows(forest, X)
    out_of_bag = times_drawn(forest, X) == 0
    target = _target(forest, y, len(rows))
    rng = np.random.default_rng(random_state)
    rises = [
        error_rises(forest, b, rows[out], target[out], rng)
        for b, out in enumerate(out_of_bag)
        if out.any()
    ]
    if not rises:
        raise ValueError("every tree drew every row, so none is out of bag: use more rows or trees")
    return np.mean(rises, axis=0)


def error_rises(forest: Any, b: int, X: Floats, y: Floats, rng: np.random.Generator) -> Floats:
    """How much tree b's error on these rows rises as each column in turn is shuffled."""

    def error(rows: Floats) -> float:
        said = tree_prediction(forest, b, rows)
        return float(np.mean(said.argmax(axis=1) != y if said.ndim == 2 else (said - y) ** 2))

    n, p = X.shape
    orders = [rng.permutation(n) for _ in range(p)]
    before, rises = error(X), np.zeros(p)
    for j in features_asked(forest, b):  # shuffling any other column changes nothing
        rises[j] = error(shuffled(X, [j], orders[j])) - before
    return rises


def shuffled(X: Floats, columns: list[int], order: Any) -> Floats:
    """A copy of X in which these columns, together, have their rows in another order."""
    copy = X.copy()
    for j in columns:
        copy[:, j] = X[order, j]
    return copy


def _target(forest: Any, y: ArrayLike, n: int) -> Any:
    """y as values, or as places in `forest.classes_`."""
    labels = targets(y, n)
    if not is_classifier(forest):
        return numbers("y", labels)
    if not np.isin(labels, forest.classes_).all():
        raise ValueError(f"y must hold the forest's classes, {shown(forest.classes_)}")
    return np.searchsorted(forest.classes_, labels)
