"""The functions that lesson06.toml names: references, known mistakes and trials."""

from typing import Any


def rows_to_fit(n: int, k: int, fold: int) -> list[int]:
    return [row for row in range(n) if row % k != fold]


def fold_itself(n: int, k: int, fold: int) -> Any:
    return list(range(fold, n, k))


def one_row_out(n: int, k: int, fold: int) -> Any:
    return [row for row in range(n) if row != fold]


def blocks(n: int, k: int, fold: int) -> Any:
    return [row for row in range(n) if row // (n // k) != fold]


ROWS_TO_FIT_TRIALS = [(6, 3, 0), (6, 3, 2), (7, 3, 0), (5, 2, 1), (4, 4, 1)]
