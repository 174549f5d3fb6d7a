"""Signs that rows come in time or in groups, each with the split that would test it."""

import calendar
from collections.abc import Iterator
from typing import Any

import numpy as np
import pandas as pd

from . import splits
from .cases import Cases
from .columns import kind_of
from .identifiers import STEPS, is_named_id, words
from .splits import Split

_YEAR = {"year", "yr", "año", "ano", "jahr", "année", "год", "연도", "년", "年"}
_MONTH = {"month", "mo", "mnth", "mon", "mes", "mês", "monat", "mois", "месяц", "월", "月"}
_DAY = {"day", "dia", "día", "tag", "jour", "день", "일", "日"}
_PAST = {"birth", "dob", "born", "built"}  # facts about a case, and not when it was seen
_MONTHS = {name.lower(): number for number, name in enumerate(calendar.month_abbr)}


def in_time(cases: Cases, columns: pd.DataFrame) -> Iterator[Split]:
    """A split by a date, by a year with its month and day, or by a sorted count of steps."""
    named = {name: {*words(name)} for name in columns if _PAST.isdisjoint(words(name))}
    times = [columns[name] for name in named if kind_of(columns[name]) == "date"]
    for name in (name for name in named if kind_of(columns[name]) == "number"):
        moments, rest = columns[name], named[name] - _YEAR
        for unit in (_MONTH, _DAY) if named[name] & _YEAR else ():
            parts = (columns[part] for part in named if named[part] & unit and rest < named[part])
            if (part := next(parts, None)) is not None:
                digits = part.map(lambda value: _MONTHS.get(str(value)[:3].lower(), value))
                digits = pd.to_numeric(digits, errors="coerce").fillna(0)
                moments = (1000 * moments + digits).rename(f"{moments.name}, {part.name}")
        is_year = moments.name != name or (not rest and moments.min() > 1000)
        if is_year or (named[name] <= STEPS and _is_sorted(moments[np.argsort(cases.places)])):
            times.append(moments)
    usable = [t for t in times if t.nunique() >= 4 and t.count() >= 0.8 * len(t)]
    return (splits.by_time(cases, moments) for moments in usable[:1])


def in_groups(cases: Cases, columns: pd.DataFrame) -> Iterator[Split]:
    """Splits by a repeated identifier, by a column that may be one, and by stretches of rows."""
    sizes = {name: column.value_counts() for name, column in columns.items()}
    repeated = [name for name, counts in sizes.items() if len(counts) >= 5 and counts.mean() > 1.2]
    named = [name for name in repeated if is_named_id(name) or name in cases.table.ids][:2]
    yield from (splits.by_group(cases, columns[name]) for name in named)

    a, b = _leaf_mates(cases)
    if not len(a):
        return
    likeness = pd.Series(dtype=float)
    for name in (name for name in repeated if name not in named):
        counts, values = sizes[name], columns[name].to_numpy()
        is_many = len(counts) >= 20 or (len(counts) >= 10 and counts.max() < 2 * counts.mean())
        if is_many and counts.max() < 0.25 * len(values) and kind_of(columns[name]) != "date":
            likeness[name] = np.mean(values[a] == values[b]) - np.sum((counts / len(values)) ** 2)
    for name in likeness[likeness > 0.1].nlargest(2).index:
        yield splits.by_group(cases, columns[name], is_guess=True)

    along = _along_the_file(cases)
    if along is not None and np.mean(abs(along[a] - along[b]) < 0.02) > 0.08:  # twice chance
        yield splits.by_stretch(cases, along)


def _leaf_mates(cases: Cases) -> tuple[Any, Any]:
    """Pairs of rows that trees put in one leaf. If rows come in groups, so do these pairs."""
    most = max(splits.WORK // cases.cost, splits.ROWS_AT_ANY_COST)
    rows = cases.sample(np.arange(len(cases.y)), most)
    leaves = (
        cases.forest(8, min_samples_leaf=2).fit(cases.X[rows], cases.y[rows]).apply(cases.X[rows])
    )
    order = np.argsort(leaves, axis=0, kind="stable")
    mates = np.diff(np.sort(leaves, axis=0), axis=0) == 0
    a, b = rows[order[:-1][mates]], rows[order[1:][mates]]
    differ = cases.kinds[a] != cases.kinds[b]  # equal rows have been judged already
    return a[differ], b[differ]


def _along_the_file(cases: Cases) -> Any:
    """How far down the file each row is, among those that tie in the columns it is sorted by.

    Sorting makes neighbours alike too. None means that it leaves no order to test.
    """
    frame = pd.concat([cases.table.X, cases.table.y], axis=1).iloc[np.sort(cases.places)]
    keys = {name: c for name, c in frame.items() if kind_of(c) != "date" and not is_named_id(name)}
    ties = pd.Series(np.zeros(len(frame)))
    for _ in range(3):
        for name in [name for name, column in keys.items() if _is_sorted(column, ties)]:
            ties = ties.groupby([ties, keys.pop(name).to_numpy()], dropna=False).ngroup()
    size = ties.groupby(ties).transform("size")
    along = (ties.groupby(ties).cumcount() / size).to_numpy()
    return along[np.argsort(np.argsort(cases.places))] if size.median() >= 20 else None


def _is_sorted(column: pd.Series, ties: Any = 0) -> bool:
    """Whether, within ties, a column only rises or only falls, or keeps each label together."""
    known = column.notna().to_numpy()
    values, ties = column.to_numpy()[known], np.broadcast_to(ties, len(column))[known]
    inside = np.diff(ties) == 0
    if kind_of(column) == "category":
        runs = 1 + np.sum((values[1:] != values[:-1]) | ~inside)
        return runs <= len(values) / 2 and runs == len(set(zip(ties, values, strict=True)))
    return not (
        (values[1:] < values[:-1])[inside].any() and (values[1:] > values[:-1])[inside].any()
    )
