"""The kinds of question. An exercise's wording is in its lesson; all the rest of it is here.

Hints, solutions and the messages for known mistakes are Markdown, with LaTeX between $ signs.
"""

import inspect
import re
import textwrap
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from hashlib import sha256
from typing import Any


@dataclass(frozen=True, kw_only=True)
class Exercise:
    """`question` and `marks` are for an exercise that is set on a paper, away from its lesson."""

    id: str
    hint: str
    solution: str
    question: str = ""
    marks: int = 2

    @property
    def worked(self) -> str:
        """All that a student is shown as the solution."""
        return self.solution


@dataclass(frozen=True, kw_only=True)
class Value(Exercise):
    """The answer is a number, a word, or a list of them. An int must be met exactly.

    `mistakes` maps a wrong answer to what probably caused it. With `share`, a percentage gets a
    nudge. With `any_order`, a list may come in any order. `within` is the error allowed where an
    answer can fairly be worked from rounded figures.
    """

    answer: Any
    mistakes: dict[Any, str]
    share: bool = False
    any_order: bool = False
    within: float = 0.0


@dataclass(frozen=True, kw_only=True)
class Function(Exercise):
    """The answer is a function, tried on each tuple of arguments in `cases`.

    `answer` is the reference, whose source is shown with the solution. `mistakes` maps wrong
    functions to their messages. Where many results are right, `judge(result, *arguments)` says
    what is wrong with one, or returns "". A random function takes an int `seed`.
    """

    answer: Callable[..., Any]
    cases: Sequence[tuple[Any, ...]]
    mistakes: dict[Callable[..., Any], str]
    judge: Callable[..., str] | None = None

    @property
    def worked(self) -> str:
        """The solution and the reference, without the annotations that the lessons never use."""
        names = ", ".join(inspect.signature(self.answer).parameters)
        header = f"def {self.answer.__name__}({names}):\n"
        code = re.sub(r"def .*?:\n", header, inspect.getsource(self.answer), count=1, flags=re.S)
        return f"{self.solution}\n\n```python\n{code}```"


@dataclass(frozen=True, kw_only=True)
class Model(Exercise):
    """The answer is a fitted model, which must predict as `answer(*data())` does.

    `data()` gives a DataFrame of features and then the target. `mistakes` maps functions that fit
    a wrong model, from the same arguments, to their messages.
    """

    answer: Callable[..., Any]
    data: Callable[[], tuple[Any, ...]]
    mistakes: dict[Callable[..., Any], str]

    @property
    def code(self) -> str:
        """The reference's body, as a student would write it in a cell."""
        body = textwrap.dedent(inspect.getsource(self.answer).split(":\n", 1)[1])
        return re.sub(r"(?m)^return ", "answer = ", body)

    @property
    def worked(self) -> str:
        return f"{self.solution}\n\n```python\n{self.code}```"


@dataclass(frozen=True, kw_only=True)
class Explanation(Exercise):
    """A proof or an explanation, which gets the model answer in place of a check."""


@dataclass(frozen=True)
class Option:
    text: str
    why: str
    correct: bool


@dataclass(frozen=True)
class Question:
    """A quiz question. Its texts are plain Unicode with `code` spans, and hold no LaTeX.

    `right` and each of `wrong` is an option with its explanation. `covers` names the key statements
    that the question tests; the course's tests list them, and see that each is covered.
    """

    id: str
    text: str
    right: tuple[str, str]
    wrong: Sequence[tuple[str, str]]
    covers: Sequence[str] = ()

    @property
    def options(self) -> list[Option]:
        """The options in an order that is fixed, and says nothing of which is right."""
        options = [Option(*self.right, True), *(Option(*option, False) for option in self.wrong)]
        return sorted(options, key=lambda o: sha256((self.text + o.text).encode()).digest())
