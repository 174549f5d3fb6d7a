"""Many trees: what each member says, how they vary, and what their answers are made of."""

from . import boosting, explanations, importance, neighbours, oob, variance
from .members import accuracy, first_trees, tree_predictions

__all__ = [
    "accuracy",
    "boosting",
    "explanations",
    "first_trees",
    "importance",
    "neighbours",
    "oob",
    "tree_predictions",
    "variance",
]
