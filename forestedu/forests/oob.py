"""Out-of-bag rows: those that a tree's bootstrap sample missed."""

from collections.abc import Iterator
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from ..arguments import Floats, float_or_array, whole_numbers
from .members import forest_rows, tree_prediction

__all__ = ["oob_fraction", "oob_votes", "times_drawn"]


def oob_fraction(n: ArrayLike) -> Any:
    """Chance that a given row is missing from a bootstrap sample of n rows.

    Returns a float, or an array if n is one.
    """
    n = whole_numbers("n", n)
    fraction = (1 - 1 / n) ** n
    # In a very large n, 1 - 1/n loses its last digits, and this series for the same value does not.
    series = np.exp(-1 - 1 / n / 2 - (1 / n) ** 2 / 3)
    return float_or_array(np.where(n < 10_000, fraction, series))


def times_drawn(forest: Any, X: ArrayLike) -> NDArray[np.int64]:
    """How often each tree drew each of the training rows X, as an array [tree, row]."""
    n = len(forest_rows(forest, X))
    return np.array([np.bincount(sample, minlength=n) for sample in _samples(forest, n)])


def oob_votes(forest: Any, X: ArrayLike) -> Iterator[tuple[NDArray[np.bool_], Floats]]:
    """After each tree: which training rows have an OOB vote, and those rows' mean prediction."""
    rows = forest_rows(forest, X)
    voters = np.zeros(len(rows))
    total: Any = 0.0
    for b, out in enumerate(times_drawn(forest, X) == 0):
        total = total + tree_prediction(forest, b, rows).T * out
        voters += out
        voted = voters > 0
        yield voted, (total[..., voted] / voters[voted]).T


def _samples(forest: Any, n: int) -> list[NDArray[np.int64]]:
    """Each tree's bootstrap sample, once it is clear that they were drawn from n rows."""
    if not forest.bootstrap:
        raise ValueError("no row is out of bag in this forest: fit it with bootstrap=True")
    samples = forest.estimators_samples_
    size, reached = len(samples[0]), 1 + max(sample.max() for sample in samples)
    if forest.max_samples is None and size != n:
        raise ValueError(f"X must be the {size} rows that the forest was fitted on, got {n} rows")
    # With max_samples the size is no guide, but so many draws cannot all miss the last rows.
    if reached > n or (reached / n) ** (size * len(samples)) < 1e-12:
        raise ValueError(f"X must be the rows that the forest was fitted on, not these {n} rows")
    return samples
