"""`forestedu gift`: the quizzes and seeded numerical drills, in Moodle's GIFT import format."""

import argparse
import re
from collections.abc import Iterable
from html import escape
from itertools import groupby

from numpy import format_float_positional

from ..practice.bank import quizzes
from ..practice.drills import Drill
from ..practice.kinds import Exercise, Explanation, Question, Value
from ..practice.quizzes import as_html
from . import papers, printing
from .writing import publish


def add_arguments(parser: argparse.ArgumentParser) -> None:
    papers.add_arguments(parser, "the file to write, such as forestedu.gift", each=5)
    papers.add_questions(parser)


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
    exercises, quiz = papers.chosen_questions(args, _suits_moodle)
    if exercises or quiz:
        blocks.append(f"$CATEGORY: forestedu/Own questions/{args.questions.stem}")
        blocks += [*map(own_exercise, exercises), *(multiple_choice(q.id, q) for q in quiz)]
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
    answers = _numbers(drill.answer, drill.problem.within, drill.problem.mistakes)
    steps = _feedback(_html(drill.solution()._repr_markdown_()))
    name = f"{drill.title}, seed {drill.seed}"
    return _question(name, _html(drill.question), "{#", [*answers, f"####{steps}"])


def _suits_moodle(exercise: Exercise) -> bool:
    is_single = isinstance(exercise, Value) and not isinstance(exercise.answer, list)
    return is_single or isinstance(exercise, Explanation)


def own_exercise(exercise: Exercise) -> str:
    """A numerical question for a number, a short answer for a word, and otherwise an essay."""
    if not isinstance(exercise, Value):
        return _question(exercise.id, _html(exercise.question), "{", [])
    if isinstance(exercise.answer, str):
        opening, answers = "{", [f"={_text(exercise.answer)}#Right."]
        answers += [
            f"=%0%{_text(str(word))}#{_feedback(_html(why))}"
            for word, why in exercise.mistakes.items()
        ]
    else:
        rounding = 0 if isinstance(exercise.answer, int) else abs(exercise.answer) / 200
        within = exercise.within or rounding  # enough for three significant figures
        numbers = [(v, why) for v, why in exercise.mistakes.items() if isinstance(v, int | float)]
        opening, answers = "{#", _numbers(exercise.answer, within, numbers)
    solution = f"####{_feedback(_html(exercise.solution))}"
    return _question(exercise.id, _html(exercise.question), opening, [*answers, solution])


def _numbers(answer: float, within: float, mistakes: Iterable[tuple[float, str]]) -> list[str]:
    def near(value: float) -> str:
        return ":".join(format_float_positional(x, 7, trim="-") for x in (value, within))

    wrong = [f"=%0%{near(value)}#{_feedback(_html(why))}" for value, why in mistakes]
    return [f"={near(answer)}#Right.", *wrong]


def _question(name: str, html: str, opening: str, lines: list[str]) -> str:
    answers = "\n".join(["", *lines, ""]) if lines else ""
    return f"::{_text(name)}::[html]{_text(html)}{opening}{answers}}}"


def _html(markdown: str) -> str:
    """HTML with its mathematics in the brackets that Moodle's MathJax filter looks for."""
    html = printing.to_html(markdown, lambda latex: rf"\({escape(latex, quote=False)}\)")
    return html.replace("<table>", '<table class="table table-bordered w-auto">')


def _text(html: str) -> str:
    """One line, with a backslash before each character that GIFT would act on."""
    return re.sub(r"[\\~=#{}:]", r"\\\g<0>", " ".join(html.split()))


def _feedback(html: str) -> str:
    """Some readers end a feedback at ~, = or } even when escaped, so those become entities."""
    return _text(re.sub(r"[~={}]", lambda found: f"&#{ord(found[0])};", html))
