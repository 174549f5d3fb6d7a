"""A lesson's quiz, as plain HTML that works by keyboard and needs no kernel or script."""

import re
from dataclasses import dataclass

from markdown_it import MarkdownIt

from .bank import ADDED, quizzes
from .kinds import Question

# Code spans are the only markup, and everything else is escaped.
as_html = MarkdownIt("zero").enable("backticks").renderInline


@dataclass(frozen=True, repr=False)
class Quiz:
    """Questions whose options each unfold to say whether they are right, and why."""

    questions: list[Question]

    def __repr__(self) -> str:
        return "\n".join(
            f"{number}. {question.text}" + "".join(f"\n   - {o.text}" for o in question.options)
            for number, question in enumerate(self.questions, 1)
        )

    def _repr_html_(self) -> str:
        lines = [
            '<div class="fe-quiz">',
            "<p>Choose an answer: click it, or use Tab and Space.</p>",
        ]
        for number, question in enumerate(self.questions, 1):
            lines.append(
                f'<p style="margin: 1.2em 0 0.4em"><b>{number}. {as_html(question.text)}</b></p>'
            )
            for option in question.options:
                word, colour = ("Right.", "#009E73") if option.correct else ("No.", "#D55E00")
                style = f"margin: 0.3em 0 0.6em 1em; padding-left: 0.6em; border-left: 4px solid {colour}"  # noqa: E501
                lines.append(
                    f'<details><summary style="padding: 0.25em 0; cursor: pointer">'
                    f"{as_html(option.text)}</summary>"
                    f'<p style="{style}"><b>{word}</b> {as_html(option.why)}</p></details>'
                )
        return "\n".join([*lines, "</div>"])


def quiz(lesson: int | str) -> Quiz:
    """The quiz of a lesson, given its number or its name, or of a file that was added."""
    if (name := str(lesson).removesuffix(".toml")) in ADDED:
        return Quiz(ADDED[name].quiz)
    bank, number = quizzes(), re.match(r"\s*(\d+)", str(lesson))
    if not number or int(number[1]) not in bank:
        known = " or ".join([f"a number from {min(bank)} to {max(bank)}", *map(repr, ADDED)])
        raise ValueError(f"lesson must be {known}, got {lesson!r}")
    return Quiz(bank[int(number[1])])
