"""Explorers of CART at work: the search for one split, and a tree split by split."""

from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..arguments import feature_matrix
from ..plots import Plane, label_line, looks, panels
from ..plots.diagram import draw_nodes
from ..trees import cart
from ..trees.criteria import CRITERIA, one_hot
from ..trees.nodes import Node
from ..trees.quick import running_costs
from ..widgets.explorer import Explorer, explorer


def threshold_cost(X: Any, y: Any) -> Explorer:
    """Slide a threshold along either of two features, beside the cost of every threshold."""
    X, y = feature_matrix(X), np.array(y)
    plane, (_, Y), gini = Plane.around(X), one_hot(y), CRITERIA["gini"]
    names = ["x0", "x1"]
    curves = [running_costs(x, Y, gini, 1) for x in X.T]
    unsplit = float(gini(Y.mean(axis=0)))
    count = max(len(thresholds) for thresholds, _ in curves)

    @explorer(feature=names, midpoint=range(1, count + 1))
    def cut(fig: Figure, feature: str = "x0", midpoint: int = 1 + count // 2) -> str:
        column = names.index(feature)
        thresholds, costs = curves[column]
        place = min(midpoint, len(costs)) - 1  # equal values leave a feature fewer midpoints
        threshold, goes_left = thresholds[place], X[:, column] <= thresholds[place]
        left, right = panels(fig, 1, 1)
        plane.points(left, X, y, size=7)
        (left.axvline, left.axhline)[column](threshold, **looks.MODEL)
        left.set_title(f"Is {feature} ≤ {threshold:.3f}?".replace("-", "−"))
        right.axhline(unsplit, **looks.LIMIT)
        label_line(right, X.min(), unsplit, " no split", looks.LIMIT)
        for name, (xs, heights) in zip(names, curves, strict=True):
            look = looks.MODEL if name == feature else looks.TRAIN | {"linewidth": 1}
            right.plot(xs, heights, **look)
            label_line(right, xs[heights.argmin()], heights.min(), name, look, ha="right", va="top")
        right.plot(threshold, costs[place], **looks.HERE)
        right.set(xlim=(X.min(), X.max()), ylim=(0, 1.15 * unsplit), xlabel="threshold")
        right.set(ylabel="cost (weighted Gini)", title="CART takes the lowest point")
        right.locator_params(nbins=4)
        yes, no = (Y[rows].sum(axis=0).astype(int).tolist() for rows in (goes_left, ~goes_left))
        best = f" No threshold on {feature} is cheaper." if costs[place] == costs.min() else ""
        return f"Yes {yes}, no {no}: cost {costs[place]:.3f}.{best}"

    return cut


def split_by_split(X: Any, y: Any, max_depth: int | None = None) -> Explorer:
    """Watch a tree on two features grow, one split at a time and level by level."""
    X, y = np.array(X), np.array(y)
    plane, grown = Plane.around(X), cart.grow_tree(X, y, max_depth=max_depth)
    by_level = sorted(grown.root.walk(), key=lambda pair: pair[1])
    order = [node for node, _ in by_level if node.children]

    @explorer(splits=range(len(order) + 1))
    def growth(fig: Figure, splits: int = min(2, len(order))) -> str:
        tree, newest = grown.cut(*order[splits:]), order[:splits][-1:]
        left, right = panels(fig, 3, 5, gap=0.02)
        plane.regions(left, tree)
        plane.points(left, X, y, size=6)
        left.set_title("Each split cuts one box")
        for node in newest:
            plane.frame(left, grown, node)
        right.set_position((0.43, 0.02, 0.56, 0.88))
        lit = [each for node in newest for each in (node, *node.children)]
        draw_nodes(right, grown, lit, as_leaves=order[splits:])
        right.set_title("and changes no earlier question")
        cost = sum(leaf.n * leaf.impurity for leaf in tree.root.leaves()) / len(y)
        return (
            f"{_change(newest[0]) if newest else 'The root holds every row.'} Leaves' weighted "
            f"Gini {cost:.3f}, training accuracy {np.mean(tree.predict(X) == y):.3f}."
        )

    return growth


def _change(node: Node) -> str:
    left, right = node.children
    question = f"x{node.feature} ≤ {node.threshold:.3f}".replace("-", "−")
    return f"{question} splits {node.counts} into {left.counts} and {right.counts}."
