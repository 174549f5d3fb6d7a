"""Explorers of awkward columns: a category with many levels, and values that are missing."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from scipy.special import expit
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import KFold
from sklearn.preprocessing import TargetEncoder
from sklearn.tree import DecisionTreeClassifier

from ..datasets import many_levels
from ..plots import log_x, looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress

ENCODINGS = {"ordinal": looks.TRAIN, "one-hot": looks.VALIDATION, "target": looks.MODEL}
CAUSES = ["at random", "when x is large"]
REMEDIES = {"learned direction": looks.MODEL, "filled with the median": looks.VALIDATION}


def encodings(levels: Sequence[int] = (3, 6, 12, 25, 50, 100), n: int = 600) -> Explorer:
    """The levels of `datasets.many_levels`, and the true accuracy of 30 trees under each code."""
    scores, shares, means = {}, {}, {}
    for k in progress(levels):
        (X, y), (X_fresh, y_fresh) = many_levels(n, k, 1), many_levels(4000, k)
        encoder, crossed = TargetEncoder().fit(X[:, :1], y), np.zeros((n, 1))
        for rest, held in KFold(5).split(X):
            crossed[held] = TargetEncoder().fit(X[rest, :1], y[rest]).transform(X[held, :1])
        codes = {
            "ordinal": (X[:, :1], X_fresh[:, :1]),
            "one-hot": (X[:, :1] == np.arange(k), X_fresh[:, :1] == np.arange(k)),
            "target": (crossed, encoder.transform(X_fresh[:, :1])),
        }
        for name, (old, new) in codes.items():
            forest = RandomForestClassifier(30, random_state=0).fit(np.c_[old, X[:, 1:]], y)
            scores[name, k] = forest.score(np.c_[new, X_fresh[:, 1:]], y_fresh)
        level = X_fresh[:, 0].astype(int)
        shares[k] = np.bincount(level, y_fresh) / np.bincount(level)
        means[k] = encoder.transform(np.arange(k, dtype=float)[:, None]).ravel()

    @explorer(levels=levels, encoding=list(ENCODINGS))
    def encoded(
        fig: Figure, levels: int = levels[len(levels) // 2], encoding: str = "ordinal"
    ) -> str:
        left, right = panels(fig, 1, 1)
        order = np.argsort(means[levels]) if encoding == "target" else np.arange(levels)
        heights, colour = shares[levels][order], ENCODINGS[encoding]["color"]
        left.vlines(np.arange(levels), 0, heights, color=colour, linewidth=170 / levels)
        if encoding == "one-hot":
            best = np.abs(heights - 0.5).argmax()
            left.plot(best, heights[best], **looks.HERE)
            left.set(xlabel="levels, each with its own column", title="One cut takes one level")
        else:
            left.axvline(np.abs(np.cumsum(heights - heights.mean())).argmax() + 0.5, color="black")
            left.set(xlabel="levels, in the order of their code", title="One cut divides them all")
        left.set(xlim=(-0.6, levels - 0.4), ylim=(0, 1.05), xticks=[], yticks=[0, 0.5, 1])
        left.set_ylabel("share of class 1")
        for name, look in ENCODINGS.items():
            right.plot(list(shares), [scores[name, k] for k in shares], label=name, **look)
        right.plot(levels, scores[encoding, levels], **looks.HERE)
        log_x(right, list(shares), "number of levels")
        right.set(ylim=(0.55, 0.9), yticks=[0.6, 0.7, 0.8], ylabel="true accuracy")
        right.set_title("More levels, a wider gap")
        right.legend(loc="lower left")
        found = ", ".join(f"{name} {scores[name, levels]:.3f}" for name in ENCODINGS)
        return f"True accuracy with {levels} levels: {found}."

    return encoded


def with_gaps(n: int, share: float, cause: str, seed: int) -> tuple[Any, Any, Any]:
    """One feature x, the same with a share of it missing, and a class that is 1 for large x."""
    rng = np.random.default_rng(seed)
    x, luck = rng.random((2, n))
    y = (rng.random(n) < expit(20 * (x - 0.5))).astype(int)
    # Under either cause, any value may go missing. Under the second, large ones mostly do.
    key = luck if cause == CAUSES[0] else 0.3 * luck - x
    return x, np.where(key.argsort().argsort() < share * n, np.nan, x)[:, None], y


def missing_values(
    shares: Sequence[float] = (0, 0.1, 0.2, 0.3, 0.4, 0.5), depths: Sequence[int] = (1, 3)
) -> Explorer:
    """How much of a feature is missing and why, for a tree that is given the gaps or a filling."""
    data, scores = {}, {}
    for share, cause in progress(product(shares, CAUSES)):
        data[share, cause] = _, X, y = with_gaps(300, share, cause, seed=1)
        _, X_fresh, y_fresh = with_gaps(4000, share, cause, seed=0)
        for depth, (name, gap) in product(
            depths, zip(REMEDIES, (np.nan, np.nanmedian(X)), strict=True)
        ):
            tree = DecisionTreeClassifier(max_depth=depth, random_state=0)
            tree.fit(np.nan_to_num(X, nan=gap), y)
            scores[name, share, cause, depth] = tree.score(np.nan_to_num(X_fresh, nan=gap), y_fresh)
    heights = np.random.default_rng(0).uniform(0.1, 0.9, 300)

    @explorer(share=shares, missing=CAUSES, depth=depths)
    def gaps(fig: Figure, missing: str, depth: int, share: float = shares[len(shares) // 2]) -> str:
        left, right = panels(fig, 1, 1, left=0.11)
        x, X, y = data[share, missing]
        for k in (0, 1):
            look = {"color": looks.CLASS_COLOURS[k], "marker": looks.CLASS_MARKERS[k], "ms": 4}
            left.plot(x[y == k], (heights + 1.2 * np.isnan(X[:, 0]))[y == k], ls="", **look)
        left.axhspan(1.15, 2.2, color="#eeeeee", linewidth=0, zorder=0)
        left.axvline(np.nanmedian(X), **REMEDIES["filled with the median"])
        left.set_yticks([0.5, 1.7], ["recorded", "missing"])
        left.set(xlim=(0, 1), ylim=(0, 2.2), xticks=[0, 0.5, 1], xlabel="the true value of x")
        left.set_title("The line is the recorded median")
        for name, look in REMEDIES.items():
            right.plot(
                shares, [scores[name, s, missing, depth] for s in shares], label=name, **look
            )
            right.plot(share, scores[name, share, missing, depth], **looks.HERE)
        right.set(ylim=(0.5, 1), yticks=[0.5, 0.75, 1], xticks=shares[::2], xlabel="share missing")
        right.set(ylabel="true accuracy", title="What the gaps cost")
        right.legend(loc="lower left")
        found = ", ".join(f"{name} {scores[name, share, missing, depth]:.3f}" for name in REMEDIES)
        return f"True accuracy: {found}."

    return gaps
