"""Drills about boosting, and about judging and explaining a model."""

from random import Random

import numpy as np

from ..working import Working
from .parts import Problem, listed, step, table


def boosting_round(rng: Random) -> Problem | None:
    size, rate = rng.choice([2, 3]), rng.choice([0.1, 0.2, 0.3, 0.4])
    top = rng.randint(8, 60)
    y = rng.choices(range(1, top), k=size) + rng.choices(range(top, top + 20), k=5 - size)
    start, leaf = sum(y) / 5, float(np.mean(y[size:])) - sum(y) / 5
    residuals = " + ".join(f"{value - start:g}" for value in y[size:])
    steps = (
        step("start", f"({' + '.join(map(str, y))}) / 5", start),
        step("right leaf", f"({residuals}) / {5 - size}", leaf),
        step("prediction", rf"{start:g} + {rate} \times {leaf:.3f}", start + rate * leaf),
    )
    return Problem(
        f"Gradient boosting starts from the mean, and its first tree is a stump that cuts at "
        f"$x = {size + 0.5}$. The learning rate is {rate}.\n\n"
        f"{table(['$x$', 1, 2, 3, 4, 5], ['$y$', *y])}\n\n"
        "What does it predict at $x = 5$ after that one round?",
        "The leaf holds the mean residual of its rows. Add a share of it to the starting value.",
        Working(steps, start + rate * leaf),
        [
            (start + leaf, "That adds the whole leaf. Multiply it by the learning rate first."),
            (rate * leaf, "That is the step. Add it to the starting value."),
            (start + rate * (y[-1] - start), "That uses one row's residual. A leaf takes a mean."),
            (start + rate * (start + leaf), "That fits the stump to $y$. Fit it to the residuals."),
        ],
    )


def precision(rng: Random) -> Problem | None:
    share, recall, false = rng.randint(1, 20), rng.randrange(60, 100, 5), rng.randint(2, 15)
    caught, alarms = share * recall, (100 - share) * false
    steps = (
        step("caught in 10000 rows", rf"{100 * share} \times {recall / 100}", caught),
        step("false alarms", rf"{10_000 - 100 * share} \times {false / 100}", alarms),
        step("precision", f"{caught} / ({caught} + {alarms})", caught / (caught + alarms)),
    )
    return Problem(
        f"A share {share / 100} of rows are of class 1. A model has a recall of {recall / 100}, "
        f"and raises a false alarm on {false / 100} of the rows of class 0. What is its precision?",
        "Imagine 10,000 rows. Count the alarms that are right, and those that are false.",
        Working(steps, caught / (caught + alarms)),
        [
            (recall / (recall + false), "That takes the two classes to be equally common."),
            (recall / 100, "That is the recall. Precision is a share of the alarms."),
            (alarms / (caught + alarms), "That is the share of the alarms that are false."),
            (caught / alarms, "That divides by the false alarms. Divide by all the alarms."),
        ],
        share=True,
    )


def leaky_score(rng: Random) -> Problem | None:
    k, rows, true = rng.choice([2, 3, 4, 5]), rng.choice([2, 2, 3]), rng.randint(20, 70) / 100
    unseen = (1 / k) ** (rows - 1)
    score = 1 - unseen + unseen * true
    steps = (
        step("no copy in training", rf"(1 / {k})^{{{rows - 1}}}", unseen),
        step("score", rf"{1 - unseen:.4f} \times 1 + {unseen:.4f} \times {true}", score),
    )
    return Problem(
        f"A large table has {rows} equal rows for each patient, and is shuffled into {k} folds. "
        f"A model is always right if it has seen a copy of the row, and otherwise has accuracy "
        f"{true}. What accuracy does cross-validation report?",
        "A held-out row is new only if every copy of it is in the same fold.",
        Working(steps, score),
        [
            (true, "That is the accuracy on new patients, which a split by patient would report."),
            (1 - unseen, "The rows with no copy in training are often right too. Add them."),
            (unseen + (1 - unseen) * true, "The two shares are swapped: most rows have a copy."),
        ],
        share=True,
    )


def forest_weight(rng: Random) -> Problem | None:
    sizes = [rng.randint(3, 12) for _ in range(3)]
    counts = rng.sample([0, rng.randint(1, 2), rng.randint(2, 3)], 3)
    shares = np.divide(counts, sizes)
    terms = " + ".join(f"{count} / {size}" for count, size in zip(counts, sizes, strict=True))
    given = table(["tree", 1, 2, 3], ["draws in the leaf", *sizes], ["draws of row $i$", *counts])
    return Problem(
        "A new row reaches one leaf in each of a forest's three trees. Each leaf holds some of "
        f"its tree's bootstrap draws.\n\n{given}\n\n"
        "What weight does training row $i$ have in the forest's prediction?",
        "In each tree the row has its share of the leaf. Average over all three trees.",
        Working((step("weight", f"({terms}) / 3", shares.mean()),), shares.mean()),
        [
            (sum(counts) / sum(sizes), "That pools the leaves. Each tree counts equally."),
            (shares.sum() / 2, "A tree whose leaf lacks the row counts too, with a share of 0."),
            (float(np.mean((shares > 0) / sizes)), "A row that was drawn twice counts twice."),
        ],
        share=True,
    )


def shapley(rng: Random) -> Problem | None:
    none, first, second, both = rng.sample(range(10, 60), 4)
    early, late = first - none, both - second
    steps = (
        step("A comes first", f"{first} - {none}", early),
        step("A comes second", f"{both} - {second}", late),
        step("Shapley value", f"({early} + {late}) / 2", (early + late) / 2),
    )
    return Problem(
        f"A model of two features has a mean prediction of {none}. For one row, the mean "
        f"prediction is {listed([f'{first} if only A is known', f'{second} if only B is known'])}, "
        f"and with both it predicts {both}. What is the Shapley value of A?",
        "Find what A adds when it is revealed first, and when it is revealed second.",
        Working(steps, (early + late) / 2),
        [
            (early, "That is what A adds when it comes first. Average over both orders."),
            (late, "That is what A adds when it comes second. Average over both orders."),
            (both - none - (early + late) / 2, "That is the Shapley value of B."),
            (early + late, "That adds the two orders. Take their mean."),
        ],
        within=0,
    )
