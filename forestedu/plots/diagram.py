"""A tree as boxes and branches. Whatever does not fit is folded into a count of its leaves."""

import textwrap
from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection
from matplotlib.font_manager import FontProperties
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.textpath import text_to_path
from numpy.typing import ArrayLike

from ..trees.nodes import Node, Tree, read_tree
from .lettering import lettering
from .plane import tint

_FONT = 9.5  # points
_LINE, _PAD, _GAP, _BRANCH = 0.155, 0.1, 0.07, 0.17  # inches; the last two lie between boxes
_WIDE, _NARROW = 22, 13  # letters to a line of a name
_LIT = "#111111"


def tree_diagram(
    ax: Axes,
    model: Any,
    names: Sequence[str] | None = None,
    classes: Sequence[str] | None = None,
    row: ArrayLike | None = None,
) -> None:
    """Draw a fitted tree, from scikit-learn or `grow_tree`. Given a row, light up its path."""
    tree = read_tree(model, names, classes)
    draw_nodes(ax, tree, [] if row is None else tree.path(row))


def draw_nodes(
    ax: Axes, tree: Tree, lit: Collection[Node] = (), as_leaves: Collection[Node] = ()
) -> None:
    """Draw a tree with the `lit` nodes, and the branches between them, picked out.

    Nodes in `as_leaves` are drawn as leaves, and every box keeps its place in the whole tree.
    """
    ax.set_axis_off()
    across, down = _room(ax)
    plans = (_unfold(tree, lit, letters, across, down) for letters in (_WIDE, _NARROW))
    plan = max(plans, key=lambda plan: len(plan.boxes))  # narrow boxes only if more of them fit
    hidden = {node for top in as_leaves for child in top.children for node, _ in child.walk()}
    places = {
        node: place for node, place in plan.spread(across, down).items() if node not in hidden
    }
    branches = [(node, child) for node in places for child in node.children if child in places]
    on_path = [node in lit and child in lit for node, child in branches]
    ax.add_collection(
        LineCollection(
            [(places[node], places[child]) for node, child in branches],
            colors=[_LIT if on else "#999999" for on in on_path],
            linewidths=[3.5 if on else 1.2 for on in on_path],
        )
    )
    look: Any = {"ha": "center", "va": "center", "size": _FONT, "in_layout": False}
    for (node, child), word in zip(branches, ("yes", "no"), strict=False):  # the root's come first
        middle = np.mean([places[node], places[child]], axis=0)
        white = {"facecolor": "white", "edgecolor": "none", "pad": 0.5}
        ax.text(middle[0], middle[1], word, style="italic", bbox=white, **look)
    for node, place in places.items():
        children, text = node.children, plan.boxes[node].text
        if node in as_leaves:
            children, text = [], _text(tree, replace(node, children=[]), False, _WIDE)
        frame = {
            "boxstyle": "round,pad=0.3" if children else "square,pad=0.3",
            "facecolor": "#f4f4f4" if tree.classes is None else tint(node.value),
            "edgecolor": _LIT if node in lit else "#888888",
            "linewidth": 2.2 if node in lit else 0.8,
            "linestyle": "--" if children and children[0] not in places else "-",
        }
        ax.text(*place, "", bbox=frame, **look).set(**lettering(text))
    ax.set(xlim=(0, across), ylim=(down, 0))


def _room(ax: Axes) -> tuple[float, float]:
    """The inches that the axes will have, across and down, once the figure is laid out."""
    fig = ax.get_figure(root=True)
    assert fig is not None
    still_to_come = (0.0, 0.0)
    if isinstance(engine := fig.get_layout_engine(), ConstrainedLayoutEngine):
        engine.execute(fig)
        still_to_come = (0.1, 0.25)  # a neighbour's axis labels, and a title
    across, down = np.array(ax.bbox.size) / fig.dpi - still_to_come
    return across, down


@dataclass
class _Box:
    text: str
    depth: int
    x: float = 0.0

    def edge(self, side: int) -> float:
        """Where the box ends, in inches: on the left for side −1, on the right for +1."""
        return self.x + side * (_width(self.text) + _PAD + _GAP) / 2


