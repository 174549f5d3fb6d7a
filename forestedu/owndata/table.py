"""A loaded table, and its account of what was understood."""

from dataclasses import dataclass

import pandas as pd

from .cells import Guess
from .columns import kind_of
from .page import Block, Strong, as_html, as_plain, written


@dataclass(frozen=True, eq=False, repr=False)
class Table:
    """Features X and target y. A file's rows keep the numbers that a spreadsheet shows.

    `left_out` gives the reason for each column that is not in X. `aside` holds those of them that
    may say which rows belong together, and `ids` names the identifiers. `places` gives each
    column's number in the source, `remarks` how each was read, and `notes` all else.
    """

    source: str
    X: pd.DataFrame
    y: pd.Series
    task: str
    aside: pd.DataFrame
    ids: list[str]
    places: dict[str, int]
    left_out: dict[str, str]
    remarks: dict[str, list[str]]
    notes: list[str]

    def label(self, name: str) -> str:
        """A column's name, with its number too if the reader may have no font for it."""
        is_common = max(name) < "\u0530"  # Latin, Greek and Cyrillic
        return name if is_common else f"{name} (column {self.places[name]})"

    @property
    def heading(self) -> Strong:
        n, p = self.X.shape
        size = f"{n:,} rows and {p:,} {'feature' if p == 1 else 'features'}"
        return Strong(f"{self.source}: {size}. Task: {self.task} of {self.y.name}.")

    @property
    def decisions(self) -> list[str]:
        """All that was left out or guessed, a sentence each."""
        why = pd.Series(self.left_out, dtype=object)
        said = [f"Left out {', '.join(c.index)}: {r}." for r, c in why.groupby(why, sort=False)]
        for name in (self.y.name, *self.X):
            said += [f"In {name}: {r}." for r in self.remarks[name] if isinstance(r, Guess)]
        return [*said, *self.notes]

    def _blocks(self) -> list[Block]:
        rows = [self._describe(self.y, "target, "), *(self._describe(self.X[c]) for c in self.X)]
        heads = ["#", "column", "kind", "missing", "values", "how it was read"]
        left_out = [pd.DataFrame(self.left_out.items(), columns=["left out", "why"])]
        tables = [pd.DataFrame(rows, columns=heads), *(left_out if self.left_out else [])]
        return [self.heading, *tables, *self.notes]

    def _describe(self, column: pd.Series, role: str = "") -> list[str]:
        name, kind = str(column.name), kind_of(column)
        if kind == "category" or (role and self.task == "classification"):
            kind, counts = "category", column.value_counts()
            values = ", ".join(f"{_short(str(a))} ({n:,})" for a, n in counts.head(3).items())
            values += f" and {len(counts) - 3:,} more" if len(counts) > 3 else ""
        else:
            values = f"{written(column.min())} to {written(column.max())}"
        gaps, remarks = f"{column.isna().sum():,}", "; ".join(self.remarks[name])
        return [str(self.places[name]), name, role + kind, gaps, values, remarks]

    def __repr__(self) -> str:
        return as_plain(self._blocks())

    def _repr_html_(self) -> str:
        return as_html(self._blocks())


def _short(text: str) -> str:
    return text if len(text) < 40 else text[:39] + "…"
