"""The functions that lesson11.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.datasets import load_breast_cancer
from sklearn.ensemble import RandomForestClassifier


def oob_vote(row: int, votes: Any, samples: Any) -> int:
    jury = [vote for vote, drawn in zip(votes, samples, strict=True) if row not in drawn]
    if not jury:
        return -1
    return int(np.bincount(jury).argmax())


def in_bag_vote(row: int, votes: Any, samples: Any) -> int:
    jury = [vote for vote, drawn in zip(votes, samples, strict=True) if row in drawn]
    return int(np.bincount(jury).argmax()) if jury else -1


def all_trees_vote(row: int, votes: Any, samples: Any) -> int:
    return int(np.bincount(votes).argmax())


def no_jury_is_class_0(row: int, votes: Any, samples: Any) -> int:
    return max(oob_vote(row, votes, samples), 0)


def rounded_mean(row: int, votes: Any, samples: Any) -> int:
    jury = [vote for vote, drawn in zip(votes, samples, strict=True) if row not in drawn]
    return round(np.mean(jury)) if jury else -1


_SAMPLES = np.array([[0, 0, 1, 3], [1, 2, 2, 3], [0, 3, 3, 3], [0, 1, 1, 3], [0, 2, 3, 3]])


OOB_VOTE_TRIALS = [
    (0, np.array([0, 1, 0, 0, 0]), _SAMPLES),
    (2, np.array([0, 1, 0, 1, 1]), _SAMPLES),
    (3, np.array([1, 1, 1, 1, 1]), _SAMPLES),
    (1, np.array([1, 1, 1, 1, 0]), _SAMPLES),
    (2, np.array([2, 1, 0, 2, 1]), _SAMPLES),
    (2, np.array([1, 0, 1, 1, 0]), _SAMPLES),
]


def tumours() -> tuple[Any, Any]:
    return load_breast_cancer(return_X_y=True, as_frame=True)


def tumour_forest(tumours: Any, benign: Any) -> Any:
    model = RandomForestClassifier(100, max_features=2, oob_score=True, random_state=0)
    return model.fit(tumours, benign)
