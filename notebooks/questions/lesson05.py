"""The functions that lesson05.toml names: references, known mistakes and trials."""

from typing import Any

from sklearn.tree import DecisionTreeRegressor

import forestedu as fe


def step_predict(x: float, cuts: Any, heights: Any) -> Any:
    cuts_passed = sum(x > cut for cut in cuts)
    return heights[cuts_passed]


def cut_goes_right(x: float, cuts: Any, heights: Any) -> Any:
    return heights[sum(x >= cut for cut in cuts)]


def no_last_step(x: float, cuts: Any, heights: Any) -> Any:
    return next((h for cut, h in zip(cuts, heights, strict=False) if x <= cut), None)


def step_number(x: float, cuts: Any, heights: Any) -> Any:
    return sum(x > cut for cut in cuts)


STEP_PREDICT_TRIALS = [
    (3, [2, 5], [10, 40, 20]),
    (-100, [2, 5], [10, 40, 20]),
    (100, [2, 5], [10, 40, 20]),
    (2, [2, 5], [10, 40, 20]),
    (0.5, [-1, 0, 1], [4, 3, 2, 1]),
    (7, [], [6]),
]


def cars() -> tuple[Any, Any, Any]:
    rows, mpg = fe.datasets.cars()
    return rows, mpg, rows["year"] < 1980


def car_tree(cars: Any, mpg: Any, old: Any) -> Any:
    model = DecisionTreeRegressor(min_samples_leaf=5, random_state=0)
    return model.fit(cars[old], mpg[old])


def sees_the_future(cars: Any, mpg: Any, old: Any) -> Any:
    return car_tree(cars, mpg, old | ~old)
