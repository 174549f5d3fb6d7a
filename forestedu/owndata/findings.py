"""What a comparison shows, in numbers and sentences."""

from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd
from sklearn.metrics import accuracy_score, root_mean_squared_error

from .cases import Cases
from .comparison import Comparison, small_tree
from .dependence import Choice, choose_split, held_out_losses
from .leaks import giveaways
from .scoring import FEW, Estimate
from .table import Table


class Findings:
    """`scores` has a row for each model, and `importance` one for each of the table's columns.

    `splits` has the forest's score for each question, first the one that all else rests on.
    `held_out` has the true value and the forest's prediction for each row that was tested.
    """

    def __init__(self, cases: Cases, B: int, group: Choice, time: Choice) -> None:
        metric = cases.metric
        split, shuffled, also_tested = choose_split(cases, group, time)
        folds = split.affordable(cases)
        result = Comparison(cases, folds, B)
        y, said = cases.y[result.rows], result.said
        groups = None if split.groups is None else split.groups[result.rows]
        self.table, self.metric = cases.table, metric.name
        self.importance, self.rules = result.importance(), small_tree(cases, folds[0][0])
        both = {"true": cases.in_own_terms(y), "predicted": cases.in_own_terms(said["forest"])}
        self.held_out = pd.DataFrame(both, self.table.y.index[cases.places[result.rows]])

        scores = [metric.score(y, each, groups) for each in said.values()]
        self.scores = pd.DataFrame(scores, [*said], ["score", "error"]).assign(OOB=result.oob)
        if split is not shuffled or len(set(cases.together)) < 0.99 * len(cases.y):
            self.scores["OOB"] = np.nan  # a row's voters have seen its group, future or copies
        if metric.is_numeric:
            self.scores["RMSE"] = [
                cases.scale * root_mean_squared_error(y, s) for s in said.values()
            ]
        if metric.is_balanced:
            self.scores["plain accuracy"] = [accuracy_score(y, each) for each in said.values()]

        answers, self.verdict = {split.question: scores[-1]}, _verdict(cases, y, said, groups)
        if split is not shuffled:
            losses = held_out_losses(cases, shuffled.affordable(cases, like=split), B)["forest"]
            loss, error = metric.mean(cases.y[losses.index], losses.to_numpy())
            answers[shuffled.question] = Estimate(1 - loss, error)
            self.verdict += f" This is for {split.question}."
        self.splits = pd.DataFrame(answers.values(), [*answers], ["score", "error"])

        suspects = list(giveaways(cases, result.leaders))
        self.giveaways = {name: share for names, share in suspects for name in names}
        self.leaks = [_leak_question(self.table, *suspect) for suspect in suspects]
        self.notes = [*self.leaks, *also_tested, *_cautions(cases, split.folds[0][0], folds[0][0])]
        guess = "mean" if metric.is_numeric else "commonest class"
        self.method = (
            f"Scores are from {len(y):,} held-out rows, ± one standard error. The baseline always "
            f"predicts the training rows' {guess}. Trees are full, B = {B}, and the forest has "
            f"m = {cases.usual_m} of {cases.X.shape[1]} encoded features. Nothing was tuned."
        )


def _verdict(cases: Cases, y: Any, said: dict[str, Any], groups: Any) -> str:
    def lead(name: str, rival: str) -> Estimate:
        return cases.metric.lead(y, said[name], said[rival], groups)

    by = f"{lead('forest', 'baseline')} in {cases.metric.name}"
    winners = [name for name in said if lead(name, "baseline").is_clear]
    if "forest" not in winners:
        start = f"Only {' and '.join(winners)} beat" if winners else "Nothing beats"
        return f"{start} the baseline by more than luck could explain. The forest's lead is {by}."
    if cases.metric.score(y, said["forest"]).value <= 0:
        return "The forest fails: its R² is below 0, so it does worse than the test rows' own mean."
    verdict = f"The forest beats the baseline, by {by}."
    for rival in ("one tree", "bagging"):
        if lead("forest", rival).is_clear:
            verdict += f" It beats {rival}, by {lead('forest', rival)}."
        elif lead(rival, "forest").is_clear:
            verdict += f" It loses to {rival}, by {lead(rival, 'forest')}."
        else:
            verdict += f" These rows cannot tell it from {rival} ({lead('forest', rival)})."
    return verdict


def _leak_question(table: Table, names: list[str], share: float) -> str:
    if len(names) > 1:
        return (
            f"The target is a sum or a product of {', '.join(map(table.label, names))}. That is a "
            f"leak, unless they are known when a prediction is needed. Use drop={names}."
        )
    return (
        f"The column {table.label(names[0])} alone removes {share:.0%} of the baseline's error. "
        "Is it known when a prediction is needed? If so, it is simply a strong feature. If not, "
        "it is a leak, and these scores are too high."
    )


def _cautions(cases: Cases, available: Any, used: Any) -> Iterator[str]:
    n = len(cases.y)
    if copies := len(cases.table.y) - n:
        yield (
            f"Repeated rows set aside: {copies:,}. A copy among the training rows would make the "
            "held-out and OOB scores too high. If they are separate cases, pass keep_repeats=True."
        )
    if matching := n - len(set(cases.together)):
        yield f"Rows that may be copies, and were never split from their match: {matching:,}."
    if len(used) < len(available):
        yield (
            f"To save time, the models trained on a random sample of {len(used):,} of the "
            f"{len(available):,} training rows. With all of them they would probably do better."
        )
    if cases.metric.is_balanced:
        counts = np.bincount(cases.y)
        yield (
            f"The class {cases.classes[counts.argmin()]} has only {counts.min():,} of {n:,} "
            "rows, so the score is balanced accuracy: the share of each class that is found, "
            "averaged over the classes. Bagging and the forest lean towards rare classes to suit."
        )
        if tiny := [str(label) for label in cases.classes[counts < FEW]]:
            effect = "are left out of that average" if cases.metric.strays else "pull it down"
            yield (
                f"Classes of under {FEW} rows can hardly be learnt or tested, and {effect}: "
                f"{', '.join(tiny)}. Check their spelling, or merge them with others."
            )
