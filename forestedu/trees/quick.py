"""What lets CART take a large table: running totals, and room for a very deep tree."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from ..arguments import Floats
from .criteria import Impurity

__all__ = ["room_to_recurse", "running_costs"]


def running_costs(x: Floats, Y: Floats, impurity: Impurity, min_leaf: int) -> tuple[Floats, Floats]:
    """The result of `cart.split_costs`, from one sort and one pass over the rows."""
    order = np.argsort(x)
    x, totals = x[order], Y[order].cumsum(axis=0)  # totals[i]: the sums over rows 0 to i
    n = len(x)
    n_left = np.arange(min_leaf, n - min_leaf + 1)
    n_left = n_left[x[n_left - 1] < x[n_left]]  # no threshold fits between equal values
    n_right, left_totals = n - n_left, totals[n_left - 1]
    left = impurity(left_totals / n_left[:, None])
    right = impurity((totals[-1] - left_totals) / n_right[:, None])
    return (x[n_left - 1] + x[n_left]) / 2, (n_left * left + n_right * right) / n


@contextmanager
def room_to_recurse(levels: int) -> Iterator[None]:
    """Lift Python's limit on recursion, inside the block, for a tree of this many levels."""
    usual = sys.getrecursionlimit()
    sys.setrecursionlimit(usual + levels)
    try:
        yield
    finally:
        sys.setrecursionlimit(usual)
