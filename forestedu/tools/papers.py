"""What worksheets, homework, exams and the Moodle export share: options and questions."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from random import Random

from ..practice.bank import banks, own_questions
from ..practice.drills import Drill, drill, kind_named
from ..practice.kinds import Exercise, Question
from ..practice.problems import KINDS

MOST_EACH = 50  # every kind has more different problems than this
TITLE = "Decision trees and random forests"
USUAL_LESSONS = range(1, 13)


def add_arguments(parser: argparse.ArgumentParser, out: str, each: int) -> None:
    """Add the options that choose drills and say where they go. `out` describes --out."""
    parser.add_argument("--out", type=Path, required=True, metavar="PATH", help=out)
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="chooses the numbers (default: 0)"
    )
    parser.add_argument(
        "--topics",
        type=_topics,
        nargs="+",
        default=[list(KINDS)],
        metavar="KIND",
        help=f"kinds of drill, in order (default: {' '.join(KINDS)})",
    )
    parser.add_argument(
        "--each",
        type=int,
        choices=range(1, MOST_EACH + 1),
        default=each,
        metavar="N",
        help=f"drills of each kind, from 1 to {MOST_EACH} (default: {each})",
    )
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def _topics(text: str) -> list[str]:
    try:
        return [kind_named(name) for name in text.strip(", ").split(",")]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def chosen_drills(args: argparse.Namespace) -> list[Drill]:
    """The drills that the options ask for, no two alike."""
    drills: list[Drill] = []
    for kind in dict.fromkeys(kind for group in args.topics for kind in group):
        rng, found = Random(f"{kind} paper {args.seed}"), dict[str, Drill]()
        while len(found) < args.each:
            drawn = drill(kind, rng.randrange(1_000_000))
            found.setdefault(drawn.question, drawn)
        drills += found.values()
    return drills


def add_lessons(parser: argparse.ArgumentParser) -> None:
    usual = f"{USUAL_LESSONS[0]}-{USUAL_LESSONS[-1]}"
    help_ = f"the lessons to cover, such as 1-7 10 (default: {usual})"
    parser.add_argument("--lessons", type=_lessons, nargs="+", metavar="N", help=help_)


def _lessons(text: str) -> list[int]:
    lessons, last = list[int](), max(banks())
    for part in text.strip(", ").split(","):
        ends = re.fullmatch(r" *(\d+)(?:[-–](\d+))?", part)
        if not ends or not int(ends[1]) <= int(ends[2] or ends[1]) <= last:
            raise argparse.ArgumentTypeError(
                f"give numbers up to {last}, or a range such as 1-7, got {part!r}"
            )
        lessons += range(int(ends[1]), int(ends[2] or ends[1]) + 1)
    return lessons


def chosen_lessons(args: argparse.Namespace) -> list[int]:
    return sorted({lesson for group in args.lessons or [USUAL_LESSONS] for lesson in group})


def add_questions(parser: argparse.ArgumentParser) -> None:
    help_ = "a TOML file of your own questions, to add to the course's"
    parser.add_argument("--questions", type=Path, metavar="FILE", help=help_)


def chosen_questions(
    args: argparse.Namespace, suits: Callable[[Exercise], bool]
) -> tuple[list[Exercise], list[Question]]:
    """The lecturer's own exercises and quiz. An exercise that cannot be set is named."""
    if args.questions is None:
        return [], []
    file, exercises = own_questions(args.questions), []
    for exercise in file.exercises:
        if not suits(exercise):
            print(f"Left out {exercise.id!r}: this command cannot set that kind of exercise.")
        elif not exercise.question:
            print(f"Left out {exercise.id!r}: give it a `question`, the words of its task.")
        else:
            exercises.append(exercise)
    return exercises, file.quiz
