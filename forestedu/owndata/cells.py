"""A column of text, sorted by shape, so that a pattern is tried on few strings."""

import re
import unicodedata
from collections.abc import Callable, Collection
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

GAPS = {"", "na", "n/a", "n.a.", "n.a", "nan", "nat", "<na>", "null", "missing", "\\n", "?", "??"}
GAPS |= {".", "..", "...", ":", "-", "--", "---", "–", "—"}
GAPS |= {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# Among numbers or dates these are missing too. Among words they may be true answers.
WORDY_GAPS = {"none", "nil", "unknown", "not available", "not applicable"}
_SHAPE = str.maketrans("023456789\1", "1" * 9 + "0")

# A row or a column is packed into one string, since millions of small ones are slow and large.
END = "\0"
pack = END.join


class Guess(str):
    """A remark on a reading that may be wrong, which the report repeats."""


def as_text(value: Any) -> str:
    """A cell of a workbook or DataFrame, as text that can be read back in only one way."""
    if isinstance(value, float):
        text = str(value).removesuffix(".0")
        return text + "0" if re.fullmatch(r"-?\d+\.\d{3}", text) else text  # 1.234 might be 1234
    return "" if value is None else str(value).replace(END, "")


def tidy(text: str) -> str:
    """Text with single spaces inside it, none around it, and accents in one form."""
    return " ".join(unicodedata.normalize("NFC", text).replace("\u200b", "").split())


class Cells:
    """A cell's shape has 1 for every digit, except a 0 before a point or a comma."""

    def __init__(self, name: str, rows: pd.Index, text: str, missing: Collection[str] = ()) -> None:
        self.name, self.rows, self.text = name, rows, text
        shapes = text.replace("0.", "\1.").replace("0,", "\1,").translate(_SHAPE)
        self._codes, distinct = pd.factorize(np.array(shapes.split(END), object))
        self._shapes = [tidy(shape) for shape in distinct]
        spellings = {gap.translate(_SHAPE) for gap in GAPS}
        spellings -= {"-", "--"} if "+" in self._shapes else set()
        self.gaps = self.by_shape(lambda shape: shape.casefold() in spellings)
        self.blank = self.by_shape(len) == 0
        if missing:
            self.gaps |= [text.strip().casefold() in missing for text in self.texts]

    @cached_property
    def texts(self) -> Any:
        return np.array(self.text.split(END), object)

    def by_shape(self, function: Callable[[str], Any]) -> Any:
        """For each cell, a function of its shape."""
        return np.array([function(shape) for shape in self._shapes])[self._codes]

    def shaped(self, pattern: str) -> Any:
        """Which filled cells have a shape that matches."""
        matches = re.compile(pattern, re.IGNORECASE).fullmatch
        return self.by_shape(lambda shape: bool(matches(shape))) & ~self.gaps

    def share(self, among: Any) -> float:
        """The share of the filled cells that are marked in `among`."""
        return among.sum() / max(np.sum(~self.gaps), 1)

    def distinct(self, among: Any) -> int:
        """How many different cells are marked in `among`."""
        return len(set(self.texts[among]))

    def first(self, among: Any) -> str:
        """The first cell that is marked in `among`."""
        return tidy(self.text.split(END, among.argmax() + 1)[among.argmax()])

    def example(self, among: Any) -> str:
        """The first cell that is marked in `among`, and its row."""
        return f"{self.first(among)[:40]!r} in row {self.rows[among.argmax()]}"
