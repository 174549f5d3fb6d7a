"""Dates as people write them: 2024-01-31, 31/01/2024, 1/31/24 or 31 Jan 2024, with any time."""

import re
from typing import Any

import numpy as np
import pandas as pd

from .cells import Cells

_TIME = r"(?:(?:T|,? )\d\d?:\d\d.*)?"
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_YEAR_LAST = re.compile(rf"(\d\d?)([-/.])(\d\d?)\2(\d{{4}}|\d\d)({_TIME})")
_DATE = re.compile(
    rf"{_YEAR_LAST.pattern}|\d{{4}}-\d\d|(?:\d{{4}}[-/.]\d\d?[-/.]\d\d?"
    rf"|\d\d?[- ]{_MONTH}[- ](?:\d\d){{1,2}}|{_MONTH} (?:\d\d?,? )?\d{{4}}){_TIME}",
    re.IGNORECASE,
)


def read_dates(cells: Cells, dayfirst: bool | None) -> Any:
    """Each value as a moment, or else NaT. One with a time zone is given in UTC."""
    likely = cells.shaped(_DATE)
    dates = np.full(len(likely), "NaT", "datetime64[us]")
    if cells.share(likely) < 0.5:
        return dates
    texts = cells.values.copy()
    year_last = cells.shaped(_YEAR_LAST)
    parts = [_YEAR_LAST.findall(text)[0] for text in texts[year_last]]
    if parts and dayfirst is None:
        dayfirst = _day_is_first(parts, f"{cells.name!r} is ambiguous: {cells.example(year_last)}")
    texts[year_last] = [_year_first(part, bool(dayfirst)) for part in parts]
    worded = cells.shaped("(?i).*[a-z]{2}.*")
    for these, style in ((likely & ~worded, "ISO8601"), (likely & worded, "mixed")):
        read = pd.to_datetime(texts[these], format=style, errors="coerce", utc=True)
        dates[these] = read.tz_localize(None)
    return dates


def _day_is_first(parts: list[tuple[str, ...]], problem: str) -> bool:
    """Whether the day comes first, as a number over 12 shows, or dots between the numbers."""
    lead = sum((int(first) > 12) - (int(second) > 12) for first, _, second, *_ in parts)
    if lead == 0 and parts[0][1] != ".":
        raise ValueError(
            f"column {problem} may start with the day or with the month. "
            "Say which, with dayfirst=True or dayfirst=False"
        )
    return lead >= 0


def _year_first(parts: tuple[str, ...], dayfirst: bool) -> str:
    first, _, second, year, time = parts
    day, month = (first, second) if dayfirst else (second, first)
    century = "" if len(year) == 4 else "20" if int(year) < 69 else "19"
    return f"{century}{year}-{month:0>2}-{day:0>2}{time.lstrip(',')}" if int(month) <= 12 else ""
