"""The functions that lesson07.toml names: references, known mistakes and trials."""

from typing import Any

import numpy as np
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe


def cheapest_size(impurities: Any, leaves: Any, alpha: float) -> int:
    leaves = np.array(leaves)
    costs = np.array(impurities) + alpha * leaves
    return leaves[np.isclose(costs, costs.min())].min()


def _costs(impurities: Any, leaves: Any, alpha: float) -> Any:
    return np.array(impurities) + alpha * np.array(leaves)


def place_in_list(impurities: Any, leaves: Any, alpha: float) -> Any:
    return _costs(impurities, leaves, alpha).argmin()


def first_of_a_tie(impurities: Any, leaves: Any, alpha: float) -> Any:
    return leaves[_costs(impurities, leaves, alpha).argmin()]


def lowest_cost(impurities: Any, leaves: Any, alpha: float) -> Any:
    return _costs(impurities, leaves, alpha).min()


def best_fit(impurities: Any, leaves: Any, alpha: float) -> Any:
    return leaves[np.argmin(impurities)]


CHEAPEST_SIZE_TRIALS = [
    ([0.0, 0.133, 0.16, 0.48], [4, 3, 2, 1], 0.1),
    ([0.0, 0.133, 0.16, 0.48], [4, 3, 2, 1], 0.0),
    ([0.2, 0.5, 0.05], [5, 1, 12], 0.03),
    ([0.0, 0.25, 0.5], [4, 2, 1], 0.125),
    ([0.5, 0.25, 0.0], [1, 2, 4], 0.25),
    ([0.3], [7], 2.0),
]


titanic = fe.datasets.titanic


def pruned_tree(passengers: Any, survived: Any) -> Any:
    model = DecisionTreeClassifier(ccp_alpha=0.003, random_state=0)
    return model.fit(passengers, survived)
