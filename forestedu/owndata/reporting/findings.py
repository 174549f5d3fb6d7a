"""What a comparison shows, in numbers and sentences."""

from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..tables import Table
from ..tables.columns import kind_of
from .comparison import Comparison, compare
from .giveaways import giveaways
from .problem import FOLDS, Problem
from .rules import small_tree
from .scoring import FEW, Estimate


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """`scores` has a row for each model, and `importance` one for each of the table's columns.

    `held_out` has the true value and the forest's prediction for each row that was tested.
    """

    metric: str
    verdict: str
    notes: list[str]
    giveaways: dict[str, float]
    method: str
    scores: pd.DataFrame
    held_out: pd.DataFrame
    importance: pd.DataFrame
    rules: pd.DataFrame


def assess(
    table: Table, problem: Problem, B: int, progress: Callable[[Any], Iterable[Any]] = iter
) -> Findings:
    """Compare the models, and say what follows."""
    result, suspects = compare(problem, B, progress), giveaways(problem)
    held_out = pd.DataFrame({"true": result.y, "predicted": result.predicted["forest"]})
    if problem.classes is None:
        held_out = problem.centre + problem.scale * held_out
    else:
        held_out = held_out.apply(pd.Categorical.from_codes, categories=problem.classes)
    importance = pd.DataFrame(result.permutation, problem.columns, ["permutation", "error"])
    return Findings(
        problem.metric.name,
        _verdict(problem, result),
        [*_leak_notes(table, suspects), *problem.notes, *_cautions(table, problem, result)],
        suspects,
        _method(problem, result, B),
        _scores(problem, result),
        held_out,
        importance.assign(impurity=result.impurity, place=[table.places[c] for c in table.X]),
        pd.DataFrame(
            small_tree(problem, result.splits[0][0]), columns=["rule", "rows", "predicts"]
        ),
    )


def _scores(problem: Problem, result: Comparison) -> pd.DataFrame:
    rows = {}
    for name, predicted in result.predicted.items():
        score = problem.metric.score(result.y, predicted)
        rows[name] = {"score": score.value, "error": score.error, "OOB": result.oob.get(name)}
        if problem.classes is None:
            rows[name]["RMSE"] = problem.scale * np.mean((predicted - result.y) ** 2) ** 0.5
        elif problem.metric.name != "accuracy":
            rows[name]["plain accuracy"] = np.mean(predicted == result.y)
    return pd.DataFrame.from_dict(rows, orient="index", dtype=float)


def _verdict(problem: Problem, result: Comparison) -> str:
    def lead(name: str, rival: str) -> Estimate:
        return problem.metric.lead(result.y, result.predicted[name], result.predicted[rival])

    forest, metric = lead("forest", "baseline"), problem.metric.name
    winners = [name for name in result.predicted if lead(name, "baseline").is_clear]
    if "forest" not in winners:
        start = f"Only {' and '.join(winners)} beat" if winners else "Nothing beats"
        return (
            f"{start} the baseline by more than luck could explain. "
            f"The forest's lead in {metric} is {forest}."
        )
    verdict = f"The forest beats the baseline, by {forest} in {metric}."
    for rival in ("one tree", "bagging"):
        if lead("forest", rival).is_clear:
            verdict += f" It beats {rival}, by {lead('forest', rival)}."
        elif lead(rival, "forest").is_clear:
            verdict += f" It loses to {rival}, by {lead(rival, 'forest')}."
        else:
            verdict += f" These rows cannot tell it from {rival} ({lead('forest', rival)})."
    return verdict


def _leak_notes(table: Table, suspects: dict[str, float]) -> list[str]:
    return [
        f"The column {table.label(name)} may give the target away: alone, it removes "
        f"{skill:.0%} of the baseline's error. If it would not be known when a prediction is "
        f"needed, these scores mean nothing. Load again with drop=[{name!r}]."
        for name, skill in suspects.items()
    ]


def _cautions(table: Table, problem: Problem, result: Comparison) -> list[str]:
    notes, n = [], len(problem.y)
    train, test = result.splits[0]
    if len(train) + len(test) < n:
        notes.append(
            f"To save time, the models trained on a random sample of {len(train):,} of the "
            f"{n - len(test):,} training rows. With all of them they would probably do better."
        )
    if problem.metric.name == "balanced accuracy":
        counts = np.bincount(problem.y)
        notes.append(
            f"The class {problem.classes[counts.argmin()]} has only {counts.min():,} of {n:,} "
            "rows, so the score is balanced accuracy: the share of each class that is found, "
            "averaged over the classes. Bagging and the forest lean towards rare classes to suit."
        )
        if tiny := [str(label) for label in problem.classes[counts < FEW]]:
            effect = "are left out of that average" if problem.metric.strays else "pull it down"
            notes.append(
                f"Classes of under {FEW} rows can hardly be learnt or tested, and {effect}: "
                f"{', '.join(tiny)}. Check their spelling, or merge them with others."
            )
    if dates := [name for name in table.X if kind_of(table.X[name]) == "date"]:
        notes.append(
            f"Rows were split at random, whatever their {dates[0]}. "
            "Predicting later dates from earlier ones is harder than these scores suggest."
        )
    return notes


def _method(problem: Problem, result: Comparison, B: int) -> str:
    guess = "the mean" if problem.classes is None else "the commonest class"
    return (
        f"Scores are from {len(result.y):,} held-out rows ({len(result.splits)} of {FOLDS} folds), "
        f"± one standard error. The baseline always predicts {guess}. Trees are full, B = {B}, "
        f"and the forest has m = {problem.usual_m} of {problem.X.shape[1]} encoded features. "
        "Nothing was tuned."
    )
