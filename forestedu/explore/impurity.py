"""Explorers of impurity: one node on the curves, and one split worked out."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure

from ..plots import label_line, looks, panels
from ..practice import working
from ..trees import criteria, impurity
from ..widgets.explorer import Explorer, explorer

_CURVES: dict[str, tuple[str, looks.Look]] = {
    "gini": ("Gini", looks.FORMULA),
    "entropy": ("entropy", looks.FORMULA | {"linestyle": "-."}),
}


def impurity_curves() -> Explorer:
    """The two class counts of one node, and where it stands on each curve."""

    @explorer(class_0=range(11), class_1=range(11))
    def node(fig: Figure, class_0: int = 6, class_1: int = 4) -> str:
        counts = [class_0, class_1]
        left, right = panels(fig, 2, 3, left=0.02)
        _rows(left, [class_0, 0], 0, 2)
        _rows(left, [0, class_1], 0, 1)
        left.set(xlim=(-0.6, 10), ylim=(-2, 4), title=f"The node {counts}")
        left.set_axis_off()
        for criterion in _CURVES:
            _curve(right, criterion)
        right.set(ylim=(0, 1.12), yticks=[0, 0.5, 1], title="Impurity depends on the shares alone")
        if not sum(counts):
            return "A node with no rows has no shares, and so no impurity."
        gini, entropy = working.gini(counts), working.entropy(counts)
        right.plot([class_1 / sum(counts)] * 2, [gini.value, entropy.value], **looks.HERE)
        return f"{gini}, and {entropy}."

    return node


def split_counts(parent: Sequence[int] = (6, 4)) -> Explorer:
    """How many rows of each of two classes go left, with the gain drawn and worked out."""
    zeros, ones = parent
    share = ones / (zeros + ones)

    @explorer(class_0_left=range(zeros + 1), class_1_left=range(ones + 1), criterion=_CURVES)
    def split(
        fig: Figure,
        class_0_left: int = 2 * zeros // 3,
        class_1_left: int = 0,
        criterion: str = "gini",
    ) -> str:
        children = [[class_0_left, class_1_left], [zeros - class_0_left, ones - class_1_left]]
        curve, sums = panels(fig, 4, 5, gap=0.04)
        measure = impurity.CRITERIA[criterion]
        before, top = measure([zeros, ones]), _curve(curve, criterion)
        curve.set(ylim=(0, 1.2 * top), yticks=[0, top / 2, top], title="The gain is the drop")
        curve.plot(share, before, **looks.HERE)
        for height, side, child in zip((6.5, 5.7), ("left", "right"), children, strict=True):
            sums.text(0, height, f"{side} {child}", va="center")
            _rows(sums, child, 0.33 * (zeros + ones) + 1, height)
        sums.set(xlim=(0, 1.4 * (zeros + ones) + 1), ylim=(-1, 7), title="The calculation")
        sums.set_axis_off()
        if not all(map(sum, children)):
            return "Every row goes the same way. That is no split, and it gains nothing."
        work, sizes = working.gain(children, criterion), np.sum(children, axis=1)
        shares, heights = np.array(children)[:, 1] / sizes, [measure(child) for child in children]
        curve.plot(shares, heights, color="#555555", linewidth=1.2)
        curve.scatter(
            shares, heights, 300 * sizes / sizes.sum(), "#555555", clip_on=False, zorder=3
        )
        curve.vlines(share, before - work.value, before, linewidth=4, **looks.MODEL)
        sums.text(0, 4.7, repr(work), va="top", size=10.5, linespacing=2.1)
        return (
            f"Splitting into {children[0]} and {children[1]} takes {_CURVES[criterion][0]} from "
            f"{before:.3f} to {before - work.value:.3f}: a gain of {work.value:.3f}."
        )

    return split


def _curve(ax: Axes, criterion: str) -> float:
    """Draw a criterion against the share of class 1, and return its greatest height."""
    name, look = _CURVES[criterion]
    q = np.linspace(0, 1, 201)
    heights = criteria.CRITERIA[criterion](np.c_[1 - q, q])
    ax.plot(q, heights, **look)
    label_line(ax, 0.68, heights[128], name, look)
    ax.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="share of class 1", ylabel="impurity")
    return float(heights.max())


def _rows(ax: Axes, counts: Sequence[int], x: float, y: float) -> None:
    """Draw a node's rows in a line that starts at (x, y)."""
    for count, colour, marker in zip(
        counts, looks.CLASS_COLOURS, looks.CLASS_MARKERS, strict=False
    ):
        ax.plot(x + np.arange(count), np.full(count, y), ls="", color=colour, marker=marker, ms=12)
        x += count
