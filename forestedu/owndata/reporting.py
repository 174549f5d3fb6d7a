"""`report`: the findings laid out as sentences, tables and pictures."""

from typing import Any

import numpy as np
import pandas as pd
from IPython.display import display

from ..arguments import whole_numbers
from ..plots.report import importance_bars, residual_plot, score_ranges
from ..widgets.still import figure
from .cases import Cases
from .dependence import Choice
from .findings import Findings
from .page import Block, Strong, as_html, as_plain, written
from .scoring import Estimate
from .table import Table

MOST_COLUMNS = 15
MOST_CLASSES = 12


def report(
    table: Table,
    group: Choice = None,
    time: Choice = None,
    *,
    B: int = 100,
    keep_repeats: bool = False,
    random_state: int = 0,
) -> "Report":
    """Compare a baseline, one tree, bagging and a forest on a table from `load_table`.

    `group` names a column whose rows belong together, such as a patient's, and `time` one that
    orders them. Without them, the report looks for both; False stops it looking. Copies of a row
    are used once, unless `keep_repeats` says that they are separate cases. The result displays
    itself, and holds its numbers as `.scores`, `.splits` and `.importance`.
    """
    B = int(whole_numbers("B", B, least=5))
    return Report(Cases(table, keep_repeats, random_state), B, group, time)


class Report(Findings):
    """Findings that show themselves in a notebook, and print as text."""

    def __repr__(self) -> str:
        return as_plain([*self._summary(), *self._mistakes(), *self._columns(), *self._tree()])

    def _ipython_display_(self) -> None:
        _show(self._summary())
        with figure(f"Each model's held-out {self.metric}", size=(8.4, 2.4)) as ax:
            score_ranges(ax, self.scores, self.metric)
        _show(self._mistakes())
        if self.table.task == "regression":
            with figure("The forest's residuals against its predictions") as ax:
                residual_plot(ax, self.held_out["true"], self.held_out["predicted"])
        _show(self._columns())
        ranked = self._ranked()
        size = (8.4, 1.4 + 0.26 * len(ranked))
        with figure("Both importances of each column", 2, size, sharey=True) as axes:
            importance_bars(axes, ranked, self.metric)
        _show(self._tree())

    def _summary(self) -> list[Block]:
        scores = self.scores.dropna(axis=1, how="all")
        rows = pd.DataFrame({"model": scores.index, f"held-out {self.metric}": _estimates(scores)})
        for name, values in scores.iloc[:, 2:].items():
            texts = [written(value, 4) if name == "RMSE" else f"{value:.3f}" for value in values]
            rows[name] = np.where(values.isna(), "", texts)
        questions = [f"How well does the forest predict {what}?" for what in self.splits.index]
        both = pd.DataFrame({"question": questions, self.metric: _estimates(self.splits)})
        return [
            self.table.heading,
            *map(Strong, [*self.leaks, self.verdict]),
            *([both] if len(both) > 1 else []),
            rows,
            *self.notes[len(self.leaks) :],
            *self.table.decisions,
            self.method,
        ]

    def _mistakes(self) -> list[Block]:
        true, predicted = self.held_out["true"].array, self.held_out["predicted"].array
        if self.table.task == "regression":
            half, most = (written(q, 4) for q in np.quantile(abs(true - predicted), [0.5, 0.9]))
            sizes = f"Half of the held-out rows are within {half}, and 90% within {most}."
            return [Strong("How far the forest misses"), sizes]
        counts = pd.crosstab(true, predicted, dropna=False)
        common = counts.index.isin(counts.sum(axis=1).nlargest(MOST_CLASSES).index)
        rows = counts.loc[common, common].map("{:,}".format).rename(columns=str)
        rows.insert(0, "true ↓  predicted →", rows.columns)
        cut = [f"Only the {MOST_CLASSES} commonest of {len(counts)} classes are shown."]
        return [Strong("The forest's confusion matrix"), rows, *([] if common.all() else cut)]

    def _ranked(self) -> pd.DataFrame:
        ranked = self.importance.sort_values(["permutation", "impurity"], ascending=False)
        return ranked.head(MOST_COLUMNS)

    def _columns(self) -> list[Block]:
        ranked, p = self._ranked(), len(self.importance)
        some = f" (the top {len(ranked)} of {p})" if len(ranked) < p else ""
        rows = {
            "#": [str(place) for place in ranked["place"]],
            "column": ranked.index,
            "permutation": _estimates(ranked),
            "impurity": [f"{share:.3f}" for share in ranked["impurity"]],
        }
        return [
            Strong(f"What the forest relies on{some}"),
            pd.DataFrame(rows),
            f"Permutation: the fall in held-out {self.metric} when the column is shuffled. "
            "Impurity: its share of the gain in training, which favours columns with many values.",
        ]

    def _tree(self) -> list[Block]:
        return [Strong("A small tree, grown on the first fold's training rows"), self.rules]


def _estimates(frame: pd.DataFrame) -> Any:
    """A frame's first two columns, as value ± error."""
    return [str(Estimate(*row[:2])) for row in frame.to_numpy()]


def _show(blocks: list[Block]) -> None:
    display({"text/html": as_html(blocks), "text/plain": as_plain(blocks)}, raw=True)
