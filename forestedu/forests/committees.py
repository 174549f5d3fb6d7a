"""A committee grows trees in a given way, and counts their votes.

An *error* is the share of training rows misclassified or, in regression, the mean squared error
over the variance of y. Either way it has no units, and 0 is perfect.
"""

from abc import ABC, abstractmethod
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn import config_context
from sklearn.base import BaseEstimator, ClassifierMixin, RegressorMixin
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import check_random_state
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from ..arguments import Floats, not_negative, numbers, positive, whole_numbers
from .ways import Grower, Indices, Member, Subsamples, Way

__all__ = ["Committee", "CommitteeClassifier", "CommitteeRegressor", "EPSILON", "vote_weights"]

EPSILON = 0.01


def vote_weights(errors: ArrayLike, epsilon: float = EPSILON) -> Floats:
    """Each tree's share of the vote, in proportion to 1 / (error + epsilon)."""
    say = 1 / (not_negative("errors", errors) + positive("epsilon", epsilon))
    return say / say.sum()


@dataclass(eq=False, repr=False)
class Committee(BaseEstimator, ABC):
    """What the classifier and the regressor share. The default way is `Subsamples()`.

    Growing stops at `n_estimators` trees, or before a later tree whose own error is above
    `max_tree_error`, or once the committee's error is down to `target_error`. With `weighted`,
    the trees count by `vote_weights`. A fit leaves `members_`, their `errors_` and `weights_`.
    """

    way: Way | None = None
    n_estimators: int = 25
    max_depth: int | None = None
    weighted: bool = False
    max_tree_error: float | None = None
    target_error: float | None = None
    random_state: Any = None

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        """Grow the trees, and return the committee."""
        way, B = self._checked_settings()
        rows, target = validate_data(self, X, y, dtype=np.float32)
        target = self._encode(target)
        members: list[Member] = []
        for member in way.members(self._grower(rows, target), B):
            error = member.losses.mean()
            if members and self.max_tree_error is not None and error > self.max_tree_error:
                break
            members.append(member)
            if self.target_error is not None:
                error = self._losses(self._combine(rows, members), target).mean()
                if error <= self.target_error:
                    break
        self.members_ = members
        self.errors_ = np.array([member.losses.mean() for member in members])
        self.weights_ = self._weights(members)
        return self

    def staged_predict(self, X: ArrayLike) -> Iterator[Any]:
        """The predictions of the first tree, of the first two, and so on."""
        return map(self._decode, self._stages(self._rows(X), self.members_))

    def predict(self, X: ArrayLike) -> Any:
        """The class with the most votes, or the mean of the trees' numbers."""
        return self._decode(self._combine(self._rows(X), self.members_))

    def _checked_settings(self) -> tuple[Way, int]:
        if not isinstance(self.way, Way | None):
            ways = ", ".join(f"{way.__name__}()" for way in Way.__subclasses__())
            raise ValueError(f"way must be one of {ways}, got {self.way!r}")
        if self.max_depth is not None:
            whole_numbers("max_depth", self.max_depth)
        for name in ("max_tree_error", "target_error"):
            if getattr(self, name) is not None:
                not_negative(name, [getattr(self, name)])
        return self.way or Subsamples(), int(whole_numbers("n_estimators", self.n_estimators))

    def _grower(self, X: Any, y: Any) -> Grower:
        (n, p), rng = X.shape, check_random_state(self.random_state)

        def grow(rows: Indices | None = None, features: Indices | None = None) -> Member:
            rows = np.arange(n) if rows is None else rows
            features = np.arange(p) if features is None else features
            tree = self._tree(max_depth=self.max_depth, random_state=rng)
            with config_context(skip_parameter_validation=True):  # `fit` has checked it all
                tree.fit(X[rows][:, features], y[rows], check_input=False)
            losses = self._losses(self._answers(tree, X[:, features]), y)
            return Member(tree, rows, features, losses)

        return Grower(n, p, rng, grow)

    def _rows(self, X: ArrayLike) -> Any:
        check_is_fitted(self, "members_")
        return validate_data(self, X, dtype=np.float32, reset=False)

    def _weights(self, members: list[Member]) -> Floats:
        return vote_weights([member.losses.mean() if self.weighted else 0 for member in members])

    def _stages(self, rows: Any, members: list[Member]) -> Iterator[Floats]:
        """The weighted mean answer of the first tree, of the first two, and so on."""
        weights = self._weights(members)
        total: Any = 0.0
        for member, weight, so_far in zip(members, weights, weights.cumsum(), strict=True):
            total = total + weight * self._answers(member.tree, rows[:, member.features])
            yield total / so_far

    def _combine(self, rows: Any, members: list[Member]) -> Floats:
        return next(islice(self._stages(rows, members), len(members) - 1, None))

    @abstractmethod
    def _tree(self, **settings: Any) -> Any:
        """A tree that is ready to fit."""

    @abstractmethod
    def _encode(self, y: Any) -> Any:
        """y as the trees learn it."""

    @abstractmethod
    def _answers(self, tree: Any, rows: Any) -> Floats:
        """A tree's answers, in a form that can be averaged."""

    @abstractmethod
    def _decode(self, answers: Floats) -> Any:
        """The predictions that averaged answers stand for."""

    @abstractmethod
    def _losses(self, answers: Floats, y: Any) -> Floats:
        """The loss on each row. Their mean is the error."""


class CommitteeClassifier(ClassifierMixin, Committee):
    """Trees that vote for a class. A tie goes to the class that sorts first. See `Committee`."""

    def predict_proba(self, X: ArrayLike) -> Floats:
        """Each class's share of the votes, as an array [row, class]."""
        return self._combine(self._rows(X), self.members_)

    def _tree(self, **settings: Any) -> Any:
        return DecisionTreeClassifier(**settings)

    def _encode(self, y: Any) -> Any:
        check_classification_targets(y)
        self.classes_, codes = np.unique(y, return_inverse=True)
        return codes

    def _answers(self, tree: Any, rows: Any) -> Floats:
        return np.eye(len(self.classes_)).take(tree.predict(rows, check_input=False), axis=0)

    def _decode(self, answers: Floats) -> Any:
        return self.classes_[answers.argmax(axis=1)]

    def _losses(self, answers: Floats, y: Any) -> Floats:
        return (answers.argmax(axis=1) != y).astype(float)


class CommitteeRegressor(RegressorMixin, Committee):
    """Trees whose numbers are averaged. See `Committee`."""

    def _tree(self, **settings: Any) -> Any:
        return DecisionTreeRegressor(**settings)

    def _encode(self, y: Any) -> Any:
        return numbers("y", y)

    def _answers(self, tree: Any, rows: Any) -> Floats:
        return tree.predict(rows, check_input=False)

    def _decode(self, answers: Floats) -> Any:
        return answers

    def _losses(self, answers: Floats, y: Any) -> Floats:
        return (answers - y) ** 2 / (y.var() or 1)
