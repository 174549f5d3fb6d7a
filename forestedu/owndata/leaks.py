"""Columns that predict the target suspiciously well: one alone, or a few as its sum."""

import warnings
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from scipy.stats import rankdata
from sklearn.linear_model import LinearRegression, OrthogonalMatchingPursuit
from sklearn.model_selection import cross_val_predict

from .cases import Cases
from .columns import kind_of
from .scoring import FEW, Metric

ROWS = 2_000
MOST_PARTS = 10


def giveaways(cases: Cases, columns: Any) -> Iterator[tuple[list[str], float]]:
    """Each suspect set of columns, with the share of the baseline's error that it removes.

    One of `columns` alone is suspect at 95%, or at 80% if no other removes half as much.
    """
    rows = cases.sample(np.arange(len(cases.y)), ROWS)
    X, y = cases.table.X.iloc[cases.places[rows]], cases.table.y.iloc[cases.places[rows]]
    if kind_of(y) == "number" and y.nunique() > 2:
        numbers = X.select_dtypes(float)
        parts, share = _linear_parts(numbers, y)
        if not parts and (y > 0).all():  # a product is a sum of logarithms
            parts, share = _linear_parts(np.log(numbers.loc[:, numbers.min() > 0]), np.log(y))
        if len(parts) > 1:
            yield parts, share
    if not cases.metric.is_numeric:
        rows = rows[np.bincount(cases.y[rows])[cases.y[rows]] >= FEW]
    if len(np.unique(cases.y[rows])) > 1:
        skills = {X.columns[column]: _skill(cases, rows, column) for column in columns}
        second = max(sorted(skills.values())[:-1], default=1)
        bar = np.clip(2 * second, 0.8, 0.95)
        yield from (([name], skill) for name, skill in skills.items() if skill >= bar)


def _skill(cases: Cases, rows: Any, column: int) -> float:
    """Cross-validated, from 0 for a useless column to 1 for a perfect one."""
    X, y = cases.X[np.ix_(rows, cases.owners == column)], cases.y[rows]
    if cases.metric.is_numeric:
        y = rankdata(y).astype(float)  # so that one huge value cannot hide a copy of the target
        tree, metric, chance = cases.tree(max_leaf_nodes=32), cases.metric, 0.0
    else:
        K, metric = len(np.unique(y)), Metric(is_balanced=True)
        tree, chance = cases.tree(max_leaf_nodes=4 * K, class_weight="balanced"), 1 / K
    return (metric.score(y, cross_val_predict(tree, X, y)).value - chance) / (1 - chance)


def _linear_parts(X: pd.DataFrame, y: pd.Series) -> tuple[list[str], float]:
    """The few columns of which y is a weighted sum, but for rounding and the odd slip."""
    X = X.loc[:, (X.count() > len(X) / 2) & (X.max() > X.min())]
    X, y = (X - X.mean()) / (X.max() - X.min()), (y - y.mean()) / y.std()

    def unexplained(parts: list[str]) -> float:
        known = X[parts].notna().all(axis=1).to_numpy()
        rows, target = X[parts].to_numpy()[known], y.to_numpy()[known]
        if not 0 < len(parts) < len(rows) / 3:
            return 1.0
        for share in (0.98, 1):  # the second fit leaves out the worst rows of the first
            misses = abs(target - LinearRegression().fit(rows, target).predict(rows))
            near = misses <= np.quantile(misses, share)
            rows, target = rows[near], target[near]
        return np.mean(misses**2) / target.var() if np.ptp(target) else 1.0

    if X.empty:
        return [], 0.0
    search = OrthogonalMatchingPursuit(n_nonzero_coefs=min(2 * MOST_PARTS, X.shape[1], len(X) // 4))
    with warnings.catch_warnings(action="ignore"):  # that an exact sum ended the search early
        parts = [*X.columns[np.ravel(search.fit((X / X.std()).fillna(0), y).coef_) != 0]]
    if (error := unexplained(parts)) > 0.002:
        return [], 0.0
    for name in parts.copy():
        others = [other for other in parts if other != name]
        parts = others if unexplained(others) < 2 * error + 1e-12 else parts
    return (parts, 1 - error) if len(parts) <= MOST_PARTS else ([], 0.0)
