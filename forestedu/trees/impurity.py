"""How mixed the classes in a node are, and how much a split unmixes them."""

from collections.abc import Iterable

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import Floats, class_counts, one_of, shown

__all__ = ["entropy", "gain", "gini"]


def gini(counts: ArrayLike) -> float:
    """Chance that two rows drawn from the node, with replacement, differ in class."""
    q = shares_of(counts)
    return float(1 - np.sum(q**2))


def entropy(counts: ArrayLike) -> float:
    """Mean surprise, in bits, at the class of a row drawn from the node."""
    q = shares_of(counts)
    q = q[q > 0]  # an absent class adds nothing
    return float(np.sum(q * np.log2(1 / q)))


CRITERIA = {"gini": gini, "entropy": entropy}


def gain(children: Iterable[ArrayLike], criterion: str = "gini") -> float:
    """The parent's impurity less its children's, each child weighted by its size."""
    impurity = one_of("criterion", criterion, CRITERIA)
    table = children_table(children)
    after = np.average([impurity(child) for child in table], weights=table.sum(axis=1))
    return max(0.0, float(impurity(table.sum(axis=0)) - after))  # below 0 only by rounding


def shares_of(counts: ArrayLike) -> Floats:
    """Each class's share of the rows."""
    array = class_counts(counts)
    return array / array.sum()


def children_table(children: Iterable[ArrayLike]) -> Floats:
    """The class counts of a split as an array [child, class], without its empty children."""
    if not isinstance(children, Iterable):
        raise ValueError(f"children must be like [[4, 0], [2, 4]], got {shown(children)}")
    given = list(children.to_numpy() if hasattr(children, "to_numpy") else children)
    if not given or any(np.ndim(child) != 1 for child in given):
        raise ValueError(f"children must be like [[4, 0], [2, 4]], got {shown(given)}")
    rows = [class_counts(child, may_be_empty=True) for child in given]
    if len({len(row) for row in rows}) > 1:
        raise ValueError(f"each child needs a count for every class, got {shown(given)}")
    class_counts(np.sum(rows, axis=0))
    return np.array([row for row in rows if row.sum() > 0])
