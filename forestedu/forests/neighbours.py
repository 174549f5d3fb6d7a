"""A forest as a way to choose neighbours: its weights, its quantiles, and intervals."""

import math
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import Floats, numbers, positive, shown, targets
from .members import forest_rows, leaves

__all__ = ["conformal_margin", "forest_quantiles", "forest_weights", "proximity"]


def forest_weights(forest: Any, X_train: ArrayLike, X: ArrayLike) -> Floats:
    """The weight of each training row in each prediction, as an array [row, training row]."""
    new, old = leaves(forest, X), leaves(forest, X_train)
    weights = np.zeros((new.shape[1], old.shape[1]))
    for b, counts in enumerate(_counts(forest, X_train)):
        in_leaf = (new[b][:, np.newaxis] == old[b]) * counts
        weights += in_leaf / in_leaf.sum(axis=1, keepdims=True)
    return weights / len(new)


def forest_quantiles(
    forest: Any, X_train: ArrayLike, y_train: ArrayLike, X: ArrayLike, q: ArrayLike
) -> Floats:
    """For each row, the least training target with a share q of the weight at or below it.

    With several values of q, the result has a row for each of them.
    """
    weights = forest_weights(forest, X_train, X)
    y = numbers("y_train", targets(y_train, weights.shape[1]))
    each = np.broadcast_to(y, weights.shape)
    return np.quantile(each, numbers("q", q), axis=1, weights=weights, method="inverted_cdf")


def proximity(forest: Any, X: ArrayLike, others: ArrayLike) -> Floats:
    """The share of the trees in which two rows reach the same leaf, as an array [row, other]."""
    pairs = zip(leaves(forest, X), leaves(forest, others), strict=True)
    shared = sum(ours[:, np.newaxis] == theirs for ours, theirs in pairs)
    return np.divide(shared, len(forest.estimators_))


def conformal_margin(residuals: ArrayLike, level: float = 0.9) -> float:
    """The ⌈(n + 1) × level⌉th smallest of n absolute residuals, or infinity if there is none."""
    sizes = np.abs(numbers("residuals", residuals))
    if sizes.ndim != 1:
        raise ValueError(f"residuals must be a list of numbers, got {shown(residuals)}")
    # Rounding keeps 100 × 0.07, which a computer makes a little over 7, from counting as 8.
    rank = math.ceil(round((len(sizes) + 1) * positive("level", level, most=1), 9))
    return float(np.sort(sizes)[rank - 1]) if rank <= len(sizes) else math.inf


def _counts(forest: Any, X_train: ArrayLike) -> Any:
    """How often each tree drew each training row, once X_train is known to be those rows."""
    n = len(forest_rows(forest, X_train))
    counts = [np.bincount(sample, minlength=n) for sample in forest.estimators_samples_]
    for tree, leaf, drawn in zip(forest.estimators_, leaves(forest, X_train), counts, strict=True):
        in_leaf = tree.tree_.weighted_n_node_samples[leaf]
        if len(drawn) != n or (np.bincount(leaf, drawn)[leaf] != in_leaf).any():
            raise ValueError(
                "X_train must be the rows that the forest was fitted on, in the same order, "
                "and the forest must have no sample or class weights"
            )
    return counts