@dataclass
class _Plan:
    """The boxes of a diagram, packed as closely as they go."""

    boxes: dict[Node, _Box]

    @property
    def width(self) -> float:
        edges = [box.edge(side) for box in self.boxes.values() for side in (-1, 1)]
        return max(edges) - min(edges)

    @property
    def depth(self) -> int:
        return max(box.depth for box in self.boxes.values())

    @property
    def box_height(self) -> float:
        return _PAD + _LINE * max(box.text.count("\n") + 1 for box in self.boxes.values())

    def fits(self, across: float, down: float) -> bool:
        height = self.box_height + self.depth * (self.box_height + _BRANCH)
        return self.width <= across and height <= down

    def spread(self, across: float, down: float) -> dict[Node, tuple[float, float]]:
        """The centre of each box, with the spare room shared out and the root at the top."""
        stretch = float(np.clip(across / self.width, 1, 2))
        left = min(box.edge(-1) for box in self.boxes.values())
        margin = (across - stretch * self.width) / 2
        step = min((down - self.box_height) / max(self.depth, 1), 1.15)
        return {
            node: (margin + stretch * (box.x - left), self.box_height / 2 + step * box.depth)
            for node, box in self.boxes.items()
        }


def _unfold(tree: Tree, lit: Collection[Node], letters: int, across: float, down: float) -> _Plan:
    """Open each node that there is room for: the way to the lit ones, then level by level."""
    leading = {node for node in lit if node.children}
    for node, _ in reversed(list(tree.root.walk())):
        if any(child in lit or child in leading for child in node.children):
            leading.add(node)
    opened: set[Node] = set()
    text = cache(partial(_text, tree, letters=letters))

    def pack(node: Node, depth: int) -> dict[Node, _Box]:
        """The boxes of a subtree, with its root at x = 0, midway between its children."""
        boxes = {node: _Box(text(node, node in opened), depth)}
        if node not in opened:
            return boxes
        left, right = (pack(child, depth + 1) for child in node.children)
        pairs = ((a, b) for a in left.values() for b in right.values() if a.depth == b.depth)
        apart = max(a.edge(1) - b.edge(-1) for a, b in pairs)
        for side, half in ((-1, left), (1, right)):
            for box in half.values():
                box.x += side * apart / 2
        return boxes | left | right

    plan, waiting = _Plan(pack(tree.root, 0)), [tree.root] if tree.root.children else []
    while waiting:
        waiting.sort(key=lambda node: (node in leading, -plan.boxes[node].depth, node.n))
        opened.add(node := waiting.pop())
        if (larger := _Plan(pack(tree.root, 0))).fits(across, down) or node is tree.root:
            plan = larger
            waiting += [child for child in node.children if child.children]
        else:
            opened.remove(node)
    return plan


@lru_cache(maxsize=4096)
def _width(text: str) -> float:
    look = lettering(text)
    font, lines = FontProperties(family=look["family"], size=_FONT), look["text"].split("\n")
    sizes = (text_to_path.get_text_width_height_descent(line, font, False) for line in lines)
    return max(width for width, _, _ in sizes) / 72


def _text(tree: Tree, node: Node, opened: bool, letters: int) -> str:
    def fitted(name: object) -> list[str]:
        lines = textwrap.wrap(str(name), letters) or [""]
        return lines if len(lines) <= 2 else [lines[0], "…" + str(name)[1 - letters :]]

    counted = tree.classes is not None and len(str(node.counts)) <= letters + 2
    rows = str(node.counts) if counted else node.amount
    if opened:
        name, test = fitted(tree.name(node.feature)), f"≤ {_threshold(node.threshold)}?"
        joined = f"{name[-1]} {test}"
        lines = [*name[:-1], joined] if len(joined) <= letters + 4 else [*name, test]
    elif node.children:
        lines = [f"{len(node.leaves())} leaves"]
    elif tree.classes is None:
        lines = [_number(tree.answer(node))]
    else:
        answer = tree.answer(node)
        code = f"{answer:g}" if isinstance(answer, float) else answer  # a forest's trees say 1.0
        lines = fitted(answer if isinstance(answer, str) else f"class {code}")
    return "\n".join([*lines, rows])


def _threshold(value: float) -> str:
    """A midpoint of whole numbers stays exact: year ≤ 1979.5 must not read as year ≤ 1980."""
    exact = abs(value) < 1e10 and value % 0.5 == 0
    return f"{value:,.11g}".replace("-", "−") if exact else _number(value)


def _number(value: float) -> str:
    size = abs(value)
    style = ",.0f" if 1000 <= size < 1e10 else ".4g" if size >= 10 else ".3g"
    return format(value, style).replace("-", "−")
