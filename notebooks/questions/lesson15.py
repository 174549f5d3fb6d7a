"""The functions that lesson15.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.ensemble import HistGradientBoostingRegressor

import forestedu as fe


def best_round(y: Any, start: float, rate: float, outputs: Any) -> int:
    predictions = start + rate * np.cumsum(outputs, axis=0)
    errors = np.mean((predictions - y) ** 2, axis=1)
    return int(errors.argmin()) + 1


def counted_from_zero(y: Any, start: float, rate: float, outputs: Any) -> int:
    return best_round(y, start, rate, outputs) - 1


def without_the_rate(y: Any, start: float, rate: float, outputs: Any) -> int:
    return best_round(y, start, 1, outputs)


def each_tree_alone(y: Any, start: float, rate: float, outputs: Any) -> int:
    return best_round(y, start, rate, np.diff(outputs, axis=0, prepend=0))


def stops_at_first_rise(y: Any, start: float, rate: float, outputs: Any) -> int:
    rounds = range(1, len(outputs) + 1)
    return next(B for B in rounds if best_round(y, start, rate, outputs[: B + 1]) <= B)


BEST_ROUND_TRIALS = [
    (np.array([3.0, 9]), 6, 0.5, np.array([[-4.0, 4], [-2, 2], [-2, 2]])),
    (np.array([4.0, 8]), 5, 0.25, np.array([[-1.0, 4], [-1, 4], [-1, 3], [-1, 1]])),
    (np.array([1.0, 5]), 3, 1, np.array([[-2.0, 2], [0, 0], [1, 1]])),
    (np.array([2.0, 2, 2]), 2, 1, np.array([[0.0, 0, 4], [2, 2, -2], [3, 3, 3]])),
    (np.array([2.0, 2, 2]), 2, 1, np.array([[2.0, 2, 2], [-2, -2, 1], [3, 3, 3]])),
    (np.array([2.0, 2]), 2, 1, np.array([[-3.0, -3], [4, 4], [3, 3]])),
    (np.array([0.0]), 4, 1, np.array([[-2.0], [1], [-3]])),
]

cars_and_mpg = fe.datasets.cars


def boosted_cars(cars: Any, mpg: Any) -> Any:
    model = HistGradientBoostingRegressor(
        learning_rate=0.05, max_iter=150, max_depth=3, random_state=0
    )
    return model.fit(cars, mpg)
