"""Explorers of scores that are too high: the best of a search, and rows that come in groups."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GroupKFold, KFold, cross_val_score

from ..datasets import patients
from ..forests.members import accuracy
from ..forests.oob import oob_votes
from ..plots import label_line, log_x, looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress

SEARCHES = 200
SPLITS = {"shuffled": KFold(5, shuffle=True, random_state=0), "by patient": GroupKFold(5)}
ESTIMATES = {"shuffled": looks.TEST, "OOB": looks.OOB, "by patient": looks.VALIDATION}


def best_of_many(right: Any, rows: Sequence[int] = (30, 100, 300, 1000)) -> Explorer:
    """Searches among settings, given whether each is `right` [setting, row] on many fresh rows.

    A search draws its settings and its validation rows at random, and keeps the best score.
    """
    right, rng = np.array(right, dtype=bool), np.random.default_rng(0)
    tried = [k for k in (1, 2, 3, 5, 10, 20, 50) if k < len(right)] + [len(right)]
    orders = np.array([rng.permutation(len(right)) for _ in range(SEARCHES)])
    true, seen, won = right.mean(axis=1)[orders], {}, {}
    for n in progress(rows):
        drawn = rng.integers(right.shape[1], size=(SEARCHES, n))
        seen[n] = np.take_along_axis(right[:, drawn].mean(axis=2).T, orders, axis=1)
        for k in tried:
            winner = np.arange(SEARCHES), seen[n][:, :k].argmax(axis=1)
            won[n, k] = seen[n][winner].mean(), true[winner].mean()
    low, high = np.min(list(won.values())) - 0.01, np.max(list(won.values())) + 0.01

    @explorer(settings_tried=tried, validation_rows=rows)
    def searched(
        fig: Figure, settings_tried: int = tried[-1], validation_rows: int = rows[1]
    ) -> str:
        left, curves = panels(fig, 1, 1)
        k, n = settings_tried, validation_rows
        ends, best = (true.min() - 0.01, true.max() + 0.01), seen[n][0, :k].argmax()
        left.plot(ends, ends, **looks.LIMIT)
        left.plot(true[0, :k], seen[n][0, :k], **looks.DATA | {"markersize": 5})
        left.plot(true[0, best], seen[n][0, best], **looks.HERE)
        firsts = [scores[0] for scores in seen.values()]
        left.set(xlim=ends, ylim=(np.min(firsts) - 0.02, np.max(firsts) + 0.02))
        left.set(xlabel="true accuracy", ylabel="validation accuracy")
        left.set_title("One search keeps its highest dot")
        left.locator_params(nbins=3)
        claimed, real = np.transpose([won[n, count] for count in tried])
        curves.plot(tried, claimed, label="its validation score", **looks.VALIDATION)
        curves.plot(tried, real, label="its true accuracy", **looks.TRUTH)
        curves.plot([k, k], won[n, k], **looks.HERE)
        log_x(curves, [1, 10, tried[-1]], "settings tried")
        curves.set(ylim=(low, high), title=f"The winner, over {SEARCHES} searches")
        curves.locator_params(axis="y", nbins=3)
        curves.legend(loc="lower right")
        return (
            f"On average the winner scores {won[n, k][0]:.3f} on the validation rows, "
            f"and its true accuracy is {won[n, k][1]:.3f}."
        )

    return searched


def patient_rows(visits: Sequence[int] = (1, 2, 3, 5), n: int = 300) -> Explorer:
    """Equal rows for each of n patients with coin-flip labels, and three estimates of 10 trees."""
    scores, held = {}, {}
    for count in progress(visits):
        X, y, who = patients(n, count)
        forest = RandomForestClassifier(10, random_state=0)
        for name, split in SPLITS.items():
            folds = list(split.split(X, y, who if name == "by patient" else None))
            scores[name, count] = cross_val_score(forest, X, y, cv=folds).mean()
            held[name, count] = np.isin(np.arange(len(y)), folds[0][1]).reshape(n, count)[:25]
        *_, (voted, shares) = oob_votes(forest.fit(X, y), X)
        scores["OOB", count] = accuracy(forest, shares, y[voted])

    @explorer(rows_a_patient=visits, split=list(SPLITS))
    def leaking(fig: Figure, split: str, rows_a_patient: int = visits[1]) -> str:
        left, right = panels(fig, 1, 1)
        out = held[split, rows_a_patient]
        for rows, look, name in (
            (~out, looks.TRAIN, "training"),
            (out, ESTIMATES[split], "held out"),
        ):
            marks = {"linestyle": "none", "marker": "s", "markersize": 7, "label": name}
            left.plot(*np.add(np.nonzero(rows), 1), **look | marks)
        left.set(ylim=(0.4, max(visits) + 1.6), yticks=[1, max(visits)], xticks=[1, len(out)])
        left.set(xlabel="patient", ylabel="visit", title="One fold, for the first patients")
        left.legend(loc="upper center", ncols=2)
        for name, look in ESTIMATES.items():
            right.plot(visits, [scores[name, count] for count in visits], label=name, **look)
        right.axhline(0.5, **looks.TRUTH)
        label_line(right, max(visits), 0.5, "truth", looks.TRUTH, ha="right", va="top")
        right.plot(rows_a_patient, scores[split, rows_a_patient], **looks.HERE)
        right.set(ylim=(0.35, 1.03), yticks=[0.5, 0.75, 1], xticks=visits, ylabel="accuracy")
        right.set(xlabel="rows for each patient", title="There is nothing to learn")
        right.legend(loc="center right")
        found = ", ".join(f"{name} {scores[name, rows_a_patient]:.3f}" for name in ESTIMATES)
        error = 0.5 / np.sqrt(n)
        return f"Estimates: {found}. The truth is 0.5, and a standard error about {error:.2f}."

    return leaking
