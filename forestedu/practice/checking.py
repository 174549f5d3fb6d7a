"""Say whether an answer is right, and what probably went wrong if it is not."""

import copy
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from .answers import Unreadable, code_span, is_rounded, quoted, read, same_result, typed
from .bank import find_exercise
from .kinds import Function, Model, Value
from .models import model_fault
from .rules import fits, rules


@dataclass(frozen=True, repr=False)
class Note:
    """A tutor's remark, in Markdown."""

    text: str

    def __repr__(self) -> str:
        return self.text.replace("**", "")

    def _repr_markdown_(self) -> str:
        return self.text


@dataclass(frozen=True, repr=False)
class Verdict(Note):
    """The reply to an answer. An explanation is never marked, so it is never `correct`."""

    correct: bool = False

    def __bool__(self) -> bool:
        return self.correct


def check(id: str, answer: Any = ...) -> Verdict:
    """Check the answer to an exercise. The result has `.correct`, and shows a message."""
    exercise = find_exercise(id)
    help_ = (
        f'`fe.hint("{exercise.id}")` gives a nudge, and `fe.solution("{exercise.id}")` the answer.'
    )
    if isinstance(exercise, Function) and callable(answer):
        return check_function(exercise, answer, help_)
    if isinstance(exercise, Value):
        return check_value(exercise, answer, help_)
    if _blank(answer):
        return _unanswered(help_)
    if isinstance(exercise, Model):
        if fault := model_fault(exercise, answer):
            return Verdict(f"**Not yet.** {fault}")
        return Verdict(f"**Right.** {exercise.solution}", correct=True)
    if isinstance(exercise, Function):
        return Verdict(f"**Not yet.** Pass the function itself, not {quoted(answer)}: no brackets.")
    return Verdict(f"**Compare yours with this model answer.**\n\n{exercise.solution}")


def hint(id: str) -> Note:
    """A nudge towards the answer to an exercise."""
    return Note(f"**Hint.** {find_exercise(id).hint}")


def solution(id: str) -> Note:
    """The worked solution of an exercise."""
    return Note(f"**Solution.** {find_exercise(id).worked}")


def check_value(exercise: Value, answer: Any, help_: str) -> Verdict:
    """Check a number, a word or a list. `help_` says where a stuck student can turn."""
    if _blank(answer):
        return _unanswered(help_)
    if exercise.any_order and isinstance(answer, set | frozenset):
        answer = list(answer)
    for patterns, reply, correct in rules(exercise, help_):
        if all(fits(answer, pattern, exercise) for pattern in patterns):
            return Verdict(reply, correct)
    try:
        read(answer, exercise.answer)
    except Unreadable as problem:
        return Verdict(f"**Not yet.** {problem}")
    return Verdict(f"**Not yet.** {quoted(answer)} is not the answer. {help_}")


def check_function(exercise: Function, function: Callable[..., Any], help_: str) -> Verdict:
    """Try a function on every case, and show the first on which it fails.

    A list in a case may be taken for a NumPy array, so the function gets whichever suits it.
    """

    def failures(results: list[Any]) -> tuple[int, int]:
        faults = map(partial(_fault, exercise), exercise.cases, results)
        return sum(map(bool, faults)), sum(isinstance(r, BaseException) for r in results)

    results = [_call(function, case) for case in exercise.cases]
    if any(failures(results)):
        with_arrays = [_call(function, _as_arrays(case)) for case in exercise.cases]
        results = min(results, with_arrays, key=failures)
    if all(result is ... for result in results):
        return _unanswered(help_)
    for case, result in zip(exercise.cases, results, strict=True):
        if fault := _fault(exercise, case, result):
            call = code_span(f"{exercise.answer.__name__}({', '.join(map(typed, case))})")
            cause = _known_mistake(exercise, results) or help_
            return Verdict(f"**Not yet.** {call} {fault}\n\n{cause}")
    tried = f"It passed all {len(results)} trials."
    return Verdict(f"**Right.** {tried} {exercise.solution}", correct=True)


def _as_arrays(case: tuple[Any, ...]) -> tuple[Any, ...]:
    return tuple(np.array(value) if isinstance(value, list) else value for value in case)


def _fault(exercise: Function, case: tuple[Any, ...], result: Any) -> str:
    """What is wrong with the result of one trial, or ""."""
    if isinstance(result, BaseException):
        found = f"raised {code_span(f'{type(result).__name__}: {result}')}."
    elif result is None:
        found = "returned `None`. Is a `return` missing?"
    else:
        found = f"returned {quoted(result)}."
    if exercise.judge is None:
        expected = _call(exercise.answer, case)
        wanted = f"It should return {quoted(expected)}."
        if is_rounded(result, expected):
            wanted += " Yours is right but rounded: return it whole, and round only to print."
        return "" if same_result(result, expected) else f"{found} {wanted}"
    if result is None or isinstance(result, BaseException):
        return found
    complaint = _call(exercise.judge, (result, *case))
    if isinstance(complaint, BaseException):
        complaint = f"It should be something like {quoted(_call(exercise.answer, case))}."
    return complaint and f"{found} {complaint}"


def _known_mistake(exercise: Function, results: list[Any]) -> str:
    """The message of the wrong function that behaves as the student's did, or ""."""

    def alike(case: tuple[Any, ...], result: Any, other: Any) -> bool:
        if isinstance(other, BaseException):
            return isinstance(result, BaseException)
        if exercise.judge:
            verdicts = [_call(exercise.judge, (value, *case)) for value in (result, other)]
            return verdicts[0] == verdicts[1]
        return same_result(result, other) or typed(result) == typed(other)  # NaN is like NaN

    for mistake, message in exercise.mistakes.items():
        trials = zip(exercise.cases, results, strict=True)
        if all(alike(case, result, _call(mistake, case)) for case, result in trials):
            return message
    return ""


def _call(function: Callable[..., Any], arguments: tuple[Any, ...]) -> Any:
    """The result or the error. The function gets copies, so it cannot spoil a later trial."""
    try:
        with np.errstate(all="ignore"):
            return function(*copy.deepcopy(arguments))
    except (Exception, SystemExit) as error:
        return error


def _blank(answer: Any) -> bool:
    if isinstance(answer, list | tuple):
        return any(item is ... for item in answer)
    return answer is ... or (isinstance(answer, str) and answer.strip() in ("", "..."))


def _unanswered(help_: str) -> Verdict:
    return Verdict(f"**Not answered yet.** Replace `...` and run the cell. {help_}")
