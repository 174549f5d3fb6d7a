"""Columns that predict the target suspiciously well on their own."""

import numpy as np
from scipy.stats import rankdata

from .problem import FOLDS, Problem
from .scoring import FEW, Metric

ROWS = 2_000


def giveaways(problem: Problem) -> dict[str, float]:
    """Each suspect column, with the share of the baseline's error that it alone removes.

    A suspect removes 95%, or else 80% where no other column removes half as much.
    """
    rows = problem.sample(np.arange(len(problem.y)), ROWS)
    if problem.classes is not None:
        rows = rows[np.bincount(problem.y[rows])[problem.y[rows]] >= FEW]
    if len(np.unique(problem.y[rows])) < 2:
        return {}
    skills = [_skill(problem, rows, column) for column in range(len(problem.columns))]
    second = max(sorted(skills)[:-1], default=1)
    return {
        name: skill
        for name, skill in zip(problem.columns, skills, strict=True)
        if skill >= 0.95 or skill >= max(0.8, 2 * second)
    }


def _skill(problem: Problem, rows: np.ndarray, column: int) -> float:
    """Cross-validated, from 0 for a useless column to 1 for a perfect one."""
    X, y = problem.X[rows[:, None], problem.features_of(column)], problem.y[rows]
    if problem.classes is None:
        y = rankdata(y).astype(float)  # so that one huge value cannot hide a copy of the target
        tree, metric, chance = problem.tree(max_leaf_nodes=32), Metric("R²"), 0.0
    else:
        classes = len(np.unique(y))
        tree = problem.tree(max_leaf_nodes=4 * classes, class_weight="balanced")
        metric, chance = Metric("balanced accuracy"), 1 / classes
    fold, predicted = problem.folds(rows), y.copy()
    for k in range(FOLDS):
        predicted[fold == k] = tree.fit(X[fold != k], y[fold != k]).predict(X[fold == k])
    return (metric.score(y, predicted).value - chance) / (1 - chance)
