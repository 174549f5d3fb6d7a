"""Fit a baseline, a tree, bagging and a forest, and keep what they say of held-out rows.

Every setting is fixed beforehand, so nothing is chosen on the rows that give the scores.
"""

from collections import defaultdict, deque
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import product
from typing import Any

import numpy as np

from ...forests.members import first_trees
from ...forests.oob import oob_votes
from .problem import Problem
from .scoring import Estimate

WORK = 160_000  # training rows times features, summed over the folds
SHUFFLED_ROWS = 2_000
STAGES = 4  # an ensemble grows in this many steps, so that a progress bar can move


@dataclass(frozen=True, eq=False)
class Comparison:
    """`y` is the target of the held-out rows, and `predicted` each model's answers for them."""

    splits: list[tuple[Any, Any]]
    y: Any
    predicted: dict[str, Any]
    oob: dict[str, float]
    impurity: Any
    permutation: list[Estimate]


def compare(
    problem: Problem, B: int, progress: Callable[[Any], Iterable[Any]] = iter
) -> Comparison:
    """The four models on the same folds. Bagging is the forest with m = p."""
    X, y, metric = problem.X, problem.y, problem.metric
    splits = problem.splits(WORK)
    ms = {"bagging": X.shape[1], "forest": problem.usual_m}
    sizes = np.unique(np.ceil(np.linspace(0, B, STAGES + 1)[1:]).astype(int)).tolist()
    predicted: dict[str, list[Any]] = {"baseline": [], "one tree": [], "bagging": [], "forest": []}
    oob, impurity, shuffles = defaultdict(list), [], []
    for (train, test), name, size in progress(product(splits, ms, sizes)):
        if size == sizes[0]:
            model = problem.forest(size, ms[name], warm_start=True)
        model.set_params(n_estimators=size).fit(X[train], y[train])
        if size < B:
            continue
        predicted[name].append(answers(problem, model, X[test], y[train]))
        voted, said = deque(oob_votes(model, X[train]), maxlen=1)[0]
        oob[name].append(metric.score(y[train][voted], metric.decide(said, y[train])).value)
        if name == "forest":
            owners = [feature.column for feature in problem.features]
            impurity.append(np.bincount(owners, model.feature_importances_))
            rows = problem.sample(test, SHUFFLED_ROWS // len(splits))
            shuffles.append(_shuffled_answers(problem, model, rows, y[train]))
    for train, test in splits:
        usual = y[train].mean() if problem.classes is None else np.bincount(y[train]).argmax()
        predicted["baseline"].append(np.full(len(test), usual))
        predicted["one tree"].append(problem.tree().fit(X[train], y[train]).predict(X[test]))
    truth, intact, *shuffled = np.hstack(shuffles)
    return Comparison(
        splits,
        np.concatenate([y[test] for _, test in splits]),
        {name: np.concatenate(parts) for name, parts in predicted.items()},
        {name: float(np.mean(scores)) for name, scores in oob.items()},
        np.mean(impurity, axis=0),
        [metric.lead(truth, intact, without) for without in shuffled],
    )


def answers(problem: Problem, forest: Any, X: Any, y_train: Any) -> Any:
    """What a fitted forest predicts for these rows."""
    B = forest.n_estimators
    return problem.metric.decide(first_trees(forest, X, B)[B], y_train)


def _shuffled_answers(problem: Problem, forest: Any, rows: Any, y_train: Any) -> Any:
    """The truth, the forest's answers, and then its answers with each column shuffled in turn."""
    rng = np.random.default_rng(problem.seed)
    X = problem.X[rows]
    results = [problem.y[rows], answers(problem, forest, X, y_train)]
    for column in range(len(problem.columns)):
        features, shuffled = problem.features_of(column), X.copy()
        shuffled[:, features] = rng.permutation(X[:, features])  # a column's features move as one
        results.append(answers(problem, forest, shuffled, y_train))
    return np.array(results)
