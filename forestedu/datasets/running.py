"""The running example, and the population that it came from."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
from numpy.typing import ArrayLike
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.datasets import make_classification
from sklearn.model_selection import train_test_split

from ..arguments import Floats, numbers, whole_numbers
from .simulated import Rows

_NOISE_COLUMNS = 12


def running_example() -> tuple[Any, Any, Any, Any]:
    """X_train, X_test, y_train, y_test: 420 and 180 rows, 20 features, two classes."""
    X, y = make_classification(
        600, 20, n_informative=6, n_redundant=2, flip_y=0.05, class_sep=0.8, random_state=20260619
    )
    return tuple(train_test_split(X, y, test_size=0.3, stratify=y, random_state=0))


@cache
def _population() -> dict[str, Any]:
    """The parameters that make_classification drew for the running example."""
    text = (files(__package__) / "running_population.json").read_text(encoding="utf-8")
    return {name: np.array(value) for name, value in json.loads(text).items()}


def fresh_rows(n: int, random_state: int | None = 0) -> Rows:
    """X and y of n new rows from the population that the running example came from."""
    n, world, rng = int(whole_numbers("n", n)), _population(), np.random.default_rng(random_state)
    cluster = rng.integers(4, size=n)
    informative = rng.standard_normal((n, 6))
    for k, (centre, mixing) in enumerate(zip(world["centres"], world["mixing"], strict=True)):
        informative[cluster == k] = informative[cluster == k] @ mixing + centre
    noise = rng.standard_normal((n, _NOISE_COLUMNS))
    X = np.hstack([informative, informative @ world["redundant"], noise])[:, world["column_order"]]
    relabelled = rng.random(n) < world["relabel_probability"]
    return X, np.where(relabelled, rng.integers(2, size=n), cluster % 2)


def true_probability(X: ArrayLike) -> Floats:
    """The true chance of class 1 at each row of the running example's population."""
    world, rows = _population(), np.atleast_2d(numbers("X", X))
    if rows.shape[1:] != world["column_order"].shape:
        raise ValueError(f"X must have the running example's 20 columns, got shape {rows.shape}")
    informative = rows[:, np.argsort(world["column_order"])[:6]]
    log_densities = [
        np.atleast_1d(multivariate_normal(centre, mixing.T @ mixing).logpdf(informative))
        for centre, mixing in zip(world["centres"], world["mixing"], strict=True)
    ]
    odd_cluster = softmax(log_densities, axis=0)[1::2].sum(axis=0)
    coin = world["relabel_probability"]
    return (1 - coin) * odd_cluster + coin / 2


def column_roles() -> list[str]:
    """For each column of the running example: "informative", "redundant" or "noise"."""
    roles = ["informative"] * 6 + ["redundant"] * 2 + ["noise"] * _NOISE_COLUMNS
    return [roles[place] for place in _population()["column_order"]]
