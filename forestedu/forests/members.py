"""Look inside a fitted scikit-learn forest, tree by tree."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from sklearn.utils.validation import validate_data

from ..arguments import Floats, shown, whole_numbers

__all__ = [
    "accuracy",
    "features_asked",
    "first_trees",
    "forest_rows",
    "leaves",
    "tree_prediction",
    "tree_predictions",
]


def forest_rows(forest: Any, X: ArrayLike) -> Any:
    """X as the forest's trees read it, once the forest is known to be fitted and to match X."""
    if not hasattr(forest, "n_estimators") or hasattr(forest, "learning_rate"):
        raise TypeError(f"forest must be a random forest or bagged trees, got {forest!r}")
    if not hasattr(forest, "estimators_"):
        raise ValueError("this forest is not fitted yet: call forest.fit(X, y) first")
    if getattr(forest, "n_outputs_", 1) > 1:
        raise ValueError("this forest predicts several targets: fit one forest for each")
    return validate_data(forest, X, reset=False, dtype=np.float32, ensure_all_finite="allow-nan")


def tree_prediction(forest: Any, b: int, rows: Any) -> Floats:
    """What tree b says of `forest_rows`: class probabilities [row, class], or values [row]."""
    tree, rows = forest.estimators_[b], _own_columns(forest, b, rows)
    if not hasattr(forest, "classes_"):
        return tree.predict(rows, check_input=False)  # `forest_rows` has checked them
    probabilities = np.zeros((len(rows), len(forest.classes_)))
    seen = tree.classes_.astype(int)  # a tree may have missed a class
    probabilities[:, seen] = tree.predict_proba(rows, check_input=False)
    return probabilities


def leaves(forest: Any, X: ArrayLike) -> Any:
    """The number of the leaf that each row reaches in each tree, as an array [tree, row]."""
    rows = forest_rows(forest, X)
    return np.array(
        [
            tree.apply(_own_columns(forest, b, rows), check_input=False)
            for b, tree in enumerate(forest.estimators_)
        ]
    )


def _own_columns(forest: Any, b: int, rows: Any) -> Any:
    """Bagging gives each tree its own columns."""
    has_own = hasattr(forest, "estimators_features_")
    return rows[:, forest.estimators_features_[b]] if has_own else rows


def features_asked(forest: Any, b: int) -> set[int]:
    """The columns of X that tree b asks about."""
    asked = forest.estimators_[b].tree_.feature
    asked = asked[asked >= 0]  # a leaf asks nothing
    if hasattr(forest, "estimators_features_"):
        asked = forest.estimators_features_[b][asked]
    return set(asked.tolist())


def tree_predictions(forest: Any, X: ArrayLike) -> Floats:
    """Each tree's class probabilities [tree, row, class], or its values [tree, row]."""
    rows = forest_rows(forest, X)
    return np.array([tree_prediction(forest, b, rows) for b in range(len(forest.estimators_))])


def first_trees(forest: Any, X: ArrayLike, sizes: ArrayLike) -> dict[int, Floats]:
    """For each B in `sizes`, the mean prediction of the first B trees.

    The first B trees of a seeded forest are the seeded forest of B trees, so one fit serves all.
    """
    rows = forest_rows(forest, X)
    wanted = {int(B) for B in whole_numbers("B", sizes).ravel()}
    if not wanted or max(wanted) > len(forest.estimators_):
        raise ValueError(f"B must be from 1 to {len(forest.estimators_)}, got {shown(sizes)}")
    means: dict[int, Floats] = {}
    total: Any = 0.0
    for b in range(max(wanted)):
        total = total + tree_prediction(forest, b, rows)
        if b + 1 in wanted:
            means[b + 1] = total / (b + 1)
    return means


def accuracy(forest: Any, probabilities: Floats, y: ArrayLike) -> float:
    """Share of rows whose most probable class is the right one."""
    return float(np.mean(forest.classes_[probabilities.argmax(axis=-1)] == np.asarray(y)))
