"""Explorers of predicted probabilities: the threshold, calibration, and a rare class."""

from collections.abc import Sequence
from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier

from ..plots import looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress

THRESHOLDS = [k / 20 for k in range(1, 20)]
BINS = np.linspace(0, 1, 21)


def cost_threshold(y: Any, chance: Any, costs: Sequence[int] = (1, 2, 4, 9)) -> Explorer:
    """The threshold on the chance of class 1, and the cost of a miss in false alarms."""
    y, chance = np.array(y), np.array(chance)
    tables = {t: metrics.confusion_matrix(y, chance > t) for t in THRESHOLDS}
    # A chance on an edge is counted to its left, as a row on the threshold raises no alarm.
    bars = np.searchsorted(THRESHOLDS, chance)
    heights = [np.bincount(bars[y == k], minlength=20) for k in (0, 1)]

    @explorer(threshold=THRESHOLDS, miss_costs=costs)
    def costed(fig: Figure, threshold: float = 0.5, miss_costs: int = costs[0]) -> str:
        left, middle, right = panels(fig, 4, 3, 3, gap=0.075)
        for k, height in enumerate(heights):
            left.stairs(height, BINS, color=looks.CLASS_COLOURS[k], fill=True, alpha=0.6)
            name = {"color": looks.CLASS_COLOURS[k], "weight": "bold", "ha": "center"}
            left.text(0.2 + 0.6 * k, 0.93, f"class {k}", name, transform=left.transAxes)
        left.axvline(threshold, ymax=0.88, color="black")
        left.set(xlim=(0, 1), ylim=(0, 1.2 * np.max(heights)), xticks=[0, 0.5, 1], ylabel="rows")
        left.set(xlabel="predicted chance of class 1", title="Alarms lie to the right")
        left.locator_params(axis="y", nbins=3)
        _draw_confusion(middle, tables[threshold])
        cost = {t: (table[0, 1] + miss_costs * table[1, 0]) / len(y) for t, table in tables.items()}
        right.plot(THRESHOLDS, list(cost.values()), **looks.TEST)
        right.axvline(1 / (1 + miss_costs), **looks.LIMIT)
        right.plot(threshold, cost[threshold], **looks.HERE)
        right.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="threshold", title="Cost for each row")
        right.set_ylim(0, 1.05 * max(cost.values()))
        right.locator_params(axis="y", nbins=3)
        (_, false), (missed, caught) = tables[threshold]
        precision = f"{caught / (caught + false):.3f}" if caught + false else "undefined"
        return (
            f"Recall {caught / (caught + missed):.3f}, precision {precision}, cost "
            f"{cost[threshold]:.3f} a row. The dashed line is at 1/(1 + {miss_costs})."
        )

    return costed


def _draw_confusion(ax: Axes, table: Any) -> None:
    names = [["class 0,\nno alarm", "false\nalarms"], ["missed", "caught"]]
    for truth, said in product((0, 1), repeat=2):
        box: Any = {
            "facecolor": looks.CLASS_COLOURS[truth],
            "alpha": 0.15 if truth == said else 0.5,
        }
        ax.fill_between([said, said + 0.96], -truth, 0.96 - truth, linewidth=0, **box)
        words = f"{table[truth, said]:,}\n{names[truth][said]}"
        ax.text(said + 0.48, 0.48 - truth, words, ha="center", va="center")
    ax.set(xlim=(0, 2), ylim=(-1, 1), title="Confusion matrix")
    ax.set_axis_off()


def rare_class(
    y: Any, chance: Any, shares: Sequence[float] = (0.5, 0.3, 0.2, 0.1, 0.05, 0.02, 0.01)
) -> Explorer:
    """The same scores in a population where class 1 is rarer: the rows are weighted to make it."""
    y, chance = np.array(y), np.array(chance)
    false_rate, recall, _ = metrics.roc_curve(y, chance, drop_intermediate=False)
    auc = metrics.roc_auc_score(y, chance)

    @explorer(share=shares, threshold=THRESHOLDS[3:16:2])
    def curves(fig: Figure, share: float = shares[0], threshold: float = 0.5) -> str:
        def precision(recall: Any, false_rate: Any) -> Any:
            return share * recall / np.maximum(share * recall + (1 - share) * false_rate, 1e-12)

        left, right = panels(fig, 1, 1)
        false, caught = (np.mean(chance[y == k] > threshold) for k in (0, 1))
        left.plot(false_rate, recall, **looks.MODEL)
        left.plot([0, 1], [0, 1], **looks.LIMIT)
        left.plot(false, caught, **looks.HERE)
        left.set(xlabel="false alarm rate", ylabel="recall", title="The ROC curve stays")
        right.plot(recall[1:], precision(recall, false_rate)[1:], **looks.MODEL)
        right.plot([0, 1], [share, share], **looks.LIMIT)
        right.plot(caught, precision(caught, false), **looks.HERE)
        right.set(xlabel="recall", ylabel="precision", title="Precision falls")
        for ax in (left, right):
            ax.set(xlim=(0, 1), ylim=(0, 1.03), xticks=[0, 0.5, 1], yticks=[0, 0.5, 1])
        return (
            f"AUC {auc:.3f}. At this threshold, recall is {caught:.3f} and precision "
            f"{precision(caught, false):.3f}. The dashed lines are for guessing."
        )

    return curves


def reliability(
    X_train: Any,
    y_train: Any,
    X_fresh: Any,
    y_fresh: Any,
    ms: Sequence[int] = (1, 4, 20),
    leaf_sizes: Sequence[int] = (1, 5, 20),
) -> Explorer:
    """m and the leaf size of 50 trees, on their reliability curve. Thin bins are left out."""
    y, facts = np.array(y_fresh), {}
    for m, leaf in progress(product(ms, leaf_sizes)):
        forest = RandomForestClassifier(50, max_features=m, min_samples_leaf=leaf, random_state=0)
        chance = forest.fit(X_train, y_train).predict_proba(X_fresh)[:, 1]
        tenth = np.searchsorted(BINS[2:-1:2], chance)
        rows, said, found = (np.bincount(tenth, w, minlength=10) for w in (None, chance, y))
        full = rows >= 30
        curve = said[full] / rows[full], found[full] / rows[full]
        scores = metrics.brier_score_loss(y, chance), metrics.roc_auc_score(y, chance)
        facts[m, leaf] = curve, rows / len(y), scores

    @explorer(m=ms, min_samples_leaf=leaf_sizes)
    def reliable(
        fig: Figure, m: int = ms[len(ms) // 2], min_samples_leaf: int = leaf_sizes[0]
    ) -> str:
        left, right = panels(fig, 1, 1)
        curve, shares, (brier, auc) = facts[m, min_samples_leaf]
        left.plot([0, 1], [0, 1], **looks.LIMIT)
        left.plot(*curve, marker="o", **looks.MODEL)
        left.set(ylim=(0, 1), yticks=[0, 0.5, 1], ylabel="share that are of class 1")
        left.set_title("The dashes are perfect calibration")
        right.stairs(shares, BINS[::2], fill=True, color=looks.DATA["color"])
        right.set(ylim=(0, 0.6), yticks=[0, 0.25, 0.5], ylabel="share of the rows")
        right.set_title("What the forest says")
        for ax in (left, right):
            ax.set(xlim=(0, 1), xticks=[0, 0.5, 1], xlabel="predicted chance of class 1")
        return f"On fresh rows the AUC is {auc:.3f}, and the Brier score {brier:.3f}."

    return reliable
