"""Read an answer as people give it, and compare it with the one expected."""

import math
import re
from collections.abc import Mapping
from fractions import Fraction
from numbers import Integral, Number
from typing import Any

import numpy as np

Ranges = list[tuple[float, float]]

_UNIT = re.compile(r"(?<=\d)( ?°| +(?!per ?cent)[a-z]{3,})$")  # as in "0.811 bits"


class Unreadable(ValueError):
    """An answer of the wrong sort altogether. The message says what is wanted."""


def plain(value: Any, depth: int = 6) -> Any:
    """NumPy and pandas values, tuples and ranges as Python numbers and lists."""
    if hasattr(value, "to_numpy") and not isinstance(value, type):
        value = value.to_numpy()
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, list | tuple) or (isinstance(value, range) and not value[10_000:]):
        return [plain(item, depth - 1) for item in value] if depth else ...
    return value


def read(answer: Any, like: Any) -> Any:
    """The answer in the form of `like`: a float, a lower-case word, or a list of those."""
    answer, like = plain(answer), plain(like)
    if isinstance(like, list):
        if isinstance(answer, str):
            answer = answer.strip("[]() ").split(",")
        answer = answer if isinstance(answer, list) or len(like) != 1 else [answer]
        if not isinstance(answer, list) or len(answer) != len(like):
            wanted = f"This one needs a list of {len(like)} values, got {quoted(answer)}."
            raise Unreadable(wanted + _about_commas(answer))
        return [read(item, part) for item, part in zip(answer, like, strict=True)]
    if isinstance(answer, list) and len(answer) == 1:
        answer = answer[0]
    if not isinstance(like, str):
        return _number(answer)
    if not isinstance(answer, str):
        raise Unreadable(f"This one needs a word in quotes, got {quoted(answer)}.")
    return " ".join(answer.casefold().replace("_", " ").strip(" .").split())


def _number(answer: Any) -> float:
    try:
        if isinstance(answer, str):
            text = _UNIT.sub("", answer.strip().replace("−", "-"))
            number = float(Fraction(text.rstrip("% ")) if "/" in text else text.rstrip("% "))
            number /= 100 if text.endswith("%") else 1
        else:
            is_number = isinstance(answer, Number) and not isinstance(answer, bool)
            number = float(answer) if is_number else math.nan
    except (ValueError, TypeError, ArithmeticError):
        number = math.nan
    if not math.isfinite(number):
        wanted = f"This one needs a number, such as `0.25` or `1/4`, got {quoted(answer)}."
        raise Unreadable(wanted + _about_commas(answer))
    return number


def _about_commas(answer: Any) -> str:
    """Advice, if the answer may be a number with a comma in it: Python reads 0,375 as two."""
    if not re.search(r"(?<![\d.])\d+, ?\d+(?![\d.])", typed(answer)):
        return ""
    return (
        " In Python a comma separates values. Write decimals with a point, and 1000 with no comma."
    )


def accepted(expected: Any, within: float = 0.0, figures: int = 2) -> Ranges:
    """The ranges of numbers that pass for the expected one, allowing for rounding.

    A rounded answer must keep `figures` significant figures. One with three or more may be off
    by a unit in the third, as happens when the steps are rounded along the way. Where the
    expected value is short and exact, only the error of a step at three decimal places is allowed.
    """
    if isinstance(expected, Integral) or expected == 0:
        return [around(expected, max(within, 1e-9))]
    first = -math.floor(math.log10(abs(expected)))  # the decimal place of the first figure
    slack = max(min(10.0 ** -(first + 2), 0.01), 0.005 * abs(expected) * (first > 0))
    is_exact = math.isclose(expected, round(expected, first + 2))
    places = {max(0, first + kept - 1) for kept in range(figures, 6)}
    # A value half-way may be rounded in either direction.
    rounded = {round(expected + nudge * 10**-k, k) for k in places for nudge in (-1e-9, 1e-9)}
    # A bare 1 does not show the two figures of 1.0.
    points = [around(value, 0) for value in sorted(rounded) if value % 1 or 0 in places]
    return [around(expected, max(within, min(slack, 0.002) if is_exact else slack)), *points]


def around(value: Any, error: float) -> tuple[float, float]:
    """The range within this error of a value, and a computer's own error besides."""
    reach = error + 1e-12 * abs(value)
    return value - reach, value + reach


def agrees(given: Any, expected: Any, within: float = 0.0, figures: int = 2) -> bool:
    """Whether an answer that has been `read` passes for the expected one."""
    if isinstance(expected, list | tuple):
        return all(agrees(*pair, within, figures) for pair in zip(given, expected, strict=True))
    if isinstance(expected, str):
        return given == read(expected, expected)
    return any(low <= given <= high for low, high in accepted(expected, within, figures))


def same_result(result: Any, expected: Any) -> bool:
    """Whether a function returned what the reference did, up to floating-point error."""
    result, expected = plain(result), plain(expected)
    if isinstance(expected, Mapping):
        return (
            isinstance(result, Mapping)
            and result.keys() == expected.keys()
            and all(same_result(result[key], expected[key]) for key in expected)
        )
    if isinstance(expected, list):
        return (
            isinstance(result, list)
            and len(result) == len(expected)
            and all(map(same_result, result, expected))
        )
    if isinstance(expected, str):
        return isinstance(result, str) and result.casefold() == expected.casefold()
    if expected is None:
        return result is None
    try:
        return not isinstance(result, str) and math.isclose(result, expected, abs_tol=1e-6)
    except (TypeError, ValueError, OverflowError):
        return False


def is_rounded(result: Any, expected: Any) -> bool:
    """Whether a function returned the reference's numbers, but rounded."""
    if np.asarray(expected).dtype.kind != "f":
        return False
    return any(same_result(result, np.round(expected, places)) for places in range(2, 6))


def quoted(value: Any) -> str:
    """A student's value as a Markdown code span, where nothing in it can act as markup."""
    return code_span(typed(value))


def typed(value: Any) -> str:
    """A value as it might be typed, with floats rounded and anything long cut short."""
    value = plain(value)
    if isinstance(value, list):
        text = f"[{', '.join(map(typed, value[:12]))}{', ...' if len(value) > 12 else ''}]"
    elif isinstance(value, float):
        text = f"{value:.6g}"
    else:
        try:
            text = str(getattr(value, "__name__", None) or repr(value))
        except Exception:  # a student's own class, or an int too long to print
            text = type(value).__name__
    return text if len(text) <= 300 else text[:300] + "..."


def code_span(text: str) -> str:
    """Text as a Markdown code span."""
    return "`" + " ".join(text.replace("`", "'").split()) + "`"
