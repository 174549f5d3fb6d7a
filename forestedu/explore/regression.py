"""The explorer of a regression tree on one feature."""

from collections.abc import Callable, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.metrics import mean_squared_error
from sklearn.tree import DecisionTreeRegressor

from ..arguments import Floats
from ..plots import label_line, looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress
from .depth import NO_LIMIT, max_depth


def step_function(
    X: Any,
    y: Any,
    X_fresh: Any,
    y_fresh: Any,
    truth: Callable[[Floats], Floats],
    depths: Sequence[Any] = (*range(1, 9), NO_LIMIT),
    leaf_sizes: Sequence[int] = (1, 2, 5, 10, 20, 50),
) -> Explorer:
    """A tree's steps beside the curve `truth(x)`, drawn well past both ends of the data."""
    X, y = np.array(X), np.array(y)
    margin = 0.2 * np.ptp(X)
    grid = np.linspace(X.min() - margin, X.max() + margin, 700)
    curve = np.array(truth(grid))
    steps, leaves, training, fresh = {}, {}, {}, {}
    for key in progress(product(depths, leaf_sizes)):
        tree = DecisionTreeRegressor(
            max_depth=max_depth(key[0]), min_samples_leaf=key[1], random_state=0
        ).fit(X, y)
        steps[key], leaves[key] = tree.predict(grid[:, None]).astype("f4"), tree.get_n_leaves()
        training[key] = mean_squared_error(y, tree.predict(X))
        fresh[key] = mean_squared_error(y_fresh, tree.predict(X_fresh))
    highest = 1.05 * max(*fresh.values(), *training.values())

    @explorer(depth=depths, min_samples_leaf=leaf_sizes)
    def fitted_steps(fig: Figure, min_samples_leaf: int, depth: Any = 2) -> str:
        left, right = panels(fig, 3, 2, gap=0.11)
        key = (depth, min_samples_leaf)
        for edge, end in ((X.min(), grid[0]), (X.max(), grid[-1])):
            left.axvspan(edge, end, color="#eeeeee", linewidth=0)
        left.plot(X, y, alpha=0.6, **looks.DATA)
        left.plot(grid, curve, **looks.TRUTH)
        left.plot(grid, steps[key], drawstyle="steps-mid", **looks.MODEL)
        label_line(left, grid[-25], curve[-25], "truth  ", looks.TRUTH, ha="right")
        label_line(left, grid[-5], steps[key][-1], "tree", looks.MODEL, ha="right", va="top")
        left.set(xlim=grid[[0, -1]], ylim=(y.min() - 0.05 * np.ptp(y), max(y.max(), curve.max())))
        left.set(xlabel="feature x (grey: no training rows)", ylabel="target y")
        left.set_title("One step a leaf, and flat beyond the data")
        left.locator_params(nbins=4)
        for errors, look, name in (
            (fresh, looks.TRUTH, "fresh"),
            (training, looks.TRAIN, "training"),
        ):
            right.plot([errors[d, min_samples_leaf] for d in depths], label=f"{name} rows", **look)
        right.plot(depths.index(depth), fresh[key], **looks.HERE)
        right.set_xticks(range(len(depths))[::2], [str(d) for d in depths[::2]])
        right.set(ylim=(0, 1.2 * highest), xlabel="depth", ylabel="mean squared error")
        right.set(xlim=(-0.5, len(depths)), title="Its error within the data")
        right.locator_params(axis="y", nbins=3)
        right.legend(loc="upper right")
        return (
            f"{leaves[key]} leaves. Mean squared error {training[key]:.5f} on the training rows "
            f"and {fresh[key]:.5f} on fresh rows. At x = {grid[-1]:.2f} the tree says "
            f"{steps[key][-1]:.3f} and the truth is {curve[-1]:.3f}."
        )

    return fitted_steps
