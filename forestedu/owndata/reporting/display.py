"""`report`: the findings laid out as sentences, tables and pictures."""

from typing import Any

import pandas as pd
from IPython.display import display

from ...arguments import whole_numbers
from ...plots.report import importance_bars, residual_plot, score_ranges
from ...widgets.progress import progress
from ...widgets.still import figure
from ..tables import Table
from ..tables.page import Block, Strong, as_html, as_plain
from .findings import Findings, assess
from .problem import prepare
from .scoring import Estimate

MOST_COLUMNS = 15
MOST_CLASSES = 12


def report(
    table: Table, *, B: int = 100, keep_repeats: bool = False, random_state: int = 0
) -> "Report":
    """Compare a baseline, one tree, bagging and a forest on a table from `load_table`.

    The result displays itself, and holds its numbers as `.scores` and `.importance`. Of rows
    with the same features only one is used, unless `keep_repeats` says they are separate cases.
    """
    B = int(whole_numbers("B", B, least=5))
    problem = prepare(table, keep_repeats, random_state)
    return Report(**vars(assess(table, problem, B, progress)))


class Report(Findings):
    """Findings that show themselves in a notebook, and print as text."""

    def __repr__(self) -> str:
        return as_plain([*self._summary(), *self._mistakes(), *self._columns(), *self._tree()])

    def _ipython_display_(self) -> None:
        _show(self._summary())
        with figure(f"Each model's held-out {self.metric}, and OOB", size=(8.4, 2.4)) as ax:
            score_ranges(ax, self.scores, self.metric)
        _show(self._mistakes())
        if self.metric == "R²":
            with figure("The forest's residuals against its predictions") as ax:
                residual_plot(ax, self.held_out["true"], self.held_out["predicted"])
        _show(self._columns())
        ranked = self._ranked()
        size = (8.4, 1.4 + 0.26 * len(ranked))
        with figure("Both importances of each column", 2, size, sharey=True) as axes:
            importance_bars(axes, ranked, self.metric)
        _show(self._tree())

    def _summary(self) -> list[Block]:
        scores = self.scores
        rows = pd.DataFrame({"model": scores.index, f"held-out {self.metric}": _estimates(scores)})
        for name in scores.columns[2:]:
            style = ".4g" if name == "RMSE" else ".3f"
            rows[name] = ["" if pd.isna(value) else f"{value:{style}}" for value in scores[name]]
        leaks = len(self.giveaways)
        warnings = [*map(Strong, self.notes[:leaks]), Strong(self.verdict), *self.notes[leaks:]]
        return [*warnings, rows, self.method]

    def _mistakes(self) -> list[Block]:
        true, predicted = self.held_out["true"], self.held_out["predicted"]
        if self.metric == "R²":
            half, most = (true - predicted).abs().quantile([0.5, 0.9])
            sizes = f"Half of the held-out rows are within {half:.4g}, and 90% within {most:.4g}."
            return [Strong("How far the forest misses"), sizes]
        counts = pd.crosstab(true, predicted, dropna=False)
        common = counts.index.isin(counts.sum(axis=1).nlargest(MOST_CLASSES).index)
        rows = counts.loc[common, common].map("{:,}".format).rename(columns=str)
        rows.insert(0, "true ↓  predicted →", rows.columns)
        cut = [f"Only the {MOST_CLASSES} commonest of {len(counts)} classes are shown."]
        return [Strong("The forest's confusion matrix"), rows, *cut * (not common.all())]

    def _ranked(self) -> pd.DataFrame:
        return self.importance.sort_values(["permutation", "impurity"], ascending=False).head(
            MOST_COLUMNS
        )

    def _columns(self) -> list[Block]:
        ranked, p = self._ranked(), len(self.importance)
        rows = {
            "#": [str(place) for place in ranked["place"]],
            "column": ranked.index,
            "permutation": _estimates(ranked),
            "impurity": [f"{share:.3f}" for share in ranked["impurity"]],
        }
        return [
            Strong(
                "What the forest relies on" + f" (the top {len(ranked)} of {p})" * (len(ranked) < p)
            ),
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
