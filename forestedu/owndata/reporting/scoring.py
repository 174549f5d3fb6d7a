"""The headline score of a task, and how sure we can be of it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ...arguments import Floats

FEW = 5  # a class with fewer rows is too small to learn or to test


class Estimate(NamedTuple):
    """A measured value and its standard error."""

    value: float
    error: float

    def __str__(self) -> str:
        return f"{round(self.value, 3) + 0:.3f} ± {self.error:.3f}".replace("-0.000", "0.000")

    @property
    def is_clear(self) -> bool:
        """Whether luck is no explanation. Folds share training rows, so two errors are too few."""
        return self.value > 3 * self.error + 1e-9


@dataclass(frozen=True)
class Metric:
    """Accuracy, balanced accuracy or R². Classes are numbered from 0.

    Balanced accuracy leaves out the `strays`: one mistyped label would otherwise count for as
    much as a real class, and its error would drown any lead.
    """

    name: str
    strays: tuple[int, ...] = ()

    @classmethod
    def suited_to(cls, y: Any) -> "Metric":
        """Balanced accuracy once any class has under half of an equal share of the rows."""
        if y.dtype == float:
            return cls("R²")
        counts = np.bincount(y)
        if counts.min() >= counts.mean() / 2:
            return cls("accuracy")
        tiny = counts < FEW
        are_strays = np.sum(~tiny) >= 2 and counts[tiny].sum() <= len(y) / 10
        return cls("balanced accuracy", tuple(np.flatnonzero(tiny & are_strays)))

    def decide(self, said: Floats, y_train: Any) -> Any:
        """Predictions, from a model's values [row] or its class probabilities [row, class].

        Balanced accuracy is served by the class whose probability most exceeds its usual share.
        """
        if said.ndim == 1:
            return said
        classes, counts = np.unique(y_train, return_counts=True)
        if self.name == "balanced accuracy":
            said = said / np.where(counts < FEW, counts.max(), counts)
        return classes[said.argmax(axis=1)]

    def score(self, y: Any, predicted: Any) -> Estimate:
        """The score of these predictions."""
        if self.name != "R²":
            return self._mean(y, predicted == y, extremes=(0, 1))
        value, error = _share_of_variance(y, (y - predicted) ** 2)
        return Estimate(1 - value, error)

    def lead(self, y: Any, predicted: Any, rival: Any) -> Estimate:
        """How far the score is above the rival's. Comparing row by row cancels shared luck."""
        if self.name != "R²":
            return self._mean(y, (predicted == y) * 1.0 - (rival == y), extremes=(-1, 1))
        return _share_of_variance(y, (y - rival) ** 2 - (y - predicted) ** 2)

    def _mean(self, y: Any, values: Any, extremes: tuple[int, int]) -> Estimate:
        """The two extremes join each group's spread, so that a few rows never look certain."""
        classes = np.setdiff1d(y, self.strays)
        groups = [values] if self.name == "accuracy" else [values[y == k] for k in classes]
        variance = sum(np.append(group, extremes).var() / len(group) for group in groups)
        return Estimate(np.mean([group.mean() for group in groups]), variance**0.5 / len(groups))


def _share_of_variance(y: Floats, squares: Floats) -> Estimate:
    """The mean of `squares` over the variance of y, with the standard error of a ratio."""
    spread = (y - y.mean()) ** 2
    variance = spread.mean() or 1.0
    ratio = squares.mean() / variance
    return Estimate(ratio, np.std(squares - ratio * spread, ddof=1) / variance / len(y) ** 0.5)
