"""The column to be predicted: which task it sets, and whether there is enough of it."""

import pandas as pd

from .columns import kind_of

TASKS = ("classification", "regression")
FEWEST_ROWS = 10
MOST_CLASSES = 100


def read_target(y: pd.Series, task: str | None, notes: list[str]) -> tuple[pd.Series, str]:
    """The target without its gaps, and the task."""
    name, kind, gaps = y.name, kind_of(y), y.index[y.isna()]
    y = y.dropna()
    if len(gaps):
        notes.append(f"Rows left out for a missing target: {len(gaps):,}, from row {gaps[0]}.")
    if len(y) < FEWEST_ROWS:
        raise ValueError(
            f"too few rows: {len(y)} have a value for {name!r}, and at least {FEWEST_ROWS} are "
            "needed to train on some and test on the others"
        )
    distinct = y.nunique()
    if distinct == 1:
        raise ValueError(f"the target {name!r} has only one value, {y.iloc[0]}: nothing to predict")
    if kind in ("date", "time"):
        raise ValueError(f"the target {name!r} holds {kind}s: turn them into days or minutes")
    if kind == "category" and task == "regression":
        raise ValueError(
            f"regression needs numbers, but {name!r} has {y.iloc[0]!r} in row {y.index[0]}"
        )
    whole = kind == "number" and bool(((y % 1 == 0) & (y.abs() < 1e15)).all())
    if task is None:
        few = distinct == 2 or (whole and distinct <= min(10, len(y) / 4))
        task = "classification" if kind == "category" or few else "regression"
        if few and distinct > 2 and kind == "number":
            notes.append(
                f"The target's {distinct} whole numbers were taken as classes. "
                "If they are amounts, pass task='regression'."
            )
    if task == "classification" and distinct > min(MOST_CLASSES, len(y) / 2):
        raise ValueError(
            f"the target {name!r} has {distinct:,} different values in {len(y):,} rows, too many "
            "to be classes: group them, or choose another target or task"
        )
    return (y.astype("int64") if whole and task == "classification" else y), task
