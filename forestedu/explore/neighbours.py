"""Explorers of a forest's weights, and of the intervals that it can give."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestRegressor

from ..forests.members import tree_predictions
from ..forests.neighbours import conformal_margin, forest_quantiles, forest_weights
from ..plots import looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress

METHODS = {"spread of trees": looks.TRAIN, "OOB residuals": looks.OOB, "quantiles": looks.MODEL}


def neighbour_weights(
    X: pd.DataFrame,
    y: pd.Series,
    across: Sequence[float],
    up: Sequence[float],
    leaf_sizes: Sequence[int] = (1, 5, 20),
) -> Explorer:
    """A new row on the plane of X's two columns, and the weights of 50 trees' training rows."""
    rows, target, places = np.array(X), np.array(y), list(product(across, up))
    (first, second), name, bins, weights = X.columns, y.name, np.histogram_bin_edges(y, 20), {}
    for leaf in progress(leaf_sizes):
        forest = RandomForestRegressor(50, min_samples_leaf=leaf, random_state=0).fit(rows, target)
        weights[leaf] = dict(zip(places, forest_weights(forest, rows, places), strict=True))

    @explorer(across=across, up=up, min_samples_leaf=leaf_sizes)
    def swelling(
        fig: Figure,
        across: float = across[len(across) // 3],
        up: float = up[len(up) // 2],
        min_samples_leaf: int = leaf_sizes[len(leaf_sizes) // 2],
    ) -> str:
        left, right = panels(fig, 3, 2, gap=0.1, left=0.095)
        w = weights[min_samples_leaf][across, up]
        left.plot(*rows.T, **looks.DATA | {"markersize": 2, "color": "#BBBBBB", "zorder": 0})
        left.scatter(*rows[w > 0].T, 2500 * w[w > 0], looks.MODEL["color"], alpha=0.45, lw=0)
        left.plot(across, up, **looks.HERE)
        left.set(xlabel=first, ylabel=second, title="A row's area is its share of the answer")
        left.locator_params(nbins=3, integer=True)
        right.stairs(*np.histogram(target, bins, weights=w), fill=True, color=looks.MODEL["color"])
        right.axvline(w @ target, color="black")
        right.set(ylim=(0, 1), yticks=[0, 0.5, 1], xlabel=name, ylabel="share of the answer")
        right.set_title("Their targets, and the mean")
        right.locator_params(axis="x", nbins=4)
        low, high = np.quantile(target, [0.05, 0.95], weights=w, method="inverted_cdf")
        return (
            f"{np.sum(w > 0)} rows have a share, and the largest is {w.max():.3f}. Their weighted "
            f"mean is {w @ target:.1f}, and their 5% and 95% quantiles are {low:g} and {high:g}."
        )

    return swelling


def coverage(
    X_train: Any,
    y_train: Any,
    X_fresh: Any,
    y_fresh: Any,
    levels: Sequence[float] = (0.5, 0.6, 0.7, 0.8, 0.9, 0.95),
    leaf_sizes: Sequence[int] = (1, 5, 20),
) -> Explorer:
    """Three kinds of interval from 50 trees on one feature: the level asked for, and that got."""
    order = np.argsort(np.ravel(X_fresh))
    X, y = np.array(X_fresh)[order], np.array(y_fresh)[order]
    tails = np.array([[1 - level, 1 + level] for level in levels]) / 2
    bands, inside = {}, {}
    for leaf in progress(leaf_sizes):
        forest = RandomForestRegressor(50, min_samples_leaf=leaf, oob_score=True, random_state=0)
        trees = tree_predictions(forest.fit(X_train, y_train), X)
        margins = [conformal_margin(y_train - forest.oob_prediction_, level) for level in levels]
        ends = {
            "spread of trees": np.quantile(trees, tails, axis=0),
            "OOB residuals": trees.mean(axis=0) + np.outer(margins, [-1, 1])[..., None],
            "quantiles": forest_quantiles(forest, X_train, y_train, X, tails),
        }
        for name, (k, level) in product(METHODS, enumerate(levels)):
            bands[name, leaf, level] = low, high = ends[name][k]
            inside[name, leaf, level] = (low <= y) & (y <= high)
    some = slice(None, None, max(1, len(y) // 300))

    @explorer(level=levels, method=list(METHODS), min_samples_leaf=leaf_sizes)
    def covered(
        fig: Figure, method: str, level: float = levels[-2], min_samples_leaf: int = leaf_sizes[-1]
    ) -> str:
        left, right = panels(fig, 3, 2, gap=0.1)
        key = method, min_samples_leaf, level
        x, hit, band = X[some, 0], inside[key][some], bands[key][:, some]
        left.fill_between(x, *band, color=METHODS[method]["color"], alpha=0.3, linewidth=0)
        left.plot(x[hit], y[some][hit], **looks.DATA)
        left.plot(x[~hit], y[some][~hit], "x", markersize=5, color=looks.TEST["color"])
        left.set(ylim=(y.min(), y.max()), xlabel="feature x", ylabel="target y")
        left.set_title("Crosses are fresh rows that it misses")
        left.locator_params(nbins=3)
        right.plot([0, 1], [0, 1], **looks.LIMIT)
        for name, look in METHODS.items():
            got = [inside[name, min_samples_leaf, asked].mean() for asked in levels]
            right.plot(levels, got, label=name, **look)
        right.plot(level, inside[key].mean(), **looks.HERE)
        right.set(xlim=(0.45, 1), ylim=(0, 1.3), xticks=[0.5, 0.7, 0.9], yticks=[0, 0.5, 1])
        right.set(xlabel="level asked for", ylabel="share covered", title="Asked for, and got")
        right.legend(loc="upper left", borderaxespad=0.1, labelspacing=0.1)
        first, _, last = (third.mean() for third in np.array_split(inside[key], 3))
        return (
            f"It covers {inside[key].mean():.3f} of the fresh rows: "
            f"{first:.3f} of the third on the left, and {last:.3f} of the third on the right."
        )

    return covered
