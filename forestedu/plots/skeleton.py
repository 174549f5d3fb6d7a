"""A whole tree as bare branches, to show which of them pruning has kept."""

from matplotlib.axes import Axes
from matplotlib.collections import LineCollection

from ..trees.nodes import Node, Tree
from .looks import CLASS_COLOURS, CLASS_MARKERS, HERE


def skeleton(ax: Axes, full: Tree, pruned: Tree, ringed: Node | None = None) -> None:
    """Draw a classification tree in grey, what is left of it in black, and a ring on one node."""
    columns = {leaf: float(column) for column, leaf in enumerate(full.root.leaves())}
    depths = dict(full.root.walk())
    for node in reversed(depths):
        if node.children:
            columns[node] = sum(columns[child] for child in node.children) / 2
    places = {node: (columns[node], depth) for node, depth in depths.items()}
    kept = {full.root: pruned.root}  # each node that is left, with its copy in the pruned tree
    for node in depths:
        if node in kept:
            kept |= dict(zip(node.children, kept[node].children, strict=False))
    for nodes, colour, width in ((places, "#cccccc", 1), (kept, "#222222", 1.8)):
        pairs = [(node, child) for node in nodes for child in node.children if child in nodes]
        lines = [(places[node], places[child]) for node, child in pairs]
        ax.add_collection(LineCollection(lines, colors=colour, linewidths=width))
    leaves = [node for node, copy in kept.items() if not copy.children]
    for k in {int(leaf.value.argmax()) for leaf in leaves}:
        x, y = zip(*(places[leaf] for leaf in leaves if leaf.value.argmax() == k), strict=True)
        ax.plot(x, y, ls="", color=CLASS_COLOURS[k % 6], marker=CLASS_MARKERS[k % 6], ms=6)
    if ringed:
        ax.plot(*places[ringed], **HERE)
    ax.set(xlim=(-1, full.n_leaves), ylim=(full.depth + 0.4, -0.5))
    ax.set_axis_off()
