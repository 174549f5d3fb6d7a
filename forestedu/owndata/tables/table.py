"""A loaded table, and its account of what was understood."""

from dataclasses import dataclass

import pandas as pd

from .columns import kind_of
from .page import Block, Strong, as_html, as_plain


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Features X and target y. A file's rows keep the numbers that a spreadsheet shows.

    `places` gives each column's number in the source, `left_out` the reason for each that is not
    in X, `remarks` how each was read, and `notes` all else that was decided.
    """

    X: pd.DataFrame
    y: pd.Series
    task: str
    places: dict[str, int]
    left_out: dict[str, str]
    remarks: dict[str, list[str]]
    notes: list[str]

    def label(self, name: str) -> str:
        """A column's name, with its number too if the reader may have no font for it."""
        is_common = max(name) < "\u0530"  # Latin, Greek and Cyrillic
        return name if is_common else f"{name} (column {self.places[name]})"

    def _blocks(self) -> list[Block]:
        n, p = self.X.shape
        rows = [self._describe(self.y, "target, "), *(self._describe(self.X[c]) for c in self.X)]
        blocks: list[Block] = [
            Strong(
                f"{n:,} rows and {p} feature{'s' * (p > 1)}. Task: {self.task} of {self.y.name}."
            ),
            pd.DataFrame(
                rows, columns=["#", "column", "kind", "gaps", "values", "how it was read"]
            ),
        ]
        if self.left_out:
            blocks.append(pd.DataFrame(self.left_out.items(), columns=["left out", "why"]))
        return [*blocks, *self.notes]

    def _describe(self, column: pd.Series, role: str = "") -> list[str]:
        name, kind = str(column.name), kind_of(column)
        if kind == "category" or (role and self.task == "classification"):
            kind, counts = "category", column.value_counts()
            counts.index = [text[:39] + "…" * (len(text) > 39) for text in map(str, counts.index)]
            commonest = [f"{label} ({count:,})" for label, count in counts.head(3).items()]
            values = ", ".join(commonest) + f" and {len(counts) - 3:,} more" * (len(counts) > 3)
        else:
            style = "%Y-%m-%d" if kind == "date" else ".7g"
            values = f"{column.min():{style}} to {column.max():{style}}"
        return [
            str(self.places[name]),
            name,
            role + kind,
            f"{column.isna().sum():,}",
            values,
            "; ".join(self.remarks[name]),
        ]

    def __repr__(self) -> str:
        return as_plain(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())
