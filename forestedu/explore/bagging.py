"""Explorers of bagging: single trees, faint, behind their average."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from sklearn.ensemble import BaggingClassifier, BaggingRegressor
from sklearn.tree import DecisionTreeRegressor

from ..forests.members import accuracy, first_trees, forest_rows, tree_prediction, tree_predictions
from ..plots import Plane, log_x, looks, panels
from ..plots.plane import SHADES, as_shades
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress
from .depth import NO_LIMIT, max_depth

MOST_DRAWN = 25  # any more single trees would be a grey smear


def bagged_boundary(
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    sizes: Sequence[int] = (1, 2, 3, 5, 7, 10, 15, 25, 50, 100, 300),
) -> Explorer:
    """B on the boundary of bagged full trees, for two features and two classes."""
    X, y = np.array(X_train), np.array(y_train)
    plane = Plane.around(X)
    grid = plane.grid(100)
    bag = BaggingClassifier(n_estimators=max(sizes), random_state=0).fit(X, y)
    rows, drawn = forest_rows(bag, grid), range(min(max(sizes), MOST_DRAWN))
    singles = [tree_prediction(bag, b, rows)[:, 1] > 0.5 for b in drawn]
    ground = {B: as_shades(chance[:, 1]) for B, chance in first_trees(bag, grid, sizes).items()}
    scores = {B: accuracy(bag, said, y_test) for B, said in first_trees(bag, X_test, sizes).items()}

    @explorer(B=sizes)
    def boundary(fig: Figure, B: int = 25) -> str:
        left, right = panels(fig, 1, 1)
        for single in singles[:B]:
            plane.outline(left, single, **looks.ONE_TREE)
        plane.outline(left, ground[B] / SHADES, **looks.MODEL)
        left.set(xlim=plane.xlim, ylim=plane.ylim, xlabel=plane.names[0], ylabel=plane.names[1])
        left.locator_params(nbins=4)
        left.set_title("Single trees (grey) and their vote")
        plane.shade(right, ground[B] / SHADES)
        plane.points(right, X, y, size=4)
        right.set_title("Pale wherever trees disagree")
        trees = "One bootstrap tree" if B == 1 else f"The vote of {B} trees"
        some = f" The first {MOST_DRAWN} are drawn in grey." if B > MOST_DRAWN else ""
        return f"{trees} gets {scores[B]:.3f} of the fresh rows right.{some}"

    return boundary


def bagged_curve(
    X_train: Any,
    y_train: Any,
    truth: Callable[[Any], Any],
    sizes: Sequence[int] = (1, 2, 3, 5, 10, 25, 50, 100),
) -> Explorer:
    """Depth and B on bagged regression trees of one feature, beside the true curve."""
    X, y = np.array(X_train), np.array(y_train)
    x = np.linspace(X.min(), X.max(), 300)
    grid, curve = x.reshape(-1, 1), truth(x)
    depths: list[Any] = [1, 3, NO_LIMIT]
    singles, means, errors = {}, {}, {}
    for depth in progress(depths):
        tree = DecisionTreeRegressor(max_depth=max_depth(depth))
        bag = BaggingRegressor(tree, max(sizes), random_state=0).fit(X, y)
        singles[depth] = tree_predictions(bag, grid)[:MOST_DRAWN].astype(np.float32)
        means[depth] = first_trees(bag, grid, sizes)
        errors[depth] = {B: np.mean((mean - curve) ** 2) for B, mean in means[depth].items()}
    top = 1.1 * max(max(by_size.values()) for by_size in errors.values())

    @explorer(depth=depths, B=sizes)
    def average(fig: Figure, depth: Any = NO_LIMIT, B: int = 25) -> str:
        left, right = panels(fig, 3, 2)
        left.add_collection(
            LineCollection([np.c_[x, single] for single in singles[depth][:B]], **looks.ONE_TREE)
        )
        left.plot(X, y, **looks.DATA)
        left.plot(x, means[depth][B], **looks.MODEL)
        left.plot(x, curve, **looks.TRUTH)
        left.set(
            xlabel="feature x0", ylabel="target", title="Trees, their average, the truth (dotted)"
        )
        left.locator_params(nbins=4)
        right.plot(sizes, [errors[depth][size] for size in sizes], marker=".", **looks.MODEL)
        right.plot(B, errors[depth][B], **looks.HERE)
        log_x(right, [size for size in sizes if size in (1, 5, 25, 100)], "number of trees, B")
        right.set(ylim=(0, top), ylabel="mean squared distance", title="Distance from the truth")
        right.locator_params(axis="y", nbins=4)
        trees = "One bootstrap tree" if B == 1 else f"The average of {B} trees"
        return f"{trees} is at a mean squared distance of {errors[depth][B]:.3f} from the truth."

    return average
