"""Read the answers that a saved notebook shows. No code is run."""

import ast
import json
import re
import warnings
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, NamedTuple

RECORDED = re.compile(r"^Recorded (q\d+) at ([\d :-]{19}) UTC: (.{1,20000})$", re.MULTILINE)
CALL = re.compile(r"""^record\(["'](q\d+)["'], *answer\)""", re.MULTILINE)
MOST_LETTERS = 20_000  # in a cell whose answer is read from its source
UNPARSED = (SyntaxError, ValueError, TypeError, RecursionError, MemoryError)

BLANK = "There is no answer."
NOT_RUN = "The cell was not run, or its output was cleared or not saved."
FAILED = "The cell stopped with an error, so nothing was recorded."
UNUSABLE = "The answer did not have the form that the question asks for."


class Answer(NamedTuple):
    """A value, or else the `fault` that left none. `when` is a time and an execution count."""

    value: Any = None
    fault: str = ""
    when: tuple[str, int] = ("", 0)


def read_answers(content: bytes) -> dict[str, Answer]:
    """The most recent answer to each question. A damaged notebook raises ValueError."""
    try:
        cells = [cell for cell in json.loads(content)["cells"] if cell["cell_type"] == "code"]
        found = [answer for cell in cells for answer in _answers_in(cell).items()]
    except (*UNPARSED, KeyError, AttributeError) as error:
        raise ValueError("is damaged, and cannot be read as a notebook") from error
    found.sort(key=lambda item: (not item[1].fault, item[1].fault != BLANK, item[1].when))
    return dict(found)


def _answers_in(cell: dict[str, Any]) -> dict[str, Answer]:
    """What a cell recorded. A plain value in its source wins, since it may be a later edit."""
    source, outputs = "".join(cell["source"]), cell.get("outputs", [])
    printed = "".join("".join(output.get("text", "")) for output in outputs)
    count = cell.get("execution_count")
    answers = {}
    for name, time, value in RECORDED.findall(printed):
        with suppress(*UNPARSED):
            answers[name] = Answer(
                json.loads(value), "", (time, count if type(count) is int else 0)
            )
    if call := CALL.search(source):
        stopped = any(output.get("output_type") == "error" for output in outputs)
        fault = FAILED if stopped else UNUSABLE if "NOT recorded" in printed else NOT_RUN
        recorded = answers.setdefault(call[1], Answer(fault=fault))
        for value in _literal(source[: call.start()]):
            if value is not ...:
                answers[call[1]] = Answer(value, "", recorded.when)
            elif recorded.fault:
                answers[call[1]] = Answer(fault=BLANK)
    return answers


def _literal(source: str) -> Iterator[Any]:
    """The value, if the source does nothing but set `answer` to a plain one."""
    if len(source) > MOST_LETTERS:
        return
    with suppress(*UNPARSED):
        with warnings.catch_warnings(action="ignore"):
            statements = ast.parse(source).body
        match statements:
            case [ast.Assign(targets=[ast.Name(id="answer")], value=value)]:
                yield ast.literal_eval(value)
