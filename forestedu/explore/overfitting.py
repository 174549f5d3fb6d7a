"""Explorers of what a tree gains and loses as it grows."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ..arguments import Floats
from ..plots import Plane, label_line, log_x, looks, panels
from ..trees.nodes import read_tree
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress
from .depth import NO_LIMIT, max_depth


def depth_accuracy(
    X_train: Any,
    y_train: Any,
    X_test: Any,
    y_test: Any,
    X_fresh: Any,
    y_fresh: Any,
    depths: Sequence[int] = range(1, 11),
    other_tests: int = 7,
) -> Explorer:
    """Training, test and true accuracy. Other test sets are successive runs of the fresh rows."""
    n = len(y_test)
    if len(y_fresh) < other_tests * n:
        raise ValueError(f"{other_tests} other test sets need {other_tests * n} fresh rows")
    names: list[Any] = ["ours", *range(1, other_tests + 1)]
    leaves, training, true, tests = [], [], [], []
    for depth in progress(depths):
        tree = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X_train, y_train)
        right = tree.predict(X_fresh) == np.asarray(y_fresh)
        leaves.append(tree.get_n_leaves())
        training.append(tree.score(X_train, y_train))
        true.append(right.mean())
        others = right[: other_tests * n].reshape(other_tests, n).mean(axis=1)
        tests.append([tree.score(X_test, y_test), *others])

    @explorer(depth=depths, test_set=names)
    def three_accuracies(fig: Figure, test_set: Any, depth: int = depths[-1]) -> str:
        ax, here = panels(fig), depths.index(depth)
        test = np.array(tests)[:, names.index(test_set)]
        ax.axvline(depth, color="#dddddd", linewidth=8, zorder=0)
        ax.plot(depths, training, label="training rows", **looks.TRAIN)
        ax.plot(depths, test, label=f"{n} test rows", marker="o", markersize=4, **looks.TEST)
        ax.plot(depths, true, label="true accuracy", **looks.TRUTH)
        ax.plot([depth] * 3, [training[here], test[here], true[here]], **looks.HERE)
        ax.set(ylim=(0.6, 1.02), yticks=[0.6, 0.8, 1], xticks=depths, xlabel="depth")
        ax.set(ylabel="accuracy", title="Only the training accuracy keeps rising")
        ax.legend(loc="upper left")
        return (
            f"{leaves[here]} leaves. Accuracy: training {training[here]:.3f}, "
            f"test {test[here]:.3f}, true {true[here]:.3f}. "
            f"This test set likes depth {depths[int(test.argmax())]} best."
        )

    return three_accuracies


def fresh_trees(
    training_sets: Sequence[tuple[Any, Any]],
    truth: Callable[[Floats], Floats],
    noise: float,
    points: Sequence[float] = (0.5, 1.5, 2.5),
    depths: Sequence[Any] = (1, 2, 3, 4, 6, NO_LIMIT),
) -> Explorer:
    """A regression tree for each training set, and the parts of its squared error at a point.

    The sets have one feature. Their targets scatter about `truth(x)` with variance `noise`.
    """
    shown = [(np.array(X), np.array(y)) for X, y in training_sets[:5]]
    every_x, every_y = (np.concatenate(column) for column in zip(*shown, strict=True))
    grid = np.linspace(every_x.min(), every_x.max(), 200)
    curve, probes = np.array(truth(grid)), np.r_[points, grid]
    places: list[Any] = [*points, "all"]
    steps, average, parts = {}, {}, {}
    for depth in progress(depths):
        tree = DecisionTreeRegressor(max_depth=max_depth(depth), random_state=0)
        guesses = np.array([tree.fit(X, y).predict(probes[:, None]) for X, y in training_sets])
        bias2, variance = (guesses.mean(axis=0) - truth(probes)) ** 2, guesses.var(axis=0)
        table, on_grid = (
            np.c_[np.full(len(probes), noise), bias2, variance],
            slice(len(points), None),
        )
        parts[depth] = np.vstack([table[: len(points)], table[on_grid].mean(axis=0)])
        steps[depth], average[depth] = guesses[:20, on_grid].astype("f4"), guesses.mean(0)[on_grid]
    highest = max(table.sum(axis=1).max() for table in parts.values())
    middle = points[len(points) // 2]

    @explorer(training_set=range(1, len(shown) + 1), depth=depths, x=places)
    def many_trees(fig: Figure, training_set: int, depth: Any, x: Any = middle) -> str:
        left, right = panels(fig, 3, 2, left=0.07, gap=0.08)
        faint = np.c_[steps[depth], np.full(len(steps[depth]), np.nan)]
        left.plot(np.tile(np.r_[grid, np.nan], len(faint)), faint.ravel(), **looks.ONE_TREE)
        left.plot(*shown[training_set - 1], **looks.DATA)
        left.plot(grid, steps[depth][training_set - 1], color="#333333", lw=1.2, label="this tree")
        left.plot(grid, average[depth], lw=3, label="mean tree", **looks.MODEL)
        left.plot(grid, curve, label="truth", **looks.TRUTH)
        if x != "all":
            left.axvline(x, color="black", linewidth=1)
        left.set(xlim=grid[[0, -1]], ylim=(every_y.min(), every_y.max()))
        left.set(xlabel="feature x", ylabel="target y", title="Another training set, another tree")
        left.locator_params(nbins=4)
        left.legend(loc="upper left")
        table = np.array([parts[d][places.index(x)] for d in depths])
        tops, here = table.cumsum(axis=1), depths.index(depth)
        for k, (name, colour) in enumerate(looks.PART_COLOURS.items()):
            ends = (tops[:, k] - table[:, k], tops[:, k])
            right.vlines(range(len(depths)), *ends, colors=colour, linewidth=20)
            label_line(right, (0, 1.5, 3)[k] - 0.4, 1.1 * highest, name, {"color": colour})
        right.plot(here, tops[here, -1], **looks.HERE)
        right.set_xticks(range(len(depths)), [str(d) for d in depths])
        right.set(xlim=(-0.6, len(depths) - 0.3), ylim=(0, 1.25 * highest), xlabel="depth")
        right.set(ylabel="mean squared error", title="The error has three parts")
        right.locator_params(axis="y", nbins=4)
        _, bias2, variance = table[here]
        return (
            f"{'Averaged over all x' if x == 'all' else f'At x = {x:g}'}: bias² {bias2:.2f} "
            f"+ variance {variance:.2f} + noise {noise:.2f} = {tops[here, -1]:.2f}."
        )

    return many_trees


def leaf_size(
    X: Any,
    y: Any,
    X_fresh: Any,
    y_fresh: Any,
    sizes: Sequence[int] = (1, 2, 3, 5, 7, 10, 15, 20, 30, 50, 100),
) -> Explorer:
    """A tree on two features, as the fewest rows allowed in a leaf goes up."""
    X, y = np.array(X), np.array(y)
    plane, trees, training, true = Plane.around(X), {}, {}, {}
    for size in progress(sizes):
        tree = DecisionTreeClassifier(min_samples_leaf=size, random_state=0).fit(X, y)
        trees[size] = read_tree(tree)
        training[size], true[size] = tree.score(X, y), tree.score(X_fresh, y_fresh)

    @explorer(min_samples_leaf=sizes)
    def leaves(fig: Figure, min_samples_leaf: int) -> str:
        left, right = panels(fig, 3, 2)
        size = min_samples_leaf
        plane.regions(left, trees[size])
        plane.points(left, X, y)
        left.set_title(f"Leaves of {size} or more rows")
        right.plot(sizes, list(training.values()), label="training rows", **looks.TRAIN)
        right.plot(sizes, list(true.values()), label="true accuracy", **looks.TRUTH)
        right.plot([size] * 2, [training[size], true[size]], **looks.HERE)
        log_x(right, [1, 10, 100], "fewest rows in a leaf")
        right.set(ylim=(0.7, 1.02), yticks=[0.7, 0.8, 0.9, 1], ylabel="accuracy")
        right.set_title("The best is in between")
        right.legend(loc="upper right")
        return (
            f"{trees[size].n_leaves} leaves. Accuracy: training {training[size]:.3f}, "
            f"true {true[size]:.3f}."
        )

    return leaves
