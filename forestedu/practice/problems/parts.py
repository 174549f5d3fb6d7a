"""What every kind of drill is made of."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from ..working import Working


@dataclass(frozen=True)
class Problem:
    """A question in Markdown, its working, and the wrong values that known mistakes lead to.

    `within` is the error that steps rounded to three decimal places can cause. It is 0 where
    the answer is exact.
    """

    question: str
    hint: str
    working: Working
    mistakes: list[tuple[float, str]]
    share: bool = False
    within: float = 0.002


def listed(items: Iterable[str]) -> str:
    *others, last = items
    return f"{', '.join(others)} and {last}"


def table(head: Sequence[object], *rows: Sequence[object]) -> str:
    lines: list[Sequence[object]] = [head, [":--", *["--:"] * (len(head) - 1)], *rows]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def step(name: str, sum_: str, value: float) -> str:
    """One line of working, in LaTeX."""
    return rf"\text{{{name}}} = {sum_} = {round(value, 4):g}".replace("+ -", "- ")
