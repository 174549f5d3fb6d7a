"""Fit a baseline, a tree, bagging and a forest, and keep what they say of held-out rows.

Every setting is fixed beforehand, so nothing is chosen on the rows that give the scores.
"""

import math
from collections import defaultdict, deque
from itertools import product
from typing import Any

import numpy as np
import pandas as pd
from sklearn.inspection import permutation_importance

from ..forests.oob import oob_votes
from ..trees.nodes import read_tree
from ..widgets.progress import progress
from .cases import Cases
from .page import written
from .splits import FOLDS, Folds

SHUFFLED_ROWS, SHUFFLED_COLUMNS = 2_000, 40
STAGES = 4  # an ensemble grows in this many steps, so that a progress bar can move


class Comparison:
    """The four models on the same folds. Bagging is the forest with m = p.

    `rows` are the rows that were tested, `said` each model's answers for them, and `leaders` the
    numbers of the columns that the trees use most.
    """

    def __init__(self, cases: Cases, folds: Folds, B: int) -> None:
        X, y, metric = cases.X, cases.y, cases.metric
        self.cases, self.folds, self.forests = cases, folds, []
        said, oob, gains = defaultdict(list), defaultdict(list), defaultdict(list)
        for train, test in folds:
            for name, model in {"baseline": cases.baseline(), "one tree": cases.tree()}.items():
                said[name].append(model.fit(X[train], y[train]).predict(X[test]))
        ms = {"bagging": X.shape[1], "forest": cases.usual_m}
        sizes = [B * stage // STAGES for stage in range(1, STAGES + 1)]
        for (train, test), name, size in progress(product(folds, ms, sizes)):
            if size == sizes[0]:
                model = cases.forest(size, ms[name], warm_start=True)
            model.set_params(n_estimators=size).fit(X[train], y[train])
            if size == B:
                said[name].append(cases.answers(model, X[test], train))
                voted, votes = deque(oob_votes(model, X[train]), maxlen=1)[0]
                oob[name].append(metric.score(y[train][voted], metric.decide(votes, y[train]))[0])
                gains[name].append(np.bincount(cases.owners, model.feature_importances_))
                self.forests += [model] if name == "forest" else []
        self.rows = np.concatenate([test for _, test in folds])
        self.said = {name: np.concatenate(parts) for name, parts in said.items()}
        self.oob, self.impurity = pd.DataFrame(oob).mean(), np.mean(gains["forest"], axis=0)
        self.leaders = np.argsort(-np.sum([*gains.values()], axis=(0, 1)))[:SHUFFLED_COLUMNS]

    def importance(self) -> pd.DataFrame:
        """Both importances of each column. The error is over five or more sets of test rows."""
        cases, count = self.cases, len(self.folds)
        tests = [cases.sample(test, SHUFFLED_ROWS // count) for _, test in self.folds]
        weights = pd.Series(cases.metric.weights(cases.y[np.hstack(tests)]), np.hstack(tests))
        drops = [
            self._drops(forest, train, weights[rows])
            for forest, (train, _), test in zip(self.forests, self.folds, tests, strict=True)
            for rows in np.array_split(test, min(math.ceil(FOLDS / count), len(test)))
        ]
        names = cases.table.X.columns
        each = (len(drops) * pd.DataFrame(drops, columns=names[self.leaders])).reindex(
            columns=names
        )
        frame = pd.DataFrame({"permutation": each.mean(), "error": each.sem()})
        return frame.assign(impurity=self.impurity, place=names.map(cases.table.places))

    def _drops(self, forest: Any, train: Any, weights: pd.Series) -> Any:
        """The rise in the weighted loss of some rows, as each leading column is shuffled."""
        # What is shuffled is row numbers, one set a column, so a column's features move as one.
        cases, rows = self.cases, weights.index.to_numpy()
        sources = np.tile(rows[:, None], len(self.impurity))

        def score(forest: Any, shuffled: Any, y: Any) -> float:
            sources[:, self.leaders] = shuffled
            X = np.take_along_axis(cases.X, sources[:, cases.owners], axis=0)
            return -weights.to_numpy() @ cases.metric.losses(y, cases.answers(forest, X, train))

        once: Any = {"scoring": score, "n_repeats": 1, "random_state": cases.seed}
        result = permutation_importance(forest, sources[:, self.leaders], cases.y[rows], **once)
        return result.importances_mean


def small_tree(cases: Cases, train: Any) -> pd.DataFrame:
    """A tree of six leaves, as rules in the table's own words."""
    X, y = np.nan_to_num(cases.X[train], nan=-1), cases.y[train]
    balance = {"class_weight": "balanced"} if cases.metric.is_balanced else {}
    tree = read_tree(cases.tree(max_leaf_nodes=6, min_samples_leaf=2, **balance).fit(X, y))
    outline = tree.outline(lambda node: cases.features[node.feature].branches(node.threshold))
    reached, lines = dict(tree.route(X)), []
    for node, depth, rule in outline:
        answer, here = tree.answer(node), y[reached[node]]
        if cases.metric.is_numeric:
            says = written(cases.in_own_terms(answer), 4)
        else:
            says = f"{cases.classes[answer]} ({np.mean(here == answer):.0%} of these rows)"
        lines.append(["│   " * depth + rule, f"{len(here):,}", "" if node.children else says])
    return pd.DataFrame(lines, columns=["rule", "rows", "predicts"])
