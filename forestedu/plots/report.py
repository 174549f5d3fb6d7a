"""The pictures in a report on a student's table, whose names may be long or in any script."""

from collections.abc import Sequence

import numpy as np
import pandas as pd
from matplotlib.axes import Axes

from . import looks
from .lettering import can_draw, lettering

LETTERS = 26
MOST_POINTS = 2_000


def numbered_label(number: int, name: str) -> str:
    """A name for an axis. The column's number identifies it when it is cut or cannot be drawn."""
    if not can_draw(name):
        return f"column {number}"
    half = LETTERS // 2
    return name if len(name) <= LETTERS else f"#{number} {name[: half - 2]}…{name[2 - half :]}"


def score_ranges(ax: Axes, scores: pd.DataFrame, metric: str) -> None:
    """Each model's held-out score with two standard errors either side, and its OOB score."""
    places = np.arange(len(scores))
    held_out: looks.Look = looks.TEST | {"linestyle": "none", "marker": "o", "label": "held-out"}
    ax.errorbar(scores["score"], places, xerr=2 * scores["error"], **held_out)
    if scores["OOB"].notna().any():
        ax.plot(scores["OOB"], places + 0.3, "D", color=looks.OOB["color"], label="OOB")
    ax.axvline(scores["score"].iloc[0], color="#BBBBBB", linewidth=1, zorder=0)
    ax.set_yticks(places, scores.index)
    ax.set(ylim=(len(scores) - 0.3, -0.5), xlabel=f"{metric}, with two standard errors each way")
    ax.set_title("Four models on the same held-out rows")
    ax.legend(loc="center left", bbox_to_anchor=(1, 0.5))


def residual_plot(ax: Axes, true: pd.Series, predicted: pd.Series) -> None:
    """How far each prediction misses, against the prediction."""
    ax.plot(predicted[:MOST_POINTS], (true - predicted)[:MOST_POINTS], alpha=0.5, **looks.DATA)
    ax.axhline(0, **looks.TRUTH)
    some = f" ({MOST_POINTS:,} of the rows)" if len(true) > MOST_POINTS else ""
    ax.ticklabel_format(scilimits=(-6, 12), useOffset=False)
    ax.set(xlabel="the forest's prediction", ylabel="residual: true − predicted")
    ax.set_title(f"Points above the line were predicted too low{some}")


def importance_bars(axes: Sequence[Axes], importance: pd.DataFrame, metric: str) -> None:
    """Both importances of each column, on two Axes that share their y axis."""
    left, right = axes
    places = np.arange(len(importance))
    errors = 2 * importance["error"]
    left.barh(places, importance["permutation"], xerr=errors, color=looks.TEST["color"])
    left.axvline(0, color="#555555", linewidth=0.8)
    left.set(title="Permutation", xlabel=f"fall in {metric}\non held-out rows")
    right.barh(places, importance["impurity"], color=looks.TRAIN["color"])
    right.set(title="Impurity", xlabel="share of the gain\non training rows")
    labels = [numbered_label(number, name) for name, number in importance["place"].items()]
    left.set_yticks(places, labels)
    for tick, label in zip(left.get_yticklabels(), labels, strict=True):
        tick.set(**lettering(label))
    left.set_ylim(len(places) - 0.4, -0.6)
    for ax in axes:
        ax.locator_params(axis="x", nbins=5)
