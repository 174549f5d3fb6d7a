"""Explorers of gradient boosting: its rounds and rate, and how it differs from a forest."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
)

from ..datasets import flip_labels
from ..forests.members import accuracy, first_trees
from ..plots import Plane, log_x, looks, panels
from ..plots.plane import SHADES, as_shades
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress


def boosting_rounds(
    X_train: Any,
    y_train: Any,
    X_fresh: Any,
    y_fresh: Any,
    rounds: Sequence[int] = (1, 2, 3, 4, 5, 10, 20, 50, 100, 200),
    rates: Sequence[float] = (0.03, 0.1, 0.3, 1),
) -> Explorer:
    """Rounds and rate of boosted trees of depth 2 on one feature, with what is left to fit."""
    X, y = np.array(X_train), np.array(y_train)
    grid = np.linspace(X.min(), X.max(), 400)
    curves, residuals, training, true = {}, {}, {}, {}
    for rate in progress(rates):
        model = GradientBoostingRegressor(
            n_estimators=max(rounds) + 1, learning_rate=rate, max_depth=2, random_state=0
        ).fit(X, y)
        curves[rate] = np.array(list(model.staged_predict(grid[:, None])), "f4")
        residuals[rate] = y - np.array(list(model.staged_predict(X)))
        training[rate] = np.mean(residuals[rate] ** 2, axis=1)
        true[rate] = np.array([np.mean((y_fresh - h) ** 2) for h in model.staged_predict(X_fresh)])
    highest = np.max([*training.values(), *true.values()])
    reach, counts = 1.05 * np.abs(y - y.mean()).max(), np.arange(1, max(rounds) + 2)

    @explorer(rounds=rounds, rate=rates)
    def boosted(fig: Figure, rounds: int = 3, rate: float = 0.3) -> str:
        left, errors = panels(fig, 3, 2)
        place = left.get_subplotspec().subgridspec(2, 1, height_ratios=[3, 2], hspace=0.4)
        left.set_subplotspec(place[0])
        under, k = fig.add_subplot(place[1]), rounds - 1
        left.plot(X, y, alpha=0.6, **looks.DATA)
        left.plot(grid, curves[rate][k], **looks.MODEL)
        left.set(xticks=[], ylabel="target y", title="The fit so far")
        left.set_ylim(y.mean() - reach, y.mean() + reach)
        under.plot(X, residuals[rate][k], alpha=0.6, **looks.DATA)
        under.plot(grid, (curves[rate][k + 1] - curves[rate][k]) / rate, **looks.FORMULA)
        under.set(ylim=(-reach, reach), xlabel="feature x", ylabel="residual")
        under.set_title("What is left, and the next tree")
        for ax in (left, under):
            ax.locator_params(axis="y", nbins=4, steps=[1, 2, 4, 5])
        under.locator_params(axis="x", nbins=3)
        errors.plot(counts, true[rate], label="fresh rows", **looks.TRUTH)
        errors.plot(counts, training[rate], label="training rows", **looks.TRAIN)
        errors.plot(rounds, true[rate][k], **looks.HERE)
        log_x(errors, [1, 10, 100], "rounds")
        errors.set(ylim=(0, 1.05 * highest), ylabel="mean squared error", title="When to stop")
        errors.locator_params(axis="y", nbins=4)
        errors.legend(loc="upper right")
        return (
            f"Squared error {training[rate][k]:.3f} on the training rows and {true[rate][k]:.3f} "
            f"on fresh rows. At this rate the least on fresh rows is {true[rate].min():.3f}, "
            f"after round {true[rate].argmin() + 1}."
        )

    return boosted


def rounds_against_trees(
    X_train: Any,
    y_train: Any,
    X_fresh: Any,
    y_fresh: Any,
    sizes: Sequence[int] = (1, 2, 5, 10, 20, 50, 100, 200),
    flipped: Sequence[float] = (0, 0.1, 0.2),
) -> Explorer:
    """Boosting at rate 0.3 beside a forest with leaves of 5, as both get more trees."""
    X, plane = np.array(X_train), Plane.around(X_train)
    grid, labels = plane.grid(60), {share: flip_labels(y_train, share) for share in flipped}
    ground, scores = {}, {}
    for share, y in progress(labels.items()):
        boosting = GradientBoostingClassifier(
            n_estimators=max(sizes), learning_rate=0.3, random_state=0
        ).fit(X, y)
        forest = RandomForestClassifier(max(sizes), min_samples_leaf=5, random_state=0).fit(X, y)
        rows = np.r_[grid, X_fresh]
        stages = enumerate(boosting.staged_predict_proba(rows), 1)
        said = {
            "boosting": {B: chances for B, chances in stages if B in sizes},
            "forest": first_trees(forest, rows, sizes),
        }
        for name, by_size in said.items():
            for B, chances in by_size.items():
                ground[name, share, B] = as_shades(chances[: len(grid), 1])
                scores[name, share, B] = accuracy(forest, chances[len(grid) :], y_fresh)
    lowest = min(scores.values()) - 0.04

    @explorer(trees=sizes, flipped=flipped)
    def side_by_side(fig: Figure, trees: int = 20, flipped: float = flipped[0]) -> str:
        *maps, curves = panels(fig, 1, 1, 1.1, left=0.02, gap=0.05)
        for ax, name, look in zip(maps, said, (looks.MODEL, looks.FOREST), strict=True):
            plane.shade(ax, ground[name, flipped, trees] / SHADES)
            plane.points(ax, X, labels[flipped], size=3.5)
            ax.set(xticks=[], yticks=[], ylabel="", xlabel="two features", title=name.capitalize())
            curves.plot(sizes, [scores[name, flipped, B] for B in sizes], label=name, **look)
            curves.plot(trees, scores[name, flipped, trees], **looks.HERE)
        log_x(curves, [1, 10, 100], "rounds, or trees")
        curves.set(ylim=(lowest, 1), title="True accuracy")
        curves.locator_params(axis="y", nbins=3)
        curves.legend(loc="lower center", ncols=2, columnspacing=0.8)
        return (
            f"With {flipped:.0%} of the training labels flipped, boosting scores "
            f"{scores['boosting', flipped, trees]:.3f} on fresh rows, "
            f"and the forest {scores['forest', flipped, trees]:.3f}."
        )

    return side_by_side
