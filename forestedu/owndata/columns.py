"""Decide whether a column holds numbers, dates, times or categories, and read it as that."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from functools import partial
from itertools import islice
from typing import Any

import numpy as np
import pandas as pd

from .cells import END, WORDY_GAPS, Cells, Guess, as_text, pack, tidy
from .dates import dates_in_numbers, is_date_name, read_moments
from .labels import read_labels
from .numerals import read_numbers, usual_mark

KINDS = ("number", "date", "category")


@dataclass(frozen=True)
class Spelling:
    """How a file writes its values: the student's word on it, or else the file's own evidence."""

    missing: Collection[str]
    dayfirst: bool | None
    yearfirst: bool
    decimal: str | None
    separator: str | None


def kind_of(column: pd.Series) -> str:
    """The kind of a column that has been read."""
    kinds = {"f": "number", "i": "number", "M": "date", "m": "time"}
    return kinds.get(column.dtype.kind, "category")


def read_columns(
    raw: dict[str, Any], rows: Any, kinds: dict[str, str], how: Spelling, target: str, dropped: Any
) -> tuple[pd.DataFrame, dict[str, list[str]]]:
    """Packed text or floats as values, with remarks on each column. `kinds` are the student's."""
    starts = (pack(text.split(END, 300)[:300]) for text in raw.values() if isinstance(text, str))
    mark = how.decimal or usual_mark(Cells("", rows, text) for text in islice(starts, 100))
    how = replace(how, decimal=mark or ("." if how.separator == "," else None))
    columns, remarks = {}, {}
    for name, column in raw.items():
        read = partial(_read, name, rows, column, how, name == target)
        try:
            columns[name], remarks[name] = read(kinds.get(name))
        except ValueError:
            if name not in dropped:
                raise
            columns[name], remarks[name] = read("category")
    return pd.DataFrame(columns), remarks


def _read(name: str, rows: Any, raw: Any, how: Spelling, is_target: bool, kind: str | None) -> Any:
    column, remarks = raw, list[str]()
    if isinstance(raw, str) or kind == "category":
        text = raw if isinstance(raw, str) else pack(map(as_text, raw))
        cells = Cells(name, rows, text, how.missing)
        values, gaps, remarks = _from_text(cells, kind, how, is_target)
        column = pd.Series(values, rows, name=name)
        if (spelt := gaps & ~cells.blank).any():
            written = sorted({*map(tidy, {*cells.texts[spelt]})})
            remarks.append(f"missing values written {', '.join(written[:5])}")
    if column.dtype != float:
        return column, remarks
    if (infinite := np.isinf(column.to_numpy())).any():
        remarks.append(Guess(f"infinity read as missing, first in row {column.index[infinite][0]}"))
    if how.missing or infinite.any():
        codes = pd.to_numeric(list(how.missing), errors="coerce")  # -999 is also -999.0
        column = column.mask(infinite | column.isin(codes))
    if kind != "number" and not is_target and (dates := dates_in_numbers(column)) is not None:
        first = f"{column.dropna().iloc[0]:.0f}", f"{dates.dropna().iloc[0]:%Y-%m-%d}"
        if kind == "date" or 1e7 < column.min() < 1e8 or is_date_name(name):
            return dates.dt.as_unit("us"), [*remarks, Guess(" read as ".join(first))]
        remarks.append(Guess(f"{first[0]} may mean {first[1]}; if so, give it the kind 'date'"))
    return column, remarks


def _from_text(cells: Cells, kind: str | None, spelling: Spelling, is_target: bool) -> Any:
    """The values, which cells are missing, and remarks."""
    if kind == "category":
        return read_labels(cells, True, spelling.missing, is_target)
    found, (values, example) = "number", read_numbers(cells, spelling.decimal, spelling.separator)
    if kind != "number" and cells.share(pd.notna(values)) < 0.5:
        moments = read_moments(cells, spelling.dayfirst, spelling.yearfirst)
        if kind == "date" or pd.notna(moments).sum() > pd.notna(values).sum():
            found, values, example = "date", moments, ""
    good = pd.notna(values)
    bad = ~good & ~cells.gaps & ~cells.by_shape(lambda shape: shape.casefold() in WORDY_GAPS)
    if kind or (good.any() and not bad.any()):
        remarks = [example] if example else []
        if bad.any():
            remarks.append(Guess(f"{cells.example(bad)} and the like read as missing"))
        return values, ~good & ~bad, remarks
    if _is_spoilt(cells, good, bad):
        like = f" like {cells.example(good)}" if good.any() else ""
        more = f", nor can {bad.sum() - 1:,} more" if bad.sum() > 1 else ""
        raise ValueError(
            f"column {cells.name!r} seems to hold {found}s, but {cells.example(bad)} cannot be "
            f"read as a {found}{like}{more}. Correct the file, or pass "
            f"kinds={ {cells.name: found} } to read such cells as missing, "
            f"or kinds={ {cells.name: 'category'} } if the values are labels"
        )
    labels, gaps, remarks = read_labels(cells, False, spelling.missing, is_target)
    if good.any() and not example:
        mixture = f"{found}s ({cells.example(good)}) with text ({cells.example(bad)})"
        remarks.append(Guess(f"mixes {mixture}"))
    return labels, gaps, remarks


def _is_spoilt(cells: Cells, good: Any, bad: Any) -> bool:
    """Whether a column is one of measurements with slips, and not one of labels or codes."""
    near = good | cells.shaped(r"[^\w#]*\d+([.,]\d+){0,2}\W*")  # such as <0.5 or 12.5-
    if cells.share(near) < 0.3 or cells.distinct(bad & cells.shaped(r"[a-z].*\d.*")) > 3:
        return False
    if cells.distinct(near) > 10:
        return cells.share(near) >= 0.8 or cells.distinct(bad) <= 3
    slips = bad & ~cells.shaped(r"[<>≤≥]=? ?\d+|\d+ ?(\+|or .*|plus)")  # 3+ is no slip
    return cells.distinct(good) > 1 and cells.share(good) >= 0.8 and 0 < slips.sum() <= 2
