"""What to reply to a number, a word or a list, as a table. The web site reads the same table."""

from collections.abc import Callable
from numbers import Integral
from typing import Any, NamedTuple

from .answers import Ranges, Unreadable, accepted, around, plain, read
from .kinds import Value

MORE_FIGURES = "**Not yet.** If that is rounded, it is rounded too far to tell. Give three figures."
PERCENTAGE = "**Nearly.** That looks like a percentage. Give it as a share, from 0 to 1."
NOT_WHOLE = "**Nearly.** This one is a whole number. Which way must yours be rounded?"

# For each value of an answer: the word that it must be, the ranges that it may lie in, or None.
Pattern = list[str | Ranges | None]


class Rule(NamedTuple):
    """The reply to an answer that fits all of the patterns."""

    patterns: list[Pattern]
    reply: str
    correct: bool = False


def rules(exercise: Value, help_: str) -> list[Rule]:
    """The rules in order, of which the first that fits gives the reply."""

    def pattern(expected: Any, ranges: Callable[[Any], Ranges]) -> Pattern:
        values = plain(expected) if isinstance(expected, list | tuple) else [plain(expected)]
        values = [read(value, value) if isinstance(value, str) else value for value in values]
        ordered = sorted(values) if exercise.any_order else values
        return [value if isinstance(value, str) else ranges(value) for value in ordered]

    def exact(value: Any) -> Ranges:
        return [around(value, 1e-6)]

    def close(value: Any) -> Ranges:
        return accepted(value, exercise.within)

    def in_percent(value: Any) -> Ranges:
        return [(100 * low, 100 * high) for low, high in close(value)]

    answer, found = exercise.answer, []
    coarse = pattern(answer, lambda value: accepted(value, exercise.within, figures=1))
    # Exact matches come first, or the mistake 0.5 would pass for a rounded 0.505.
    for ranges in (exact, close):
        found.append(Rule([pattern(answer, ranges)], f"**Right.** {exercise.solution}", True))
        for mistake, why in exercise.mistakes.items():
            wrong = pattern(mistake, ranges)
            found.append(Rule([wrong, coarse], f"{MORE_FIGURES} If you meant it exactly: {why}"))
            found.append(Rule([wrong], f"**Not yet.** {why}"))
    if exercise.share:
        found.append(Rule([pattern(answer, in_percent)], PERCENTAGE))
    found.append(Rule([coarse], MORE_FIGURES))
    if isinstance(answer, Integral):
        found.append(Rule([[[around(answer, 0.999999)]]], NOT_WHOLE))
    if isinstance(answer, list | tuple) and not exercise.any_order:
        for k in reversed(range(len(answer))):
            right_so_far = pattern(answer[:k], close) + [None] * (len(answer) - k)
            reply = f"**Not yet.** Look again at value {k + 1} of your list. {help_}"
            found.append(Rule([right_so_far], reply))
    return found


def fits(answer: Any, pattern: Pattern, exercise: Value) -> bool:
    """Whether an answer, in any form that `read` takes, fits a pattern."""
    forms = exercise.answer if isinstance(exercise.answer, list | tuple) else [exercise.answer]
    try:
        given = read(answer, [forms[min(k, len(forms) - 1)] for k in range(len(pattern))])
    except Unreadable:
        return False
    return all(
        any(low <= value <= high for low, high in wanted)
        if isinstance(wanted, list) and not isinstance(value, str)
        else wanted in (None, value)
        for value, wanted in zip(
            sorted(given) if exercise.any_order else given, pattern, strict=True
        )
    )
