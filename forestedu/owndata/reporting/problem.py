"""A table made ready for fitting: no repeats, numbers only, and dealt into folds."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ...arguments import shown
from ..tables import Table
from ..tables.target import FEWEST_ROWS
from .encoding import Feature, encode
from .scoring import Metric

FOLDS = 5
ROWS_AT_ANY_COST = 400
FEW_KINDS = 30  # with fewer distinct rows than this, repeats may be all that a table has


@dataclass(frozen=True, eq=False)
class Problem:
    """y holds places in `classes`, or in regression the target less `centre`, over `scale`."""

    X: Any
    y: Any
    features: list[Feature]
    columns: list[str]
    classes: Any
    centre: float
    scale: float
    metric: Metric
    notes: list[str]
    seed: int

    @property
    def usual_m(self) -> int:
        """√p for classification and p/3 for regression."""
        p = self.X.shape[1]
        return max(1, p // 3 if self.classes is None else int(p**0.5))

    def tree(self, **settings: Any) -> Any:
        """An unfitted tree for this task."""
        kind = DecisionTreeRegressor if self.classes is None else DecisionTreeClassifier
        return kind(random_state=self.seed, **settings)

    def forest(self, B: int, m: int, **settings: Any) -> Any:
        """An unfitted forest for this task."""
        kind = RandomForestRegressor if self.classes is None else RandomForestClassifier
        return kind(B, max_features=m, random_state=self.seed, **settings)

    def features_of(self, column: int) -> list[int]:
        """The features that one of the table's columns became."""
        return [j for j, feature in enumerate(self.features) if feature.column == column]

    def splits(self, work: int) -> list[tuple[Any, Any]]:
        """Training and test rows of as many folds as `work`, in rows times features, allows."""
        n, p = self.X.shape
        cost = max(p, 15, 0 if self.classes is None else len(self.classes))  # of one row
        most = max(work // cost, ROWS_AT_ANY_COST)
        rows = np.arange(n)
        fold = self.folds(rows)
        count = np.clip(most // np.sum(fold != 0), 1, FOLDS)
        return [(self.sample(rows[fold != k], most), rows[fold == k]) for k in range(count)]

    def folds(self, rows: Any) -> Any:
        """The fold of each of these rows. Each class is dealt round like cards."""
        order = np.argsort(self._strata(rows), kind="stable")
        return np.argsort(order) % FOLDS

    def sample(self, rows: Any, most: int) -> Any:
        """About `most` of these rows, in which a rare class gets more than its share."""
        if len(rows) <= most:
            return rows
        strata = self._strata(rows)
        counts = np.bincount(strata)
        quota = np.maximum(counts * most / len(rows), most / (4 * len(counts)))
        return rows[pd.Series(strata).groupby(strata).cumcount().to_numpy() < quota[strata]]

    def _strata(self, rows: Any) -> Any:
        return np.zeros(len(rows), int) if self.classes is None else self.y[rows]


def prepare(table: Table, keep_repeats: bool = False, random_state: int = 0) -> Problem:
    """Shuffle the rows, keep one of each set with the same features, and encode them."""
    if not isinstance(table, Table):
        raise TypeError(f"expected the result of fe.load_table(source, target), got {shown(table)}")
    rng = np.random.default_rng(random_state)
    rows = rng.permutation(len(table.y))
    rows, notes = (rows, []) if keep_repeats else _without_repeats(table.X, rows, rng)
    target = table.y.iloc[rows]
    if len(rows) < FEWEST_ROWS or target.nunique() < 2:
        raise ValueError(
            f"too few rows: once repeats are set aside, {len(rows)} are left, with "
            f"{target.nunique()} value(s) of the target. If each row is a separate case, "
            "pass keep_repeats=True"
        )
    X, features = encode(table.X.iloc[rows].rename(columns=table.label))
    if table.task == "classification":
        y, classes = pd.factorize(target, sort=True)
        centre, scale = 0.0, 1.0
    else:  # scikit-learn takes a node with a tiny variance for a pure one
        classes, centre, scale = None, target.mean(), target.std()
        y = (target.to_numpy(float) - centre) / scale
    metric = Metric.suited_to(y)
    return Problem(
        X, y, features, list(table.X), classes, centre, scale, metric, notes, random_state
    )


def _without_repeats(X: pd.DataFrame, rows: Any, rng: np.random.Generator) -> tuple[Any, list[str]]:
    codes = pd.DataFrame({name: pd.factorize(X[name])[0] for name in X}).iloc[rows]
    once = rows[~codes.duplicated()]
    if len(once) == len(rows):
        return rows, []
    by_chance = pd.DataFrame(rng.permuted(codes.to_numpy(), axis=0)).duplicated().sum()
    repeats = len(rows) - len(once)
    if len(once) < FEW_KINDS and by_chance >= 0.9 * repeats:
        return rows, [
            f"The columns take only {len(once)} combinations of values, so equal rows were taken "
            "for separate cases and kept. If some are true copies, the scores are too high."
        ]
    note = (
        f"Repeated rows set aside: {repeats:,}. Each has the same features as another row, and a "
        "copy in the training rows would flatter the held-out and OOB scores."
    )
    if by_chance >= repeats / 2:
        note += (
            " These may be coincidences: if each row is a separate case, pass keep_repeats=True."
        )
    return once, [note]
