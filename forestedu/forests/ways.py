"""Four ways to make trees differ. A way decides which rows and features each tree sees."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray
from sklearn.base import BaseEstimator

from ..arguments import Floats, not_negative, positive

__all__ = [
    "AdaptiveResampling",
    "CrossValidated",
    "FeatureExclusion",
    "Grower",
    "Member",
    "Subsamples",
    "Way",
    "next_chances",
]

Indices = NDArray[np.int64]


class Member(NamedTuple):
    """A tree, the rows and features that it saw, and its loss on every training row."""

    tree: Any
    rows: Indices
    features: Indices
    losses: Floats

    @property
    def root_feature(self) -> int | None:
        """The column of X that the tree asks about first, or None if it asks nothing."""
        return int(self.features[self.tree.tree_.feature[0]]) if self.tree.get_depth() else None


class Grower(NamedTuple):
    """What a way works with. `grow(rows, features)` fits one tree, by default on all of both."""

    n: int
    p: int
    rng: np.random.RandomState
    grow: Callable[..., Member]


class Way(BaseEstimator, ABC):
    """A way to make trees differ."""

    @abstractmethod
    def members(self, data: Grower, B: int) -> Iterator[Member]:
        """The members of a committee of at most B trees, in order."""


@dataclass(eq=False, repr=False)
class Subsamples(Way):
    """Each tree sees a random share of the rows, drawn with or without replacement."""

    share: float = 0.7
    replace: bool = False

    def members(self, data: Grower, B: int) -> Iterator[Member]:
        size = max(1, round(positive("share", self.share, most=1) * data.n))
        for _ in range(B):
            yield data.grow(rows=data.rng.choice(data.n, size, replace=self.replace))


class CrossValidated(Way):
    """The rows are dealt into B parts, and each tree is grown without one of them."""

    def members(self, data: Grower, B: int) -> Iterator[Member]:
        if not 2 <= B <= data.n:
            raise ValueError(f"n_estimators must be from 2 to the {data.n} rows to share, got {B}")
        part = data.rng.permutation(data.n) % B
        for left_out in range(B):
            yield data.grow(rows=np.flatnonzero(part != left_out))


class FeatureExclusion(Way):
    """Each tree sees all rows, but not the features at the roots of the trees before it."""

    def members(self, data: Grower, B: int) -> Iterator[Member]:
        features = np.arange(data.p)
        for _ in range(min(B, data.p)):
            member = data.grow(features=features)
            yield member
            if member.root_feature is None:
                return
            features = features[features != member.root_feature]


@dataclass(eq=False, repr=False)
class AdaptiveResampling(Way):
    """Each tree draws n rows, and is likelier to draw those that earlier trees got wrong."""

    step: float | None = None

    def members(self, data: Grower, B: int) -> Iterator[Member]:
        chances = np.full(data.n, 1 / data.n)
        for _ in range(B):
            member = data.grow(rows=data.rng.choice(data.n, data.n, p=chances))
            yield member
            chances = next_chances(chances, member.losses, self.step)


def next_chances(chances: ArrayLike, losses: ArrayLike, step: float | None = None) -> Floats:
    """The rows' chances after a tree. The worst loss adds a whole step, by default 1/n."""
    chances, losses, step = _checked_round(chances, losses, step)
    raised = chances + step * losses / (losses.max() or 1)
    return raised / raised.sum()


def _checked_round(
    chances: ArrayLike, losses: ArrayLike, step: float | None
) -> tuple[Floats, Floats, float]:
    before, loss = not_negative("chances", chances), not_negative("losses", losses)
    if before.shape != loss.shape or not before.any():
        raise ValueError("chances must add up to 1, and losses must hold one loss for each chance")
    return before, loss, 1 / len(before) if step is None else positive("step", step)
