"""Explorers of the variance formula: on paper, on bagged trees, and on forests."""

from collections.abc import Mapping
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap
from matplotlib.figure import Figure

from ..arguments import Floats
from ..forests.variance import (
    Correlation,
    bias_squared,
    ensemble_variance,
    jackknife_error,
    measured_variance,
    tree_correlation,
)
from ..plots import label_line, log_x, looks, panels
from ..widgets.explorer import Explorer, explorer

SIZES = (1, 2, 3, 4, 5, 7, 10, 15, 25, 35, 50, 100, 300)
_PURPLES = LinearSegmentedColormap.from_list("", ["white", looks.FORMULA["color"]])


def variance_formula() -> Explorer:
    """ρ and B in the formula with σ² = 1, beside the covariance matrix whose mean it is."""

    @explorer(rho=[0, 0.05, 0.1, 0.25, 0.5, 0.75, 0.9, 1], B=[1, 2, 3, 5, 10, 25, 100, 300])
    def formula(fig: Figure, rho: float = 0.5, B: int = 5) -> str:
        left, right = panels(fig, 2, 3, left=0.045)
        matrix = rho + (1 - rho) * np.eye(B)
        left.pcolorfast((0, 1), (0, 1), matrix, cmap=_PURPLES, vmin=0, vmax=1)
        if B <= 5:
            for (i, j), value in np.ndenumerate(matrix):
                ink = "white" if value > 0.6 else "black"
                place = (j + 0.5) / B, (i + 0.5) / B
                left.text(*place, f"{value:g}", ha="center", va="center", color=ink)
        left.spines[:].set_visible(True)
        left.set(xticks=[], yticks=[], xlim=(0, 1), ylim=(1, 0), xlabel="tree j", ylabel="tree i")
        left.set_title(f"Covariances, {B} × {B}")
        variance = ensemble_variance(rho, 1, B)
        _draw_formula(right, rho, 1, largest=300)
        right.plot(B, variance, **looks.HERE)
        right.set(ylim=(0, 1.1), title="Their mean never falls below the floor")
        return (
            f"Variance = {rho:g} + {1 - rho:g}/{B} = {variance:.4f}. Averaging has removed "
            f"{1 - variance:.1%} of one tree's variance. Endless trees would remove {1 - rho:.0%}."
        )

    return formula


