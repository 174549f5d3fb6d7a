"""`load_table`: the steps from a file or DataFrame to a `Table`."""

import difflib
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import one_of, shown
from . import files
from .cells import as_text, folded, pack, tidy
from .columns import KINDS, Spelling, read_column
from .header import find_table, unique_names
from .numerals import usual_mark
from .table import Table
from .target import TASKS, read_target
from .useless import useless_columns


def load_table(
    source: str | PathLike[str] | pd.DataFrame,
    target: Any,
    task: str | None = None,
    *,
    drop: Iterable[str] | str = (),
    kinds: Mapping[str, str] | None = None,
    missing: Iterable[Any] | str = (),
    decimal: str | None = None,
    dayfirst: bool | None = None,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file, or a DataFrame, to predict the column `target`.

    The result has `.X`, `.y` and `.task`, and displays what was understood. `task` is
    "classification" or "regression". `drop` names columns to leave out. `kinds` keeps a column
    as a "number", "date" or "category". `missing` adds spellings of a gap, such as -999. The
    other options settle what a file leaves ambiguous; an error says when one is needed.
    """
    kinds = kinds or {}
    choices: list[Any] = [("task", task, TASKS), ("decimal", decimal, (".", ","))]
    choices += [("separator", separator, tuple(files.SEPARATORS))]
    for option, value, allowed in choices + [("a kind", kind, KINDS) for kind in kinds.values()]:
        if value is not None:
            one_of(option, value, dict.fromkeys(allowed))
    notes: list[str] = []
    if isinstance(source, pd.DataFrame):
        header, rows, packed = _from_frame(source)
        kinds = _coded_categories(source) | dict(kinds)
    elif isinstance(source, str | PathLike):
        lines, separator = _from_file(Path(source), sheet, encoding, separator, notes)
        header, rows, packed = find_table(lines, str(target), notes)
    else:
        raise TypeError(f"source must be a file's name or a DataFrame, got {shown(source)}")

    names = unique_names(header)
    target = _column_called(target, names)
    if tidy(header).count(target) > 1:
        raise ValueError(f"more than one column is called {target!r}: rename the others")
    chosen = {_column_called(name, names): kind for name, kind in kinds.items()}
    left_out = {_column_called(name, names): "you dropped it" for name in _listed(drop)}
    if target in left_out:
        raise ValueError(f"{target!r} is the target, so it cannot be dropped")
    raw = {name: column for name, column in zip(names, packed, strict=True) if name not in left_out}

    gaps = {as_text(value).strip().casefold() for value in _listed(missing)}
    mark = usual_mark(column for column in raw.values() if isinstance(column, str))
    spelling = Spelling(gaps, dayfirst, decimal, mark or {",": "."}.get(separator or ""), separator)
    columns, remarks = {}, {}
    for name, column in raw.items():
        columns[name], remarks[name] = read_column(name, rows, column, chosen.get(name), spelling)
    frame = pd.DataFrame(columns, rows).dropna(how="all")
    unnamed = [name for name, typed in zip(names, header, strict=True) if not typed.strip()]
    frame = frame.drop(
        columns=[name for name in unnamed if name in raw and not frame[name].count()]
    )
    y, task = read_target(frame.get(target, pd.Series(name=target)), task, notes)

    X = frame[frame[target].notna()].drop(columns=target)
    for name, reason in useless_columns(X, frame.columns[0]).items():
        if name not in chosen or not X[name].count():
            left_out[name] = "; ".join([reason, *(r for r in remarks[name] if "mixes" in r)])
    X = X.drop(columns=list(left_out), errors="ignore")
    keep = "To keep a column, give its kind, as in kinds={'name': 'number'} or 'category'."
    if X.empty:
        why = "".join(f" {name!r} is left out: {reason}." for name, reason in left_out.items())
        raise ValueError(f"no column is left to predict {target!r} from.{why} {keep * bool(why)}")
    notes += [keep] * any("identifier" in reason for reason in left_out.values())
    return Table(X, y, task, {name: k for k, name in enumerate(names, 1)}, left_out, remarks, notes)


def _from_file(
    path: Path,
    sheet: str | None,
    encoding: str | None,
    separator: str | None,
    notes: list[str],
) -> tuple[list[str], str | None]:
    """A file's packed rows, and the separator between its cells."""
    path = files.existing(path.expanduser())
    if path.suffix.lower() in files.WORKBOOKS:
        rows, how = files.workbook_rows(path, sheet)
    else:
        text, encoding = files.decoded(path, encoding)
        separator = separator or files.separator_of(text)
        rows = files.text_rows(text, separator)
        how = f"cells separated by {files.SEPARATORS[separator]}"
        if not (text.isascii() or encoding.startswith("utf")):
            how += f", in {encoding} (if letters look wrong, pass encoding= or save as UTF-8)"
    notes.append(f"Read {path.name}: {how}.")
    return rows, separator


def _from_frame(frame: pd.DataFrame) -> tuple[list[str], pd.Index, list[Any]]:
    """A DataFrame's header, rows and columns. All but its numbers are packed, as a file's are."""
    if frame.empty:
        raise ValueError("the table is empty: the DataFrame has no rows or no columns")
    columns = [
        column.to_numpy(float, na_value=np.nan, copy=True)
        if column.dtype.kind in "iuf"
        else pack(map(as_text, column))
        for _, column in frame.items()
    ]
    return [as_text(name) for name in frame.columns], frame.index, columns


def _coded_categories(frame: pd.DataFrame) -> dict[str, str]:
    """The columns that pandas holds as categories although their labels are numbers."""
    labels = {name: c.cat.categories for name, c in frame.select_dtypes("category").items()}
    return {str(name): "category" for name, those in labels.items() if those.dtype.kind in "iuf"}


def _column_called(wanted: Any, names: list[str]) -> str:
    """The column that a student means, whatever the letter case."""
    wanted = str(wanted).strip()
    alike = [wanted] if wanted in names else [n for n in names if folded(n) == folded(wanted)]
    if len(alike) == 1:
        return alike[0]
    if alike:
        raise ValueError(f"{wanted!r} could be any of {alike}: type one of them exactly")
    by_key = {folded(name): name for name in names}
    nearest = difflib.get_close_matches(folded(wanted), by_key, n=1, cutoff=0.5)
    guess = f" Did you mean {by_key[nearest[0]]!r}?" if nearest else ""
    raise ValueError(
        f"there is no column {wanted!r}.{guess} The header row has {str(names[:40])[1:-1]}"
        + ", …" * (len(names) > 40)
    )


def _listed(values: Any) -> list[Any]:
    return list(values) if pd.api.types.is_list_like(values) else [values]
