"""Hand calculations with the numbers written in, for the lessons, the explorers and the drills."""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np
from numpy.typing import ArrayLike

from ..arguments import Floats, class_counts, numbers, one_of, shown, targets, whole_numbers
from ..forests import committees, oob, variance
from ..trees import cart, criteria, impurity

__all__ = [
    "Working",
    "ensemble_variance",
    "entropy",
    "feature_offered",
    "gain",
    "gini",
    "oob_share",
    "regression_split",
    "squared_error",
    "threshold",
    "threshold_costs",
    "trees_needed",
    "weighted_vote",
]

_PLAIN = {
    r"\\(?:left|right)|\\,": "",
    r"\\text\{(.*?)\}": r"\1",
    r"\\frac\{([^}]*)\}\{([^} ]* [^}]*)\}": r"\1/(\2)",
    r"\\frac\{(.*?)\}\{(.*?)\}": r"\1/\2",
    r"\\log_2": "log₂",
    r"\^2": "²",
    r"\^\{(.*?)\}": r"^\1",
    r"\\times": "×",
    r"\\rho": "ρ",
    r"\\sigma": "σ",
    r"\\varepsilon": "ε",
    r"\\ge\b": "≥",
    r"\\le\b": "≤",
    r"\\alpha": "α",
    r"-": "−",
}


def as_text(latex: str) -> str:
    """The LaTeX that these calculations use, as plain text."""
    for pattern, plain in _PLAIN.items():
        latex = re.sub(pattern, plain, latex)
    return latex


@dataclass(frozen=True, repr=False)
class Working:
    """The steps of a calculation, one line of LaTeX each, and the value that they reach."""

    steps: tuple[str, ...]
    value: float

    def __repr__(self) -> str:
        return as_text("\n".join(self.steps))

    def _repr_markdown_(self) -> str:
        return "\n\n".join(rf"$\displaystyle {step}$" for step in self.steps)


def gini(counts: ArrayLike, name: str = "Gini") -> Working:
    """The Gini impurity of class counts, worked out."""
    value, row = impurity.gini(counts), class_counts(counts)
    terms = " - ".join(rf"\left(\frac{{{count:g}}}{{{row.sum():g}}}\right)^2" for count in row)
    return Working((rf"\text{{{name}}} = 1 - {terms} = {value:.3f}",), value)


def entropy(counts: ArrayLike, name: str = "entropy") -> Working:
    """The entropy of class counts, worked out. A class with no rows has no term."""
    value, row = impurity.entropy(counts), class_counts(counts)
    shares = [rf"\frac{{{count:g}}}{{{row.sum():g}}}" for count in row if count]
    terms = " ".join(rf"- {share} \log_2 {share}" for share in shares)
    return Working((rf"\text{{{name}}} = {terms} = {value:.3f}",), value)


def gain(children: Iterable[ArrayLike], criterion: str = "gini") -> Working:
    """The gain of a split, worked out: the parent, each child, their weighted mean, the gain."""
    work = one_of("criterion", criterion, {"gini": gini, "entropy": entropy})
    table = impurity.children_table(children)
    names = ["left", "right"] if len(table) == 2 else [f"child {k + 1}" for k in range(len(table))]
    parent = work(table.sum(axis=0), "parent")
    parts = [work(child, name) for child, name in zip(table, names, strict=True)]
    value = impurity.gain(table, criterion)
    after = parent.value - value
    weighted = _weighted([(row.sum(), part.value) for row, part in zip(table, parts, strict=True)])
    steps = (
        *parent.steps,
        *(part.steps[0] for part in parts),
        rf"\text{{children}} = {weighted} = {after:.3f}",
        rf"\text{{gain}} = {parent.value:.3f} - {after:.3f} = {value:.3f}",
    )
    return Working(steps, value)


def threshold_costs(x: ArrayLike, y: ArrayLike) -> tuple[Floats, Floats]:
    """Every midpoint of one feature, and the weighted Gini impurity that each leaves."""
    values = _column("x", x)
    if np.ptp(values) == 0:
        raise ValueError("x needs two different values or more")
    _, Y = criteria.one_hot(targets(y, len(values)))
    return cart.split_costs(values, Y, criteria.CRITERIA["gini"], min_leaf=1)


def threshold(x: ArrayLike, y: ArrayLike) -> Working:
    """The best threshold on one feature, worked out: the weighted Gini at every midpoint."""
    cuts, costs = threshold_costs(x, y)
    steps = []
    for cut, cost in zip(cuts, costs, strict=True):
        left = np.asarray(x, dtype=float) <= cut
        sides = [np.unique(np.asarray(y)[rows], return_counts=True)[1] for rows in (left, ~left)]
        weighted = _weighted([(side.sum(), impurity.gini(side)) for side in sides])
        steps.append(rf"\text{{cost}}({cut:g}) = {weighted} = {cost:.3f}")
    best = float(cuts[costs.argmin()])
    return Working((*steps, rf"\text{{best threshold}} = {best:g}"), best)


def squared_error(y: ArrayLike, name: str = "leaf") -> Working:
    """A leaf's mean, and the mean squared error about it, worked out."""
    values = _column("y", y)
    total = " + ".join(f"{value:g}" for value in values).replace("+ -", "- ")
    squares = " + ".join(f"({value:g} - {_factor(values.mean())})^2" for value in values)
    steps = (
        rf"\text{{{name} mean}} = ({total}) / {len(values)} = {values.mean():g}",
        rf"\text{{{name} error}} = ({squares}) / {len(values)} = {values.var():.3f}",
    )
    return Working(steps, float(values.var()))


