"""Small made-up problems, each of which shows one thing."""

import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.special import expit
from sklearn.datasets import make_moons

from ..arguments import Floats, numbers, shown

Rows = tuple[Floats, NDArray[np.int64]]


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


def many_levels(n: int, levels: int, random_state: int | None = 0) -> Rows:
    """Column 0 numbers a row's category, columns 1 and 2 matter too, and 3 to 5 are noise.

    Each category adds its own amount to the log-odds of class 1. The amounts are evenly spaced
    from −3 to 3, and are dealt to the categories in an order that depends on `levels` alone.
    """
    effects = np.random.default_rng(levels).permutation(np.linspace(-3, 3, levels))
    rng = np.random.default_rng(random_state)
    category, others = rng.integers(levels, size=n), rng.standard_normal((n, 5))
    chance = expit(effects[category] + others[:, 0] + others[:, 1])
    return np.c_[category, others], (rng.random(n) < chance).astype(int)


def patients(
    n: int, visits: int, change: float = 0.0, random_state: int | None = 0
) -> tuple[Floats, NDArray[np.int64], NDArray[np.int64]]:
    """Five measurements at each visit of n patients, a coin-flip diagnosis, and whose row it is.

    `change` is the standard deviation between one patient's visits. Between patients it is 1.
    """
    rng = np.random.default_rng(random_state)
    usual, diagnosis = rng.standard_normal((n, 5)), rng.integers(2, size=n)
    who = np.repeat(np.arange(n), visits)
    return usual[who] + change * rng.standard_normal((len(who), 5)), diagnosis[who], who


def widening_wave(n: int, random_state: int | None = 0) -> tuple[Floats, Floats]:
    """One feature x from 0 to 10; y is 2 sin x, plus noise of standard deviation 0.2 + 0.15x."""
    rng = np.random.default_rng(random_state)
    x = rng.uniform(0, 10, n)
    return x.reshape(-1, 1), 2 * np.sin(x) + (0.2 + 0.15 * x) * rng.standard_normal(n)
