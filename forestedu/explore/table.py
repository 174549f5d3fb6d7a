"""An explorer of depth, B and m on a student's own table."""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.figure import Figure

from ..forests import first_trees
from ..owndata.cases import Cases
from ..owndata.dependence import Choice, choose_split
from ..owndata.scoring import Estimate
from ..owndata.splits import ROWS_AT_ANY_COST
from ..owndata.table import Table
from ..plots import label_line, looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress
from .depth import NO_LIMIT, max_depth

WORK = 60_000  # training rows times features
VALIDATION_ROWS = 4_000


def table_forest(
    table: Table,
    sizes: tuple[int, ...] = (1, 3, 10, 25, 50),
    keep_repeats: bool = False,
    group: Choice = None,
    time: Choice = None,
) -> Explorer:
    """A forest's training and validation scores along each of its dials, split as in `report`."""
    cases = Cases(table, keep_repeats)
    X, y, metric, p = cases.X, cases.y, cases.metric, cases.X.shape[1]
    split, shuffled, _ = choose_split(cases, group, time)
    train, held = split.folds[0]
    most = max(WORK // cases.cost, ROWS_AT_ANY_COST)
    sampled = " (a sample, to save time)" if len(train) > most else ""
    train, held = cases.sample(train, most), cases.sample(held, VALIDATION_ROWS)
    ladders: dict[str, list[Any]] = {
        "depth": [1, 2, 4, 8, NO_LIMIT],
        "B": list(sizes),
        "m": sorted({1, cases.usual_m, max(p // 2, 1), p}),
    }
    fitted: dict[Any, Estimate] = {}
    validated: dict[Any, Estimate] = {}
    for depth, m in progress(product(ladders["depth"], ladders["m"])):
        forest = cases.forest(max(sizes), m, max_depth=max_depth(depth)).fit(X[train], y[train])
        for scores, rows in ((fitted, train), (validated, held)):
            groups = None if split.groups is None else split.groups[rows]
            for B, said in first_trees(forest, X[rows], sizes).items():
                scores[depth, B, m] = metric.score(y[rows], metric.decide(said, y[train]), groups)
    low = np.clip(min(score.value - score.error for score in validated.values()), -1, 0.9)
    limits = (low - 0.1 * (1 - low), 1 + 0.12 * (1 - low))
    question = "" if split is shuffled else f" Each is {split.question}."
    counts = f"{len(train):,} training rows{sampled}", f"{len(held):,} validation rows"

    @explorer(**ladders)
    def table_dials(
        fig: Figure, depth: Any = 2, B: int = sizes[len(sizes) // 2], m: int = cases.usual_m
    ) -> str:
        here = {"depth": depth, "B": B, "m": m}
        axes = panels(fig, 1, 1, 1, gap=0.03)
        labels = ("greatest depth", "number of trees, B", "features tried, m")
        for ax, (dial, ladder), label in zip(axes, ladders.items(), labels, strict=True):
            keys = [tuple((here | {dial: step}).values()) for step in ladder]
            value, error = np.transpose([validated[key] for key in keys])
            steps, colour = range(len(ladder)), looks.VALIDATION["color"]
            ax.fill_between(steps, value - error, value + error, color=colour, alpha=0.15, lw=0)
            ax.plot([fitted[key].value for key in keys], **looks.TRAIN)
            ax.plot(value, marker=".", **looks.VALIDATION)
            ax.plot(ladder.index(here[dial]), max(validated[depth, B, m].value, low), **looks.HERE)
            ax.set_xticks(steps, [str(step) for step in ladder])
            ax.set(xlim=(-0.4, len(ladder) - 0.6), ylim=limits, xlabel=label)
        for ax in axes[1:]:
            ax.set_yticks([])
        axes[0].set(ylabel=metric.name, title="Move one slider, and hold the other two")
        right = len(ladders["m"]) - 0.6
        label_line(axes[2], right, 1, "training", looks.TRAIN, ha="right")
        label_line(axes[2], right, limits[0], "validation ± 1 s.e.", looks.VALIDATION, ha="right")
        return (
            f"{metric.name.capitalize()} {fitted[depth, B, m].value:.3f} on {counts[0]}, "
            f"and {validated[depth, B, m]} on {counts[1]}.{question}"
        )

    return table_dials
