"""Numbers as people write them: 1234.5, 1,234.5, 1 234,5, $12, (12), 12% and 12 kg."""

import io
import re
from collections import Counter
from collections.abc import Iterable
from typing import Any

import numpy as np
import pandas as pd

from ...arguments import Floats
from .cells import END, Cells, pack

_MONEY = "$€£¥₹₩₽৳"
_OTHER = {".": ",", ",": "."}
_PLAIN_GAPS = {"NA", "N/A", "n/a", "?", "NaN", "nan", "NULL", "null"}
_THOUSANDS = {
    ".": r"\d{1,3}(?:[, '’]\d{3})+ | \d\d?(?:,\d\d)+,\d{3}",  # the second is India's 1,23,456
    ",": r"\d{1,3}(?:[. '’]\d{3})+",
}
_PATTERNS = {
    mark: re.compile(
        rf"""(?P<bracket>\((?!.*[-+−]))?
        (?: [-+−]?(?P<money>[{_MONEY}])? | (?P<cash>[{_MONEY}])[ ]?[-−]? )
        (?: (?: (?:\d+|(?!0)(?:{thousands}))(?:[{mark}]\d*)? | [{mark}]\d+ ) (?:e[-+]?\d+)?
            | (?:inf|infinity|∞)$ )
        (?(bracket) \) | (?:[ ]?(?P<unit>[^-+\d\s.,()][^\d\s]{{0,7}}))? )""",
        re.VERBOSE | re.IGNORECASE,
    )
    for mark, thousands in _THOUSANDS.items()
}


def plain_numbers(text: str, mark: str) -> tuple[Floats, set[str]] | None:
    """The quick way, for a packed column of bare numbers: its values and its spellings of gaps."""
    data = (text + END).encode()
    letters = data.translate(None, f"0123456789+-eE {mark}{END}".encode())
    if letters.translate(None, "".join(_PLAIN_GAPS).encode()):
        return None
    gaps = _PLAIN_GAPS.intersection(text.split(END)) if letters else set()
    lines = io.BytesIO(data.translate(bytes.maketrans(f"{mark}{END}".encode(), b".\n")))
    only_these: Any = {"na_values": ["", *gaps], "keep_default_na": False}
    try:
        column = pd.read_csv(lines, names=["x"], dtype=float, skip_blank_lines=False, **only_these)
    except ValueError:
        return None
    return column["x"].to_numpy(copy=True), gaps


def readable(cells: Cells, mark: str) -> tuple[Any, str]:
    """Which values are numbers with this decimal mark and the column's usual unit; that unit."""
    codes, shapes = cells.shapes
    found = [_PATTERNS[mark].fullmatch(shape) for shape in shapes]
    units = [m and (m["money"] or m["cash"] or "") + (m["unit"] or "") for m in found]
    if (
        len(money := set(_MONEY).intersection(units)) == 1
    ):  # a lone currency may be left off some cells
        units = [min(money) if unit == "" else unit for unit in units]
    votes: Counter[Any] = Counter()
    for unit, count in zip(units, np.bincount(codes, cells.counts), strict=True):
        votes[unit] += count * (unit is not None)
    usual = votes.most_common(1)[0][0] or ""
    return np.array([unit == usual for unit in units])[codes] & ~cells.gaps, usual


def usual_mark(columns: Iterable[str]) -> str | None:
    """The decimal mark of most of the packed columns whose first cells show one."""
    lead = 0
    for column in columns:
        cells = Cells.of("", pd.Index([]), column.split(END, 300)[:300], ())
        point, comma = (cells.share(readable(cells, mark)[0]) for mark in ".,")
        lead += np.sign(point - comma) * (max(point, comma) > 0.5)
    return "." if lead > 0 else "," if lead < 0 else None


def decimal_mark(cells: Cells, usual: str | None, separator: str | None) -> str:
    """This column's decimal mark. Values such as 1,234 need evidence from elsewhere."""
    point, comma = (readable(cells, mark)[0] for mark in ".,")
    two_way = point & comma & cells.shaped(".*[.,].*")
    lead = cells.share(point) - cells.share(comma)
    if usual and cells.share(two_way) > 10 * abs(lead):  # one slip must not outvote the file
        return usual
    if lead or cells.share(point) <= 0.5 or not two_way.any():
        return "," if lead < 0 else "."
    if separator != ";" and cells.share(cells.shaped(r".*\..*")) == 1:
        return "."
    raise ValueError(
        f"column {cells.name!r} is ambiguous: {cells.example(two_way)} may have a decimal mark or "
        "a thousands separator. Say which mark starts the decimals: decimal='.' or decimal=','"
    )


def read_numbers(cells: Cells, mark: str) -> tuple[Floats, str]:
    """Each value as a number, or else NaN; and an example, if the reading was not a plain one."""
    good, unit = readable(cells, mark)
    numbers = np.full(len(good), np.nan)
    if not good.any():
        return numbers, ""
    text = written = pack(cells.values[good]) + END
    text = text.replace(unit.lstrip(_MONEY) + END, END)
    changes = {mark: ".", "(": "-", "−": "-", "∞": "inf"}
    for old, new in (dict.fromkeys(f"{_OTHER[mark]} '’){_MONEY}", "") | changes).items():
        text = text.replace(old, new)
    plain = np.array(text.split(END)[:-1], object)
    numbers[good] = plain.astype(float)
    if text == written:
        return numbers, ""
    changed = good.copy()
    changed[good] = plain != cells.values[good]
    grouped = changed & np.array([_OTHER[mark] in value for value in cells.values])
    shown = (grouped if grouped.any() else changed).argmax()
    return numbers, f"{cells.values[shown]!r} read as {numbers[shown]:.12g}"
