"""A tree as plain nodes, which can be walked, printed, drawn and pruned."""

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray

from ..arguments import Floats, feature_matrix

__all__ = ["Node", "Tree", "read_tree"]


@dataclass(eq=False)
class Node:
    """n training rows, with their class shares or their mean as `value`. A leaf has no children.

    Where the rows were weighted, as in AdaBoost, n is their total weight.
    """

    n: float
    value: Floats
    impurity: float
    feature: int = -1
    threshold: float = float("nan")
    children: list["Node"] = field(default_factory=list, repr=False)

    @property
    def counts(self) -> list[float]:
        """The number of rows of each class, or their weight to three figures."""
        amounts = [float(share * self.n) for share in self.value]
        return [
            round(a) if abs(a - round(a)) < 1e-6 * self.n else float(f"{a:.3g}") for a in amounts
        ]

    @property
    def amount(self) -> str:
        """n, in words."""
        return (
            f"weight {self.n:.3g}"
            if self.n % 1
            else f"{self.n:,.0f} row{'' if self.n == 1 else 's'}"
        )

    def walk(self) -> Iterator[tuple["Node", int]]:
        """This node and all below it, with their depths: parents first, left before right."""
        waiting = [(self, 0)]
        while waiting:
            node, depth = waiting.pop()
            yield node, depth
            waiting += [(child, depth + 1) for child in reversed(node.children)]

    def leaves(self) -> list["Node"]:
        """The leaves below this node, from left to right."""
        return [node for node, _ in self.walk() if not node.children]


@dataclass(eq=False, repr=False)
class Tree:
    """A grown tree. `classes` is None in regression, and `names` are the features' names."""

    root: Node
    n_features: int
    classes: Any = None
    names: Any = None

    @property
    def depth(self) -> int:
        return max(depth for _, depth in self.root.walk())

    @property
    def n_leaves(self) -> int:
        return len(self.root.leaves())

    def name(self, feature: int) -> str:
        """What to call a feature."""
        return f"x{feature}" if self.names is None else str(self.names[feature])

    def answer(self, node: Node) -> Any:
        """What a node would predict as a leaf: its majority class, or its mean."""
        return node.value[0] if self.classes is None else self.classes[node.value.argmax()]

    def route(self, X: ArrayLike) -> Iterator[tuple[Node, NDArray[np.int64]]]:
        """Each node, with the numbers of the rows of X that reach it."""
        rows = feature_matrix(X)
        if rows.shape[1] != self.n_features:
            raise ValueError(f"X must have {self.n_features} columns, got {rows.shape[1]}")
        given, known = list(getattr(X, "columns", ())), [] if self.names is None else [*self.names]
        if given != known and set(given) == set(known):
            raise ValueError(f"X must have its columns in the order {known}, got {given}")
        waiting = [(self.root, np.arange(len(rows)))]
        while waiting:
            node, here = waiting.pop()
            yield node, here
            if node.children:
                left = rows[here, node.feature] <= node.threshold
                waiting += zip(node.children, (here[left], here[~left]), strict=True)

    def path(self, row: ArrayLike) -> list[Node]:
        """The nodes that one row passes through, from the root to its leaf."""
        table = pd.DataFrame(row if np.ndim(row) == 2 else [row])  # which keeps its names
        return [node for node, here in self.route(table) if len(here)]

    def predict(self, X: ArrayLike) -> Any:
        """The answer of each row's leaf."""
        visits = list(self.route(X))
        answers = np.empty(len(visits[0][1]), float if self.classes is None else self.classes.dtype)
        for node, here in visits:
            if not node.children:
                answers[here] = self.answer(node)
        return answers

    def cut(self, *nodes: Node) -> "Tree":
        """A copy of the tree in which these nodes have become leaves."""
        copies = {node: replace(node) for node, _ in self.root.walk()}
        for node, copy in copies.items():
            copy.children = [] if node in nodes else [copies[child] for child in node.children]
        return replace(self, root=copies[self.root])

    def outline(self, answers: Callable[[Node], Iterable[str]]) -> Iterator[tuple[Node, int, str]]:
        """Each node with its depth and the rule that leads to it, in the order of `walk`.

        `answers` words the two branches of a node's question.
        """
        rules = {self.root: "all rows"}
        for node, depth in self.root.walk():
            if node.children:
                rules.update(zip(node.children, answers(node), strict=True))
            yield node, depth, rules[node]

    def __repr__(self) -> str:
        def answers(node: Node) -> list[str]:
            name = self.name(node.feature)
            return [f"{name} {sign} {_figures(node.threshold)}" for sign in ("<=", ">")]

        lines = []
        for node, depth, rule in self.outline(answers):
            line = "    " * depth + rule
            if not node.children and self.classes is None:
                line += f": predict {_figures(self.answer(node))} from {node.amount}"
            elif not node.children:
                line += f": predict {self.answer(node)} from {node.counts}"
            lines.append(line)
        return "\n".join(lines)


def _figures(value: float) -> str:
    """Three decimal places, or three figures for a value too small to show in those."""
    return f"{value:.3g}" if 0 < abs(value) < 0.1 else f"{value:.3f}"


def read_tree(model: Any, names: Any = None, classes: Any = None) -> Tree:
    """A fitted scikit-learn tree as plain nodes. `names` and `classes` relabel it."""
    if isinstance(model, Tree):
        tree = model
    elif hasattr(model, "tree_"):
        t = model.tree_
        columns = (t.weighted_n_node_samples, t.value[:, 0], t.impurity, t.feature, t.threshold)
        nodes = [
            Node(int(n) if n % 1 == 0 else n, *rest) for n, *rest in zip(*columns, strict=True)
        ]
        for node, left, right in zip(nodes, t.children_left, t.children_right, strict=True):
            node.children = [nodes[left], nodes[right]] if left >= 0 else []
        labels = (getattr(model, key, None) for key in ("classes_", "feature_names_in_"))
        tree = Tree(nodes[0], model.n_features_in_, *labels)
    else:
        raise ValueError(f"expected a fitted decision tree (call .fit first), got {model!r}")
    return replace(
        tree,
        names=tree.names if names is None else list(names),
        classes=tree.classes if classes is None else np.asarray(classes),
    )
