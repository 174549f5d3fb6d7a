"""The kinds of drill. Each function draws friendly numbers and words one problem about them.

A draw that would make a poor problem, such as a tie, returns None and is drawn again.
"""

from collections.abc import Callable
from random import Random
from typing import NamedTuple

from . import applied, forests, trees
from .parts import Problem

__all__ = ["KINDS", "Problem"]


class Kind(NamedTuple):
    title: str
    lesson: int
    make: Callable[[Random], Problem | None]


KINDS = {
    "read-tree": Kind("Reading a tree", 1, trees.read_tree),
    "impurity": Kind("Impurity of a node", 2, trees.node_impurity),
    "gain": Kind("Gain of a split", 2, trees.gain),
    "threshold": Kind("Best threshold", 3, trees.threshold),
    "regression-split": Kind("Regression split", 5, trees.regression_split),
    "bias-variance": Kind("Bias and variance", 6, trees.bias_variance),
    "link-strength": Kind("Strength of a link", 7, trees.link_strength),
    "ensemble-variance": Kind("Ensemble variance", 9, forests.ensemble_variance),
    "trees-needed": Kind("Trees needed", 9, forests.trees_needed),
    "feature-offered": Kind("Chance that a feature is offered", 10, forests.feature_offered),
    "oob-share": Kind("Out-of-bag share", 11, forests.oob_share),
    "oob-table": Kind("Out-of-bag votes", 11, forests.oob_table),
    "importance": Kind("Impurity importance", 12, forests.importance),
    "weighted-vote": Kind("Weighted vote", 13, forests.weighted_vote),
    "boosting-round": Kind("A round of boosting", 15, applied.boosting_round),
    "precision": Kind("Precision for a rare class", 16, applied.precision),
    "gain-ratio": Kind("Gain ratio", 17, trees.gain_ratio),
    "leaky-score": Kind("A score with copies", 18, applied.leaky_score),
    "forest-weight": Kind("Weight of a neighbour", 19, applied.forest_weight),
    "shapley": Kind("Shapley value", 20, applied.shapley),
}
