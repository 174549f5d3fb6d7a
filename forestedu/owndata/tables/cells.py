"""A column of text, held as its distinct values so that each is worked on once."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

GAPS = {"", "na", "n/a", "n.a.", "n.a", "nan", "nat", "<na>", "null", "missing", "\\n", "?", "??"}
GAPS |= {".", "..", "...", "-", "--", "---", "–", "—"}
GAPS |= {"#n/a", "#na", "#div/0!", "#value!", "#ref!", "#num!", "#name?", "#null!"}
# Among numbers or dates these are gaps too. Among words they may be true answers.
WORDY_GAPS = {"none", "nil", "unknown", "not available", "not applicable"}
_DIGITS = str.maketrans("23456789", "1" * 8)

# A row or a column is kept packed into one string: millions of small ones are slow and large.
END = "\0"
pack = END.join


def as_text(value: Any) -> str:
    """A cell of a workbook or DataFrame, as text that can be read back in only one way."""
    if isinstance(value, float):
        text = str(value).removesuffix(".0")
        return text + "0" if re.fullmatch(r"-?\d+\.\d{3}", text) else text  # 1.234 might be 1234
    return "" if value is None else str(value).replace(END, "")


def tidy(texts: Collection[str]) -> list[str]:
    """Each text with single spaces inside it, none around it, and accents in one form."""
    text = unicodedata.normalize("NFC", pack(texts)).replace("\u200b", "")
    text = " ".join(text.split()).replace(" " + END, END).replace(END + " ", END)
    return text.split(END) if len(texts) else []


def folded(name: Any) -> str:
    """A name as it is compared: letter case, spaces and underscores make no difference."""
    return re.sub(r"[\s_]+", "", unicodedata.normalize("NFKC", str(name)).casefold())


@dataclass
class Cells:
    """The cell in row `rows[i]` is `values[codes[i]]`. `gaps` and `counts` go with `values`."""

    name: str
    rows: pd.Index
    codes: Any
    values: Any
    gaps: Any

    @classmethod
    def of(cls, name: str, rows: pd.Index, texts: list[str], missing: Collection[str]) -> "Cells":
        codes, distinct = pd.factorize(np.array(texts, object))
        values = tidy(distinct)
        spellings = GAPS - ({"-", "--"} if "+" in values else set()) | set(missing)
        gaps = np.array([value.casefold() in spellings for value in values], bool)
        return cls(name, rows, codes, np.array(values, object), gaps)

    @cached_property
    def counts(self) -> Any:
        return np.bincount(self.codes)

    @cached_property
    def shapes(self) -> tuple[Any, Any]:
        """Codes and distinct shapes of the values. With 2 to 9 written as 1, there are few."""
        shapes = pack(self.values).translate(_DIGITS).split(END)
        return pd.factorize(np.array(shapes, object))

    def shaped(self, pattern: re.Pattern[str] | str) -> Any:
        """Which values, gaps aside, have a shape that matches."""
        codes, shapes = self.shapes
        return np.array([bool(re.fullmatch(pattern, s)) for s in shapes])[codes] & ~self.gaps

    def share(self, among: Any) -> float:
        """The share of the filled cells whose value is marked in `among`."""
        return self.counts[among].sum() / max(self.counts[~self.gaps].sum(), 1)

    def example(self, among: Any) -> str:
        """The first cell whose value is marked in `among`, and its row."""
        first = among[self.codes].argmax()
        return f"{self.values[self.codes[first]][:40]!r} in row {self.rows[first]}"
