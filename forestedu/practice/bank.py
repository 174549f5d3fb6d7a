"""The course's questions: one file a lesson, and no id twice."""

import difflib
from functools import cache

from ..course import QUESTIONS
from .kinds import Exercise, Question
from .question_file import QuestionFile, read_questions


@cache
def banks() -> dict[int, QuestionFile]:
    """Each lesson's questions, by the lesson's number."""
    paths = sorted(QUESTIONS.glob("lesson[0-9][0-9].toml"))
    files = {int(path.stem[-2:]): read_questions(path) for path in paths}
    homes: dict[str, str] = {}
    for file in files.values():
        for id in [entry.id for entry in file.exercises] + [entry.id for entry in file.quiz]:
            if id in homes:
                raise ValueError(f"{file.path.name}: the id {id!r} is already used in {homes[id]}")
            homes[id] = file.path.name
    return files


def exercises() -> dict[str, Exercise]:
    """Every exercise, by its id."""
    return {exercise.id: exercise for bank in banks().values() for exercise in bank.exercises}


def quizzes() -> dict[int, list[Question]]:
    """Each lesson's quiz questions, by the lesson's number."""
    return {number: bank.quiz for number, bank in banks().items() if bank.quiz}


def find_exercise(id: str) -> Exercise:
    """The exercise that a student means, whatever the letter case or underscores."""
    bank, slug = exercises(), str(id).strip().lower().replace("_", "-")
    if slug not in bank:
        nearest = difflib.get_close_matches(slug, bank, n=1)
        guess = f"did you mean {nearest[0]!r}?" if nearest else "its cell in the lesson has the id"
        raise ValueError(f"there is no exercise {id!r}: {guess}")
    return bank[slug]
