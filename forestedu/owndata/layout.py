"""Find the table among a file's rows: its header, and what lies above and below it."""

import re
import unicodedata
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from statistics import median_high
from typing import Any

import numpy as np
import pandas as pd

from .cells import END, GAPS, WORDY_GAPS, as_text, pack, tidy

Rows = dict[int, str]  # packed, by the number that a spreadsheet gives the row
_FIGURE = re.compile(r"\W{0,3}\d[\d\W]*")
_TOTAL = r"(grand |sub-?)?totals?|sum|mean|average|avg|median|min|max|gesamt|summe|итого|合计|합계"


def folded(name: Any) -> str:
    """A name as it is compared: letter case, spaces and underscores make no difference."""
    return re.sub(r"[\s_\u200b]+", "", unicodedata.normalize("NFKC", as_text(name)).casefold())


def naming_rows(rows: Any, target: str) -> Iterator[bool]:
    """For each row, whether the target's name is one of its several cells."""
    wanted = folded(target)
    return (len(row) > 1 and wanted in map(folded, row) for row in rows)


def find_table(lines: list[str], target: str, notes: list[str]) -> tuple[list[str], Any, list[str]]:
    """The header, the row numbers and the packed columns. What is passed over gets a note."""
    rows = {n: row for n, row in enumerate(lines, 1) if row.strip(END + " \t\u00a0")}
    if len(rows) < 2:
        raise ValueError("the table is empty: there are no rows under a header")
    top = {number: _words(row) for number, row in islice(rows.items(), 60)}
    at = _header_row(top, target)
    header, first = top[at], rows.pop(at)
    below = {n: dict(enumerate(row)) for n, row in top.items() if n > at}
    body = pd.DataFrame(below, range(len(header)), dtype=object).T.fillna("")
    figures = body.map(_is_figure).sum() > (body != "").sum() / 2
    if _is_like_the_rows(header, body, figures):
        raise ValueError(
            f"there seems to be no header: row {at} is {header[:6]}, like the rows below it. "
            "Add a first row that names the columns"
        )
    units = [n for n in body.index[:1] if _is_second_header(body.loc[n], body.iloc[1:], figures)]
    for n in units:  # it tells apart columns of one name
        header = [f"{a} {body[j][n]}" if header.count(a) > 1 else a for j, a in enumerate(header)]
    passed = {
        "above the header": [n for n in top if n < at],
        "as a second line of the header": units,
        "as a copy of the header": [n for n, row in rows.items() if row == first],
        "as a total or footnote": _footer(rows, len(header)),
    }
    for why, numbers in passed.items():
        if skipped := [rows.pop(number) for number in numbers if number in rows]:
            more = f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
            text = " ".join(filter(None, _words(skipped[0])))[:40]
            notes.append(f"Skipped row {numbers[0]} ({text!r}){more} {why}.")
    if not rows:
        raise ValueError("the table is empty: there are no rows under the header")
    even, width = _squared(rows, header), len(header)
    blocks = (pack(even[start : start + 200]).split(END) for start in range(0, len(even), 200))
    pieces = [[pack(cells[j::width]) for j in range(width)] for cells in blocks]  # stays in cache
    return header, pd.Index(list(rows)), [pack(column) for column in zip(*pieces, strict=True)]


def summary_rows(frame: pd.DataFrame) -> list[Any]:
    """The rows at the foot from the first that sums up the others, or else such a first row."""
    for start in range(max(len(frame) - 6, 10), len(frame)):
        if _sums_up(frame.iloc[start : start + 1], frame.iloc[:start]):
            return list(frame.index[start:])
    return list(frame.index[:1]) if len(frame) > 10 and _sums_up(frame[:1], frame[1:]) else []


def _sums_up(row: pd.DataFrame, others: pd.DataFrame) -> bool:
    """Whether a row holds the others' sums, or has their means and lacks what they all have."""
    values, numbers = row.select_dtypes(float).iloc[0], others.select_dtypes(float)
    sums = np.isclose(values, numbers.sum(), 1e-3, 0) & (values.abs() > 4 * numbers.abs().max())
    if sums.sum() >= np.clip(values.count() / 3, 1, 2):
        return True
    lacks = others.loc[:, row.iloc[0].isna()].notna().all().any()
    return lacks and 0 < values.count() == np.isclose(values, numbers.mean(), 5e-3, 0).sum()


def _words(row: str) -> list[str]:
    return [cell.strip() for cell in tidy(row).split(END)]


def _is_figure(text: str) -> bool:
    return bool(_FIGURE.fullmatch(text))


def _header_row(top: dict[int, list[str]], target: str) -> int:
    """The fullest row that names the target, or else the first full one with the most words."""
    filled = {n: list(filter(None, row)) for n, row in top.items()}
    naming = [n for n, yes in zip(top, naming_rows(filled.values(), target), strict=True) if yes]
    usual = median_high(map(len, filled.values()))
    full = [n for n in top if len(filled[n]) >= max(usual - 1, min(usual, 2))][:8]
    if len({tuple(top[n]) for n in naming if n >= full[0]}) > 2:  # the name is a value of a column
        naming = [n for n in naming if n <= full[0]]
    words = {n: sum(not _is_figure(cell) for cell in filled[n]) for n in full}
    wordy = max(full, key=words.__getitem__)
    return max(naming, key=lambda n: len(filled[n]), default=wordy)


def _is_like_the_rows(header: list[str], body: pd.DataFrame, figures: Any) -> bool:
    """Whether each name is a figure over figures, or a word that its column has again."""
    years_or_places = all(map(str.isdecimal, header)) and header == sorted(set(header), key=int)
    alike = (_is_figure(a) if figures[j] else (body[j] == a).any() for j, a in enumerate(header))
    return all(alike) and not years_or_places


def _is_second_header(row: pd.Series, body: pd.DataFrame, figures: Any) -> bool:
    """Whether a row has words over the figures, such as units, and nothing of a case."""
    words = ~row.str.casefold().isin(GAPS | WORDY_GAPS)
    return (words & figures).any() and not (row.map(_is_figure) | words & (body == row).any()).any()


def _footer(rows: Rows, width: int) -> list[int]:
    """The last rows, for as long as each is a lone remark or has the label of a total."""
    last = {number: _words(rows[number]) for number in list(rows)[-100:]}
    seen, footer = Counter(cell for row in last.values() for cell in set(row)), list[int]()
    for number, row in reversed(list(last.items())[1:]):
        own = [cell for cell in row if seen[cell] == 1 and cell and not _is_figure(cell)]
        remark = row[0] in own and not any(row[1:]) and (width > 2 or len(row) < width)
        if not remark and not re.fullmatch(_TOTAL, "".join(own[:1]).lower().rstrip(":")):
            break
        footer.insert(0, number)
    return footer


def _squared(rows: Rows, header: list[str]) -> list[str]:
    """The rows at the header's width. One whose values may sit under the wrong names is refused."""
    width, named = len(header), max(place for place, name in enumerate(header, 1) if name)
    lengths = pd.Series([row.count(END) + 1 for row in rows.values()], list(rows))
    usual = lengths.mode()[0]
    for number in lengths.index[lengths != width]:
        cells = _words(rows[number])
        if len(cells) != usual or usual < named or any(cells[width:]):
            raise ValueError(
                f"row {number} has {len(cells)} cells, but the header has {width}: {cells[:8]}. "
                "Look for a missing or extra separator, and put quotes around a value that "
                "contains one. If the wrong separator was used, name it, as in separator=';'"
            )
        rows[number] = pack((cells + [""] * width)[:width])
    return list(rows.values())
