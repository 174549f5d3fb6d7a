"""Columns that a model should not be given. A column that may be a measurement stays."""

import re
from collections.abc import Collection
from typing import Any

import pandas as pd

from .columns import kind_of

_SURE = {"id", "ids", "uuid", "guid", "unnamed", "rownames"}
_LIKELY = {"key", "index", "idx", "no", "nr", "num", "number", "row", "order", "obs", "n", "#"}
_LIKELY |= {"serial", "sample", "case", "record", "code", "pid", "rank"}
CASES = {"subject", "patient", "participant", "person", "user", "customer", "student", "speaker"}
CASES |= {"sample", "record", "respondent"}
STEPS = {"year", "month", "week", "day", "time", "t", "period", "step"}


def words(name: str) -> list[str]:
    """The words of a name such as userID, PT08.S1 or "Sample Number", in small letters."""
    return re.findall(r"[^\W_]+|#", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name).lower())


def is_named_id(name: str) -> bool:
    """Whether a name says that its column identifies something."""
    parts = words(name) or [""]
    names_a_case = parts[0] in CASES and {*parts[1:]} <= {"no", "nr", "number", "#", "name", "code"}
    return names_a_case or bool({parts[0], parts[-1]} & _SURE)


def why_useless(X: pd.DataFrame, y: pd.Series, unnamed: list[str], kept: Collection[str]) -> Any:
    """Two mappings of column to reason: the empty or constant columns, and the identifiers."""
    empty = dict.fromkeys(X.columns[X.count() == 0], "it has no values")
    X = X.drop(columns=list(kept), errors="ignore")
    alike = X.loc[:, (X[:50] == X.iloc[0]).all()]  # a look at the top rules out most columns
    empty |= dict.fromkeys(alike.columns[(alike == alike.iloc[0]).all()], "it has only one value")
    floats = X.select_dtypes(float)
    measures = set(floats.columns[(floats[:1000] % 1 > 0).any()])
    if X.shape[1] > 3:  # a copied row has a copied identifier
        X = X[~X.iloc[:, :12].duplicated().to_numpy()]
    # 1, 2, 3, ... may be a dose, unless it heads a long table or follows the order of the classes.
    is_sorted = (y != y.shift()).sum() == y.nunique() < len(y) / 2
    suspects = {*X} if is_sorted else {*unnamed, *(X.columns[:1] if len(X) >= 100 else [])}
    reasons = {
        name: _why_identifier(X[name].dropna(), name in suspects)
        for name in X
        if name not in measures
    }
    return empty, {name: why for name, why in reasons.items() if why}


def _why_identifier(values: pd.Series, is_suspect: bool) -> str:
    kind, name, n = kind_of(values), str(values.name), len(values)
    if kind not in ("number", "category") or (kind == "number" and (values % 1 != 0).any()):
        return ""
    if (distinct := values.nunique()) < 10:
        return ""
    if is_named_id(name) and distinct >= min(n / 4, 50):
        return "it looks like an identifier"
    if distinct < 0.9 * n:
        return ""
    if kind == "category":
        return "nearly every row has its own value, like an identifier or free text"
    likely, counts = {*words(name)[-1:]} & _LIKELY, values.max() - values.min() < 1.1 * distinct
    from_the_start = values.min() in (0, 1) and not STEPS.intersection(words(name))
    if counts and (likely or (is_suspect and from_the_start)):
        return "it numbers the rows, like an identifier"
    return "it looks like an identifier" if likely and values.min() >= 100_000 else ""
