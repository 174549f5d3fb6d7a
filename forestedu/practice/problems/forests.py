"""The kinds of drill. Each function draws friendly numbers and words one problem about them.

A draw that would make a poor problem, such as a tie, returns None and is drawn again.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from random import Random

import numpy as np

from ..forests.committees import EPSILON
from ..trees import impurity
from . import working
from .working import Working


@dataclass(frozen=True)
class Problem:
    """A question in Markdown, its working, and the wrong values that known mistakes lead to.

    `within` is the error that steps rounded to three decimal places can cause. It is 0 where
    the answer is exact.
    """

    question: str
    hint: str
    working: Working
    mistakes: list[tuple[float, str]]
    share: bool = False
    within: float = 0.002


CRITERIA = {"gini": "Gini impurity", "entropy": "entropy (in bits)"}
NATS = "That uses natural logarithms. For bits, take logarithms to base 2."
UNWEIGHTED = "That gives the two children equal weight. Weight each by its share of the rows."


def node_impurity(rng: Random) -> Problem | None:
    n = rng.choice([5, 6, 8, 10, 12, 16, 20])
    counts = np.diff([0, *sorted(rng.sample(range(1, n), rng.choice([1, 1, 2]))), n])
    criterion = rng.choice(list(CRITERIA))
    gini, entropy = impurity.gini(counts), impurity.entropy(counts)
    if criterion == "gini":
        work, hint = (
            working.gini(counts),
            "Square each class's share, and subtract their sum from 1.",
        )
        mistakes = [
            (1 - gini, "That is the sum of the squared shares. Gini is 1 minus that sum."),
            (1 - counts.max() / n, "That is the share of rows outside the largest class."),
            (entropy, "That is the entropy. Gini uses squares, not logarithms."),
        ]
    else:
        work, hint = working.entropy(counts), r"Each class's share $p$ adds $-p \log_2 p$."
        mistakes = [
            (entropy * math.log(2), NATS),
            (entropy * math.log10(2), "That uses logarithms to base 10. Bits need base 2."),
            (-entropy, "The logarithm of a share is negative, so the sum needs its minus sign."),
            (gini, "That is the Gini impurity. Entropy uses logarithms, not squares."),
        ]
    held = _listed(f"{count} of class {name}" for count, name in zip(counts, "ABC", strict=False))
    question = f"A node holds {n} rows: {held}. What is its {CRITERIA[criterion]}?"
    return Problem(question, hint, work, mistakes, within=0.003)


def gain(rng: Random) -> Problem | None:
    sizes = rng.choice([(4, 6), (2, 8), (4, 8), (6, 10), (4, 12), (5, 10), (5, 15), (8, 12)])
    children = [[(a := rng.randint(0, size)), size - a] for size in rng.sample(sizes, 2)]
    criterion = rng.choice(list(CRITERIA))
    work, measure = working.gain(children, criterion), impurity.CRITERIA[criterion]
    if work.value < 0.05:
        return None
    parent, parts = measure(np.sum(children, axis=0)), [measure(child) for child in children]
    mistakes = [
        (parent - sum(parts) / 2, UNWEIGHTED),
        (parent - work.value, "That is the children's impurity. Subtract it from the parent's."),
        (parent - sum(parts), "That adds the children's impurities. Take their weighted mean."),
        (-work.value, "The sign is wrong: gain is the parent's impurity minus the children's."),
    ]
    if criterion == "entropy":
        mistakes.append((work.value * math.log(2), NATS))
    table = _table(["rows", "class A", "class B"], ["left", *children[0]], ["right", *children[1]])
    return Problem(
        f"A split sends a node's rows to two children.\n\n{table}\n\n"
        f"What is the split's gain in {CRITERIA[criterion]}?",
        "Add the children to get the parent's counts. You need three impurities in all.",
        work,
        mistakes,
    )


def threshold(rng: Random) -> Problem | None:
    x, y = sorted(rng.sample(range(1, 10), 6)), rng.choices("AB", k=6)
    cuts, costs = working.threshold_costs(x, y)
    lowest, second = np.sort(costs)[:2]
    if lowest < 0.01 or second - lowest < 0.02:
        return None
    best = int(costs.argmin())
    midpoint = "You have the right gap, but CART cuts midway between the values on either side."
    mistakes: list[tuple[float, str]] = [(x[best], midpoint), (x[best + 1], midpoint)]
    mistakes += [
        (cut, f"That leaves {cost:.3f}, with each side weighted by its size. Another leaves less.")
        for cut, cost in zip(cuts, costs, strict=True)
        if cut != cuts[best]
    ]
    return Problem(
        f"Six rows have one feature, $x$.\n\n{_table(['$x$', *x], ['class', *y])}\n\n"
        "Which threshold on $x$ does CART choose, with Gini impurity as its criterion?",
        "Try each of the five midpoints. Weight each side's Gini by its share of the rows.",
        working.threshold(x, y),
        mistakes,
        within=0,
    )


def regression_split(rng: Random) -> Problem | None:
    size, other = rng.choice([(2, 3), (3, 2), (2, 4), (4, 2)])
    left, right = rng.choices(range(1, 10), k=size), rng.choices(range(5, 16), k=other)
    if sum(left) % size or sum(right) % other or len(set(left)) == 1 or len(set(right)) == 1:
        return None
    work, n = working.regression_split(left, right), size + other
    parent = np.var(left + right)
    by_one_less = (size * np.var(left, ddof=1) + other * np.var(right, ddof=1)) / n
    return Problem(
        f"A regression tree tries splitting these rows at $x = {size + 0.5}$.\n\n"
        f"{_table(['$x$', *range(1, n + 1)], ['$y$', *left, *right])}\n\n"
        "What is the cost of the split: the mean squared error over all the rows?",
        "Each side predicts its own mean. Square every row's gap from its side's mean.",
        work,
        [
            (float(np.var(left) + np.var(right)) / 2, UNWEIGHTED),
            (
                work.value * n,
                "That is the sum of the squared errors. Divide by the number of rows.",
            ),
            (float(parent), "That is the error before the split. Each side has its own mean."),
            (float(parent) - work.value, "That is the gain. The cost is the error that is left."),
            (
                float(by_one_less),
                "That divides by one less than a side's rows. Divide by them all.",
            ),
        ],
    )


def _trees(rng: Random) -> tuple[float, int, str]:
    rho, sigma2 = rng.choice([0.05, 0.1, 0.2, 0.25, 0.3, 0.4, 0.6]), rng.choice([1, 2, 4, 5, 8])
    given = (
        rf"Each tree's prediction has variance $\sigma^2 = {sigma2}$, "
        rf"and any two trees have correlation $\rho = {rho}$."
    )
    return rho, sigma2, given


INDEPENDENT = r"That treats the trees as independent. Their shared part, $\rho\sigma^2$, stays."
NO_FACTOR = r"That forgets the factor $1 - \rho$: only that share of $\sigma^2$ is divided by $B$."


def ensemble_variance(rng: Random) -> Problem | None:
    (rho, sigma2, given), B = _trees(rng), rng.choice([2, 4, 5, 10, 20, 25])
    return Problem(
        f"{given} What is the variance of the mean of $B = {B}$ trees?",
        r"A share $\rho$ of the variance stays. The rest is divided by $B$.",
        working.ensemble_variance(rho, sigma2, B),
        [
            (rho * sigma2 + sigma2 / B, NO_FACTOR),
            (sigma2 / B, INDEPENDENT),
            (rho * sigma2, "That is the floor, which it takes infinitely many trees to reach."),
            (
                (1 - rho) * sigma2 / B,
                r"That is the part that shrinks. Add the floor $\rho\sigma^2$.",
            ),
        ],
    )


def trees_needed(rng: Random) -> Problem | None:
    (rho, sigma2, given), room = _trees(rng), rng.choice([0.02, 0.04, 0.05, 0.08, 0.1, 0.15, 0.2])
    target = round(rho * sigma2 + room, 2)
    work = working.trees_needed(rho, sigma2, target)
    return Problem(
        f"{given} What is the smallest $B$ for which the mean of $B$ trees has a variance of "
        f"at most ${target:g}$?",
        r"$(1 - \rho)\sigma^2 / B$ must fit between the floor $\rho\sigma^2$ and the target.",
        work,
        [
            (working.trees_needed(0, sigma2, room).value, NO_FACTOR),
            (working.trees_needed(0, sigma2, target).value, INDEPENDENT),
            (work.value - 1, "That many trees leave the variance just above the target. Round up."),
        ],
        within=0,
    )


def oob_share(rng: Random) -> Problem | None:
    n = rng.randint(3, 25)
    draws = rng.randint(2, 3 * n // 2)
    work = working.oob_share(n, draws)
    return Problem(
        f"A tree is grown on {draws} rows drawn with replacement from a training set of {n}. "
        "What share of the training set is out of bag, on average?",
        "Follow one row. What is the chance that one draw misses it? That every draw does?",
        work,
        [
            (1 - work.value, "That is the share in the bag. The out-of-bag rows are the others."),
            (1 / math.e, "That is $1/e$, the limit for $n$ draws from $n$ rows as $n$ grows."),
            (1 - 1 / n, "That is the chance that one draw misses a row. Every draw must miss it."),
            (1 - draws / n, "That draws without replacement. Here a row can come up twice."),
        ][: 4 if draws <= n else 3],
        share=True,
        within=0.002 + abs(round(1 - 1 / n, 3) ** draws - work.value),  # a power magnifies rounding
    )


def feature_offered(rng: Random) -> Problem | None:
    p, k = rng.choice([6, 8, 9, 10, 12, 15, 16, 20, 25]), rng.choice([1, 2, 2, 3])
    m = rng.randint(2, p // 2)
    work = working.feature_offered(p, m, k)
    mistakes = [
        (1 - (1 - k / p) ** m, "That draws features with replacement. No feature comes up twice."),
        (1 - work.value, "That is the chance of being left out. Subtract it from 1."),
        (k / p, f"That is the chance for a single draw, and a split draws {m} features."),
    ]
    if k > 1:
        mistakes += [
            (k * m / p, "That adds the features' chances, so it counts a draw with two twice."),
            (1 - (1 - m / p) ** k, "That takes them as independent, but they compete for places."),
        ]
    wanted = "the one strong feature" if k == 1 else f"at least one of the {k} strong features"
    return Problem(
        f"A random forest draws $m = {m}$ of $p = {p}$ features at each split. "
        f"What is the chance that a given split is offered {wanted}?",
        "Find the chance that no strong feature is drawn, and subtract it from 1.",
        work,
        mistakes,
        share=True,
    )


def weighted_vote(rng: Random) -> Problem | None:
    errors = 1 / np.array(rng.sample([2.5, 4, 5, 10, 20, 25], 3)) - EPSILON
    classes = rng.random() < 0.5
    if classes:
        votes = rng.sample(rng.choice(["AAB", "ABB"]), 3)
        says, row = [int(vote == "A") for vote in votes], ["vote", *votes]
        asked = "What share of the weighted vote does class A get?"
    else:
        says = rng.sample(range(2, 10), 3)
        row, asked = ["prediction", *map(str, says)], "What is their weighted prediction?"
    work = working.weighted_vote(errors, says)
    mistakes = [
        (float(np.mean(says)), "That counts the trees equally. A smaller error gets more weight."),
        (np.average(says, weights=errors), "That weights by the error. The best tree counts most."),
        (says @ (1 / (errors + EPSILON)), "That is the weighted sum. Divide by the total weight."),
    ]
    if classes:
        mistakes.append((1 - work.value, "That is the share of class B."))
    table = _table(["tree", 1, 2, 3], ["error", *(f"{error:.2f}" for error in errors)], row)
    return Problem(
        r"Three trees are weighted in proportion to $1 / (\text{error} + \varepsilon)$, "
        rf"with $\varepsilon = {EPSILON}$." + f"\n\n{table}\n\n{asked}",
        "Work out each tree's weight, then divide by the sum of the three.",
        work,
        mistakes,
        share=classes,
        within=0.002 if classes else 0.01,
    )


def _listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}"


def _table(head: Sequence[object], *rows: Sequence[object]) -> str:
    lines: list[Sequence[object]] = [head, [":--", *["--:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


# Each kind's name, its title, and the function that makes it.
KINDS: dict[str, tuple[str, Callable[[Random], Problem | None]]] = {
    "impurity": ("Impurity of a node", node_impurity),
    "gain": ("Gain of a split", gain),
    "threshold": ("Best threshold", threshold),
    "regression-split": ("Regression split", regression_split),
    "ensemble-variance": ("Ensemble variance", ensemble_variance),
    "trees-needed": ("Trees needed", trees_needed),
    "oob-share": ("Out-of-bag share", oob_share),
    "feature-offered": ("Chance that a feature is offered", feature_offered),
    "weighted-vote": ("Weighted vote", weighted_vote),
}
