"""Give each answer its marks, and notice answers that fit another student's paper."""

from typing import Any, NamedTuple

import numpy as np

from ...practice.answers import Unreadable, agrees, read
from .key import PART, Paper, Task
from .reading import BLANK, UNUSABLE, Answer

RIGHT, WRONG = "Right.", "That is not the answer, and it matches no usual mistake."
ROUNDED = "That is rounded too far. Give at least three significant figures."
NO_BETTER = "These predictions do no better than a constant. Are they for `X_new`, in its order?"
BETTER = "These predictions beat a constant, but the model that the question names does better."
SUSPECT = 4  # wrong answers that are all right on one other paper; chance seldom gives so many


class Score(NamedTuple):
    """`why` is Markdown, and never holds a student's words. `detail` is plain text."""

    marks: float
    why: str
    detail: str = ""


def score(task: Task, answer: Answer | None) -> Score:
    if answer is None or answer.fault:
        return Score(0, answer.fault if answer else BLANK)
    try:
        given = read(answer.value, task.answer)
    except Unreadable:
        return Score(0, UNUSABLE)
    if task.errors:
        return _predictions(task, given, *task.errors)
    if _matches(task, given, task.answer):
        return Score(task.marks, RIGHT)
    for slip in task.slips:
        if _matches(task, given, slip.answer):
            return Score(slip.share * task.marks, slip.why)
    if _matches(task, given, task.answer, figures=2):
        return Score(PART * task.marks, ROUNDED)
    return Score(0, WRONG)


def _matches(task: Task, given: Any, expected: Any, figures: int = 3) -> bool:
    try:
        given = read(given, expected)
    except Unreadable:  # a lecturer's slip may have another form than the answer
        return False
    if task.any_order and isinstance(given, list):
        given, expected = sorted(given), sorted(expected, key=lambda item: read(item, item))
    return agrees(given, expected, task.allowed(expected), figures)


def _predictions(task: Task, given: list[float], constant: float, enough: float) -> Score:
    with np.errstate(over="ignore"):
        error = np.mean(np.subtract(given, task.answer) ** 2)
    share = float(np.clip((constant - error) / (constant - enough), 0, 1))
    detail = (
        f"Your mean squared error is {error:.5g}. Marks start below {constant:.5g}, "
        f"and are full at {enough:.5g}."
    )
    why = RIGHT if share == 1 else BETTER if share else NO_BETTER
    return Score(round(share * task.marks, 1), why, detail)


def likeness(papers: list[Paper], answers: dict[str, Answer], scores: dict[str, Score]) -> str:
    """A remark, if a student's wrong answers are the right ones for someone else."""
    fits = np.zeros(len(papers), int)
    for name, result in scores.items():
        if result.why == WRONG and isinstance(papers[0].tasks[name].answer, float):
            tasks, given = [paper.tasks[name] for paper in papers], read(answers[name].value, 0.0)
            fits += [abs(given - task.answer) <= task.allowed(task.answer) for task in tasks]
    if fits.max() < max(SUSPECT, sum(result.why == WRONG for result in scores.values()) / 2):
        return ""
    return (
        f"{fits.max()} wrong answers are right on the paper of {papers[fits.argmax()].student.id}."
    )
