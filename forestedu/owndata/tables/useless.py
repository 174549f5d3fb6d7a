"""Columns that a model should not be given: empty ones, constant ones and identifiers."""

import re

import pandas as pd

from .columns import kind_of

_ID_WORDS = {"id", "uuid", "guid", "key", "index", "idx", "no", "nr", "number", "row", "rownames"}


def useless_columns(X: pd.DataFrame, first: str) -> dict[str, str]:
    """Each column to leave out, with the reason. `first` names the file's first column."""
    if X.empty:
        return {}
    hashes = pd.util.hash_pandas_object(X, index=False)
    once = X[~hashes.duplicated().to_numpy()]  # a copied row has a copied identifier
    return {name: why for name in X if (why := _why_useless(once[name], name == first))}


def _why_useless(column: pd.Series, is_first: bool) -> str:
    values = column.dropna()
    n, kind = len(values), kind_of(column)
    if n == 0:
        return "it has no values"
    if n == len(column) and (values == values.iloc[0]).all():
        return "it has only one value"
    is_measure = kind == "date" or (kind == "number" and (values != values.round()).any())
    if is_measure or (distinct := values.nunique()) < 10:
        return ""
    own = distinct >= 0.9 * n
    if _named_like_an_id(str(column.name)) and distinct >= min(n / 4, 50):
        return "it looks like an identifier" + (
            "" if own else ", and repeats: rows about the same thing can flatter a score"
        )
    if kind == "category":
        return "nearly every row has its own value, like an identifier or free text" * own
    if "year" in str(column.name).lower():
        return ""
    counts_rows = values.max() - values.min() < 1.1 * distinct or (
        is_first and values.is_monotonic_increasing
    )
    return "it numbers the rows, like an identifier" * bool(distinct >= 0.98 * n and counts_rows)


def _named_like_an_id(name: str) -> bool:
    words = [word.lower() for word in re.findall(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+", name)]
    return bool(words) and (words[-1] in _ID_WORDS or words[0] in ("id", "unnamed"))
