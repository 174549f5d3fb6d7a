"""The functions that lesson16.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier


def auc(y: Any, scores: Any) -> float:
    pairs = [(one, zero) for one in scores[y == 1] for zero in scores[y == 0]]
    return float(np.mean([(one > zero) + (one == zero) / 2 for one, zero in pairs]))


def ties_lose(y: Any, scores: Any) -> float:
    return float(np.mean(scores[y == 1][:, None] > scores[y == 0]))


def ties_win(y: Any, scores: Any) -> float:
    return 1 - ties_lose(1 - y, scores)


def backwards(y: Any, scores: Any) -> float:
    return 1 - auc(y, scores)


AUC_TRIALS = [
    (np.array([0, 0, 1, 1]), np.array([0.1, 0.4, 0.3, 0.8])),
    (np.array([1, 0, 1, 0, 0]), np.array([0.5, 0.5, 0.9, 0.2, 0.7])),
    (np.array([1, 0, 0]), np.array([0.2, 0.6, 0.2])),
]


def tumours_and_malignant() -> tuple[Any, Any]:
    tumours, benign = load_breast_cancer(return_X_y=True, as_frame=True)
    return tumours, 1 - benign


def calibrated_clinic(tumours: Any, malignant: Any) -> Any:
    from sklearn.calibration import CalibratedClassifierCV

    trees = RandomForestClassifier(30, random_state=0)
    return CalibratedClassifierCV(trees, cv=3).fit(tumours, malignant)


def chance_of_benign(tumours: Any, malignant: Any) -> Any:
    return calibrated_clinic(tumours, 1 - malignant)
