"""The functions that lesson13.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import BaggingClassifier


def regression_round(chances: Any, y: Any, predicted: Any, step: float) -> Any:
    squared = (y - predicted) ** 2
    if squared.max() == 0:
        return chances
    raised = chances + step * squared / squared.max()
    return raised / raised.sum()


def _scaled(losses: Any) -> Any:
    return losses / (losses.max() or 1)


def _shares(values: Any) -> Any:
    return values / values.sum()


def not_renormalised(chances: Any, y: Any, predicted: Any, step: float) -> Any:
    return chances + step * _scaled((y - predicted) ** 2)


def absolute_errors(chances: Any, y: Any, predicted: Any, step: float) -> Any:
    return _shares(chances + step * _scaled(abs(y - predicted)))


def unscaled_errors(chances: Any, y: Any, predicted: Any, step: float) -> Any:
    return _shares(chances + step * (y - predicted) ** 2)


def divides_by_zero(chances: Any, y: Any, predicted: Any, step: float) -> Any:
    return _shares(chances + step * (y - predicted) ** 2 / ((y - predicted) ** 2).max())


REGRESSION_ROUND_TRIALS = [
    (np.full(4, 0.25), np.array([1.0, 2, 3, 4]), np.array([1.0, 3, 1, 4]), 0.25),
    (np.array([0.5, 0.3, 0.2]), np.array([10.0, 0, -5]), np.array([7.0, 1, -5]), 0.1),
    (np.array([0.7, 0.3]), np.array([2.0, 5]), np.array([2.0, 5]), 0.5),
    (np.array([1.0]), np.array([3.0]), np.array([0.0]), 1.0),
]


def tumours() -> tuple[Any, Any]:
    return load_breast_cancer(return_X_y=True, as_frame=True)


def subsampled(tumours: Any, benign: Any) -> Any:
    from sklearn.ensemble import BaggingClassifier

    model = BaggingClassifier(n_estimators=25, max_samples=0.7, bootstrap=False, random_state=0)
    return model.fit(tumours, benign)


def with_replacement(tumours: Any, benign: Any) -> Any:
    return BaggingClassifier(n_estimators=25, max_samples=0.7, random_state=0).fit(tumours, benign)
