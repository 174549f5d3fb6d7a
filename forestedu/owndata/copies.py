"""Equal rows: which are copies of one case, and which are separate cases that happen to match."""

from typing import Any

import numpy as np
import pandas as pd

from .columns import kind_of
from .table import Table

BLOCK = 8  # this many different rows, repeated in the same order, were pasted twice


def true_copies(table: Table) -> Any:
    """Which rows repeat an earlier one, identifiers and target too, in a way that chance cannot."""
    whole = pd.concat([table.X, table.aside[table.ids], table.y], axis=1)
    kinds = kinds_of_row(whole)
    repeated, counts = kinds.duplicated().to_numpy(), kinds.value_counts()
    if not repeated.any():
        return repeated
    is_rich = bool(table.ids) or _is_fine(whole[~repeated])
    if is_rich and 20 * _by_chance(whole) < repeated.sum():
        return repeated
    times = np.gcd.reduce(counts)  # how often the whole table was entered
    if times > 1 and len(counts) >= 10 and counts.nunique() > 1:
        return (kinds.groupby(kinds).cumcount() >= kinds.map(counts) / times).to_numpy()
    blocks = pd.DataFrame(np.lib.stride_tricks.sliding_window_view(kinds, BLOCK))
    pasted = blocks.duplicated() & np.diff(np.sort(blocks)).all(axis=1)
    return np.convolve(pasted, np.ones(BLOCK)) > 0


def possible_copies(X: pd.DataFrame, has_ids: bool) -> Any:
    """A number for each row. Rows share one if they match in X more often than chance explains."""
    kinds, own = kinds_of_row(X), -1 - np.arange(len(X))
    repeats = kinds.duplicated().sum()
    if not repeats or repeats <= 2 * (expected := _by_chance(X)) + 3 * expected**0.5:
        return own
    # Among a few coarse answers, a common combination is just a common answer.
    is_rare = kinds.map(kinds.value_counts()) <= 4
    suspect = _is_fine(X[~kinds.duplicated().to_numpy()]) | (is_rare & (not has_ids))
    return np.where(suspect, kinds, own) if kinds.nunique() >= 10 else own


def kinds_of_row(frame: pd.DataFrame) -> pd.Series:
    """A number for each row that depends on its values alone."""
    return pd.Series(pd.factorize(pd.util.hash_pandas_object(frame, index=False), sort=True)[0])


def _is_fine(rows: pd.DataFrame) -> bool:
    """Whether some measurement is precise enough to tell many cases apart."""
    measures = (column for _, column in rows.items() if kind_of(column) != "category")
    return any(column.nunique() >= min(50, max(0.8 * len(rows), 6)) for column in measures)


def _by_chance(frame: pd.DataFrame) -> int:
    """How many rows repeat once each column is shuffled by itself."""
    codes = [np.sort(pd.factorize(column, sort=True)[0]) for _, column in frame.items()]
    mixed = pd.DataFrame(np.random.default_rng(0).permuted(codes, axis=1).T)
    return int(kinds_of_row(mixed).duplicated().sum())
