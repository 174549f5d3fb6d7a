"""Choose the split that a score should rest on, by trying whether the score falls under it."""

from typing import NamedTuple

import numpy as np
import pandas as pd

from . import candidates, splits
from .cases import Cases
from .columns import kind_of
from .loading import column_called
from .splits import Folds, Split

Choice = str | bool | None  # a column's name, None to look for one, or False not to look
TRIAL_TREES = 15


class Fall(NamedTuple):
    size: float
    is_clear: bool


def choose_split(cases: Cases, group: Choice, time: Choice) -> tuple[Split, Split, list[str]]:
    """The split to rely on, the random one, and a note on each other one that was tried."""
    columns = pd.concat([cases.table.X, cases.table.aside], axis=1)
    columns = columns.iloc[cases.places].reset_index(drop=True)
    asked, found, shuffled = list[Split](), list[Split](), splits.at_random(cases)
    if time is None:
        found += candidates.in_time(cases, columns)
    elif time is not False:
        moments = _chosen(columns, time, "time")
        if kind_of(moments) == "category":
            raise ValueError(f"time= needs dates or numbers, and {moments.name!r} holds text")
        asked.append(splits.by_time(cases, moments))
    if group is None:
        found += candidates.in_groups(cases, columns)
    elif group is not False:
        asked.append(splits.by_group(cases, _chosen(columns, group, "group")))
    falls = {split: _fall(cases, split, shuffled) for split in [*asked, *found]}
    fallen = [split for split in found if falls[split].is_clear]
    # A few late rows may not prove a fall themselves, yet confirm one that other rows have proved.
    proved = max((falls[split].size for split in fallen), default=np.inf)
    fallen += [split for split in found if falls[split].size > proved and not split.column]
    explained = [split for split in fallen if split.has_column]
    best = max(asked or explained or fallen, key=lambda split: falls[split].size, default=shuffled)
    notes = [
        f"Also tested: {split.question}. The score "
        + (f"falls by about {size:.2f}." if is_clear else "does not clearly fall.")
        for split, (size, is_clear) in falls.items()
        if split is not best and (is_clear or not split.column)
    ]
    return best, shuffled, notes


def held_out_losses(cases: Cases, folds: Folds, B: int, without: str | None = None) -> pd.DataFrame:
    """The losses of a forest and of the baseline, for each test row."""
    hidden = cases.table.X.columns[cases.owners] == without
    X, y, parts = np.where(hidden, np.float32(0), cases.X), cases.y, []
    for train, test in folds:
        forest = cases.answers(cases.forest(B).fit(X[train], y[train]), X[test], train)
        baseline = cases.baseline().fit(X[train], y[train]).predict(X[test])
        losses = cases.metric.losses(y[test], np.array([forest, baseline]))
        parts.append(pd.DataFrame(losses.T, test, ["forest", "baseline"]))
    return pd.concat(parts)


def _fall(cases: Cases, split: Split, shuffled: Split) -> Fall:
    """How much worse a small forest does on the same rows under this split."""
    folds = split.affordable(cases), shuffled.affordable(cases, like=split)
    careful, usual = (held_out_losses(cases, each, TRIAL_TREES, split.column) for each in folds)
    rise = (careful - usual).dropna()
    if len(rise) < 2:
        return Fall(0, False)
    # An ordinary feature is no group just because it matters, and then the baseline falls too.
    rises = rise["forest"] - rise["baseline"] if split.column else rise["forest"]
    weights = cases.metric.weights(cases.y[rise.index])
    fall, error = weights @ rises, np.std(weights * rises) * len(rise) ** 0.5
    # The error leaves out the luck of the training rows, so three errors are too few.
    chance = (3.3 + 10 / len(rise)) * error
    worth_saying = np.clip(0.4 * weights @ usual["forest"][rise.index], 0.02, 0.05)
    return Fall(fall, fall > max(chance, worth_saying))


def _chosen(columns: pd.DataFrame, wanted: object, option: str) -> pd.Series:
    need = f"{option}= needs a column with several values, other than the target."
    column = columns[column_called(wanted, list(columns), need)]
    if column.nunique() < 2:
        raise ValueError(need)
    return column
