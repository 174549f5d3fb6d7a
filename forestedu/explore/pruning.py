"""Explorers of a tree's size: stopping early, and cutting back."""

from collections.abc import Iterable
from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier

from ..plots import Plane, log_x, looks, panels
from ..plots.skeleton import skeleton
from ..trees.nodes import Tree, read_tree
from ..trees.pruning import reduced_error_trials
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress

# Each rule's settings, from loose to strict.
STOPPING_RULES: dict[str, list[float]] = {
    "max_depth": [12, 9, 7, 6, 5, 4, 3, 2, 1],
    "min_samples_split": [2, 4, 7, 10, 20, 30, 50, 90, 150],
    "min_samples_leaf": [1, 2, 3, 5, 8, 12, 20, 40, 80],
    "min_weight_fraction_leaf": [0.005, 0.01, 0.015, 0.025, 0.04, 0.06, 0.1, 0.2, 0.4],
    "max_leaf_nodes": [40, 28, 20, 15, 11, 8, 6, 4, 2],
}


def stopping_rules(X_train: Any, y_train: Any, X_fresh: Any, y_fresh: Any) -> Explorer:
    """Five stopping rules, each from loose to strict, on about 200 rows with two features."""
    X, y = np.array(X_train), np.array(y_train)
    plane, levels = Plane.around(X), range(1, 10)
    trees, scores = {}, {}
    for rule, level in progress(product(STOPPING_RULES, levels)):
        setting = {rule: STOPPING_RULES[rule][level - 1]}
        model = DecisionTreeClassifier(random_state=0, **setting).fit(X, y)
        trees[rule, level] = read_tree(model)
        scores[rule, level] = model.get_n_leaves(), model.score(X, y), model.score(X_fresh, y_fresh)
    most = max(leaves for leaves, _, _ in scores.values())
    worst = min(true for _, _, true in scores.values())

    @explorer(rule=list(STOPPING_RULES), strictness=levels)
    def stop_early(fig: Figure, rule: str = "max_depth", strictness: int = 1) -> str:
        left, right = panels(fig, 1, 1)
        plane.regions(left, trees[rule, strictness])
        plane.points(left, X, y, size=4)
        setting = f"{rule}={STOPPING_RULES[rule][strictness - 1]}"
        left.set_title(setting)
        sizes, train, true = zip(*(scores[rule, level] for level in levels), strict=True)
        right.plot(sizes, train, marker=".", label="training", **looks.TRAIN)
        right.plot(sizes, true, marker=".", label="true", **looks.TRUTH)
        leaves, train_here, true_here = scores[rule, strictness]
        right.plot(leaves, true_here, **looks.HERE)
        log_x(right, [2, 4, 8, 16, 32], "number of leaves")
        right.set(xlim=(1.7, most * 1.2), ylim=(worst - 0.03, 1.01), ylabel="accuracy")
        right.set_title("More leaves are not always better")
        right.locator_params(axis="y", nbins=4)
        right.legend(loc="upper left")
        return (
            f"{setting} gives {_leaves(leaves)} and depth {trees[rule, strictness].depth}. "
            f"Training accuracy {train_here:.3f}, true accuracy {true_here:.3f}."
        )

    return stop_early


def reduced_error_steps(model: Any, X_val: Any, y_val: Any, X_fresh: Any, y_fresh: Any) -> Explorer:
    """Reduced-error pruning of a fitted tree on two features, one question at a time."""
    X, y, full = np.array(X_val), np.array(y_val), read_tree(model)
    trials = list(reduced_error_trials(full, X, y))
    plane = Plane.around(X)

    def after(step: int) -> Tree:
        return full.cut(*(trial.node for trial in trials[:step] if trial.cuts))

    steps = range(len(trials) + 1)
    true = [np.mean(after(step).predict(X_fresh) == y_fresh) for step in steps]

    @explorer(step=steps)
    def cut_back(fig: Figure, step: int = 0) -> str:
        left, right = panels(fig, 1, 1, left=0.02)
        tree, trial = after(step), trials[step - 1] if step else None
        skeleton(left, full, tree, trial.node if trial else None)
        plane.regions(right, tree)
        plane.points(right, X, y)
        right.set_title("The validation rows decide")
        left.set_title("Before any cut")
        verdict = ""
        if trial:
            box = plane.boxes(full)[trial.node]
            box.set(fill=False, edgecolor="black", linewidth=2.5, zorder=4)
            right.add_patch(box)
            left.set_title(f"The ringed question is {'cut' if trial.cuts else 'kept'}")
            verdict = (
                f"Errors in the box: {trial.as_branch} as a branch, {trial.as_leaf} as a leaf. "
            )
        return (
            f"{verdict}The tree has {_leaves(tree.n_leaves)}. Validation accuracy "
            f"{np.mean(tree.predict(X) == y):.3f}, true accuracy {true[step]:.3f}."
        )

    return cut_back


def cost_complexity(
    X_train: Any, y_train: Any, X_fresh: Any, y_fresh: Any, alphas: Iterable[float]
) -> Explorer:
    """The tree that each positive `ccp_alpha` leaves, and its accuracy by three measures."""
    ladder = sorted(float(alpha) for alpha in alphas)
    if not ladder or ladder[0] <= 0:
        raise ValueError(f"alphas must be above 0, to go on a logarithmic axis, got {ladder}")
    full = read_tree(DecisionTreeClassifier(random_state=0).fit(X_train, y_train))
    trees, scores = {}, {}
    for alpha in progress(ladder):
        model = DecisionTreeClassifier(ccp_alpha=alpha, random_state=0).fit(X_train, y_train)
        trees[alpha] = read_tree(model)
        folds = cross_val_score(model, X_train, y_train, cv=5)
        scores[alpha] = model.score(X_train, y_train), folds.mean(), model.score(X_fresh, y_fresh)
    lines = {"training": looks.TRAIN, "cross-validated": looks.VALIDATION, "true": looks.TRUTH}

    @explorer(alpha=ladder)
    def price_of_a_leaf(fig: Figure, alpha: float = ladder[len(ladder) // 3]) -> str:
        left, right = panels(fig, 1, 1, left=0.02)
        skeleton(left, full, trees[alpha])
        left.set_title(f"{_leaves(trees[alpha].n_leaves)} of {full.n_leaves} at this price")
        for (name, look), line in zip(lines.items(), np.transpose([*scores.values()]), strict=True):
            right.plot(ladder, line, label=name, **look)
        train, validated, true = scores[alpha]
        right.plot(alpha, validated, **looks.HERE)
        log_x(right, [0.001, 0.01, 0.1], "price of a leaf, α")
        right.set(ylim=(0.45, 1.01), yticks=[0.6, 0.8, 1], ylabel="accuracy")
        right.set_title("Cross-validation follows the truth")
        right.legend(loc="lower left")
        return (
            f"{_leaves(trees[alpha].n_leaves)}. Training accuracy {train:.3f}, "
            f"cross-validated {validated:.3f}, true {true:.3f}."
        )

    return price_of_a_leaf


def _leaves(count: int) -> str:
    return "1 leaf" if count == 1 else f"{count} leaves"
