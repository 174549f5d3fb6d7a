"""Numbers as people write them: 1234.5, 1,234.5, 1 234,5, R$ 12, (12), 12% and 12 kg."""

import io
import re
import unicodedata
from collections.abc import Iterable
from typing import Any

import numpy as np

from ..arguments import Floats
from .cells import END, Cells, pack

_MONEY = r"[A-Z]{0,3}[$€£¥₹₩₽৳]|USD|EUR|GBP|CHF|BRL|INR|Rs\.?|Rp|kr\.?"
_PLAIN = dict.fromkeys(".,'’) \t\r\n\u00a0\u202f\u2009\u200b") | {"(": "-", "−": "-", END: "\n"}
_THOUSANDS = {
    ".": r"\d{1,3}(?:[, '’]\d{3})+ | \d\d?(?:,\d\d)+,\d{3}",  # the second is India's 1,23,456
    ",": r"\d{1,3}(?:[. '’]\d{3})+",
}
_PATTERNS = {
    mark: re.compile(
        rf"""(?P<bracket>\((?!.*[-+−]))? (?P<sign>[-+−])?
        (?: (?P<money>{_MONEY})[ ]?(?(sign)|[-−]?) )?
        (?: (?: (?:\d+|(?!0)(?:{thousands}))(?:[{mark}]\d*)? | [{mark}]\d+ ) (?:[eE][-+]?\d+)?
            | (?i:inf|infinity)$ )
        (?(bracket) \) | (?:[ ]?(?P<unit>[^-+\d\s.,()][^\d\s]{{0,7}}))? )""",
        re.VERBOSE,
    )
    for mark, thousands in _THOUSANDS.items()
}


def readable(cells: Cells, mark: str) -> tuple[Any, str]:
    """Which cells are numbers with this decimal mark and the column's usual unit; that unit."""

    def unit_of(shape: str) -> int:
        found = _PATTERNS[mark].fullmatch(shape)
        unit = f"{found['money'] or ''} {found['unit'] or ''}" if found else ""
        return units.setdefault(unit, len(units))

    units = {"": 0}  # what is no number has no unit
    codes = cells.by_shape(unit_of)
    usual = [*units][np.bincount(codes, codes > 0).argmax()]
    # A lone currency may be left off some cells.
    money = [unit for unit in units if re.fullmatch(_MONEY, unit.strip())]
    allowed = [*money, " "] if len(money) == 1 and usual in (*money, " ") else [usual]
    return np.isin(codes, [units.get(unit, -1) for unit in allowed if unit]) & ~cells.gaps, allowed[
        0
    ]


def usual_mark(columns: Iterable[Cells]) -> str | None:
    """The decimal mark of most of the columns that show one."""
    shares = [[cells.share(readable(cells, mark)[0]) for mark in ".,"] for cells in columns]
    lead = sum(np.sign(point - comma) for point, comma in shares if max(point, comma) > 0.5)
    return "." if lead > 0 else "," if lead < 0 else None


def read_numbers(cells: Cells, usual: str | None, separator: str | None) -> tuple[Floats, str]:
    """Each cell as a number, or else NaN; and an example, if the reading was not a plain one."""
    readings = {mark: readable(cells, mark) for mark in ".,"}
    mark = _decimal_mark(cells, readings["."][0], readings[","][0], usual, separator)
    (good, unit), numbers = readings[mark], np.full(len(cells.gaps), np.nan)
    if not good.any():
        return numbers, ""
    money, suffix = unit.split(" ")
    text = cells.text if (good | cells.blank).all() else pack(cells.texts[good])
    text = re.sub(rf"{re.escape(suffix)}(?=\s*(\0|$))", "", text) if suffix else text
    lines = text.replace(money, "").translate(str.maketrans(_PLAIN | {mark: "."}))
    lines = lines if lines.isascii() else re.sub(r"[^\0-~]", _ascii_digit, lines)
    numbers[good] = np.loadtxt(io.StringIO(lines), ndmin=1)
    odd = good & ~cells.shaped(r"[-+\d.e]*" if mark == "." else r"[-+\de]*")
    if not odd.any():
        return numbers, ""
    shown = odd & cells.shaped(r".*,.*" if mark == "." else r".*\..*")
    shown = shown if shown.any() else odd
    return numbers, f"{cells.first(shown)!r} read as {numbers[shown][0]:.12g}"


def _ascii_digit(found: re.Match[str]) -> str:
    return str(unicodedata.decimal(found[0], ""))


def _decimal_mark(
    cells: Cells, point: Any, comma: Any, usual: str | None, separator: str | None
) -> str:
    """This column's decimal mark. Values such as 1,234 need evidence from elsewhere."""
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
