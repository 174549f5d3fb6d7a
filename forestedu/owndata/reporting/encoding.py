"""A table's columns as the numbers that trees need. The target plays no part in this."""

import calendar
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..tables.columns import kind_of

MOST_FLAGS = 10  # a category column gets a 0/1 feature for each of its commonest values


@dataclass(frozen=True)
class Feature:
    """One encoded feature. It holds k for the value `levels[k]`, or is 1 for the value `flag`."""

    column: int
    name: str
    levels: Any = None
    flag: str | None = None
    ordered: bool = True

    def branches(self, threshold: float) -> tuple[str, str]:
        """The two sides of a split on this feature, in the table's own words and units."""
        if self.flag is not None:
            return f"{self.name} is not {self.flag}", f"{self.name} is {self.flag}"
        if threshold >= len(self.levels) - 1:
            return f"{self.name} has a value", f"{self.name} is a gap"
        last = self.levels[int(threshold)]
        if not self.ordered:
            common = f"one of its {int(threshold) + 1:,} commonest values"
            return f"{self.name} has {common}", f"{self.name} has a rarer value"
        text = f"{last:.7g}" if isinstance(last, float) else str(last).removesuffix(" 00:00:00")
        return f"{self.name} ≤ {text}", f"{self.name} > {text}"


def encode(X: pd.DataFrame) -> tuple[Any, list[Feature]]:
    """An array [row, feature], and what each feature is. A gap among numbers stays NaN."""
    features, arrays = [], []
    for place, (name, column) in enumerate(X.items()):
        kind = kind_of(column)
        if kind == "category":
            encoded = _from_categories(place, name, column)
        elif kind == "date":
            encoded = _from_dates(place, name, column)
        else:
            encoded = [_ranks(place, name, column)]
        features += [feature for feature, _ in encoded]
        arrays += [values for _, values in encoded]
    return np.stack(arrays, axis=1, dtype=np.float32), features


def _ranks(place: int, name: str, column: pd.Series) -> tuple[Feature, Any]:
    """Trees use only the order of values, and ranks survive single precision at any scale."""
    codes, levels = pd.factorize(column, sort=True)
    return Feature(place, name, levels), np.where(codes < 0, np.nan, codes).astype(np.float32)


def _from_dates(place: int, name: str, dates: pd.Series) -> list[tuple[Feature, Any]]:
    """The moment itself, and those parts of it that come round again."""
    weekdays = dates.dt.day_of_week.map(dict(enumerate(calendar.day_name)))
    parts = {
        "month": dates.dt.month,
        "weekday": weekdays.astype(pd.CategoricalDtype(list(calendar.day_name), ordered=True)),
        "hour": dates.dt.hour,
    }
    varied = {f"{name} ({part})": values for part, values in parts.items() if values.nunique() > 1}
    return [_ranks(place, *item) for item in ({name: dates} | varied).items()]


def _from_categories(place: int, name: str, column: pd.Series) -> list[tuple[Feature, Any]]:
    column = column.fillna("a gap")
    counts = column.value_counts(sort=False).sort_index()  # ties must not follow the rows' order
    levels = counts.sort_values(ascending=False, kind="stable").index
    codes = levels.get_indexer(column)
    flags = 1 if len(levels) == 2 else MOST_FLAGS
    if len(levels) > MOST_FLAGS:  # the rank below serves for values in under 1% of the rows
        flags = min(flags, np.sum(counts >= len(column) / 100))
    encoded = [
        (Feature(place, name, flag=level), codes == k) for k, level in enumerate(levels[:flags])
    ]
    if len(levels) > MOST_FLAGS:
        encoded.append((Feature(place, name, levels, ordered=False), codes))
    return encoded