def regression_split(left: ArrayLike, right: ArrayLike) -> Working:
    """The cost of a split of y values, worked out: each side's error, weighted by its size."""
    parts = [squared_error(left, "left"), squared_error(right, "right")]
    sizes, errors = [np.size(left), np.size(right)], [part.value for part in parts]
    value = float(np.average(errors, weights=sizes))
    cost = rf"\text{{cost}} = {_weighted(list(zip(sizes, errors, strict=True)))} = {value:.3f}"
    return Working((*parts[0].steps, *parts[1].steps, cost), value)


def ensemble_variance(rho: float, sigma2: float, B: int) -> Working:
    """The variance of the mean of B trees, worked out: the floor, and the part that shrinks."""
    value, floor = variance.ensemble_variance(rho, sigma2, B), rho * sigma2
    steps = (
        rf"\rho\sigma^2 = {rho:g} \times {sigma2:g} = {floor:g}",
        rf"\frac{{(1 - \rho)\sigma^2}}{{B}} = \frac{{{1 - rho:g} \times {sigma2:g}}}{{{B:g}}}"
        rf" = {value - floor:.4g}",
        rf"\text{{variance}} = {floor:g} + {value - floor:.4g} = {value:.5g}",
    )
    return Working(steps, value)


def trees_needed(rho: float, sigma2: float, target: float) -> Working:
    """The fewest trees whose mean has a variance of at most `target`, worked out."""
    floor = rho * variance.ensemble_variance(rho, sigma2, 1)
    room = round(float(numbers("target", target)) - floor, 12)
    if rho < 0:
        raise ValueError(f"rho must not be negative for bagged trees, got {rho:g}")
    if room <= 0:
        raise ValueError(
            f"target must lie above the floor rho * sigma2 = {floor:g}, got {target:g}"
        )
    least = round((1 - rho) * sigma2 / room, 6)  # or 16.000000001 would ask for a 17th tree
    B = max(1, math.ceil(least))
    steps = (
        rf"\rho\sigma^2 = {rho:g} \times {sigma2:g} = {floor:g}",
        rf"B \ge \frac{{(1 - \rho)\sigma^2}}{{\text{{target}} - \rho\sigma^2}}"
        rf" = \frac{{{1 - rho:g} \times {sigma2:g}}}{{{target:g} - {floor:g}}} = {least:g}",
        rf"\text{{fewest trees}} = {B}",
    )
    return Working(steps, B)


def oob_share(n: int, draws: int | None = None) -> Working:
    """The chance that draws with replacement from n rows all miss a given row, worked out."""
    k = float(whole_numbers("draws", draws) if draws is not None else whole_numbers("n", n))
    value = oob.oob_fraction(n) ** (k / n)
    miss = rf"\frac{{{n - 1:.0f}}}{{{n:.0f}}}"
    steps = (
        rf"P(\text{{one draw misses}}) = 1 - \frac{{1}}{{{n:.0f}}} = {miss}",
        rf"P(\text{{every draw misses}}) = \left({miss}\right)^{{{k:.0f}}} = {value:.3f}",
    )
    return Working(steps, value)


def feature_offered(p: int, m: int, k: int = 1) -> Working:
    """The chance that m of p features include at least one of k given features, worked out."""
    p, m, k = (int(whole_numbers(*named)) for named in (("p", p), ("m", m), ("k", k)))
    if max(m, k) > p:
        raise ValueError(f"m and k must be at most p = {p}, got m = {m} and k = {k}")
    # Each given feature in turn must take one of the p - m places outside the draw.
    places = [(max(0, p - m - i), p - i) for i in range(k)]
    none = math.prod(outside / free for outside, free in places)
    product = r" \times ".join(rf"\frac{{{outside}}}{{{free}}}" for outside, free in places)
    steps = (
        rf"P(\text{{left out}}) = {product} = {none:.3f}",
        rf"P(\text{{offered}}) = 1 - {none:.3f} = {1 - none:.3f}",
    )
    return Working(steps, 1 - none)


def weighted_vote(
    errors: ArrayLike, predictions: ArrayLike, epsilon: float = committees.EPSILON
) -> Working:
    """Trees' predictions averaged with weights in proportion to 1 / (error + ε), worked out.

    For a class's share of the vote, give 1 for each tree that votes for it and 0 for the rest.
    """
    error, says = _column("errors", errors), _column("predictions", predictions)
    if len(says) != len(error):
        raise ValueError(f"predictions must hold one value a tree, got {shown(predictions)}")
    value = float(committees.vote_weights(error, epsilon) @ says)
    weights = 1 / (error + epsilon)
    terms = " + ".join(rf"{w:g} \times {_factor(y)}" for w, y in zip(weights, says, strict=True))
    steps = (
        *(
            rf"\text{{weight {b}}} = \frac{{1}}{{{e:g} + {epsilon:g}}} = {w:g}"
            for b, (e, w) in enumerate(zip(error, weights, strict=True), 1)
        ),
        rf"\text{{total}} = {' + '.join(f'{w:g}' for w in weights)} = {weights.sum():g}",
        rf"\text{{result}} = ({terms}) / {weights.sum():g} = {value:.3f}",
    )
    return Working(steps, value)


def _weighted(children: list[tuple[int, float]]) -> str:
    """The size-weighted sum of (size, impurity) pairs, as LaTeX."""
    n = sum(size for size, _ in children)
    return " + ".join(rf"\frac{{{size:g}}}{{{n:g}}} \times {cost:.3f}" for size, cost in children)


def _factor(value: float) -> str:
    return f"({value:g})" if value < 0 else f"{value:g}"


def _column(name: str, values: ArrayLike) -> Floats:
    array = numbers(name, values)
    if array.ndim != 1 or array.size == 0:
        raise ValueError(f"{name} must be a list of numbers, got {shown(values)}")
    return array
