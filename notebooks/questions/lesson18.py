"""The functions that lesson18.toml names: references, known mistakes and trials."""

from typing import Any

from sklearn.datasets import load_diabetes
from sklearn.model_selection import RandomizedSearchCV


def diabetes() -> tuple[Any, Any]:
    return load_diabetes(return_X_y=True, as_frame=True)


def tree_search(patients: Any, progress: Any) -> Any:
    from sklearn.tree import DecisionTreeRegressor

    one_tree, sizes = DecisionTreeRegressor(random_state=0), {"min_samples_leaf": range(1, 61)}
    among_trees = RandomizedSearchCV(one_tree, sizes, n_iter=10, cv=3, random_state=0)
    return among_trees.fit(patients, progress)


def group_folds(groups: Any, k: int) -> list[int]:
    names = sorted(set(groups))
    return [names.index(group) % k for group in groups]


def rows_in_turn(groups: Any, k: int) -> list[int]:
    return [row % k for row in range(len(groups))]


def in_order_of_appearance(groups: Any, k: int) -> list[int]:
    return group_folds([list(groups).index(group) for group in groups], k)


GROUP_FOLD_TRIALS = [
    (["a", "a", "b", "b", "c"], 2),
    (["Peru", "Chad", "Peru", "Fiji", "Oman", "Chad"], 3),
    ([40, 10, 10, 30, 20, 50, 40], 2),
]
