"""CART from scratch, written to be read. scikit-learn grows the same tree much faster.

The targets are a table Y, as `criteria` explains: for classes, one 0/1 column a class.
"""

from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import Floats, feature_matrix, numbers, one_of, targets, whole_numbers
from .criteria import CRITERIA, Impurity, one_hot
from .nodes import Node, Tree
from .quick import room_to_recurse, running_costs

__all__ = ["Split", "best_split", "grow", "grow_tree", "split_costs"]

Search = Callable[[Floats, Floats, Impurity, int], tuple[Floats, Floats]]


class Split(NamedTuple):
    """Rows with X[:, feature] <= threshold go left. The cost is the children's impurity."""

    cost: float
    feature: int
    threshold: float


def split_costs(x: Floats, Y: Floats, impurity: Impurity, min_leaf: int) -> tuple[Floats, Floats]:
    """Every threshold worth trying on one feature, and the weighted impurity that each leaves."""
    values = np.unique(x)
    thresholds, costs = [], []
    for threshold in (values[:-1] + values[1:]) / 2:
        children = Y[x <= threshold], Y[x > threshold]
        if all(len(child) >= min_leaf for child in children):
            cost = sum(len(child) * impurity(child.mean(axis=0)) for child in children) / len(Y)
            thresholds.append(threshold)
            costs.append(cost)
    return np.array(thresholds), np.array(costs)


def best_split(
    X: Floats, Y: Floats, impurity: Impurity, min_leaf: int, search: Search = split_costs
) -> Split | None:
    """The cheapest split over all features and thresholds, or None if there is no split."""
    splits = []
    for feature, x in enumerate(X.T):
        thresholds, costs = search(x, Y, impurity, min_leaf)
        if len(costs):
            splits.append(Split(costs.min(), feature, thresholds[costs.argmin()]))
    return min(splits, default=None)


def grow(
    X: Floats,
    Y: Floats,
    impurity: Impurity,
    max_depth: float,
    min_leaf: int,
    search: Search = split_costs,
) -> Node:
    """Split the rows, then each part in the same way, until a stopping rule applies."""
    node = leaf(Y, impurity)
    pure = (Y[0] == Y).all()
    split = None if pure or max_depth == 0 else best_split(X, Y, impurity, min_leaf, search)
    if split:
        node.feature, node.threshold = split.feature, split.threshold
        left = X[:, split.feature] <= split.threshold
        node.children = [
            grow(X[left], Y[left], impurity, max_depth - 1, min_leaf, search),
            grow(X[~left], Y[~left], impurity, max_depth - 1, min_leaf, search),
        ]
    return node


def leaf(Y: Floats, impurity: Impurity) -> Node:
    """A node that holds these rows and asks no question yet."""
    means = Y.mean(axis=0)
    return Node(n=len(Y), value=means, impurity=max(0.0, float(impurity(means))))


def grow_tree(
    X: ArrayLike,
    y: ArrayLike,
    criterion: str = "gini",
    max_depth: int | None = None,
    min_samples_leaf: int = 1,
) -> Tree:
    """Grow a tree by CART. The result has `.predict(X)`, and prints as its rules.

    The criterion "squared_error" makes a regression tree. Of two splits whose costs come out
    equal, the earlier feature and then the lower threshold wins.
    """
    impurity = one_of("criterion", criterion, CRITERIA)
    depth = np.inf if max_depth is None else int(whole_numbers("max_depth", max_depth, least=0))
    min_leaf = int(whole_numbers("min_samples_leaf", min_samples_leaf))
    rows = feature_matrix(X)
    labels = targets(y, len(rows))

    def tree_of(Y: Floats) -> Tree:
        with room_to_recurse(len(rows)):
            root = grow(rows, Y, impurity, depth, min_leaf, running_costs)
        return Tree(root, rows.shape[1], names=getattr(X, "columns", None))

    if criterion == "squared_error":
        values = numbers('y, for "squared_error",', labels)
        centre = values.mean()  # taken off, or rounding would swamp the variance of a large y
        tree = tree_of(np.c_[values - centre, (values - centre) ** 2])
        for node, _ in tree.root.walk():
            node.value = node.value[:1] + centre
        return tree
    if labels.dtype.kind == "f" and (labels % 1 != 0).any():
        raise ValueError('y holds fractions, not classes: use criterion="squared_error"')
    classes, Y = one_hot(labels)
    return replace(tree_of(Y), classes=classes)
