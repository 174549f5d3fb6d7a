"""Two features as a plane: the rows as points, and a model's answer as the ground under them."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PatchCollection
from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle
from numpy.typing import ArrayLike

from ..arguments import Floats
from ..trees.nodes import Node, Tree, read_tree
from .lettering import lettering
from .looks import CLASS_COLOURS, CLASS_MARKERS

SHADES = 24


def as_shades(chance: Floats) -> Any:
    """Chances as one byte each, out of SHADES. Rounding up keeps each on its side of ½."""
    return np.ceil(chance * SHADES).astype(np.uint8)


def tint(shares: ArrayLike) -> Floats:
    """The leading class's colour, from white at a tie to a pale shade where it is certain."""
    share = np.asarray(shares, dtype=float)
    K = share.shape[-1]
    colours = np.array([to_rgb(CLASS_COLOURS[k % len(CLASS_COLOURS)]) for k in range(K)])
    ranked = np.sort(share, axis=-1)
    lead = ranked[..., -1:] - (ranked[..., -2:-1] if K > 1 else 0)
    return 1 - 0.33 * lead * (1 - colours[share.argmax(axis=-1)])


@dataclass(frozen=True)
class Plane:
    """A fixed window on the first two features."""

    xlim: tuple[float, float]
    ylim: tuple[float, float]
    names: Sequence[str] = ("feature x0", "feature x1")

    @classmethod
    def around(cls, X: ArrayLike, names: Sequence[str] | None = None) -> "Plane":
        """The window that holds these rows, with a small margin."""
        rows = _whole_rows(X)
        margin = 0.05 * np.where(np.ptp(rows, axis=0), np.ptp(rows, axis=0), 10)
        low, high = rows.min(axis=0) - margin, rows.max(axis=0) + margin
        names = getattr(X, "columns", cls.names) if names is None else names
        return cls((low[0], high[0]), (low[1], high[1]), list(names)[:2])

    def grid(self, steps: int) -> Floats:
        """The centres of steps × steps cells that cover the window, as rows."""
        centres = (np.arange(steps) + 0.5) / steps
        x, y = (low + centres * (high - low) for low, high in (self.xlim, self.ylim))
        return np.dstack(np.meshgrid(x, y)).reshape(-1, 2)

    def points(self, ax: Axes, X: ArrayLike, y: ArrayLike, size: float = 5) -> None:
        """Draw the rows, each class with its colour and shape, and fix the axes."""
        rows, labels = _first_two(X), np.asarray(y)
        for k, label in enumerate(np.unique(labels)):
            name = label.replace("$", r"\$") if isinstance(label, str) else f"class {label}"
            colour = np.array(to_rgb(CLASS_COLOURS[k % 6]))
            look: Any = {"color": colour, "mec": 0.55 * colour, "marker": CLASS_MARKERS[k % 6]}
            ax.plot(*rows[labels == label, :2].T, ls="", ms=size, mew=0.45, label=name, **look)
        if gaps := np.isnan(rows).any(axis=1).sum():
            note = f"{gaps:,} of the rows have a missing value, and are not drawn"
            ax.text(0.99, 0.01, note, size=9, ha="right", va="bottom", transform=ax.transAxes)
        ax.set(xlim=self.xlim, ylim=self.ylim)
        for axis, name in zip((ax.xaxis, ax.yaxis), self.names, strict=False):
            axis.label.set(**lettering(name))
        ax.locator_params(nbins=4)

    def shade(self, ax: Axes, chance: ArrayLike) -> None:
        """Colour the ground by the chance of class 1 at each row of `grid`, and mark chance ½."""
        flat = np.asarray(chance, dtype=float)
        cells = flat.reshape(-1, round(flat.size**0.5))
        ax.pcolorfast(self.xlim, self.ylim, tint(np.dstack([1 - cells, cells])))
        self.outline(ax, cells, color="#333333", linewidth=1.2)

    def outline(self, ax: Axes, chance: ArrayLike, **look: Any) -> None:
        """Draw the line between the classes, from the chance of class 1 at each row of `grid`."""
        flat = np.asarray(chance)
        ones = flat.reshape(-1, round(flat.size**0.5)) > 0.5
        xs, ys = (np.linspace(*ends, len(ones) + 1) for ends in (self.xlim, self.ylim))
        row, column = np.nonzero(ones[:, 1:] != ones[:, :-1])
        x, y = [(xs[column + 1], xs[column + 1])], [(ys[row], ys[row + 1])]
        row, column = np.nonzero(ones[1:] != ones[:-1])
        x, y = [*x, (xs[column], xs[column + 1])], [*y, (ys[row + 1], ys[row + 1])]
        ends = (np.hstack([np.array(pair) for pair in pairs]) for pairs in (x, y))
        ax.plot(*(np.r_[end, end[:1] * np.nan].T.ravel() for end in ends), **look)

    def boxes(self, tree: Tree) -> dict[Node, Rectangle]:
        """The rectangle of the window that each node stands for."""
        if tree.n_features != 2:
            raise ValueError(f"a plane shows a tree on 2 features, but this has {tree.n_features}")
        corners = {tree.root: np.array([self.xlim, self.ylim], dtype=float)}
        for node, _ in tree.root.walk():
            for side, child in enumerate(node.children):
                corners[child] = corners[node].copy()
                ends = corners[child][node.feature]
                ends[1 - side] = np.clip(node.threshold, *ends)
        return {
            node: Rectangle((x0, y0), x1 - x0, y1 - y0)
            for node, ((x0, x1), (y0, y1)) in corners.items()
        }

    def regions(self, ax: Axes, model: Any) -> None:
        """Draw each leaf of a tree on two features as its rectangle."""
        tree = read_tree(model)
        boxes, leaves = self.boxes(tree), tree.root.leaves()
        colours = tint([leaf.value for leaf in leaves])
        look: Any = {"facecolor": colours, "edgecolor": "#555555", "linewidth": 0.7, "zorder": 0}
        ax.add_collection(PatchCollection([boxes[leaf] for leaf in leaves], **look))

    def frame(self, ax: Axes, tree: Tree, node: Node) -> None:
        """Draw a heavy line round one node's rectangle."""
        box = self.boxes(tree)[node]
        box.set(fill=False, edgecolor="#111111", linewidth=2.5, clip_on=False, zorder=3)
        ax.add_patch(box)


