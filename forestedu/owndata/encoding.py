"""A table's columns as the numbers that trees need. The target plays no part in this."""

from collections.abc import Iterator
from itertools import chain
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from .columns import kind_of
from .page import written

MOST_FLAGS = 10  # a category column gets a 0/1 feature for each of its commonest values
_WEEK = pd.CategoricalDtype(pd.date_range("2024-01-01", periods=7).day_name())


class Feature(NamedTuple):
    """One encoded feature. It holds k for the value `levels[k]`, or is 1 for the value `flag`."""

    column: int
    name: str
    levels: Any = None
    flag: str | None = None
    has_gaps: bool = False

    def branches(self, threshold: float) -> tuple[str, str]:
        """The two sides of a split, in the table's own words. A missing value counts as -1."""
        if self.flag is not None:
            return f"{self.name} is not {self.flag}", f"{self.name} is {self.flag}"
        if threshold < 0:
            return f"{self.name} is missing", f"{self.name} has a value"
        if self.levels is None:
            common = f"one of its {int(threshold) + 1:,} commonest values"
            return f"{self.name} has {common}", f"{self.name} has a rarer value"
        last, gaps = written(self.levels[int(threshold)]), " or missing" if self.has_gaps else ""
        return f"{self.name} ≤ {last}{gaps}", f"{self.name} > {last}"


def encode(X: pd.DataFrame) -> tuple[Any, list[Feature]]:
    """An array [row, feature], and what each feature is. A missing number stays NaN."""
    encoded = (_features(j, name, column) for j, (name, column) in enumerate(X.items()))
    features, arrays = zip(*chain(*encoded), strict=True)
    return np.stack(arrays, axis=1, dtype=np.float32), list(features)


def _features(j: int, name: str, column: pd.Series) -> Iterator[tuple[Feature, Any]]:
    if kind_of(column) == "category":
        column = column.fillna("missing")
        counts = column.value_counts().sort_index().sort_values(ascending=False, kind="stable")
        many = len(counts) > MOST_FLAGS
        flagged = counts[counts >= len(column) / 100].index[:MOST_FLAGS] if many else counts.index
        flags = pd.get_dummies(column.where(column.isin(flagged)), drop_first=len(counts) == 2)
        yield from ((Feature(j, name, flag=label), flag) for label, flag in flags.items())
        if many:  # its rank by frequency stands for every value that has no flag
            yield Feature(j, name), counts.index.get_indexer(column)
        return
    parts = {name: column}
    if kind_of(column) == "date":  # and those parts of it that come round again
        weekday = column.dt.day_name().astype(_WEEK)
        cycles = {"month": column.dt.month, "weekday": weekday, "hour": column.dt.hour}
        parts |= {f"{name} ({part})": c for part, c in cycles.items() if c.nunique() > 1}
    for label, values in parts.items():
        # Trees use only the order of values, and ranks survive single precision at any scale.
        ranks, levels = pd.factorize(values, sort=True)
        yield Feature(j, label, levels, has_gaps=values.hasnans), np.where(ranks < 0, np.nan, ranks)
