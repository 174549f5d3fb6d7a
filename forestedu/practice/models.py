"""Compare a student's fitted model with the one that an exercise asks for."""

import warnings
from typing import Any

import numpy as np
import pandas as pd
from sklearn.base import BaseEstimator

from .answers import code_span, plain, quoted
from .kinds import Model

_NO_EFFECT = ("n_jobs", "verbose", "warm_start")


def model_fault(exercise: Model, model: Any) -> str:
    """What is wrong with a fitted model, or ""."""
    if not isinstance(model, BaseEstimator):
        return f"This one needs a fitted scikit-learn model, got {quoted(model)}."
    if not hasattr(model, "n_features_in_"):
        return "That model has not been fitted: call its `.fit` first."
    data = exercise.data()
    wanted, probe = exercise.answer(*data), _probe(data[0])
    if _alike(model, wanted, probe):
        return ""
    for fit, why in exercise.mistakes.items():
        if _alike(model, fit(*data), probe):
            return why
    return _difference(model, wanted, data[0])


def _probe(X: pd.DataFrame) -> pd.DataFrame:
    """The rows, and then mixtures of them: full trees fit their own rows whatever their splits."""
    return pd.concat([X, X.apply(np.random.default_rng(0).permutation)])


def _alike(model: Any, other: Any, probe: pd.DataFrame) -> bool:
    """Whether a model is of the other's kind, has learnt all that it has, and predicts the same."""
    learnt = {name for name in vars(other) if name.endswith("_")} - {"feature_names_in_"}
    if type(model) is not type(other) or not learnt <= set(vars(model)):
        return False
    if getattr(model, "n_splits_", None) != getattr(other, "n_splits_", None):
        return False  # a search on other folds may choose the same setting
    method = "predict_proba" if hasattr(other, "predict_proba") else "predict"
    try:
        with warnings.catch_warnings(action="ignore"):  # a model fitted without column names
            return np.allclose(getattr(model, method)(probe), getattr(other, method)(probe))
    except (ValueError, AttributeError, TypeError):  # other columns, or other classes
        return False


def _difference(model: Any, wanted: Any, X: pd.DataFrame) -> str:
    """The first way in which a model is not the one wanted."""
    given = {"the model": model} | model.get_params()
    for name, value in ({"the model": wanted} | wanted.get_params()).items():
        mine, theirs = _setting(given.get(name)), _setting(value)
        if mine != theirs and not name.endswith(_NO_EFFECT):
            label = name if name == "the model" else code_span(name.replace("__", "."))
            return f"The task needs {label} to be {quoted(theirs)}, and yours is {quoted(mine)}."
    if (
        list(getattr(model, "feature_names_in_", X)) != list(X)
        or model.n_features_in_ != X.shape[1]
    ):
        return f"It was fitted to other columns than the task's, which are {quoted(list(X))}."
    return (
        "Its hyperparameters are right, but it was fitted to other rows or another target. "
        f"The task has {len(X)} rows to fit."
    )


def _setting(value: Any) -> Any:
    """A hyperparameter in a form that can be compared. A model inside counts by its kind."""
    if isinstance(value, dict):
        return {key: _setting(item) for key, item in value.items()}
    if isinstance(value := plain(value), list):
        return [_setting(item) for item in value]
    if isinstance(value, BaseEstimator):
        return type(value)
    is_plain = isinstance(value, str | int | float | None) and value == value  # NaN is not
    return value if is_plain else repr(value)