def _first_two(X: ArrayLike) -> Floats:
    table = pd.DataFrame(X)
    if table.shape[1] < 2:
        raise ValueError(f"X must have two columns to draw, got {table.shape[1]}")
    return table.iloc[:, :2].to_numpy(float, na_value=np.nan)


def _whole_rows(X: ArrayLike) -> Floats:
    rows = _first_two(X)
    if not (whole := np.isfinite(rows).all(axis=1)).any():
        raise ValueError("no row of X has a value in both of its first two columns")
    return rows[whole]


def boundary(
    ax: Axes, model: Any, X: ArrayLike, y: ArrayLike, names: Sequence[str] | None = None
) -> None:
    """Draw rows with two features over a fitted classifier's answers.

    A tree is drawn as its leaves' rectangles. Any other model needs two classes and
    `predict_proba`.
    """
    known = model.names if isinstance(model, Tree) else getattr(model, "feature_names_in_", None)
    given: Any = getattr(X, "columns", known)
    if known is not None and list(given) != list(known) and set(given) & set(known):
        raise ValueError(f"X must have its columns in the order {list(known)}, got {list(given)}")
    plane = Plane.around(X, given if names is None else names)
    if isinstance(model, Tree) or hasattr(model, "tree_"):
        plane.regions(ax, model)
    elif len(np.unique(np.asarray(y))) > 2:
        raise ValueError("only a single tree can be drawn with more than two classes")
    else:
        grid = plane.grid(300) if known is None else pd.DataFrame(plane.grid(300), columns=known)
        plane.shade(ax, model.predict_proba(grid)[:, 1])
    plane.points(ax, X, y)
