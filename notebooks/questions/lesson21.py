"""The functions that lesson21.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.ensemble import RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe


def draw_samples(n: int, B: int, seed: int) -> Any:
    return np.random.default_rng(seed).integers(n, size=(B, n))


def shuffled_rows(n: int, B: int, seed: int) -> Any:
    return np.random.default_rng(seed).permuted(np.tile(np.arange(n), (B, 1)), axis=1)


def one_sample_repeated(n: int, B: int, seed: int) -> Any:
    return np.tile(draw_samples(n, 1, seed), (B, 1))


def judge_samples(result: Any, n: int, B: int, seed: int) -> str:
    samples = np.asarray(result)
    if samples.shape != (B, n) or samples.dtype.kind not in "iu":
        return f"It should be whole numbers in the shape ({B}, {n})."
    if all(len(set(rows)) == n for rows in samples):
        return "No sample holds a row twice."
    if len(np.unique(samples, axis=0)) == 1:
        return "All the samples are the same."
    if set(samples.ravel()) != set(range(n)):
        return f"So many draws should reach every row from 0 to {n - 1}, and no other."
    return ""


SAMPLE_TRIALS = [(5, 30, 0), (8, 40, 1), (20, 25, 2)]


def grow_trees(X: Any, y: Any, samples: Any, m: int) -> list[Any]:
    return [
        DecisionTreeClassifier(max_features=m, random_state=b).fit(X[rows], y[rows])
        for b, rows in enumerate(samples)
    ]


def bagged_trees(X: Any, y: Any, samples: Any, m: int) -> list[Any]:
    return grow_trees(X, y, samples, X.shape[1])


def one_seed_for_all(X: Any, y: Any, samples: Any, m: int) -> list[Any]:
    return [grow_trees(X, y, [rows], m)[0] for rows in samples]


def trees_on_all_rows(X: Any, y: Any, samples: Any, m: int) -> list[Any]:
    return grow_trees(X, y, np.tile(np.arange(len(y)), (len(samples), 1)), m)


def judge_trees(trees: Any, X: Any, y: Any, samples: Any, m: int) -> str:
    if len(trees) != len(samples) or not all(hasattr(tree, "tree_") for tree in trees):
        return f"It should be a list of {len(samples)} fitted trees."
    if any(tree.max_features != m for tree in trees):
        return f"Each split should be offered {m} of the features."
    if [tree.random_state for tree in trees] != list(range(len(trees))):
        return "The trees' seeds should be 0, 1, 2 and so on."
    for tree, wanted in zip(trees, grow_trees(X, y, samples, m), strict=True):
        if not np.array_equal(tree.tree_.threshold, wanted.tree_.threshold):
            return "A tree is not the full tree of its own sample."
    return ""


def vote_share(trees: Any, X: Any) -> Any:
    return np.mean([tree.predict(X) for tree in trees], axis=0)


def majority(trees: Any, X: Any) -> Any:
    return (vote_share(trees, X) > 0.5).astype(int)


def mean_of_each_tree(trees: Any, X: Any) -> Any:
    return [tree.predict(X).mean() for tree in trees]


def oob_accuracy(trees: Any, samples: Any, X: Any, y: Any) -> float:
    voters, ones = np.zeros(len(y)), np.zeros(len(y))
    for tree, rows in zip(trees, samples, strict=True):
        out = ~np.isin(np.arange(len(y)), rows)
        voters += out
        ones += out * tree.predict(X)
    right = (ones > voters / 2) == y
    return float(right[voters > 0].mean())


def every_tree_votes(trees: Any, samples: Any, X: Any, y: Any) -> float:
    return float(np.mean(majority(trees, X) == y))


def no_vote_is_class_0(trees: Any, samples: Any, X: Any, y: Any) -> float:
    out = np.array([~np.isin(np.arange(len(y)), rows) for rows in samples])
    ones = np.sum(out * [tree.predict(X) for tree in trees], axis=0)
    return float(np.mean((ones > out.sum(axis=0) / 2) == y))


def oob_importance(trees: Any, samples: Any, X: Any, y: Any, j: int) -> float:
    falls = []
    for tree, rows in zip(trees, samples, strict=True):
        out = np.setdiff1d(np.arange(len(y)), rows)
        changed = X[out]
        changed[:, j] = X[out, j][::-1]
        falls.append(
            np.mean(tree.predict(X[out]) == y[out]) - np.mean(tree.predict(changed) == y[out])
        )
    return float(np.mean(falls))


def on_all_rows(trees: Any, samples: Any, X: Any, y: Any, j: int) -> float:
    return oob_importance(trees, [[] for _ in trees], X, y, j)


def rise_not_fall(trees: Any, samples: Any, X: Any, y: Any, j: int) -> float:
    return -oob_importance(trees, samples, X, y, j)


def _small_forest(n: int, B: int, seed: int) -> tuple[Any, Any, Any, Any]:
    """Trees, samples, X and y."""
    X, y = fe.datasets.noisy_moons(n, noise_columns=1, random_state=seed)
    samples = draw_samples(n, B, seed)
    return grow_trees(X.round(1), y, samples, 1), samples, X.round(1), y


OOB_TRIALS = [_small_forest(8, 3, 0), _small_forest(30, 4, 1), _small_forest(40, 9, 2)]
TREE_TRIALS = [(X, y, samples[:3], 1 + len(samples) % 2) for _, samples, X, y in OOB_TRIALS]
VOTE_TRIALS = [(trees, X[:8]) for trees, _, X, _ in OOB_TRIALS]
IMPORTANCE_TRIALS = [(*trial, j) for trial in OOB_TRIALS for j in (1, 0)]


def rain_rows() -> tuple[Any, Any, Any]:
    days, wet = fe.datasets.rain()
    return pd.get_dummies(days.drop(columns="date")), wet, days["date"] < "2015-01-01"


def rain_forest(plain: Any, wet: Any, early: Any) -> Any:
    first = RandomForestClassifier(100, min_samples_leaf=20, random_state=0)
    return first.fit(plain[early], wet[early])


def fitted_to_everything(plain: Any, wet: Any, early: Any) -> Any:
    return rain_forest(plain, wet, slice(None))
