"""`forestedu exam`: parallel papers to print, each with its marking scheme."""

import argparse
import math
from html import escape
from pathlib import Path
from secrets import SystemRandom
from string import ascii_uppercase

from ..practice.kinds import Explanation, Value
from . import papers, printing
from .exam_items import Item, choice, concepts, drill_rows, own_exercise
from .writing import publish

MINUTES_A_MARK = 2
STYLE = """
@page { size: A4; margin: 26mm 18mm 20mm;
  @top-left { content: "%s"; font: 10pt Cambria, Georgia, serif }
  @bottom-center { content: "Page " counter(page) " of " counter(pages);
    font: 10pt Cambria, Georgia, serif } }
.marks { float: right; font-weight: normal }
.room { display: flex; align-items: end; justify-content: end; gap: 0.5em }
.method { display: flex; align-items: baseline; gap: 0.5em }
.method .step { margin: 0.3em 0 0.3em 0.5em; font-size: 10pt }
ol { margin: 0.3em 0; list-style: upper-alpha }
img { display: block; max-width: 100%%; margin: auto }
"""
NUMBER_BOX = """
@page { @top-right { content: "Student number"; font: 8pt Cambria, Georgia, serif; width: 70mm;
  height: 10mm; margin: 10mm 0 5mm; padding-left: 1.5mm; border: 1px solid;
  text-align: left; vertical-align: top } }
"""
RULES = (
    "Write your student number in the box on every page. Answer all the questions, and show your "
    "working, since a right method earns marks. You may use a calculator."
)
MARKING = (
    "M1 is a mark for method: give it for the step shown or an equivalent, even if the arithmetic "
    "is wrong or uses an earlier wrong value. A1 is a mark for the right answer. "
    "Under each answer are wrong ones to expect."
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("--out", type=Path, required=True, metavar="DIR", help="a folder for papers and schemes")
    add("--versions", type=int, default=2, metavar="N", help="from 1 to 26 (default: 2)")
    add("--concepts", type=int, default=6, metavar="N", help="from the quizzes (default: 6)")
    add("--minutes", type=int, metavar="N", help="the duration (default: about 2 for each mark)")
    add("--title", default=papers.TITLE, help="the heading")
    add("--force", action="store_true", help="replace files that exist")
    papers.add_lessons(parser)
    papers.add_questions(parser)


def run(args: argparse.Namespace) -> None:
    if not 1 <= args.versions <= len(ascii_uppercase):
        raise ValueError(f"--versions must be from 1 to 26, got {args.versions}")
    if args.minutes is not None and args.minutes < 1:
        raise ValueError(f"--minutes must be at least 1, got {args.minutes}")
    rng, lessons = SystemRandom(), papers.chosen_lessons(args)  # no seed exists to be found
    exercises, quiz = papers.chosen_questions(args, lambda e: isinstance(e, Value | Explanation))
    rows = drill_rows(lessons, args.versions, rng)
    rows += [[own_exercise(exercise)] * args.versions for exercise in exercises]
    asked = concepts(lessons, args.concepts, args.versions, rng)
    asked += [[question] * args.versions for question in quiz]
    rows += [[choice(question, rng) for question in row] for row in asked]
    if not rows:
        raise ValueError("those lessons have no exam questions: add others to --lessons")

    marks = sum(row[0].marks for row in rows)
    minutes = args.minutes or 15 * math.ceil(MINUTES_A_MARK * marks / 15)
    facts = f"Time allowed: {minutes} minutes. There are {len(rows)} questions and {marks} marks."
    folder, files = args.out.expanduser(), {}
    for letter, items in zip(ascii_uppercase, zip(*rows, strict=True), strict=False):
        files[folder / f"paper-{letter}.html"] = paper(args.title, letter, facts, items)
        files[folder / f"scheme-{letter}.html"] = scheme(args.title, letter, facts, items)
    publish({path: text.encode() for path, text in files.items()}, args.force)
    print(f"{facts}\nPrint them from Chrome or Edge. They cannot be made again, so keep them.")


def paper(title: str, letter: str, facts: str, items: tuple[Item, ...]) -> str:
    line = 'Answer <span class="blank"></span>'
    rooms = [
        f'<div class="room" style="height: {item.room}mm">{line * item.has_line}</div>'
        for item in items
    ]
    body = f"<p><b>{facts}</b></p><p>{RULES}</p>{_sections(items, rooms)}<p><b>End of paper</b></p>"
    return printing.page(title, body, STYLE % f"Version {letter}" + NUMBER_BOX)


def scheme(title: str, letter: str, facts: str, items: tuple[Item, ...]) -> str:
    body = f"<p><b>{facts}</b></p><p>{MARKING}</p>{_sections(items, [i.scheme for i in items])}"
    heading = f"Marking scheme for version {letter}"
    return printing.page(heading, f"<p>{escape(title)}</p>{body}", STYLE % heading)


def _sections(items: tuple[Item, ...], endings: list[str]) -> str:
    return "\n".join(
        f"<section><h2>{number}. {escape(item.title)} "
        f'<span class="marks">[{item.marks} mark{"s" * (item.marks > 1)}]</span></h2>'
        f"{item.question}{ending}</section>"
        for number, (item, ending) in enumerate(zip(items, endings, strict=True), 1)
    )
