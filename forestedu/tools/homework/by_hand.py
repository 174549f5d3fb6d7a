"""The questions that need no data: the course's drills, and the lecturer's own."""

from functools import cache
from random import Random
from string import ascii_uppercase

import numpy as np

from ...practice.drills import drill
from ...practice.kinds import Question, Value
from ...practice.problems import KINDS
from .key import PART, Slip, Task

MARKS = 2
GUESSABLE = {"threshold", "oob-table"}  # one fixed answer is right on a tenth of their problems
SAMPLE, COMMON = 200, 0.05


def drill_tasks(lessons: list[int], rng: Random) -> list[Task]:
    kinds = [name for name, kind in KINDS.items() if kind.lesson in lessons]
    return [_drill_task(kind, rng) for kind in kinds if kind not in GUESSABLE]


def _drill_task(kind: str, rng: Random) -> Task:
    """A drill. A slip that would fit many students' problems is named, but earns nothing."""
    drawn = drill(kind, rng.getrandbits(128))
    within, slips = float(drawn.problem.within), []
    for value, why in drawn.problem.mistakes:
        is_common = np.sum(abs(_usual_values(kind) - value) <= within) > COMMON * SAMPLE
        slips.append(Slip(float(value), why, 0 if is_common else PART))
    solution = drawn.solution()._repr_markdown_()
    return Task(drawn.title, drawn.question, solution, MARKS, float(drawn.answer), slips, within)


@cache
def _usual_values(kind: str) -> np.ndarray:
    """The answers and the slips of a sample of problems."""
    problems = [drill(kind, seed).problem for seed in range(SAMPLE)]
    slips = [value for problem in problems for value, _ in problem.mistakes]
    return np.array(slips + [problem.working.value for problem in problems], float)


def exercise_task(exercise: Value) -> Task:
    return Task(
        exercise.id.replace("-", " ").capitalize(),
        exercise.question,
        exercise.solution,
        exercise.marks,
        exercise.answer,
        [Slip(*mistake) for mistake in exercise.mistakes.items()],
        exercise.within,
        exercise.any_order,
    )


def quiz_task(question: Question) -> Task:
    options = dict(zip(ascii_uppercase, question.options, strict=False))
    listed = "\n".join(f"- **{letter}.** {option.text}" for letter, option in options.items())
    right = next(letter for letter, option in options.items() if option.correct)
    return Task(
        question.id.replace("-", " ").capitalize(),
        f'{question.text}\n\n{listed}\n\nGive one letter in quotes, such as `"A"`.',
        options[right].why,
        marks=1,
        answer=right,
        slips=[Slip(letter, o.why, 0) for letter, o in options.items() if not o.correct],
        options=len(options),
    )
