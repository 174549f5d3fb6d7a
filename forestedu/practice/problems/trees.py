"""Drills about one tree."""

import math
from random import Random

import numpy as np

from ...trees import impurity
from .. import working
from ..working import Working
from .parts import Problem, listed, step, table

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
    held = listed(f"{count} of class {name}" for count, name in zip(counts, "ABC", strict=False))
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
    given = table(["rows", "class A", "class B"], ["left", *children[0]], ["right", *children[1]])
    return Problem(
        f"A split sends a node's rows to two children.\n\n{given}\n\n"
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
        f"Six rows have one feature, $x$.\n\n{table(['$x$', *x], ['class', *y])}\n\n"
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
        f"{table(['$x$', *range(1, n + 1)], ['$y$', *left, *right])}\n\n"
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


def read_tree(rng: Random) -> Problem | None:
    root, low, high = rng.sample(range(2, 9), 3)
    row = [rng.choice([root, root, root - 1, root + 1]), rng.randint(1, 9)]
    leaves = [[rng.randint(1, 30), rng.randint(1, 30)] for _ in range(4)]
    shares = [a / (a + b) for a, b in leaves]
    side = int(row[0] > root)
    reached = 2 * side + (row[1] > (low, high)[side])
    rules = [
        f"- Is $x_2 \\le {cut}$? If yes, the leaf holds {yes}. If no, it holds {no}."
        for cut, (yes, no) in ((low, leaves[:2]), (high, leaves[2:]))
    ]
    (a, b), astray = leaves[reached], "That is another leaf. A value on a threshold answers yes."
    work = step(f"share in leaf {reached + 1}", f"{a} / ({a} + {b})", shares[reached])
    return Problem(
        f"A tree's leaves count their training rows as [class A, class B]. The root asks whether "
        f"$x_1 \\le {root}$. If it is, the tree goes on to the first question below, and if not, "
        f"to the second.\n\n{rules[0]}\n{rules[1]}\n\n"
        f"What probability of class A does it give to a row with $x_1 = {row[0]}$ and "
        f"$x_2 = {row[1]}$?",
        "Follow the row to its leaf. The probability is class A's share of that leaf.",
        Working((work,), shares[reached]),
        [(share, astray) for k, share in enumerate(shares) if k != reached]
        + [(1 - shares[reached], "That is the probability of class B.")],
        share=True,
    )


def link_strength(rng: Random) -> Problem | None:
    node, costs = rng.randint(20, 48), [rng.randint(1, 6) for _ in range(rng.randint(3, 5))]
    fall, k = (node - sum(costs)) / 100, len(costs)
    if fall < 0.12:
        return None
    given = [f"{cost / 100:.2f}" for cost in costs]
    steps = (
        step("R of the branch", " + ".join(given), sum(costs) / 100),
        step("strength", f"({node / 100:g} - {sum(costs) / 100:g}) / ({k} - 1)", fall / (k - 1)),
    )
    return Problem(
        f"As a leaf, a node would add {node / 100:.2f} to a tree's weighted impurity $R$. "
        f"The leaves of the branch below it add {listed(given)}. "
        r"Above what $\alpha$ does cost-complexity pruning prefer that one leaf to the branch?",
        r"Cutting the branch raises $R$, and saves $\alpha$ for each leaf that is lost.",
        Working(steps, fall / (k - 1)),
        [
            (fall / k, "That divides by all the leaves. One leaf remains after the cut."),
            (fall, "That is the rise in $R$. Divide it by the number of leaves that are lost."),
            (node / 100 / (k - 1), "The branch has impurity too. Subtract it first."),
        ],
        within=0.001,
    )


def bias_variance(rng: Random) -> Problem | None:
    said, truth, noise = rng.choices(range(2, 16), k=4), rng.randint(3, 14), rng.randint(1, 5)
    mean, spread = float(np.mean(said)), float(np.var(said))
    if mean % 0.5 or abs(mean - truth) < 1.5 or not spread:
        return None
    bias, total = mean - truth, (mean - truth) ** 2 + spread + noise
    steps = (
        step("mean", f"({' + '.join(map(str, said))}) / 4", mean),
        step("squared bias", f"({mean:g} - {truth})^2", bias**2),
        step("variance", f"({' + '.join(f'({h} - {mean:g})^2' for h in said)}) / 4", spread),
        step("error", f"{bias**2:g} + {spread:g} + {noise}", total),
    )
    return Problem(
        f"At one point, a tree predicts {listed(map(str, said))} after four equally likely "
        f"training sets, and there are no others. The true mean there is {truth}, and the noise "
        f"has variance {noise}. What is the expected squared error on a new row at that point?",
        "Add three parts: the squared bias, the variance of the predictions, and the noise.",
        Working(steps, total),
        [
            (total - noise, "That leaves out the noise, which no model removes."),
            (total - bias**2 + abs(bias), "The bias must be squared."),
            (total + bias**2, "That measures the variance about the truth. Use their own mean."),
            (total + spread / 3, "These are all the possible predictions, so divide by 4."),
        ],
    )


def gain_ratio(rng: Random) -> Problem | None:
    sizes = rng.choice([(2, 2, 4), (4, 4, 8), (2, 4, 6), (3, 3, 6), (2, 3, 5), (4, 5, 6)])
    children = [[(a := rng.randint(0, size)), size - a] for size in sizes]
    gained, information = working.gain(children, "entropy"), working.entropy(sizes, "split")
    if gained.value < 0.15:
        return None
    ratio = gained.value / information.value
    last = step("gain ratio", f"{gained.value:.3f} / {information.value:.3f}", ratio)
    rows: list[list[object]] = [
        [level, *child] for level, child in zip("PQR", children, strict=True)
    ]
    return Problem(
        "A categorical feature has three levels, and a split makes one child for each.\n\n"
        f"{table(['level', 'class A', 'class B'], *rows)}\n\nWhat is the split's gain ratio?",
        "Divide the information gain by the entropy of the children's sizes.",
        Working((*gained.steps, *information.steps, last), ratio),
        [
            (gained.value, "That is the information gain. Divide it by the split information."),
            (gained.value / 3, "That divides by the number of children. Use their sizes' entropy."),
            (information.value, "That is the split information. Divide the gain by it."),
        ],
        share=True,
    )
