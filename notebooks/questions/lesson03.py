"""The functions that lesson03.toml names: references, known mistakes and trials."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.trees.impurity import gini


def best_threshold(x: Any, y: Any) -> float | None:
    values = np.unique(x)
    best, lowest = None, np.inf
    for threshold in (values[:-1] + values[1:]) / 2:
        cost = 0.0
        for part in (y[x <= threshold], y[x > threshold]):
            shares = np.bincount(part) / len(part)
            cost += len(part) / len(y) * (1 - np.sum(shares**2))
        if cost < lowest:
            best, lowest = threshold, cost
    return best


def _cost(*children: Any) -> float:
    return float(np.average([gini(c) for c in children], weights=[sum(c) for c in children]))


def _search(x: Any, y: Any, score: Callable[..., float]) -> tuple[Any, Any]:
    """The lowest score of any midpoint, and that midpoint."""
    values = np.unique(x)
    middles = (values[:-1] + values[1:]) / 2
    scored = [(score(np.bincount(y[x <= t]), np.bincount(y[x > t])), t) for t in middles]
    return min(scored, default=(None, None))


def unweighted(x: Any, y: Any) -> Any:
    return _search(x, y, lambda left, right: gini(left) + gini(right))[1]


def dearest(x: Any, y: Any) -> Any:
    return _search(x, y, lambda left, right: -_cost(left, right))[1]


def lowest_cost(x: Any, y: Any) -> Any:
    return _search(x, y, _cost)[0]


def data_value(x: Any, y: Any) -> Any:
    best = best_threshold(x, y)
    return None if best is None else x[x <= best].max()


def needs_a_midpoint(x: Any, y: Any) -> Any:
    return min(t for t in [best_threshold(x, y)] if t is not None)


def predict_row(tree: Any, row: Sequence[float]) -> int:
    while isinstance(tree, dict):
        goes_left = row[tree["feature"]] <= tree["threshold"]
        tree = tree["yes"] if goes_left else tree["no"]
    return tree


def _walking(says_yes: Callable[[float, float], bool]) -> Callable[..., int]:
    def walk(tree: Any, row: Sequence[float]) -> int:
        while isinstance(tree, dict):
            tree = tree["yes" if says_yes(row[tree["feature"]], tree["threshold"]) else "no"]
        return tree

    return walk


def one_step(tree: Any, row: Sequence[float]) -> Any:
    if not isinstance(tree, dict):
        return tree
    return tree["yes" if row[tree["feature"]] <= tree["threshold"] else "no"]


def _ask(feature: int, threshold: float, yes: Any, no: Any) -> dict[str, Any]:
    return {"feature": feature, "threshold": threshold, "yes": yes, "no": no}


_EXAM = _ask(0, 4.5, 0, _ask(1, 6.0, 0, 1))


_BANDS = _ask(0, 3.0, _ask(0, 2.0, _ask(0, 1.0, 0, 1), 2), 0)


_COLUMNS = [
    ([1, 2, 4, 8], [0, 0, 1, 1]),
    ([7, 1, 9, 3, 4], [1, 0, 1, 0, 0]),
    ([1, 2, 3, 4, 5, 6, 7, 8], [0, 1, 0, 0, 1, 1, 0, 1]),
    ([1, 2, 3, 4, 5, 6, 7, 8, 9, 10], [1, 0, 0, 0, 0, 1, 1, 1, 0, 1]),
    ([2, 2, 2, 5, 5, 6], [0, 0, 1, 1, 1, 1]),
    ([1, 2, 3, 4, 5, 6], [0, 1, 1, 2, 2, 2]),
    ([1, 2, 3, 4, 5], [0, 0, 0, 0, 1]),
    ([1, 2, 3, 4, 5], [1, 0, 0, 0, 0]),
    ([1, 2, 3, 4, 5, 6, 7, 8], [0, 1, 2, 0, 3, 3, 1, 2]),
    ([1, 2, 3, 4, 5, 6, 7], [2, 0, 0, 2, 1, 1, 0]),
    ([2, 2, 7, 7], [0, 1, 0, 1]),
    ([3, 3, 3], [0, 1, 1]),
]


BEST_THRESHOLD_TRIALS = [(np.array(x), np.array(y)) for x, y in _COLUMNS]


strictly_below = _walking(lambda value, threshold: value < threshold)


branches_swapped = _walking(lambda value, threshold: value > threshold)


PREDICT_ROW_TRIALS = [
    (_EXAM, [2, 8]),
    (_EXAM, [6, 8]),
    (_EXAM, [9, 4]),
    (_EXAM, [4.5, 9]),
    (_BANDS, [1.5]),
    (_BANDS, [2.5]),
    (1, [5, 5]),
]


glass = fe.datasets.glass


def glass_tree(glass: Any, kind: Any) -> Any:
    model = DecisionTreeClassifier(max_depth=3, min_samples_leaf=10, random_state=0)
    return model.fit(glass, kind)


def limits_the_parent(glass: Any, kind: Any) -> Any:
    model = DecisionTreeClassifier(max_depth=3, min_samples_split=10, random_state=0)
    return model.fit(glass, kind)
