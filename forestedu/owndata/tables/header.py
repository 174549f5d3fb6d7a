"""Find the table among a file's rows: its header, and what lies above and below it."""

import re
from collections import Counter
from collections.abc import Sequence
from statistics import median_high

import pandas as pd

from .cells import END, folded, pack, tidy

Rows = dict[int, str]  # packed, by the number that a spreadsheet gives the row
_FILLED = re.compile(rf"[^\s{END}]")
_NUMBER = re.compile(r"[-+]?[\d.,]*\d")
_TOTAL = re.compile(r"(grand |sub)?totals?|sum|mean|average|gesamt|summe|итого|合计|합계", re.I)


def find_table(
    lines: list[str], target: str, notes: list[str]
) -> tuple[list[str], pd.Index, list[str]]:
    """The header, the numbers of the rows under it, and the packed columns.

    Whatever is passed over gets a note.
    """
    rows = {number: row for number, row in enumerate(lines, 1) if _FILLED.search(row)}
    if not rows:
        raise ValueError("the table is empty: the file holds no cells")
    top = _header_row(rows, target)
    header = rows[top].split(END)
    passed = {
        "above the header": [number for number in rows if number < top],
        "as a copy of the header": [n for n, row in rows.items() if row == rows[top] and n > top],
        "as a total or footnote": _footer(rows, top, len(header)),
    }
    del rows[top]
    for why, numbers in passed.items():
        if skipped := [rows.pop(number) for number in numbers if number in rows]:
            first = " ".join(_filled(skipped[0]))[:40]
            more = f" and {len(skipped) - 1} more" if len(skipped) > 1 else ""
            notes.append(f"Skipped row {numbers[0]} ({first!r}){more} {why}.")
    if not rows:
        raise ValueError("the table is empty: there are no rows under the header")
    return header, pd.Index(list(rows)), _columns(_squared(rows, header), len(header))


def unique_names(header: Sequence[str]) -> list[str]:
    """The names as typed, but a blank or repeated one is told apart by its place."""
    names: list[str] = []
    for place, name in enumerate(tidy(header), 1):
        names.append(name if name and name not in names else f"{name} (column {place})".strip())
    return names


def _filled(row: str) -> list[str]:
    return list(filter(None, tidy(row.split(END))))


def _header_row(rows: Rows, target: str) -> int:
    """The first row about as full as the rest, unless a likelier one names the target."""
    top = {number: _filled(rows[number]) for number in list(rows)[:200]}
    usual = median_high(len(cells) for cells in top.values())
    first = next(
        number for number, cells in top.items() if len(cells) >= max(usual - 1, min(usual, 2))
    )

    naming = [
        n for n, cells in top.items() if len(cells) > 1 and folded(target) in map(folded, cells)
    ]

    def could_be_header(number: int) -> bool:
        """Lower down, it must not be a row of data in which the name is only a value."""
        recurs = len({rows[other] for other in naming if other >= first}) > 2
        is_data = recurs or number > first + 20 or any(map(_NUMBER.fullmatch, top[number]))
        return number <= first or not is_data

    return max(filter(could_be_header, naming), key=lambda number: len(top[number]), default=first)


def _footer(rows: Rows, top: int, width: int) -> list[int]:
    """The last rows, for as long as each is a lone remark or a total."""
    body = [number for number in rows if number > top]
    footer: list[int] = []
    for number in reversed(body[1:]):
        row = tidy(rows[number].split(END))
        label, *rest = _filled(rows[number]) or [""]
        remark = not rest and row[0] == label and (width > 2 or len(row) < width)
        if not (remark and not _NUMBER.fullmatch(label) or _TOTAL.fullmatch(label.rstrip(":"))):
            break
        if any(label in _filled(rows[other]) for other in body[-2000:] if other != number):
            break  # an ordinary value of its column
        footer.insert(0, number)
    return footer


def _squared(rows: Rows, header: list[str]) -> list[str]:
    """The rows at the header's width. One whose values may sit under the wrong names is refused."""
    width = len(header)
    named = max(place for place, name in enumerate(header, 1) if name.strip())
    lengths = {number: row.count(END) + 1 for number, row in rows.items()}
    usual = Counter(lengths.values()).most_common(1)[0][0]
    squared = dict(rows)
    for number in (number for number, length in lengths.items() if length != width):
        cells = rows[number].split(END)
        if len(cells) != usual or len(cells) < named or any(map(str.strip, cells[width:])):
            raise ValueError(
                f"row {number} has {len(cells)} cells, but the header has {width}: {cells[:8]}. "
                "Look for a missing or extra separator, and put quotes around a value that "
                "contains one. If the wrong separator was used, name it, as in separator=';'"
            )
        squared[number] = pack((cells + [""] * width)[:width])
    return list(squared.values())


def _columns(rows: list[str], width: int) -> list[str]:
    """Packed rows as packed columns, turned a few at a time so that the work stays in cache."""
    blocks = (pack(rows[start : start + 200]).split(END) for start in range(0, len(rows), 200))
    pieces = [[pack(cells[j::width]) for j in range(width)] for cells in blocks]
    return [pack(column) for column in zip(*pieces, strict=True)]
