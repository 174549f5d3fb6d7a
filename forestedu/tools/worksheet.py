"""`forestedu worksheet`: a sheet of drills to print, and its answer key, as self-contained HTML."""

import argparse
from pathlib import Path

from ..practice.drills import Drill
from . import papers, printing
from .writing import publish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    out = "NAME.html, with the key beside it as NAME-key.html; or a folder for the two"
    papers.add_arguments(parser, out, each=1)
    parser.add_argument("--title", default=papers.TITLE, help="the heading")


def run(args: argparse.Namespace) -> None:
    path: Path = args.out.expanduser()
    if path.is_dir() or not path.suffix:
        path /= f"worksheet-{args.seed}.html"
    if path.suffix.lower() not in (".html", ".htm"):
        raise SystemExit(
            f"forestedu worksheet: --out must be a folder or end in .html, got {path.name}. "
            "For a PDF, print the sheet from a browser."
        )
    drills, title = papers.chosen_drills(args), f"{args.title}: paper {args.seed}"
    files = {path: sheet(title, drills), path.with_stem(f"{path.stem}-key"): key(title, drills)}
    publish({path: page.encode() for path, page in files.items()}, args.force)


def sheet(title: str, drills: list[Drill]) -> str:
    """The students' page: each question, with room to work."""
    name = '<p>Name <span class="blank name"></span></p>'
    space = '<p class="space">Answer <span class="blank"></span></p>'
    opening = name + "<p>Show your steps. You may use a calculator.</p>"
    return _page(title, opening, [(drill, space) for drill in drills])


def key(title: str, drills: list[Drill]) -> str:
    """The marker's page: each question, its steps, and the wrong answers to expect."""
    opening = "<p>Under each answer are wrong ones to expect, with what to tell the student.</p>"
    return _page(f"{title}, answer key", opening, [(drill, _worked(drill)) for drill in drills])


def _worked(drill: Drill) -> str:
    return printing.steps(drill.solution().steps) + printing.outcome(drill.problem)


def _page(title: str, opening: str, parts: list[tuple[Drill, str]]) -> str:
    sections = "\n".join(
        f"<section><h2>{number}. {drill.title}</h2>\n"
        f"{printing.to_html(drill.question)}\n{after}</section>"
        for number, (drill, after) in enumerate(parts, 1)
    )
    return printing.page(title, f"{opening}\n{sections}")
