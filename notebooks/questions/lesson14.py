"""The functions that lesson14.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np


def balanced_accuracy(y: Any, predicted: Any) -> float:
    y, predicted = np.asarray(y), np.asarray(predicted)
    found = [np.mean(predicted[y == label] == label) for label in np.unique(y)]
    return float(np.mean(found))


def plain_accuracy(y: Any, predicted: Any) -> float:
    return float(np.mean(np.asarray(y) == np.asarray(predicted)))


def by_predicted_class(y: Any, predicted: Any) -> float:
    return balanced_accuracy(predicted, y)


def always_two_classes(y: Any, predicted: Any) -> float:
    return balanced_accuracy(y, predicted) * len(np.unique(y)) / 2


BALANCED_ACCURACY_TRIALS = [
    (np.array([0, 0, 0, 0, 1, 1]), np.array([0, 0, 0, 1, 1, 0])),
    (np.array([0, 0, 0, 0, 1]), np.array([0, 0, 0, 0, 0])),
    (np.array([0, 0, 0, 1, 1, 2]), np.array([0, 0, 1, 1, 0, 2])),
    (np.array(["ill", "well", "well"]), np.array(["ill", "ill", "well"])),
    (np.array([1, 1]), np.array([1, 0])),
]
