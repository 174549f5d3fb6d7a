"""The functions that lesson01.toml names: references, known mistakes and trials."""

from typing import Any

from sklearn.model_selection import train_test_split
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe


def name_iris(length: float, width: float) -> str:
    if length <= 2.45:
        return "setosa"
    if width <= 1.75:
        return "versicolor"
    return "virginica"


def strict_threshold(length: float, width: float) -> str:
    return "setosa" if length < 2.45 else "versicolor" if width < 1.75 else "virginica"


def width_first(length: float, width: float) -> str:
    return "virginica" if width > 1.75 else name_iris(length, width)


def leaves_swapped(length: float, width: float) -> str:
    return "setosa" if length <= 2.45 else "virginica" if width <= 1.75 else "versicolor"


NAME_IRIS_TRIALS = [
    (1.4, 0.2),
    (5.0, 1.5),
    (6.0, 2.5),
    (2.0, 2.0),
    (2.5, 0.3),
    (2.4, 1.0),
    (4.0, 1.8),
    (5.0, 1.75),
    (2.45, 1.0),
]


def training_passengers() -> tuple[Any, Any]:
    rows, _, survived, _ = train_test_split(*fe.datasets.titanic(), random_state=0)
    return rows, survived


def titanic_tree(fit_rows: Any, fit_survived: Any) -> Any:
    model = DecisionTreeClassifier(max_depth=2, random_state=0)
    return model.fit(fit_rows, fit_survived)


def on_every_passenger(fit_rows: Any, fit_survived: Any) -> Any:
    return titanic_tree(*fe.datasets.titanic())
