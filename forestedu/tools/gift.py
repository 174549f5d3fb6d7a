"""`forestedu gift`: the quizzes and seeded numerical drills, in Moodle's GIFT import format."""

import argparse
import re
from html import escape
from itertools import groupby

from ..practice.bank import quizzes
from ..practice.drills import Drill
from ..practice.kinds import Question
from ..practice.quizzes import as_html
from . import papers
from .writing import publish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    papers.add_arguments(parser, "the file to write, such as forestedu.gift", each=5)


def run(args: argparse.Namespace) -> None:
    blocks = []
    for lesson, questions in quizzes().items():
        blocks.append(f"$CATEGORY: forestedu/Quizzes/Lesson {lesson:02}")
        blocks += [
            multiple_choice(f"Lesson {lesson:02}, question {number}", question)
            for number, question in enumerate(questions, 1)
        ]
    for title, drills in groupby(papers.chosen_drills(args), key=lambda drill: drill.title):
        blocks += [f"$CATEGORY: forestedu/Drills/{title}", *map(numerical, drills)]
    publish({args.out.expanduser(): ("\n\n".join(blocks) + "\n").encode()}, args.force)


def multiple_choice(name: str, question: Question) -> str:
    """A quiz question, with each option's explanation as its feedback."""
    options = [
        f"{'=' if option.correct else '~'}{_text(as_html(option.text))}"
        f"#{_feedback(as_html(option.why))}"
        for option in question.options
    ]
    return _question(name, as_html(question.text), "{", options)


def numerical(drill: Drill) -> str:
    """A drill. A known mistake earns nothing but its message, and everyone then sees the steps."""
    within = drill.problem.within
    answers = [f"={drill.answer:.4f}:{within:g}#Right."]
    answers += [
        f"=%0%{value:.4f}:{within:g}#{_feedback(_html(why))}"
        for value, why in drill.problem.mistakes
    ]
    steps = _feedback(_html(drill.solution()._repr_markdown_()))
    name = f"{drill.title}, seed {drill.seed}"
    return _question(name, _html(drill.question), "{#", [*answers, f"####{steps}"])


def _question(name: str, html: str, opening: str, lines: list[str]) -> str:
    return "\n".join([f"::{_text(name)}::[html]{_text(html)}{opening}", *lines]) + "\n}"


def _html(markdown: str) -> str:
    """HTML with its mathematics in the brackets that Moodle's MathJax filter looks for."""
    html = papers.to_html(markdown, lambda latex: rf"\({escape(latex, quote=False)}\)")
    return html.replace("<table>", '<table class="table table-bordered w-auto">')


def _text(html: str) -> str:
    """One line, with a backslash before each character that GIFT would act on."""
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", " ".join(html.split()))


def _feedback(html: str) -> str:
    """Some readers end a feedback at ~, = or } even when escaped, so those become entities."""
    return _text(re.sub(r"[~={}]", lambda found: f"&#{ord(found[0])};", html))
