"""Dates and times as people write them: 2024-01-31, 31/01/24 1:15 PM, 31 Jan 2024 or 20240131."""

import re
from typing import Any

import numpy as np
import pandas as pd

from .cells import Cells, tidy

_CLOCK = (
    r"(?i)(?:T|\b)(\d\d?):(\d\d)(?::(\d\d(?:\.\d+)?))? ?(?:([ap])\.?m\.?)?"
    r" ?(?:Z|UTC|[A-Z]{2,3}T)? ?(?:([-+])(\d\d?):?(\d\d)?\b)?"
)
_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
_IN_FIGURES = r"^(\d{4}|\d\d?)[-/.年년] ?(\d\d?)[-/.月월] ?(\d{4}|\d\d?)[.日일]?$"
_IN_WORDS = (
    rf"(?i)(?:[a-z]{{3,9}},? )?(?:\d\d?[a-z]*[- ]?{_MONTH}[-, ]*(?:\d\d){{1,2}}"
    rf"|{_MONTH}[- ](?:\d\d?[a-z]*,? )?\d{{4}})|[12]\d{{3}}(?:[-/]\d\d|-?Q\d)|\d\d/\d{{4}}"
)
_DATE_NAME = r"\b(date|datum|fecha|day\b|дата|날짜|일자|日期)|time(stamp)?$|\b(on|at|when|data)$"


def read_moments(cells: Cells, dayfirst: bool | None, yearfirst: bool) -> Any:
    """Each cell as a date, or in a column of bare times as a time of day; or else NaT.

    A date with an offset from UTC is given in UTC.
    """
    likely = cells.shaped(rf".*\d[-/.:年년Q].*\d.*|.*(?<![a-z]){_MONTH}.*\d\d.*")
    if cells.share(likely) < 0.5:
        return np.full(len(likely), "NaT", "datetime64[us]")
    codes, distinct = pd.factorize(cells.texts)
    texts = pd.Series(map(tidy, distinct), dtype=object)
    parts = texts.str.extract(_CLOCK)
    hour, minute, second, ahead, by = parts[[0, 1, 2, 5, 6]].astype(float).fillna(0).T.to_numpy()
    hour = np.where(parts[3].isna(), hour, hour % 12 + 12 * parts[3].isin(["p", "P"]))
    offset = np.where(parts[4] == "-", -1, 1) * (60 * ahead + by)
    clock = pd.to_timedelta(np.round(60 * (60 * hour + minute - offset) + second, 6), "s")
    rest, days = pd.factorize(texts.str.replace(_CLOCK, "", regex=True).str.strip(", "))
    if cells.share(bare := (parts[0].notna().to_numpy() & (days[rest] == ""))[codes]) > 0.5:
        return clock[codes].where(bare & ~cells.gaps).as_unit("us").to_numpy()
    dates = _days(pd.Series(map(tidy, days), dtype=object), dayfirst, yearfirst, cells)
    moments = pd.DatetimeIndex(dates)[rest] + clock
    return moments[codes].where(~cells.gaps).as_unit("us").to_numpy()


def _days(texts: pd.Series, dayfirst: bool | None, yearfirst: bool, cells: Cells) -> pd.Series:
    in_words = texts.where(texts.str.fullmatch(_IN_WORDS))
    in_words = in_words.str.replace(r"-?[Qq](\d)$", lambda q: f"-{3 * int(q[1]) - 2}", regex=True)
    worded = pd.to_datetime(in_words, format="mixed", errors="coerce")
    a, b, c = texts.str.extract(_IN_FIGURES).astype(float).T.to_numpy()
    ymd, dmy, mdy = _date(a, b, c), _date(c, b, a), _date(c, a, b)
    short = (a < 100) & (c < 100)
    if yearfirst or (a < 100).sum() == 0:
        return ymd.fillna(worded)
    lead = dmy.count() - mdy.count()
    last = dmy if dayfirst or (dayfirst is None and lead >= 0) else mdy
    example = cells.example(cells.shaped(r"..?[-/.].*"))
    problem = f"column {cells.name!r} is ambiguous: {example} may start with"
    if dayfirst is None and short.any() and ymd[short].notna().all():
        if last[short].isna().mean() > 0.2:
            return ymd.fillna(worded)
        if 3 * np.ptp(ymd[short]) < last.max() - last.min():  # read year first, they lie closer
            raise ValueError(f"{problem} the year. Say yearfirst=True, or dayfirst=True or False")
    dotted = texts[a < 100].str.contains(".", regex=False).all()  # dots go with the day first
    if dayfirst is None and lead == 0 and not dotted and not dmy.equals(mdy):
        raise ValueError(f"{problem} the day or the month. Say dayfirst=True or dayfirst=False")
    return ymd.where(a >= 100, last).fillna(worded)


def _date(year: Any, month: Any, day: Any) -> pd.Series:
    year = np.where(year < 69, year + 2000, np.where(year < 100, year + 1900, year))
    digits = pd.Series(10_000 * year + 100 * month + np.where(day < 100, day, 0)).fillna(0)
    return pd.to_datetime(digits.map("{:09.0f}".format).str[1:], format="%Y%m%d", errors="coerce")


def dates_in_numbers(column: pd.Series) -> pd.Series | None:
    """The dates that numbers may be: 20240131, a spreadsheet's count of days, or Unix time."""
    low, high = np.fmin.reduce(column.to_numpy()), np.fmax.reduce(column.to_numpy())
    if 19000101 <= low <= high <= 21001231 and (column.dropna() % 1 == 0).all():
        dates = _date(column // 10_000, column // 100 % 100, column % 100).set_axis(column.index)
        return dates if dates.count() == column.count() else None
    if 25_000 <= low <= high <= 55_000:
        return pd.to_datetime(column, unit="D", origin="1899-12-30").dt.round("s")
    for unit, scale in (("s", 1), ("ms", 1000)):
        if 3e8 * scale <= low <= high <= 2.2e9 * scale:
            return pd.to_datetime(column, unit=unit)
    return None


def is_date_name(name: str) -> bool:
    """Whether a name such as "date", "sold on" or "createdAt" says that its column holds dates."""
    return bool(re.search(_DATE_NAME, re.sub(r"(?<=[a-z])(?=[A-Z])|_", " ", name).lower()))
