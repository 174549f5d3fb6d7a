"""The lecturer's key. It holds every question and answer, so marking generates nothing again."""

import json
from dataclasses import asdict, dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from .roster import Student

FORMAT = 1
FILE = "key.json"
PART = 0.5  # the share of a question's marks that a known slip earns


class Slip(NamedTuple):
    answer: Any
    why: str
    share: float = PART


@dataclass(frozen=True)
class Task:
    """One student's question. Its texts are Markdown.

    With `errors`, the answer is the hidden targets, and predictions earn from no marks at the
    first mean squared error to full marks at the second. `options` counts lettered choices.
    """

    title: str
    question: str
    solution: str
    marks: int
    answer: Any
    slips: list[Slip] = field(default_factory=list)
    within: float = 0.0
    any_order: bool = False
    options: int = 0
    errors: list[float] | None = None
    relative: float = 0.0

    def allowed(self, expected: Any) -> float:
        """The error allowed: `within`, or the share `relative` of the value if that is more."""
        return max(self.within, self.relative * abs(expected)) if self.relative else self.within


@dataclass(frozen=True)
class Paper:
    """`code` is written in the handout, to tell whose it is. Nothing can be derived from it."""

    student: Student
    code: str
    tasks: dict[str, Task]


@dataclass(frozen=True)
class Key:
    title: str
    secret: str
    lessons: list[int]
    id_column: str
    own: list[Task]
    papers: list[Paper]

    def as_bytes(self) -> bytes:
        return json.dumps({"format": FORMAT, **asdict(self)}, ensure_ascii=False).encode()


def read_key(folder: Path) -> Key:
    path = folder / FILE
    if not path.is_file():
        raise FileNotFoundError(f"there is no {path}: give the folder that `assign` wrote")
    try:
        saved = json.loads(path.read_bytes())
        if (version := saved.pop("format")) == FORMAT:
            own, papers = [*map(_task, saved.pop("own"))], [*map(_paper, saved.pop("papers"))]
            return Key(**saved, own=own, papers=papers)
    except (ValueError, KeyError, TypeError, AttributeError) as error:
        raise ValueError(f"{path} is damaged ({error}): restore it from a copy") from None
    raise ValueError(f"{path} has format {version}, and this release reads {FORMAT}: update it")


def _paper(saved: dict[str, Any]) -> Paper:
    tasks = {name: _task(task) for name, task in saved["tasks"].items()}
    return Paper(Student(**saved["student"]), saved["code"], tasks)


def _task(saved: dict[str, Any]) -> Task:
    slips = [Slip(*slip) for slip in saved.pop("slips")]
    return Task(**saved, slips=slips)
