"""Targets as a table Y, whose column means are all that a criterion needs.

For classes, Y has a 0/1 column for each class, and its means are the class shares. For numbers,
its columns are y and y². The means lie along the last axis, so one call can score many nodes.
"""

from collections.abc import Callable
from typing import Any

import numpy as np

from ..arguments import Floats

__all__ = ["CRITERIA", "Impurity", "one_hot"]

Impurity = Callable[[Floats], Floats]

CRITERIA: dict[str, Impurity] = {
    "gini": lambda q: 1 - (q**2).sum(axis=-1),
    "entropy": lambda q: (q * np.log2(1 / np.where(q > 0, q, 1))).sum(axis=-1),
    "squared_error": lambda means: means[..., 1] - means[..., 0] ** 2,
}


def one_hot(y: Any) -> tuple[Any, Floats]:
    """The classes in order, and a 0/1 column for each."""
    try:
        classes, codes = np.unique(y, return_inverse=True)
    except TypeError:
        raise ValueError("y mixes text and numbers: make every label one or the other") from None
    return classes, (codes[:, None] == np.arange(len(classes))).astype(float)
