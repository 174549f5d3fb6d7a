"""Explorers of whole random forests."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestClassifier

from ..forests.members import accuracy, first_trees
from ..plots import Plane, log_x, looks, panels, role_bars
from ..plots.plane import SHADES, as_shades
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress
from .depth import NO_LIMIT, max_depth


def three_dials(X_train: Any, y_train: Any, X_test: Any, y_test: Any) -> Explorer:
    """Depth, B and m of one forest, drawn over the first two features with the others at 0."""
    X, y = np.array(X_train), np.array(y_train)
    p, plane = X.shape[1], Plane.around(X)
    depths: list[Any] = [1, 2, 3, 5, NO_LIMIT]
    sizes = [1, 5, 10, 25, 100]
    ms = sorted({min(m, p) for m in (1, 2, 3, 5, p)})
    grid = np.pad(plane.grid(64), ((0, 0), (0, p - 2)))
    ground, scores = {}, {}
    for depth, m in progress(product(depths, ms)):
        forest = RandomForestClassifier(
            sizes[-1], max_depth=max_depth(depth), max_features=m, random_state=0
        ).fit(X, y)
        for B, chance in first_trees(forest, grid, sizes).items():
            ground[depth, B, m] = as_shades(chance[:, 1])
        for B, chance in first_trees(forest, X_test, sizes).items():
            scores[depth, B, m] = accuracy(forest, chance, y_test)

    @explorer(depth=depths, B=sizes, m=ms)
    def forest_dials(fig: Figure, depth: Any = NO_LIMIT, B: int = 25, m: int = p) -> str:
        left, right = panels(fig, 3, 2)
        plane.shade(left, ground[depth, B, m] / SHADES)
        plane.points(left, X, y)
        left.set_title("The model's guess at every point")
        right.plot(sizes, [scores[depth, size, m] for size in sizes], marker=".", **looks.TEST)
        right.plot(B, scores[depth, B, m], **looks.HERE)
        log_x(right, sizes, "number of trees, B")
        right.set(ylim=(0.45, 1), ylabel="share guessed right", title="Its score on new points")
        trees = "One tree" if B == 1 else f"A forest of {B} trees"
        return f"{trees} gets {scores[depth, B, m]:.3f} of the new points right."

    return forest_dials


def root_features(X_train: Any, y_train: Any, roles: Sequence[str], B: int = 100) -> Explorer:
    """m against the feature that each of B trees asks about first. `roles` colours the columns."""
    p = np.shape(X_train)[1]
    roles = list(roles)
    ms = sorted({min(m, p) for m in (1, 2, 4, 6, 8, 12, p)})
    counts = {}
    for m in progress(ms):  # a tree's root is the same however deep it grows, so stumps will do
        forest = RandomForestClassifier(B, max_depth=1, max_features=m, random_state=0)
        roots = [tree.tree_.feature[0] for tree in forest.fit(X_train, y_train)]
        counts[m] = np.bincount(roots, minlength=p)

    @explorer(m=ms)
    def roots_at(fig: Figure, m: int = p) -> str:
        ax, count = panels(fig), counts[m]
        role_bars(ax, count, roles, width=19)
        ax.set(ylim=(0, 1.12 * B), yticks=[0, B // 2, B])
        ax.set(xlabel="column at the root", ylabel="number of trees")
        ax.set_title("The smaller m is, the more features get a turn at the root")
        noise = count[np.array(roles) == "noise"].sum()
        return (
            f"Column {count.argmax()} is the root of {count.max()} of the {B} trees. "
            f"{np.count_nonzero(count)} different columns appear, and {noise} trees start on noise."
        )

    return roots_at
