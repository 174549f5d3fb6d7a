"""The functions that lesson06.toml names: references, known mistakes and trials."""

from typing import Any

from sklearn.datasets import load_diabetes
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeRegressor


def rows_to_fit(n: int, k: int, fold: int) -> list[int]:
    return [row for row in range(n) if row % k != fold]


def fold_itself(n: int, k: int, fold: int) -> Any:
    return list(range(fold, n, k))


def one_row_out(n: int, k: int, fold: int) -> Any:
    return [row for row in range(n) if row != fold]


def blocks(n: int, k: int, fold: int) -> Any:
    return [row for row in range(n) if row // (n // k) != fold]


ROWS_TO_FIT_TRIALS = [(6, 3, 0), (6, 3, 2), (7, 3, 0), (5, 2, 1), (4, 4, 1)]


def patients() -> tuple[Any, Any]:
    return load_diabetes(return_X_y=True, as_frame=True, scaled=False)


def first_half(patients: Any, progress: Any) -> Any:
    model = DecisionTreeRegressor(max_depth=2, random_state=0)
    return model.fit(patients[:200], progress[:200])


def tuned_leaves(patients: Any, progress: Any) -> Any:
    sizes = {"min_samples_leaf": [1, 5, 20, 50, 100]}
    search = GridSearchCV(DecisionTreeRegressor(random_state=0), sizes, cv=5)
    return search.fit(patients, progress)
