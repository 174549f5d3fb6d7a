"""Many trees: what each member says, how they vary, and what they leave out of bag."""

from . import importance, oob, variance
from .members import accuracy, first_trees, tree_predictions

__all__ = ["accuracy", "first_trees", "importance", "oob", "tree_predictions", "variance"]
