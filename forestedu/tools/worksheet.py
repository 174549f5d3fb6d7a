"""`forestedu worksheet`: a sheet of drills to print, and its answer key, as self-contained HTML."""

import argparse
from html import escape
from pathlib import Path

from latex2mathml.converter import convert

from ..practice.drills import Drill
from . import papers
from .writing import publish

STYLE = """
@page { margin: 18mm }
body { font: 11pt/1.45 Cambria, Georgia, serif; max-width: 44em; margin: auto; padding: 0 0.5em }
h1 { font-size: 16pt; margin-bottom: 0.2em }
h2 { font-size: 11pt; margin: 0 }
p { margin: 0.4em 0 }
section { break-inside: avoid; border-top: 1px solid #999; margin-top: 1em; padding-top: 0.6em }
table { border-collapse: collapse; margin: 0.5em 0 0.5em 1.5em }
th, td { border: 1px solid #999; padding: 0.1em 0.8em; font-weight: normal }
.space { margin-top: 28mm; text-align: right }
.blank { display: inline-block; width: 10em; border-bottom: 1px solid }
.name { width: 22em; margin-top: 1.5em }
.step { margin: 0.5em 0 0.5em 1.5em }
.step math { math-style: normal }
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math",
  "DejaVu Math TeX Gyre", math }
.mistakes { font-size: 9.5pt; margin: 0.3em 0 }
.mistakes p { margin: 0 }
"""


def add_arguments(parser: argparse.ArgumentParser) -> None:
    out = "NAME.html, with the key beside it as NAME-key.html; or a folder for the two"
    papers.add_arguments(parser, out, each=1)
    parser.add_argument("--title", default="Decision trees and random forests", help="the heading")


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
    within = drill.problem.within
    answer = f"{drill.answer:.3f}</b> (allow ±{within:g})" if within else f"{drill.answer:g}</b>"
    steps = "".join(f'<p class="step">{convert(step)}</p>' for step in drill.solution().steps)
    mistakes = "".join(
        f"<li>{papers.to_html(f'**{round(value, 3):g}**: {why}'.replace('*-', '*−'), convert)}</li>"
        for value, why in drill.problem.mistakes
    )
    return f'{steps}<p><b>Answer: {answer}</p><ul class="mistakes">{mistakes}</ul>'


def _page(title: str, opening: str, parts: list[tuple[Drill, str]]) -> str:
    sections = "\n".join(
        f"<section><h2>{number}. {drill.title}</h2>\n"
        f"{papers.to_html(drill.question, convert)}\n{after}</section>"
        for number, (drill, after) in enumerate(parts, 1)
    )
    return (
        '<!doctype html>\n<html lang="en">\n<head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n{opening}\n{sections}\n</body>\n</html>\n"
    )
