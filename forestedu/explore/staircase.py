"""Explorers of the boundaries that a tree can draw."""

from collections.abc import Mapping, Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.decomposition import PCA
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.tree import DecisionTreeClassifier

from ..datasets import rotate
from ..plots import Plane, looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress


def stairs(
    shapes: Mapping[str, tuple[Any, Any, Any, Any]],
    sizes: Sequence[int] = (50, 200, 2000),
    depths: Sequence[int] = range(1, 11),
) -> Explorer:
    """A tree against a linear classifier, both fitted to the first rows of a data set.

    `shapes` maps each data set's name to its X, y, X_fresh, y_fresh.
    """
    data = {name: (np.array(X), np.array(y)) for name, (X, y, _, _) in shapes.items()}
    if any(len(y) < max(sizes) for _, y in data.values()):
        raise ValueError(f"each data set needs {max(sizes)} rows; pass smaller sizes for fewer")

    def grow(shape: str, rows: int, depth: int) -> Any:
        X, y = data[shape]
        return DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X[:rows], y[:rows])

    lines, scores = {}, {}
    for shape, rows in progress(product(shapes, sizes)):
        X, y, *fresh = shapes[shape]
        line = LogisticRegression(C=100).fit(X[:rows], y[:rows])
        lines[shape, rows] = (line.coef_[0], line.intercept_[0], line.score(*fresh))
        scores[shape, rows] = {depth: grow(shape, rows, depth).score(*fresh) for depth in depths}
    usual = sizes[len(sizes) // 2]

    @explorer(depth=depths, rows=sizes, shape=list(shapes))
    def staircase(fig: Figure, shape: str, depth: int = 3, rows: int = usual) -> str:
        left, right = panels(fig, 1, 1)
        (X, y), tree, curve = data[shape], grow(shape, rows, depth), scores[shape, rows]
        weights, offset, line_score = lines[shape, rows]
        plane = Plane.around(X)
        plane.regions(left, tree)
        plane.points(left, X[:rows], y[:rows], size=5 if rows <= 500 else 2.5)
        nearest = -offset * weights / (weights @ weights)  # the line's point nearest the origin
        left.axline(nearest, nearest + rotate(weights, 90), **looks.MODEL)
        left.set_title("Rectangles against a line")
        right.axhline(line_score, label="linear classifier", **looks.MODEL)
        right.plot(depths, list(curve.values()), marker="o", ms=4, label="tree", **looks.TRUTH)
        right.legend(loc="lower right")
        right.plot(depth, curve[depth], **looks.HERE)
        right.set(ylim=(0.65, 1.03), yticks=[0.7, 0.8, 0.9, 1], xticks=depths[::2])
        right.set(xlabel="depth", ylabel="true accuracy", title="What more depth gains")
        return (
            f"The tree has {tree.get_n_leaves()} leaves and a true accuracy of {curve[depth]:.3f}. "
            f"The linear classifier has {line_score:.3f}."
        )

    return staircase


def rotation(
    X: Any,
    y: Any,
    X_fresh: Any,
    y_fresh: Any,
    with_pca: bool = False,
    angles: Sequence[int] = range(0, 91, 5),
) -> Explorer:
    """A full tree on rows turned about the origin. `with_pca` adds a switch for PCA before it."""
    X, y = np.array(X), np.array(y)
    switch = ["off", "on"] if with_pca else ["off"]
    reach = 1.05 * np.hypot(*X.T).max()

    def grow(angle: int, pca: str) -> Any:
        tree = DecisionTreeClassifier(random_state=0)
        return make_pipeline(PCA() if pca == "on" else "passthrough", tree).fit(rotate(X, angle), y)

    scores = {
        (angle, pca): grow(angle, pca).score(rotate(X_fresh, angle), y_fresh)
        for angle, pca in progress(product(angles, switch))
    }
    lowest = min(scores.values()) - 0.015

    def turned(fig: Figure, angle: int, PCA: str = "off") -> str:
        left, right = panels(fig, 2, 3, gap=0.11)
        model = grow(angle, PCA)
        names = ("component 0", "component 1") if PCA == "on" else Plane.names
        plane = Plane((-reach, reach), (-reach, reach), names)
        plane.regions(left, model[-1])
        plane.points(left, model[:-1].transform(rotate(X, angle)), y)
        left.set(aspect="equal", title="What the tree sees")
        for pca, look in zip(switch, (looks.TRUTH, looks.MODEL), strict=False):
            curve = [scores[turn, pca] for turn in angles]
            right.plot(angles, curve, marker="o", markersize=3, label=f"PCA {pca}", **look)
        if with_pca:
            right.legend(loc="lower left")
        right.plot(angle, scores[angle, PCA], **looks.HERE)
        right.set(xticks=[0, 45, 90], xlabel="angle of turn, in degrees", ylabel="true accuracy")
        right.set(ylim=(lowest, 1.005), title="The same rows, a different score")
        right.locator_params(axis="y", nbins=4)
        return (
            f"The full tree has {model[-1].get_n_leaves()} leaves "
            f"and a true accuracy of {scores[angle, PCA]:.3f}."
        )

    return explorer(angle=angles, **({"PCA": switch} if with_pca else {}))(turned)
