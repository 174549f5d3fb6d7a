"""The headline score of a task, and how sure we can be of it."""

from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from sklearn.utils.class_weight import compute_sample_weight

from ..arguments import Floats

FEW = 5  # a class with fewer rows is too small to learn or to test


class Estimate(NamedTuple):
    """A measured value and its standard error."""

    value: float
    error: float

    def __str__(self) -> str:
        return f"{self.value:z.3f} ± {self.error:.3f}"

    @property
    def is_clear(self) -> bool:
        """Whether luck is no explanation. Folds share training rows, so two errors are too few."""
        return self.value > 3 * self.error + 1e-9


@dataclass(frozen=True)
class Metric:
    """Accuracy, balanced accuracy or R², each as 1 minus a mean loss. Classes count from 0.

    Balanced accuracy leaves out the `strays`: one mistyped label would otherwise count for as
    much as a real class, and its error would drown any lead.
    """

    is_numeric: bool = False
    is_balanced: bool = False
    strays: tuple[int, ...] = ()

    @classmethod
    def suited_to(cls, y: Any) -> "Metric":
        """Balanced accuracy once any class has under half of an equal share of the rows."""
        if y.dtype == float or (counts := np.bincount(y)).min() >= counts.mean() / 2:
            return cls(is_numeric=y.dtype == float)
        tiny = counts < FEW
        are_strays = np.sum(~tiny) >= 2 and counts[tiny].sum() <= len(y) / 10
        return cls(is_balanced=True, strays=tuple(np.flatnonzero(tiny & are_strays)))

    @property
    def name(self) -> str:
        return "R²" if self.is_numeric else "balanced accuracy" if self.is_balanced else "accuracy"

    def decide(self, said: Floats, y_train: Any) -> Any:
        """Predictions, from a model's values [row] or its class probabilities [row, class].

        Balanced accuracy is served by the class whose probability most exceeds its usual share.
        """
        if self.is_numeric:
            return said
        classes, counts = np.unique(y_train, return_counts=True)
        usual = np.where(counts < FEW, counts.max(), counts) if self.is_balanced else 1
        return classes[(said / usual).argmax(axis=1)]

    def losses(self, y: Any, predicted: Any) -> Floats:
        """Each row's loss."""
        return (y - predicted) ** 2 if self.is_numeric else (y != predicted).astype(float)

    def score(self, y: Any, predicted: Any, groups: Any = None) -> Estimate:
        """The score of these predictions. Rows of one group count as one piece of evidence."""
        loss, error = self.mean(y, self.losses(y, predicted), groups)
        return Estimate(1 - loss, error)

    def lead(self, y: Any, predicted: Any, rival: Any, groups: Any = None) -> Estimate:
        """How far the score is above the rival's. Comparing row by row cancels shared luck."""
        return self.mean(y, self.losses(y, rival) - self.losses(y, predicted), groups)

    def weights(self, y: Any) -> Floats:
        """How much each row's loss counts."""
        if self.is_numeric:
            return np.full(len(y), 1 / len(y) / (y.var() or 1))
        weights = compute_sample_weight("balanced" if self.is_balanced else None, y)
        weights[np.isin(y, self.strays)] = 0
        return weights / (weights.sum() or 1)

    def mean(self, y: Any, losses: Floats, groups: Any = None) -> Estimate:
        """The weighted mean of the rows' losses, with an error from each row's pull on it."""
        weights = self.weights(y)
        value = round(float(weights @ losses), 14)
        if self.is_numeric:  # the variance that divides the losses is measured too
            pulls, least = weights * (losses - value * (y - y.mean()) ** 2), 0.0
        else:  # one row of each class might have gone otherwise, so a few never look certain
            strata = y if self.is_balanced else np.zeros(len(y))
            pulls = weights * (losses - pd.Series(losses).groupby(strata).transform("mean"))
            least = (pd.Series(weights).groupby(strata).first() ** 2).sum()
        variance = np.sum(pulls**2)
        if groups is not None:
            pulls = pd.Series(pulls).groupby(groups).sum()
            variance = max(variance, len(pulls) * np.nan_to_num(pulls.var()))
        return Estimate(value, float(np.sqrt(variance + least)))