def bagged_variance(P: Floats, trees: Correlation, plain: float) -> Explorer:
    """B on real ensembles P[training set, tree, point], against the formula for `trees`.

    `plain` is the variance of one tree grown on all of the training rows.
    """
    rho, sigma2 = trees.rho, trees.sigma2
    sizes, variances = _variances(P)
    errors = [jackknife_error(measured_variance, P[:, :B]) for B in sizes]
    few = P[:, :, :6].copy()
    columns = np.arange(few.shape[2]) + np.linspace(-0.3, 0.3, len(few))[:, None]

    @explorer(B=sizes)
    def bagged(fig: Figure, B: int = sizes[len(sizes) // 3]) -> str:
        left, right = panels(fig, 1, 1.15)
        dots = {"color": looks.MODEL["color"], "marker": "o", "ms": 4, "ls": "", "alpha": 0.7}
        left.plot(columns.ravel(), few[:, :B].mean(axis=1).ravel(), **dots)
        left.set_xticks(range(few.shape[2]), "ABCDEF"[: few.shape[2]])
        left.set(xlabel="point (one dot for each training set)", ylim=(-0.04, 1.04))
        left.set(yticks=[0, 0.5, 1], ylabel="predicted chance of class 1")
        left.set_title("Training sets still disagree")
        _draw_formula(right, rho, sigma2, largest=sizes[-1])
        right.axhline(plain, **looks.TRAIN)
        label_line(right, sizes[-1], plain, "one plain tree", looks.TRAIN, ha="right")
        k = sizes.index(B)
        right.plot(sizes[: k + 1], variances[: k + 1], label="measured", **looks.MEASURED)
        right.plot(B, variances[k], **looks.HERE)
        right.legend(loc="center right")
        right.set(ylim=(0, 1.15 * max(sigma2, plain)), title="The formula predicts how much")
        return (
            f"Measured variance {variances[k]:.4f} ± {errors[k]:.4f}. "
            f"The formula says {ensemble_variance(rho, sigma2, B):.4f}, "
            f"from ρ = {rho:.3f} ± {trees.rho_error:.3f}."
        )

    return bagged


def forest_variance(predictions: Mapping[int, Floats]) -> Explorer:
    """m and B on the variance curve, from P[training set, tree, point] for each m."""
    fits = {m: tree_correlation(P) for m, P in predictions.items()}
    curves = {m: _variances(P) for m, P in predictions.items()}
    ms, p = sorted(fits), max(fits)
    sizes = curves[p][0]
    low = min(fit.rho * fit.sigma2 for fit in fits.values())
    high = max(fit.sigma2 for fit in fits.values())

    @explorer(m=ms, B=sizes)
    def curve(fig: Figure, m: int = ms[len(ms) // 2], B: int = sizes[-1]) -> str:
        ax, fit, k = panels(fig, left=0.1), fits[m], sizes.index(B)
        steps = np.arange(1, 301)
        bagging = ensemble_variance(fits[p].rho, fits[p].sigma2, steps)
        ax.plot(steps, bagging, label=f"formula for m = {p} (bagging)", **looks.TRAIN)
        _draw_formula(ax, fit.rho, fit.sigma2, largest=300)
        ax.plot(sizes, curves[m][1], label="measured", **looks.MEASURED)
        ax.plot(B, curves[m][1][k], **looks.HERE)
        ax.set_yscale("log")
        ax.minorticks_off()
        ticks = [0.001, 0.003, 0.01, 0.03, 0.1, 0.3]
        ax.set_yticks(ticks, [f"{tick:g}" for tick in ticks])
        ax.set(ylim=(0.7 * low, 1.4 * high), ylabel="variance (log scale)")
        ax.set_title("A smaller m starts higher and ends lower")
        ax.legend(loc="upper right")
        return (
            f"ρ = {fit.rho:.3f} and σ² = {fit.sigma2:.3f}, so the floor is "
            f"{fit.rho * fit.sigma2:.4f}. Measured variance at this B: {curves[m][1][k]:.4f}, "
            f"against {curves[p][1][k]:.4f} for bagging."
        )

    return curve


def m_trade_off(predictions: Mapping[int, Floats], truth: Floats, y: Any) -> Explorer:
    """m against squared error and accuracy, at points with true chance `truth` and class `y`."""
    ms, edges = sorted(predictions), np.linspace(0, 1, 11)
    parts, scores, heights = [], [], []
    for P in (predictions[m] for m in ms):
        fit, chance = tree_correlation(P), P.mean(axis=1)
        floor = fit.rho * fit.sigma2
        parts.append([bias_squared(P, truth), floor, measured_variance(P) - floor])
        scores.append(np.mean((chance > 0.5) == np.asarray(y)))
        of_class_1 = chance[:, truth > 0.5]
        heights.append(
            np.histogram(of_class_1 - 1e-9 * (of_class_1 > 0), edges)[0] / of_class_1.size
        )
    tops, places = np.cumsum(parts, axis=1), np.arange(len(ms))
    top = 1.2 * tops.max()

    @explorer(m=ms)
    def trade_off(fig: Figure, m: int = ms[len(ms) // 2]) -> str:
        spread, error, score = panels(fig, 1.1, 1.15, 0.9, gap=0.085)
        k = ms.index(m)
        spread.stairs(heights[k][:5], edges[:6], fill=True, color=looks.CLASS_COLOURS[0])
        spread.stairs(heights[k][5:], edges[5:], fill=True, color=looks.CLASS_COLOURS[1])
        spread.set(xticks=[0, 0.5, 1], xlim=(0, 1), ylim=(0, 1.08 * np.max(heights)))
        spread.set(xlabel="predicted chance of class 1", ylabel="share of the points")
        spread.set_title("Where the truth is 1")
        for layer, (name, colour) in reversed(list(enumerate(looks.ERROR_COLOURS.items()))):
            error.vlines(places, 0, tops[:, layer], color=colour, linewidth=17)
            place = {"ha": "right", "transform": error.transAxes}
            error.text(0.93, 0.78 + 0.075 * layer, name, size=10, **place)
            error.text(1, 0.78 + 0.075 * layer, "■", color=colour, **place)
        error.axvspan(k - 0.45, k + 0.45, ymax=0.012 + tops[k, -1] / top, fill=False, lw=2)
        error.set(ylim=(0, top), title="Squared error")
        score.plot(places, scores, marker=".", **looks.TRUTH)
        score.plot(k, scores[k], **looks.HERE)
        score.set(ylim=(min(scores) - 0.01, max(scores) + 0.01), title="True accuracy")
        for ax in (error, score):
            ax.set_xticks(places, map(str, ms))
            ax.set(xlim=(-0.6, len(ms) - 0.4), xlabel="features tried, m")
        for ax in (spread, error, score):
            ax.locator_params(axis="y", nbins=4)
        bias2, floor, fading = parts[k]
        return (
            f"Squared error {tops[k, -1]:.3f} = bias² {bias2:.3f} + floor {floor:.3f} + "
            f"{fading:.3f} that more trees would remove. True accuracy {scores[k]:.3f}."
        )

    return trade_off


def _variances(P: Floats) -> tuple[list[int], list[float]]:
    """The ensemble sizes that P can supply, and the measured variance at each."""
    sizes = [B for B in SIZES if P.shape[1] >= B]
    return sizes, [measured_variance(P[:, :B]) for B in sizes]


def _draw_formula(ax: Axes, rho: float, sigma2: float, largest: int) -> None:
    steps = np.arange(1, largest + 1)
    ax.plot(steps, ensemble_variance(max(rho, 0), sigma2, steps), label="formula", **looks.FORMULA)
    ax.axhline(rho * sigma2, **looks.LIMIT)
    label_line(
        ax, 1, rho * sigma2, "the floor, ρσ²", looks.LIMIT, va="top" if rho > 0.2 else "bottom"
    )
    log_x(ax, [B for B in (1, 2, 5, 10, 25, 50, 100, 300) if largest >= B], "number of trees, B")
    ax.set_ylabel("variance of the average")
    ax.locator_params(axis="y", nbins=5)
