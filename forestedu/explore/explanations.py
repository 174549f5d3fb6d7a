"""Explorers of explanations: curves for single rows, and one prediction shared out."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.collections import LineCollection
from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestRegressor
from sklearn.inspection import partial_dependence

from ..forests.explanations import path_contributions, shapley_values
from ..plots import looks, panels
from ..plots.lettering import lettering
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress


def ice_fan(
    strengths: Sequence[float] = (0, 0.5, 1, 1.5, 2), slopes: Sequence[float] = (0, 1)
) -> Explorer:
    """A forest's ICE curves in x0, when y = slope × x0 + strength × x0 × x1 + noise."""
    rng = np.random.default_rng(0)
    X, noise = rng.uniform(-1.3, 1.3, (600, 2)), rng.normal(0, 0.1, 600)
    shown = np.c_[np.linspace(-1, 1, 30), np.linspace(-0.9, 0.9, 30)]
    colours = [looks.CLASS_COLOURS[int(x1 > 0)] for x1 in shown[:, 1]]
    targets, curves = {}, {}
    for key in progress(product(strengths, slopes)):
        targets[key] = y = key[1] * X[:, 0] + key[0] * X[:, 0] * X[:, 1] + noise
        forest = RandomForestRegressor(25, max_features=1, random_state=0).fit(X, y)
        curves[key] = partial_dependence(forest, shown, [0], kind="individual")["individual"][0]
    reach = 1.2 * np.abs(list(curves.values())).max()

    @explorer(interaction=strengths, slope=slopes)
    def fanned(fig: Figure, slope: float, interaction: float = strengths[0]) -> str:
        left, right = panels(fig, 1, 1)
        y, ice = targets[interaction, slope], curves[interaction, slope]
        for k, name in enumerate(["x1 below 0", "x1 above 0"]):
            look = {"color": looks.CLASS_COLOURS[k], "marker": looks.CLASS_MARKERS[k], "ms": 3}
            rows = (X[:, 1] > 0) == k
            left.plot(X[rows, 0], y[rows], ls="", label=name, **look)
        left.set(ylabel="target y", title="The training rows")
        left.legend(loc="upper center", markerscale=2)
        lines = [np.c_[shown[:, 0], curve] for curve in ice]
        right.add_collection(LineCollection(lines, colors=colours, linewidths=0.9))
        right.plot(shown[:, 0], ice.mean(axis=0), color="black", linewidth=3)
        right.set(ylabel="prediction", title="ICE curves, and their mean")
        for ax in (left, right):
            ax.set(xlim=(-1, 1), ylim=(-reach, reach), xticks=[-1, 0, 1], xlabel="feature x0")
            ax.locator_params(axis="y", nbins=3)
        rises = ice[:, -1] - ice[:, 0]
        return (
            f"From x0 = −1 to 1, the partial dependence changes by {rises.mean():+z.2f}. "
            f"Single rows' curves change by {rises.min():+z.2f} to {rises.max():+z.2f}."
        )

    return fanned


def row_contributions(model: Any, rows: pd.DataFrame, background: pd.DataFrame) -> Explorer:
    """A regression forest's prediction for each row, as a base value and a step a feature."""
    rows, (base, paths) = rows.copy(), path_contributions(model, rows)
    parts = {}
    for k in progress(range(len(rows))):
        parts["paths", k] = base, paths[k]
        parts["Shapley", k] = shapley_values(model.predict, rows.iloc[k], background)
    totals = {key: np.cumsum([start, *steps]) for key, (start, steps) in parts.items()}
    low, high = np.min(list(totals.values())), np.max(list(totals.values()))
    right = high + 0.1 * (high - low)

    @explorer(row=range(len(rows)), method=["paths", "Shapley"])
    def waterfall(fig: Figure, row: int, method: str) -> str:
        ax, total = panels(fig, left=0.25), totals[method, row]
        steps = np.diff(total)
        colours = [looks.CLASS_COLOURS[int(step > 0)] for step in steps]
        ax.hlines(range(len(steps)), total[:-1], total[1:], colors=colours, linewidth=18)
        for j, step in enumerate(steps):
            ax.text(right, j, f"{step:+z.1f}".replace("-", "−"), ha="right", va="center")
        ax.axvline(total[0], **looks.LIMIT)
        ax.axvline(total[-1], color="black", linewidth=1, zorder=0)
        names = [f"{name} = {value:g}" for name, value in rows.iloc[row].items()]
        ax.set_yticks(range(len(steps)), names)
        for tick, name in zip(ax.get_yticklabels(), names, strict=True):
            tick.set(**lettering(name))
        ax.set(xlim=(low - 0.03 * (high - low), right), xlabel="prediction")
        ax.set(
            ylim=(len(steps) - 0.4, -0.6), title="From the base value (dashed) to the prediction"
        )
        ax.locator_params(axis="x", nbins=5)
        largest = np.abs(steps).argmax()
        return (
            f"The base value is {total[0]:.1f} and the prediction {total[-1]:.1f}. "
            f"The largest step is {steps[largest]:+z.1f}, for {rows.columns[largest]}."
        )

    return waterfall
