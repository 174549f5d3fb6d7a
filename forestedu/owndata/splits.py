"""Ways to hold rows out. Each answers its own question about new rows."""

import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd
from sklearn.model_selection import GroupKFold, KFold, PredefinedSplit, StratifiedKFold

from .cases import Cases

FOLDS = 5
WORK = 125_000  # training rows times features, summed over the folds
ROWS_AT_ANY_COST = 400
FEWEST_TESTED = 60  # rows or groups; more folds are run until there are so many

Folds = list[tuple[Any, Any]]


@dataclass(frozen=True, eq=False)
class Split:
    """`question` ends "How well does it predict ...". Rows of one of `groups` share their luck."""

    question: str
    folds: Folds
    groups: Any = None
    column: str | None = None  # a feature whose values are the groups, where that is only a guess
    has_column: bool = True

    def affordable(self, cases: Cases, like: "Split | None" = None) -> Folds:
        """As many folds, with as many training rows, as there is time for; or as `like` gets."""
        model, most = like or self, WORK // cases.cost
        train, test = model.folds[0]
        tested = len(test) if model.groups is None else len(set(model.groups[test]))
        count = max(most // len(train), math.ceil(FEWEST_TESTED / tested))
        most = max(most // min(count, len(model.folds)), ROWS_AT_ANY_COST)
        return [(cases.sample(train, most), test) for train, test in self.folds[:count]]


def at_random(cases: Cases) -> Split:
    """Five shuffled folds, with the classes shared out evenly."""
    y, fold = cases.y, np.zeros(len(cases.y), int)
    kind = KFold if cases.metric.is_numeric or np.bincount(y).max() < FOLDS else StratifiedKFold
    with warnings.catch_warnings(action="ignore"):  # of a class with under five rows
        for k, (_, test) in enumerate(kind(FOLDS).split(y, y)):
            fold[test] = k
    return Split(
        "a row like these, drawn at random", [*PredefinedSplit(_joined(cases, fold)).split()]
    )


def by_group(cases: Cases, values: pd.Series, is_guess: bool = False) -> Split:
    """Each group's rows in one fold. A row whose group is missing is a group of its own."""
    codes = pd.factorize(values, sort=True)[0]
    groups = _joined(cases, np.where(codes < 0, -1 - np.arange(len(codes)), codes))
    kind = GroupKFold(min(FOLDS, len(set(groups))), shuffle=True, random_state=cases.seed)
    folds = [*kind.split(groups, groups=groups)]
    return Split(f"a row of a new {values.name}", folds, groups, values.name if is_guess else None)


def by_stretch(cases: Cases, along: Any) -> Split:
    """Five stretches of neighbouring rows, where `along` runs from 0 to 1 down the file."""
    pieces = _joined(cases, (along * 4 * FOLDS).astype(int))
    folds = [*PredefinedSplit(pieces // 4).split()]
    return Split("a row from another stretch of the file", folds, pieces, has_column=False)


def by_time(cases: Cases, moments: pd.Series) -> Split:
    """Train on the earlier rows, and test on about the last fifth. Undated rows are not used."""
    along = _joined(cases, moments.rank(method="min").to_numpy()) / moments.count()
    starts = np.unique(along[along > np.nanmin(along)])
    start = starts[np.abs(starts - 0.8).argmin()]
    folds = [(np.flatnonzero(along < start), np.flatnonzero(along >= start))]
    return Split(f"a later row, by {moments.name}", folds, np.nan_to_num(along * 100).astype(int))


def _joined(cases: Cases, values: Any) -> Any:
    """The values, with possible copies all given the first one's, so that they stay together."""
    return pd.Series(values).groupby(cases.together).transform("first").to_numpy()
