"""Endless hand calculations: a seed makes a problem that checks its answer and shows its steps."""

import re
from dataclasses import dataclass
from numbers import Integral
from random import Random
from typing import Any

from ..arguments import shown
from .answers import agrees
from .checking import Note, Verdict, check_value
from .kinds import Value
from .problems import KINDS, Problem
from .working import Working, as_text

HELP = "The drill's `.hint()` gives a nudge, and its `.solution()` the steps."


@dataclass(frozen=True, repr=False)
class Drill:
    """One problem. It displays as its question."""

    kind: str
    seed: int
    problem: Problem

    @property
    def title(self) -> str:
        return KINDS[self.kind].title

    @property
    def question(self) -> str:
        """The question in Markdown, with the precision that it asks for."""
        precision = " Give three decimal places." if self.problem.within else ""
        return self.problem.question + precision

    @property
    def answer(self) -> float:
        return self.problem.working.value

    def check(self, answer: Any = ...) -> Verdict:
        """Check an answer. The result has `.correct`, and names a likely mistake."""
        exercise = Value(
            id=self.kind,
            hint=self.problem.hint,
            solution="\n\n" + self.solution()._repr_markdown_(),
            answer=self.answer,
            mistakes=dict(self.problem.mistakes),
            share=self.problem.share,
            within=self.problem.within,
        )
        return check_value(exercise, answer, HELP)

    def hint(self) -> Note:
        """A nudge towards the answer."""
        return Note(f"**Hint.** {self.problem.hint}")

    def solution(self) -> Working:
        """The steps, with the numbers written in."""
        return self.problem.working

    def _repr_markdown_(self) -> str:
        return (
            f"**{self.title}.** {self.question}\n\n"
            f'This is `d = fe.drill("{self.kind}", {self.seed})`. Once you have run that, '
            "answer with `d.check(your_answer)`, and see the steps with `d.solution()`."
        )

    def __repr__(self) -> str:
        text = self._repr_markdown_().replace("**", "")
        return re.sub(r"\$(.+?)\$", lambda maths: as_text(maths[1]), text)


def drill(kind: str, seed: int | None = None) -> Drill:
    """A hand calculation of this kind. The same seed gives the same one, and None a new one."""
    name = kind_named(kind)
    seed = Random().randrange(10_000) if seed is None else seed
    if not isinstance(seed, Integral):
        raise ValueError(f"seed must be a whole number or None, got {shown(seed)}")
    rng = Random(f"{name} {seed}")
    while True:
        problem = KINDS[name].make(rng)
        if problem and _tells_mistakes_apart(problem):
            return Drill(name, int(seed), problem)


def kind_named(text: str) -> str:
    """The kind that a name or a title means, whatever its case, spaces or underscores."""

    def letters(name: object) -> str:
        return re.sub(r"[\W_]", "", str(name).casefold())

    for name, kind in KINDS.items():
        if letters(text) in (letters(name), letters(kind.title)):
            return name
    raise ValueError(f"kind must be one of {', '.join(map(repr, KINDS))}, got {shown(text)}")


def _tells_mistakes_apart(problem: Problem) -> bool:
    """Whether no wrong method, even rounded, lands on the answer or on another wrong method."""
    answer, wrong = problem.working.value, sorted(float(value) for value, _ in problem.mistakes)
    margin = 2 * problem.within
    passes = any(agrees(round(value, 2), answer, margin + 0.005) for value in wrong)
    return not passes and all(b - a > margin for a, b in zip(wrong, wrong[1:], strict=False))
