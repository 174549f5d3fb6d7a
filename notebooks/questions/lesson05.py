"""The functions that lesson05.toml names: references, known mistakes and trials."""

from typing import Any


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
