"""Drills about many trees."""

import math
from random import Random

import numpy as np

from ...forests.committees import EPSILON
from .. import working
from ..working import Working
from .parts import Problem, step, table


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
    given = table(["tree", 1, 2, 3], ["error", *(f"{error:.2f}" for error in errors)], row)
    return Problem(
        r"Three trees are weighted in proportion to $1 / (\text{error} + \varepsilon)$, "
        rf"with $\varepsilon = {EPSILON}$." + f"\n\n{given}\n\n{asked}",
        "Work out each tree's weight, then divide by the sum of the three.",
        work,
        mistakes,
        share=classes,
        within=0.002 if classes else 0.01,
    )


def oob_table(rng: Random) -> Problem | None:
    n = rng.randint(7, 11)
    y = np.array(rng.choices([0, 1], k=n))
    rate = rng.uniform(0.15, 0.6)
    out = np.array([[rng.random() < 0.4 for _ in range(5)] for _ in y])
    slips = np.array([[rng.random() < rate for _ in range(5)] for _ in y]) & out
    voters, wrong = out.sum(axis=1), slips.sum(axis=1)
    voted, right = int(np.sum(voters > 0)), int(np.sum(2 * wrong < voters))
    if not 0 < right < voted < n or any((2 * wrong == voters) & (voters > 0)):
        return None
    rows = [
        [i + 1, *(vote if o else f"({vote})" for vote, o in zip(votes, out[i], strict=True)), y[i]]
        for i, votes in enumerate(y[:, None] ^ slips)
    ]
    steps = (
        step("rows with a vote", f"{n} - {n - voted}", voted),
        step("right votes", f"{voted} - {voted - right}", right),
        step("OOB accuracy", f"{right} / {voted}", right / voted),
    )
    return Problem(
        "Five trees predict the class of each training row. Brackets mean that the row was in "
        f"that tree's bag.\n\n{table(['row', *(f'tree {b}' for b in range(1, 6)), 'true'], *rows)}"
        "\n\nWhat is the OOB accuracy, counting only the rows that have a vote?",
        "Cover the entries in brackets, and take the majority of what is left in each row.",
        Working(steps, right / voted),
        [
            (right / n, "A row with no vote is left out. It is not a wrong answer."),
            ((right + n - voted) / n, "A row with no vote is left out. It is not a right answer."),
            (np.mean(wrong < 3), "That lets the trees in brackets vote. They have seen the row."),
            (1 - wrong.sum() / voters.sum(), "That scores each vote. Take a row's majority first."),
        ],
        share=True,
    )


def importance(rng: Random) -> Problem | None:
    left = rng.randrange(20, 85, 5)
    sizes, gains = [100, left, 100 - left], [k / 100 for k in rng.sample(range(4, 30), 3)]
    asked = rng.choice(["ABA", "AAB", "BAB", "BAA", "BBA"])
    ours, parts = np.array(list(asked)) == "A", np.multiply(sizes, gains)
    terms = np.array([rf"{size} \times {gain:g}" for size, gain in zip(sizes, gains, strict=True)])
    share = parts[ours].sum() / parts.sum()
    steps = (
        step("feature A", " + ".join(terms[ours]), parts[ours].sum()),
        step("all features", " + ".join(terms), parts.sum()),
        step("importance", f"{parts[ours].sum():g} / {parts.sum():g}", share),
    )
    given = table(
        ["node", "root", "left", "right"], ["feature", *asked], ["rows", *sizes], ["gain", *gains]
    )
    return Problem(
        f"A tree has three splits.\n\n{given}\n\n"
        "What is the impurity importance of feature A, as scikit-learn reports it?",
        "Weight each gain by its node's rows, and take feature A's share of the total.",
        Working(steps, share),
        [
            (ours @ gains / sum(gains), "That counts the nodes equally. Weight each by its rows."),
            (parts[ours].sum() / 100, "That is its weighted gain. Divide by that of all features."),
            (1 - share, "That is the importance of feature B."),
        ],
        share=True,
    )
