"""Gradient boosting: fit a tree to what is still wrong, add a share of it, and repeat."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.tree import DecisionTreeRegressor

from ..arguments import Floats, not_negative, numbers, positive, targets, whole_numbers

__all__ = ["boost", "newton_gain", "newton_leaf"]


def boost(
    X: ArrayLike, y: ArrayLike, rounds: int = 100, rate: float = 0.1, max_depth: int = 3
) -> Callable[[ArrayLike], Floats]:
    """Boost trees under squared error. Returns the function that predicts new rows."""
    y, rounds, rate = _checked(X, y, rounds, rate)
    start, trees = y.mean(), []
    fitted = np.full(len(y), start)
    for _ in range(rounds):
        residuals = y - fitted
        tree = DecisionTreeRegressor(max_depth=max_depth, random_state=0).fit(X, residuals)
        fitted += rate * tree.predict(X)
        trees.append(tree)
    return lambda rows: start + rate * sum(tree.predict(rows) for tree in trees)


def newton_leaf(g: ArrayLike, h: ArrayLike, penalty: float = 0) -> float:
    """The best value for a leaf whose rows' losses have slopes g and curvatures h."""
    G, H = _totals(g, h, penalty)
    return -G / (H + penalty)


def newton_gain(g: ArrayLike, h: ArrayLike, left: ArrayLike, penalty: float = 0) -> float:
    """How far the penalised loss falls when the rows marked True in `left` get their own leaf."""
    g, h, left = np.asarray(g), np.asarray(h), np.asarray(left)
    if left.dtype != bool or left.shape != g.shape or left.all() or not left.any():
        raise ValueError("left must hold True or False for each row, and some of both")

    def fall(rows: Any) -> float:
        G, H = _totals(g[rows], h[rows], penalty)
        return G**2 / (H + penalty) / 2

    return fall(left) + fall(~left) - fall(left | ~left)


def _checked(X: ArrayLike, y: ArrayLike, rounds: int, rate: float) -> tuple[Floats, int, float]:
    values = numbers("y", targets(y, len(np.asarray(X))))
    return values, int(whole_numbers("rounds", rounds)), positive("rate", rate)


def _totals(g: ArrayLike, h: ArrayLike, penalty: float) -> tuple[float, float]:
    slopes, curvatures = numbers("g", g), not_negative("h", h)
    if slopes.shape != curvatures.shape:
        raise ValueError(f"g and h need a value for each row, got {slopes.size} and {np.size(h)}")
    if numbers("penalty", penalty) < 0 or curvatures.sum() + penalty == 0:
        raise ValueError(f"penalty must be 0 or more, and above 0 if all h are 0, got {penalty}")
    return float(slopes.sum()), float(curvatures.sum())
