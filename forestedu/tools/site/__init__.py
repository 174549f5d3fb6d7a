"""Build the course as a static web site, whose sliders and quizzes need no kernel."""

import argparse
import os
from importlib.util import find_spec
from pathlib import Path

from ...course import lesson_paths
from ..repository import Repository, add_repository_arguments

EXTRA = ["sphinx", "myst_nb", "sphinx_book_theme", "sphinx-mathjax-offline", "sphinx_revealjs"]


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--out",
        type=Path,
        default=Path("site"),
        metavar="DIR",
        help="a new or empty folder, or one that this command made (default: site)",
    )
    parser.add_argument(
        "--lessons",
        type=_lesson,
        nargs="+",
        metavar="N",
        help="build only the lessons with these numbers (default: all)",
    )
    add_repository_arguments(parser)
    parser.add_argument(
        "--jobs",
        type=_jobs,
        default=min(os.cpu_count() or 1, 4),
        metavar="N",
        help="lessons to run at once (default: %(default)s)",
    )


def run(args: argparse.Namespace) -> None:
    if missing := [name for name in EXTRA if find_spec(name) is None]:
        raise SystemExit(
            f"Building the site needs the `site` extra, and this Python lacks {', '.join(missing)}."
            "\nIn the project's folder, `python start.py site` installs it, "
            'and so does `python -m pip install ".[site]"`.'
        )
    from .build import build  # slow to import, and the other commands have no use for it

    repository = Repository(args.repository, args.ref) if args.repository else None
    try:
        build(sorted(set(args.lessons or lesson_paths())), args.out, repository, args.jobs)
    except KeyboardInterrupt:
        raise SystemExit("Stopped before the site was finished.") from None


def _lesson(number: str) -> Path:
    lessons = {path.name[:2]: path for path in lesson_paths()}
    if number.zfill(2) not in lessons:
        raise argparse.ArgumentTypeError(
            f"there is no lesson {number!r}; they run from {min(lessons)} to {max(lessons)}"
        )
    return lessons[number.zfill(2)]


def _jobs(text: str) -> int:
    if not text.isdecimal() or int(text) < 1:
        raise argparse.ArgumentTypeError(f"must be a whole number, at least 1, got {text!r}")
    return int(text)
