"""`load_table`: the steps from a file or DataFrame to a `Table`."""

import difflib
from collections.abc import Iterable, Mapping
from os import PathLike
from pathlib import Path
from typing import Any

import pandas as pd

from ..arguments import one_of, shown
from .cells import as_text, pack, tidy
from .columns import KINDS, Spelling, read_columns
from .files import SEPARATORS, read_rows
from .identifiers import why_useless
from .layout import find_table, folded, summary_rows
from .table import Table
from .target import TASKS, read_target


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
    yearfirst: bool = False,
    sheet: str | None = None,
    encoding: str | None = None,
    separator: str | None = None,
) -> Table:
    """Read a CSV, TSV or xlsx file, or a DataFrame, to predict the column `target`.

    The result has `.X`, `.y` and `.task`, and displays what was understood. `task` is
    "classification" or "regression". `drop` names columns to leave out. `kinds` keeps a column
    as a "number", "date" or "category". `missing` adds spellings of a missing value, such as -999.
    The other options settle what a file leaves ambiguous; an error says when one is needed.
    """
    for option, value, allowed in [
        ("task", task, TASKS),
        ("decimal", decimal, ".,"),
        ("separator", separator, SEPARATORS),
        *(("a kind", kind, KINDS) for kind in (kinds or {}).values()),
    ]:
        if value is not None:
            one_of(option, value, dict.fromkeys(allowed))
    if isinstance(source, str | PathLike):
        lines, separator, how = read_rows(Path(source), str(target), sheet, encoding, separator)
        title, notes = Path(source).name, [how] if how else []
        header, rows, columns = find_table(lines, str(target), notes)
    elif not isinstance(source, pd.DataFrame):
        raise TypeError(f"source must be a file's name or a DataFrame, got {shown(source)}")
    elif source.empty:
        raise ValueError("the table is empty: the DataFrame has no rows or no columns")
    else:
        title, rows, notes, how = "DataFrame", source.index, [], ""
        header = [tidy(as_text(name)) for name in source.columns]
        columns = [_floats_or_text(column) for _, column in source.items()]
        coded = {name: "category" for name, column in source.items() if _is_coded(column)}
        kinds = coded | dict(kinds or {})

    raw = dict(zip(_told_apart(header), columns, strict=True))
    target = column_called(target, [*raw], how)
    chosen = {column_called(name, [*raw]): kind for name, kind in (kinds or {}).items()}
    dropped = [column_called(name, [*raw]) for name in _listed(drop)]
    if header.count(target) > 1:
        raise ValueError(f"more than one column is called {target!r}: rename the others")
    if target in dropped:
        raise ValueError(f"{target!r} is the target, so it cannot be dropped")

    gaps = {as_text(value).strip().casefold() for value in _listed(missing)}
    spelling = Spelling(gaps, dayfirst, yearfirst, decimal, separator)
    frame, remarks = read_columns(raw, rows, chosen, spelling, target, dropped)
    unnamed = [name for name, typed in zip(raw, header, strict=True) if not typed]
    frame = frame.drop(columns=[name for name in unnamed if not frame[name].count()])
    frame = frame.dropna(how="all")
    if totals := summary_rows(frame) if rows.is_unique else []:
        notes.append(f"Skipped as a total or average of the others: row {str(totals)[1:-1]}.")
    frame = frame.drop(index=totals)
    y, task = read_target(frame.get(target, pd.Series(name=target)), task, notes)

    frame = frame[frame[target].notna()].drop(columns=target)
    empty, ids = why_useless(frame, y, unnamed, kept=chosen)
    left_out = ids | empty | dict.fromkeys(dropped, "you dropped it")
    X = frame.drop(columns=list(left_out), errors="ignore")
    if ids.keys() - dropped:
        notes.append("To keep a column, give its kind: kinds={'name': 'number'} or 'category'.")
    if X.empty:
        why = [f"{name!r} is left out: {reason}." for name, reason in left_out.items()]
        raise ValueError(" ".join([f"no column is left to predict {target!r} from.", *why, *notes]))
    aside = frame.filter([name for name in left_out if name not in empty])
    places = {name: place for place, name in enumerate(raw, 1)}
    return Table(title, X, y, task, aside, list(ids), places, left_out, remarks, notes)


def column_called(wanted: Any, names: list[str], advice: str = "") -> str:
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
    if len(names) == 1:
        guess = " Cells must be separated by commas, semicolons, tabs or bars."
    listed = str(names[:40])[1:-1] + (", …" if len(names) > 40 else "")
    advice = f"The header row has {listed}. {advice}".strip()
    raise ValueError(f"there is no column {wanted!r}.{guess} {advice}")


def _told_apart(header: list[str]) -> list[str]:
    """The names as typed, but a blank or repeated one has its place added."""
    clash = pd.Index(header).duplicated() | (pd.Index(header) == "")
    return [f"{a} (column {j + 1})".strip() if clash[j] else a for j, a in enumerate(header)]


def _floats_or_text(column: pd.Series) -> Any:
    return column.astype(float) if column.dtype.kind in "iuf" else pack(map(as_text, column))


def _is_coded(column: pd.Series) -> bool:
    """Whether pandas holds a column as categories, although its labels are numbers."""
    return column.dtype == "category" and column.cat.categories.dtype.kind in "iuf"


def _listed(values: Any) -> list[Any]:
    return list(values) if pd.api.types.is_list_like(values) else [values]
