"""A small tree, written out as rules in the table's own words."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from .problem import Problem

LEAVES = 6


def small_tree(problem: Problem, train: Any) -> list[list[str]]:
    """For each node, parents first: its indented rule, its rows, and a leaf's prediction."""
    X, y = problem.X[train], problem.y[train]
    settings: dict[str, Any] = {"max_leaf_nodes": LEAVES, "min_samples_leaf": 2}
    if problem.metric.name == "balanced accuracy":
        settings["class_weight"] = "balanced"
    model = problem.tree(**settings).fit(X, y)
    tree, reached = model.tree_, model.decision_path(X).toarray().T.astype(bool)

    def lines(node: int, rule: str, depth: int) -> Iterator[list[str]]:
        here, is_leaf = reached[node], tree.children_left[node] < 0
        yield ["│   " * depth + rule, f"{here.sum():,}", prediction(node) if is_leaf else ""]
        if not is_leaf:
            j = tree.feature[node]
            children = tree.children_left[node], tree.children_right[node]
            sides = problem.features[j].branches(tree.threshold[node])
            for child, side in zip(children, sides, strict=True):
                gaps = np.isnan(X[reached[child], j]).any() and not side.endswith("a gap")
                yield from lines(child, side + " or a gap" * bool(gaps), depth + 1)

    def prediction(node: int) -> str:
        if problem.classes is None:
            return f"{problem.centre + problem.scale * tree.value[node, 0, 0]:.6g}"
        k = model.classes_[tree.value[node, 0].argmax()]
        return f"{problem.classes[k]} ({np.mean(y[reached[node]] == k):.0%} of these rows)"

    return list(lines(0, "all rows", 0))
