"""Decide whether a column holds numbers, dates or categories, and read it as that."""

import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Floats
from .cells import END, WORDY_GAPS, Cells, as_text, pack
from .dates import read_dates
from .numerals import decimal_mark, plain_numbers, read_numbers

KINDS = ("number", "date", "category")


@dataclass(frozen=True)
class Spelling:
    """How a file writes its values: the student's word on it, and then the file's own evidence."""

    missing: Collection[str]
    dayfirst: bool | None
    decimal: str | None
    usual_mark: str | None
    separator: str | None


def kind_of(column: pd.Series) -> str:
    """The kind of a column that has been read."""
    return {"f": "number", "i": "number", "M": "date"}.get(column.dtype.kind, "category")


def read_column(
    name: str, rows: pd.Index, column: str | Floats, kind: str | None, spelling: Spelling
) -> tuple[Any, list[str]]:
    """A packed column's values, with remarks on how they were read. `kind` is the student's."""
    mark = spelling.decimal or spelling.usual_mark
    if kind not in (None, "number") and not isinstance(column, str):
        column = pack(map(as_text, column))
    remarks: list[str]
    if not isinstance(column, str):
        values, remarks = column, []
    elif mark and kind in (None, "number") and (plain := plain_numbers(column, mark)):
        values, remarks = plain[0], ["decimal comma"] * (mark == ",") + _gap_remark(plain[1])
    else:
        cells = Cells.of(name, rows, column.split(END), spelling.missing)
        values, remarks = _from_text(cells, kind, spelling)
    if values.dtype == float:
        if (infinite := np.isinf(values)).any():
            remarks.append(f"infinity read as a gap, first in row {rows[infinite][0]}")
        codes = pd.to_numeric(list(spelling.missing), errors="coerce")  # -999 is also -999.0
        values[infinite | np.isin(values, codes)] = np.nan
    return values, remarks


def _from_text(cells: Cells, kind: str | None, spelling: Spelling) -> tuple[Any, list[str]]:
    if kind == "category":
        return _categories(cells, merge=False)
    numbers, example = np.full(len(cells.values), np.nan), ""
    if kind != "date":
        mark = spelling.decimal or decimal_mark(cells, spelling.usual_mark, spelling.separator)
        numbers, example = read_numbers(cells, mark)
    found, values = "number", numbers
    if kind != "number" and 2 * np.isnan(numbers).sum() > len(numbers):
        dates = read_dates(cells, spelling.dayfirst)
        if kind == "date" or pd.notna(dates).sum() > pd.notna(numbers).sum():
            found, values, example = "date", dates, ""
    good = pd.notna(values)
    bad = ~good & ~cells.gaps
    bad[bad] = [value.casefold() not in WORDY_GAPS for value in cells.values[bad]]
    remarks = [example] * bool(example)
    if kind or (good.any() and not bad.any()):
        remarks += [f"{cells.example(bad)} and the like read as gaps"] * int(bad.any())
        return values[cells.codes], remarks + _gap_remark(cells.values[~good & ~bad])
    if _is_spoilt(cells, good, bad):
        raise ValueError(_spoilt(cells, found, good, bad))
    categories, remarks = _categories(cells, merge=True)
    if good.any() and (not example or good.sum() > 10):
        remarks.append(f"mixes {found}s ({cells.example(good)}) with text ({cells.example(bad)})")
    elif bad.sum() > 10 and cells.share(digits := cells.shaped(r"\D*\d.*")) >= 0.8:
        remarks.append(f"mixes digits with other marks ({cells.example(digits)}), so not numbers")
    return categories, remarks


def _is_spoilt(cells: Cells, good: Any, bad: Any) -> bool:
    """Whether a column is one of numbers or dates with faults, and not one of labels."""
    near = good | cells.shaped(r"[^\w#]*\d+([.,]\d+){0,2}\W*")  # such as <0.5 or 12.5-
    if near.sum() > 10 and (cells.share(near) >= 0.5 or bad.sum() <= 3):
        return True
    return good.sum() > 1 and cells.share(good) >= 0.8


def _categories(cells: Cells, merge: bool) -> tuple[Any, list[str]]:
    """With `merge`, values that differ only in case or a full stop take the commonest spelling."""
    labels, remarks = cells.values.copy(), _gap_remark(cells.values[cells.gaps])
    if merge:
        spellings: dict[str, str] = {}
        for k in np.argsort(-cells.counts, kind="stable"):
            labels[k] = spellings.setdefault(_label_key(labels[k]), labels[k])
        if (changed := (labels != cells.values) & ~cells.gaps).any():
            remarks.append(f"{cells.example(changed)} read as {labels[changed][0]!r}")
    labels[cells.gaps] = np.nan
    return labels[cells.codes], remarks


def _label_key(label: str) -> str:
    return unicodedata.normalize("NFKC", label).casefold().rstrip(".")


def _gap_remark(gaps: Collection[str]) -> list[str]:
    written = sorted(set(gaps) - {""})
    return [f"gaps written {', '.join(written[:5])}"] if written else []


def _spoilt(cells: Cells, found: str, good: Any, bad: Any) -> str:
    like = f" like {cells.example(good)}" if good.any() else ""
    others = cells.counts[bad].sum() - 1
    more = f", nor can {others:,} more" if others else ""
    return (
        f"column {cells.name!r} seems to hold {found}s, but {cells.example(bad)} cannot be read as "
        f"a {found}{like}{more}. Correct the file (a row of units or totals must go), or pass "
        f"kinds={ {cells.name: found} } to read such cells as gaps, "
        f"or kinds={ {cells.name: 'category'} } if the values are labels"
    )
