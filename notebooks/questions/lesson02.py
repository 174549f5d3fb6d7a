"""The functions that lesson02.toml names: references, known mistakes and trials."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe


def gini(counts: Sequence[int]) -> float:
    shares = np.array(counts) / sum(counts)
    return 1 - np.sum(shares**2)


def purity(counts: Sequence[int]) -> float:
    return 1 - gini(counts)


def counts_for_shares(counts: Sequence[int]) -> float:
    return 1 - sum(count**2 for count in counts)


def first_two_classes(counts: Sequence[int]) -> float:
    return 1 - (counts[0] / sum(counts)) ** 2 - (counts[1] / sum(counts)) ** 2


def two_class_formula(counts: Sequence[int]) -> float:
    share = counts[0] / sum(counts)
    return 2 * share * (1 - share)


def square_of_sum(counts: Sequence[int]) -> float:
    return 1 - sum(count / sum(counts) for count in counts) ** 2


GINI_TRIALS = [([6, 4],), ([5, 5],), ([10, 0],), ([1, 1, 2],), ([0, 49, 5],), ([3, 3, 3, 3],)]


titanic = fe.datasets.titanic


def entropy_stump(passengers: Any, survived: Any) -> Any:
    model = DecisionTreeClassifier(criterion="entropy", max_depth=1, random_state=0)
    return model.fit(passengers, survived)
