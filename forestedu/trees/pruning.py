"""Cut a grown tree back: by its errors on validation rows, or by a price on each leaf."""

from collections.abc import Iterator
from typing import Any, NamedTuple

from numpy.typing import ArrayLike

from ..arguments import feature_matrix, numbers, shown, targets
from .nodes import Node, Tree, read_tree

__all__ = [
    "Trial",
    "leaf_errors",
    "link_strength",
    "reduced_error_prune",
    "reduced_error_trials",
    "total_impurity",
    "weakest_link",
    "weakest_link_path",
]


class Trial(NamedTuple):
    """The validation error of a node's rows, if its branch is kept and if it becomes a leaf."""

    node: Node
    as_branch: float
    as_leaf: float

    @property
    def cuts(self) -> bool:
        """Whether the branch goes. A tie goes to the smaller tree."""
        return self.as_leaf <= self.as_branch


def reduced_error_trials(tree: Tree, X: ArrayLike, y: ArrayLike) -> Iterator[Trial]:
    """Try each question of the tree on the validation rows, children before their parent."""
    error = {}  # of each node's rows, once all below it has been pruned
    for node, as_leaf in reversed(leaf_errors(tree, X, y).items()):
        error[node] = as_leaf
        if node.children:
            as_branch = sum(error[child] for child in node.children)
            error[node] = min(as_leaf, as_branch)
            yield Trial(node, as_branch, as_leaf)


def reduced_error_prune(model: Any, X: ArrayLike, y: ArrayLike) -> Tree:
    """A copy of a fitted tree, without the branches that do not help on the validation rows."""
    tree = read_tree(model)
    return tree.cut(*(trial.node for trial in reduced_error_trials(tree, X, y) if trial.cuts))


def leaf_errors(tree: Tree, X: ArrayLike, y: ArrayLike) -> dict[Node, float]:
    """Each node's wrong answers, or summed squared error, were it a leaf. Parents come first."""
    truth, visits = targets(y, len(feature_matrix(X))), tree.route(X)
    if tree.classes is None:
        truth = numbers("y", truth)
        return {node: float(((truth[at] - tree.answer(node)) ** 2).sum()) for node, at in visits}
    if set(truth).isdisjoint(tree.classes):
        raise ValueError(f"y must use the tree's classes {shown(tree.classes)}, got {shown(y)}")
    return {node: int((truth[at] != tree.answer(node)).sum()) for node, at in visits}


def total_impurity(nodes: list[Node], n: float) -> float:
    """The nodes' impurities added up, each weighted by its share of the n training rows."""
    return sum(node.n / n * node.impurity for node in nodes)


def link_strength(node: Node, n: float) -> float:
    """The impurity that the branch below a node removes, for each leaf that it adds."""
    leaves = node.leaves()
    return (total_impurity([node], n) - total_impurity(leaves, n)) / (len(leaves) - 1)


def weakest_link(tree: Tree) -> tuple[Node, float]:
    """The node whose branch is the first to go as the price of a leaf rises, and that price."""
    links = {
        node: link_strength(node, tree.root.n) for node, _ in tree.root.walk() if node.children
    }
    if not links:
        raise ValueError("this tree is a single leaf, so it has no link to cut")
    return min(links.items(), key=lambda link: link[1])


def weakest_link_path(model: Any) -> list[tuple[float, Tree]]:
    """(alpha, tree) for a fitted tree and for what each cut leaves of it, down to the root."""
    path = [(0.0, tree := read_tree(model))]
    while tree.root.children:
        node, alpha = weakest_link(tree)
        path.append((alpha, tree := tree.cut(node)))
    return path
