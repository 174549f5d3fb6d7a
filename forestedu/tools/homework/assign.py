"""`forestedu assign`: a notebook for each student, and the lecturer's key."""

import argparse
import hmac
import secrets
from pathlib import Path
from random import Random

import numpy as np

from ...practice.kinds import Value
from .. import papers
from ..writing import write_whole
from .by_hand import drill_tasks, exercise_task, quiz_task
from .fitting import Data, data_tasks, draw_data
from .handout import handout
from .key import FILE, Key, Paper, read_key
from .roster import Student, read_roster


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--roster", type=Path, required=True, metavar="FILE", help="the class, as CSV or xlsx")
    add("--out", type=Path, required=True, metavar="DIR", help="a folder for this homework")
    add("--id-column", metavar="NAME", help="the roster's column of ids (default: found by name)")
    add("--title", help="the heading, and the name in the gradebook (default: Homework)")
    add("--add", action="store_true", help="add the roster's new students to the homework in DIR")
    papers.add_lessons(parser)
    papers.add_questions(parser)


def run(args: argparse.Namespace) -> None:
    folder: Path = args.out.expanduser()
    key, students = _late(args, folder) if args.add else _fresh(args, folder)
    paths = [folder / "handouts" / f"{student.stem}.ipynb" for student in students]
    for path in filter(Path.exists, paths):
        raise FileExistsError(f"{path} exists, and has no key here: choose another --out")
    print(f"Writing {len(students)} handouts, with ids from the column {key.id_column!r}.")
    files = {}
    for path, student in zip(paths, students, strict=True):
        paper, data = draw_paper(key, student)
        key.papers.append(paper)
        files[path] = handout(key.title, paper, data)
    write_whole({folder / FILE: key.as_bytes(), **files})
    marks = [task.marks for task in key.papers[0].tasks.values()]
    print(f"Each has {len(marks)} questions and {sum(marks)} marks.")
    print(f"Give out {folder / 'handouts'}. Keep {folder / FILE} private, and keep a copy of it.")


def _fresh(args: argparse.Namespace, folder: Path) -> tuple[Key, list[Student]]:
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file: give --out the name of a folder")
    if (folder / FILE).exists():
        raise FileExistsError(
            f"{folder / FILE} exists, and a key is never replaced: "
            "choose another --out, or use --add for students who joined late"
        )
    students, column = read_roster(args.roster.expanduser(), args.id_column)
    exercises, quiz = papers.chosen_questions(args, lambda exercise: isinstance(exercise, Value))
    own = [exercise_task(e) for e in exercises if isinstance(e, Value)] + [*map(quiz_task, quiz)]
    title, lessons = args.title or "Homework", papers.chosen_lessons(args)
    return Key(title, secrets.token_hex(32), lessons, column, own, []), students


def _late(args: argparse.Namespace, folder: Path) -> tuple[Key, list[Student]]:
    if args.lessons or args.questions or args.title:
        raise ValueError("--add keeps the lessons, questions and title: leave out those options")
    key = read_key(folder)
    students, _ = read_roster(args.roster.expanduser(), args.id_column or key.id_column)
    known = {paper.student.id.casefold() for paper in key.papers}
    return key, [student for student in students if student.id.casefold() not in known]


def draw_paper(key: Key, student: Student) -> tuple[Paper, Data]:
    """A student's paper. Each part has its own keyed hash, so no part tells of another."""

    def digest(part: str) -> bytes:
        return hmac.digest(key.secret.encode(), f"{part} {student.id}".encode(), "sha256")

    data = draw_data(np.random.default_rng(int.from_bytes(digest("data"))))
    tasks = drill_tasks(key.lessons, Random(digest("drills"))) + data_tasks(key.lessons, data)
    if not tasks + key.own:
        raise ValueError("those lessons have no homework questions: add others to --lessons")
    named = {f"q{number}": task for number, task in enumerate(tasks + key.own, 1)}
    if key.papers and [*named] != [*key.papers[0].tasks]:
        raise ValueError("this release sets other questions: use the one that made the key")
    return Paper(student, f"paper-{digest('code').hex()[:16]}", named), data
