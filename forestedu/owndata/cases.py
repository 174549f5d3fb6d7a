"""A table made ready for fitting: shuffled, without copies, and in numbers."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.dummy import DummyClassifier, DummyRegressor
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

from ..arguments import shown
from ..forests import first_trees
from .copies import kinds_of_row, possible_copies, true_copies
from .encoding import encode
from .scoring import Metric
from .table import Table
from .target import FEWEST_ROWS


class Cases:
    """The rows are shuffled in a way that does not depend on the file's order.

    y holds places in `classes`, or in regression the target less `centre`, over `scale`. `places`
    gives each row's place in the table. Rows with one number in `together` may be copies.
    """

    def __init__(self, table: Table, keep_repeats: bool = False, seed: int = 0) -> None:
        if not isinstance(table, Table):
            raise TypeError(f"expected the result of fe.load_table, got {shown(table)}")
        kinds = kinds_of_row(pd.concat([table.X, table.y], axis=1))
        kinds = (kinds if keep_repeats else kinds[~true_copies(table)]).sort_values(kind="stable")
        if len(kinds) < FEWEST_ROWS:
            raise ValueError(
                f"too few rows: once repeats are set aside, {len(kinds)} are left. "
                "If each row is a separate case, pass keep_repeats=True"
            )
        self.table, self.seed = table, seed
        self.places = np.random.default_rng(seed).permutation(kinds.index)
        self.kinds = kinds[self.places].to_numpy()  # equal rows have one number
        X, y = table.X.iloc[self.places], table.y.iloc[self.places]
        self.together = self.places if keep_repeats else possible_copies(X, bool(table.ids))
        self.X, self.features = encode(X.rename(columns=table.label))
        self.owners = np.array([feature.column for feature in self.features])
        if table.task == "classification":
            self.y, self.classes = pd.factorize(y, sort=True)
        else:  # scikit-learn takes a node with a tiny variance for a pure one
            self.centre, self.scale, self.classes = y.mean(), y.std(), ()
            self.y = (y.to_numpy(float) - self.centre) / self.scale
        self.metric = Metric.suited_to(self.y)
        p = self.X.shape[1]
        self.usual_m = max(1, p // 3 if self.metric.is_numeric else int(p**0.5))
        self.cost = max(p, 15, len(self.classes))  # about how much work one training row is

    def in_own_terms(self, y: Any) -> Any:
        """Values of y as the table writes them."""
        if self.metric.is_numeric:
            return self.centre + self.scale * y
        return pd.Categorical.from_codes(y, self.classes)

    def baseline(self) -> Any:
        """An unfitted model of the mean, or of the commonest class."""
        return DummyRegressor() if self.metric.is_numeric else DummyClassifier()

    def tree(self, **settings: Any) -> Any:
        """An unfitted tree for this task."""
        kind = DecisionTreeRegressor if self.metric.is_numeric else DecisionTreeClassifier
        return kind(random_state=self.seed, **settings)

    def forest(self, B: int, m: int | None = None, **settings: Any) -> Any:
        """An unfitted forest for this task."""
        kind = RandomForestRegressor if self.metric.is_numeric else RandomForestClassifier
        return kind(B, max_features=m or self.usual_m, random_state=self.seed, **settings)

    def answers(self, forest: Any, X: Any, train: Any) -> Any:
        """What a forest, fitted to the rows `train`, predicts."""
        B = forest.n_estimators
        return self.metric.decide(first_trees(forest, X, B)[B], self.y[train])

    def sample(self, rows: Any, most: int) -> Any:
        """About `most` of these rows, in which a rare class gets more than its share."""
        if len(rows) <= most:
            return rows
        strata = np.zeros(len(rows), int) if self.metric.is_numeric else self.y[rows]
        counts = np.bincount(strata)
        quota = np.maximum(counts * most / len(rows), most / (4 * len(counts)))
        return rows[pd.Series(strata).groupby(strata).cumcount().to_numpy() < quota[strata]]
