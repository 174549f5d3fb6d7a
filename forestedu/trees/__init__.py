"""One tree: its impurity, how it grows, how to read it and how to prune it."""

from . import cart, impurity, nodes, pruning

__all__ = ["cart", "impurity", "nodes", "pruning"]
