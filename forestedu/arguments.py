"""Checks on what a student passes in, with errors that say what to change."""

import reprlib
from numbers import Real
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats = NDArray[np.float64]


def shown(value: Any) -> str:
    """A value as the student might have typed it, cut short if it is long."""
    return reprlib.repr(value.tolist() if isinstance(value, np.ndarray | np.generic) else value)


def numbers(name: str, values: ArrayLike) -> Floats:
    """The values as an array of finite floats."""
    try:
        array = np.asarray(values, dtype=float)
    except (TypeError, ValueError):
        raise ValueError(f"{name} must be numbers, got {shown(values)}") from None
    if not np.isfinite(array).all():
        raise ValueError(f"{name} must hold no NaN, gap or infinity, got {shown(values)}")
    return array


def whole_numbers(name: str, values: ArrayLike, least: int = 1) -> Floats:
    """The values as an array, each a whole number no smaller than `least`."""
    array = numbers(name, values)
    if (array < least).any() or (array % 1 != 0).any():
        raise ValueError(f"{name} must be a whole number, at least {least}, got {shown(values)}")
    return array


def class_counts(counts: ArrayLike, may_be_empty: bool = False) -> Floats:
    """One count for each class, none negative."""
    array = numbers("counts", counts)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"counts must list one count a class, like [6, 4], got {shown(counts)}")
    if (array < 0).any():
        raise ValueError(f"counts must not be negative, got {shown(counts)}")
    if array.sum() == 0 and not may_be_empty:
        raise ValueError(f"counts must hold at least one row, got {shown(counts)}")
    return array


def one_of(name: str, value: str, options: dict[str, Any]) -> Any:
    """The option that `value` names."""
    if not isinstance(value, str) or value not in options:
        raise ValueError(f"{name} must be one of {', '.join(map(repr, options))}, got {value!r}")
    return options[value]


def positive(name: str, value: Any, most: float = np.inf) -> float:
    """One number above 0, and no larger than `most`."""
    if not isinstance(value, Real) or not 0 < float(value) <= most or np.isinf(float(value)):
        limit = f" and at most {most}" if most < np.inf else ""
        raise ValueError(f"{name} must be a number above 0{limit}, got {shown(value)}")
    return float(value)


def not_negative(name: str, values: ArrayLike) -> Floats:
    """A list of one or more numbers, none below 0."""
    array = numbers(name, values)
    if array.ndim != 1 or array.size == 0 or (array < 0).any():
        raise ValueError(f"{name} must be numbers that are not negative, got {shown(values)}")
    return array


def targets(y: ArrayLike, n: int) -> Any:
    """y as a flat array, with a class or a number for each of n rows."""
    labels = np.asarray(y)
    if labels.shape not in ((n,), (n, 1)):
        raise ValueError(f"y must hold one value for each of the {n} rows, got {labels.shape}")
    for row, label in enumerate(np.asarray(y, dtype=object).ravel()):
        if not isinstance(label, str) and str(label) in ("None", "nan", "<NA>", "inf", "-inf"):
            raise ValueError(f"y has NaN or no usable value in row {row}: drop that row first")
    return labels.ravel()


def float_or_array(result: Floats) -> Any:
    """A plain float if the arguments were plain numbers, and otherwise the array."""
    return result if result.ndim else float(result)


def feature_matrix(X: ArrayLike) -> Floats:
    """X as an array [row, feature], rounded to single precision as scikit-learn's trees do."""
    try:
        with np.errstate(over="ignore"):
            rows = np.asarray(X, dtype=np.float32).astype(float)
    except (TypeError, ValueError) as error:
        raise ValueError(f"X must be a table of numbers, with no text or NaN: {error}") from None
    if rows.ndim != 2 or rows.size == 0:
        raise ValueError(
            f"X must be a table with at least one row and one column, got shape {rows.shape}; "
            "for a single feature use x.reshape(-1, 1)"
        )
    if not np.isfinite(rows).all():
        row, column = np.argwhere(~np.isfinite(rows))[0]
        found = "NaN" if np.isnan(rows[row, column]) else "an infinite or huge value"
        raise ValueError(f"X has {found} in row {row}, column {column}: fill it or drop the row")
    return rows
