"""The variance of an average of correlated trees, and how to measure their correlation."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import Floats, float_or_array, numbers, shown, whole_numbers

__all__ = [
    "Correlation",
    "bias_squared",
    "ensemble_variance",
    "jackknife_error",
    "measured_variance",
    "split_variance",
    "tree_correlation",
]


def ensemble_variance(rho: ArrayLike, sigma2: ArrayLike, B: ArrayLike) -> Any:
    """Variance of the mean of B trees, each of variance sigma2, any two with correlation rho.

    Returns a float, or an array if an argument is one.
    """
    rho, sigma2, B = _possible_ensemble(rho, sigma2, B)
    variance = rho * sigma2 + (1 - rho) * sigma2 / B
    return float_or_array(np.maximum(variance, 0))  # below 0 only by rounding


@dataclass(frozen=True)
class Correlation:
    """Measured ρ and σ², and the standard error of ρ (NaN from only two training sets)."""

    rho: float
    sigma2: float
    rho_error: float


def split_variance(P: Floats) -> tuple[float, float]:
    """From P[training set, tree, point]: the variance that trees share, and each tree's own."""
    B = P.shape[1]
    W = P.var(axis=1, ddof=1).mean(axis=0)  # between the trees of one training set
    C = P.mean(axis=1).var(axis=0, ddof=1) - W / B  # between training sets
    return C.mean(), W.mean()


def tree_correlation(predictions: ArrayLike) -> Correlation:
    """Estimate ρ and σ² from an array of predictions [training set, tree, point].

    ρ is the correlation of two trees at one point, across training sets. Chance can put the
    estimate of a small ρ slightly below 0.
    """
    P = _varied_predictions(predictions)

    def rho(part: Floats) -> float:
        C, W = split_variance(part)
        return float(C / (C + W)) if C + W > 0 else float("nan")

    error = jackknife_error(rho, P) if len(P) > 2 else float("nan")
    return Correlation(rho(P), float(sum(split_variance(P))), error)


def jackknife_error(statistic: Callable[[Floats], float], P: Floats) -> float:
    """Standard error of a statistic, from how it moves as each training set is left out.

    Many sets are left out in 30 groups, which is enough for an error and keeps the work linear.
    """
    groups = np.array_split(np.arange(len(P)), min(len(P), 30))
    without = [statistic(np.delete(P, group, axis=0)) for group in groups]
    return float(np.std(without) * np.sqrt(len(groups) - 1))


def measured_variance(P: Floats) -> float:
    """From P[training set, tree, point]: how much the trees' mean varies between training sets."""
    return float(P.mean(axis=1).var(axis=0, ddof=1).mean())


def bias_squared(P: Floats, truth: Floats) -> float:
    """From P[training set, tree, point]: the squared gap between the mean tree and the truth."""
    gap = P.mean(axis=(0, 1)) - truth
    return float(np.mean(gap**2) - measured_variance(P) / len(P))  # less the mean's own noise


def _possible_ensemble(
    rho: ArrayLike, sigma2: ArrayLike, B: ArrayLike
) -> tuple[Floats, Floats, Floats]:
    r, s2, b = numbers("rho", rho), numbers("sigma2", sigma2), whole_numbers("B", B)
    try:
        np.broadcast(r, s2, b)
    except ValueError:
        shapes = f"{r.shape}, {s2.shape} and {b.shape}"
        raise ValueError(f"rho, sigma2 and B must have shapes that match, got {shapes}") from None
    if (np.abs(r) > 1).any():
        raise ValueError(f"rho is a correlation, so it lies from -1 to 1, got {shown(rho)}")
    if (s2 < 0).any():
        raise ValueError(f"sigma2 is a variance, so it must not be negative, got {shown(sigma2)}")
    if (r * (b - 1) < -1 - 1e-12).any():
        raise ValueError(
            f"B trees cannot all have a correlation below -1/(B - 1), "
            f"got rho = {shown(rho)} with B = {shown(B)}"
        )
    return r, s2, b


def _varied_predictions(predictions: ArrayLike) -> Floats:
    P = numbers("predictions", predictions)
    if P.ndim != 3 or min(P.shape[:2]) < 2 or P.shape[2] < 1:
        raise ValueError(
            "predictions must be an array [training set, tree, point] with at least 2 training "
            f"sets, 2 trees and 1 point, got shape {P.shape}"
        )
    if np.ptp(P, axis=(0, 1)).max() == 0:
        raise ValueError("the predictions never vary, so they have no correlation")
    return P
