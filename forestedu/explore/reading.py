"""An explorer for reading a tree: one flower, its path and its region."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..plots import Plane, looks, panels
from ..plots.diagram import draw_nodes
from ..trees.nodes import read_tree
from ..widgets.explorer import Explorer, explorer


def flower_path(model: Any, X: Any, y: Any, species: Sequence[str]) -> Explorer:
    """Move one flower through a tree fitted to iris petal lengths and widths."""
    tree = read_tree(model, ["petal length", "petal width"], species)
    X, y = np.array(X), np.asarray(species)[y]
    plane = Plane((0.7, 7.3), (-0.05, 2.7), ("petal length (cm)", "petal width (cm)"))
    lengths = [1.0, 1.5, 2.0, 2.4, 2.5, 3.0, 3.5, 4.0, 4.5, 5.0, 5.5, 6.0, 7.0]
    widths = [0.2, 0.6, 1.0, 1.3, 1.5, 1.7, 1.8, 2.1, 2.5]

    @explorer(petal_length=lengths, petal_width=widths)
    def flower(fig: Figure, petal_length: float = 5.0, petal_width: float = 1.5) -> str:
        path = tree.path([petal_length, petal_width])
        leaf = path[-1]
        left, right = panels(fig, 1, 1, left=0.02)
        draw_nodes(left, tree, path)
        left.set_title("One path through the tree")
        plane.regions(right, tree)
        plane.points(right, X, y)
        plane.frame(right, tree, leaf)
        right.plot(petal_length, petal_width, **looks.HERE)
        right.set_title("is one rectangle of the plane")
        shares = ", ".join(f"{share:.3f}" for share in leaf.value)
        return f"The leaf holds {leaf.counts}: shares {shares}. The tree says {tree.answer(leaf)}."

    return flower
