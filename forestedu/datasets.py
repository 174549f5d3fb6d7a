"""The course's data. All of it is generated, or comes with an installed package."""

import json
from functools import cache
from importlib.resources import files
from typing import Any

import numpy as np
import pandas as pd
from numpy.typing import ArrayLike, NDArray
from scipy.special import softmax
from scipy.stats import multivariate_normal
from sklearn.datasets import make_classification, make_moons
from sklearn.model_selection import train_test_split

from .arguments import Floats, numbers, shown, whole_numbers

__all__ = [
    "cars",
    "column_roles",
    "diagonal",
    "flip_labels",
    "fresh_rows",
    "glass",
    "noisy_moons",
    "rotate",
    "running_example",
    "strobl_null",
    "sum_of_normals",
    "titanic",
    "true_probability",
    "waveform",
    "xor",
]

Rows = tuple[Floats, NDArray[np.int64]]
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
    text = (files(__package__) / "data" / "running_population.json").read_text(encoding="utf-8")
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


def titanic() -> tuple[pd.DataFrame, pd.Series]:
    """Class (1 to 3), age and sex of the Titanic's passengers, and 1 for each who survived.

    Many ages are missing. One passenger of unknown class is left out. The data are public domain.
    """
    from bokeh_sampledata.titanic import data

    known = data[data["class"] != "*"].reset_index(drop=True)
    X = known[["class", "age"]].assign(female=(known["sex"] == "female").astype(int))
    X["class"] = X["class"].map({"1st": 1, "2nd": 2, "3rd": 3})
    return X, known["survived"]


def cars() -> tuple[pd.DataFrame, pd.Series]:
    """Six facts about 392 cars of 1970 to 1982, and their miles per US gallon.

    Displacement is in cubic inches, weight in pounds, and acceleration in seconds to 60 mph.
    Compiled by Donoho and Ramos (1982), and released as CC0.
    """
    from bokeh_sampledata.autompg import autompg

    X = autompg[["cyl", "displ", "hp", "weight", "accel", "yr"]].copy()
    X.columns = ["cylinders", "displacement", "horsepower", "weight", "acceleration", "year"]
    X["year"] += 1900
    return X, autompg["mpg"].copy()


def glass() -> tuple[pd.DataFrame, pd.Series]:
    """The refractive index and eight oxides of 214 pieces of glass, and which of six kinds each is.

    The forensic Glass Identification data, which are public domain.
    """
    from bokeh_sampledata.forensic_glass import data

    return data.drop(columns="type"), data["type"].copy()


def noisy_moons(n: int, noise_columns: int = 6, random_state: int | None = 0) -> Rows:
    """Two interlocking half-moons in columns 0 and 1, followed by columns of pure noise."""
    X, y = make_moons(n, noise=0.25, random_state=random_state)
    return np.c_[X, np.random.default_rng(random_state).standard_normal((n, noise_columns))], y


def diagonal(n: int, random_state: int | None = 0) -> Rows:
    """Points spread over a square, of class 1 above its diagonal."""
    X = np.random.default_rng(random_state).uniform(-1, 1, (n, 2))
    return X, (X[:, 1] > X[:, 0]).astype(int)


def rotate(X: ArrayLike, degrees: float) -> Floats:
    """Points of the plane, turned anticlockwise about the origin."""
    cos, sin = np.cos(np.radians(degrees)), np.sin(np.radians(degrees))
    return numbers("X", X) @ np.array([[cos, sin], [-sin, cos]])


def xor(n: int, noise_columns: int = 8, random_state: int | None = 0) -> Rows:
    """Class 1 where columns 0 and 1 differ in sign. The other columns are noise."""
    X = np.random.default_rng(random_state).uniform(-1, 1, (n, 2 + noise_columns))
    return X, ((X[:, 0] > 0) != (X[:, 1] > 0)).astype(int)


def strobl_null(n: int = 120, random_state: int | None = 0) -> Rows:
    """A coin-flip class and five useless features: one normal, four with 2, 4, 10, 20 values.

    The null case of Strobl, Boulesteix, Zeileis and Hothorn (2007).
    """
    rng = np.random.default_rng(random_state)
    X = np.c_[rng.standard_normal(n), rng.integers([2, 4, 10, 20], size=(n, 4))]
    return X, rng.integers(2, size=n)


def waveform(n: int, random_state: int | None = 0) -> Rows:
    """Breiman's three classes: each a random blend of two of three triangular waves, plus noise."""
    rng = np.random.default_rng(random_state)
    waves = np.maximum(6 - np.abs(np.arange(1, 22) - np.array([[7], [11], [15]])), 0)
    y, blend = rng.integers(3, size=n), rng.random((n, 1))
    return blend * waves[y] + (1 - blend) * waves[(y + 1) % 3] + rng.standard_normal((n, 21)), y


def sum_of_normals(n: int, random_state: int | None = 0) -> tuple[Floats, Floats]:
    """50 standard normal features; y is their sum over √50, plus standard normal noise."""
    rng = np.random.default_rng(random_state)
    X = rng.standard_normal((n, 50))
    return X, X.sum(axis=1) / np.sqrt(50) + rng.standard_normal(n)


def flip_labels(y: ArrayLike, share: float, random_state: int | None = 0) -> NDArray[np.int64]:
    """A copy of 0/1 labels with this share of them, picked at random, made wrong."""
    labels = np.asarray(y)
    if labels.ndim != 1 or not np.isin(labels, (0, 1)).all():
        raise ValueError(f"y must be a list of 0s and 1s, got {shown(y)}")
    if not 0 <= numbers("share", share) <= 1:
        raise ValueError(f"share must be from 0 to 1, got {shown(share)}")
    place = np.random.default_rng(random_state).permutation(len(labels))
    return labels.astype(int) ^ (place < round(share * len(labels)))
