"""The functions that lesson09.toml names: references, known mistakes and trials."""

from typing import Any

from sklearn.ensemble import BaggingRegressor

import forestedu as fe

cars = fe.datasets.cars


def bagged_cars(cars: Any, mpg: Any) -> Any:
    return BaggingRegressor(n_estimators=16, random_state=0).fit(cars, mpg)


def no_factor(cars: Any, mpg: Any) -> Any:
    return BaggingRegressor(n_estimators=20, random_state=0).fit(cars, mpg)
