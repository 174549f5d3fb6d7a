"""The course's questions, one file a lesson, and a lecturer's own. No id is used twice."""

import difflib
from collections.abc import Iterable
from functools import cache
from pathlib import Path

from ..course import QUESTIONS
from .kinds import Exercise, Question
from .question_file import QuestionFile, read_questions

ADDED: dict[str, QuestionFile] = {}  # by the file's name, without .toml


@cache
def banks() -> dict[int, QuestionFile]:
    """Each lesson's questions, by the lesson's number."""
    paths = sorted(QUESTIONS.glob("lesson[0-9][0-9].toml"))
    files = {int(path.stem[-2:]): read_questions(path) for path in paths}
    _refuse_repeats(files.values())
    return files


def use_questions(path: str | Path) -> None:
    """Add a file of questions. `check` then knows its ids, and `quiz` its name without .toml.

    A file of the same name is replaced, so call this again after an edit.
    """
    file = own_questions(path)
    _refuse_repeats((ADDED | {file.path.stem: file}).values())
    ADDED[file.path.stem] = file


def own_questions(path: str | Path) -> QuestionFile:
    """The questions in a lecturer's file, whose ids must differ from the course's."""
    file = read_questions(Path(path).expanduser())
    _refuse_repeats([*banks().values(), file])
    return file


def _refuse_repeats(files: Iterable[QuestionFile]) -> None:
    homes: dict[str, str] = {}
    for file in files:
        for id in [entry.id for entry in file.exercises] + [entry.id for entry in file.quiz]:
            if id in homes:
                raise ValueError(f"{file.path.name}: the id {id!r} is already used in {homes[id]}")
            homes[id] = file.path.name


def exercises() -> dict[str, Exercise]:
    """Every exercise, by its id."""
    files = [*banks().values(), *ADDED.values()]
    return {exercise.id: exercise for file in files for exercise in file.exercises}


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
