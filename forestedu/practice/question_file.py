"""Read a file of exercises and quiz questions. docs/questions.md describes the format."""

import re
import runpy
import tomllib
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache, partial
from pathlib import Path
from typing import Any, NamedTuple

from .kinds import Exercise, Explanation, Function, Model, Question, Value

Entry = dict[str, Any]

# What TOML makes of \beta, \frac, \rho, \times, \epsilon, \nu and \neq between double quotes.
_SPOILT_LATEX = re.compile(r"[\b\f\r\x1b]|\t[a-z]|\n(u|eq?|ot|abla)\b")
_TEXT, _TABLES, _SWITCH = "text in quotes", "a list of tables", "true or false"
_ANSWER = "a number, a word in quotes, or a list of those"
_COUNT = "a whole number above 0"
_FORMS: dict[str, Callable[[Any], bool]] = {
    _TEXT: lambda value: isinstance(value, str) and bool(value.strip()),
    _TABLES: lambda value: _list_of(value, dict),
    _SWITCH: lambda value: isinstance(value, bool),
    _ANSWER: lambda value: type(value) in (int, float, str) or _list_of(value, int, float, str),
    "a number": lambda value: type(value) in (int, float),
    _COUNT: lambda value: type(value) is int and value > 0,
    "a table": lambda value: isinstance(value, dict),
    "a list of words": lambda value: _list_of(value, str),
}
# The form that each key must have. A key that is not here holds text.
_KEYS = {"answer": _ANSWER, "within": "a number", "right": "a table", "covers": "a list of words"}
_KEYS |= dict.fromkeys(["exercise", "quiz", "mistake", "wrong"], _TABLES)
_KEYS |= dict.fromkeys(["share", "any_order"], _SWITCH) | {"marks": _COUNT}


class QuestionFile(NamedTuple):
    path: Path
    exercises: list[Exercise]
    quiz: list[Question]


def read_questions(path: Path) -> QuestionFile:
    """The questions in a TOML file. Any functions that it names are in the .py file beside it."""
    with _blaming(path.name):
        file = _checked(tomllib.loads(path.read_text("utf-8-sig")), may="exercise quiz")
        code = cache(partial(_functions, path.with_suffix(".py")))
        exercises = _each(file, "exercise", partial(_exercise, code=code))
        return QuestionFile(path, exercises, _each(file, "quiz", _question))


def _exercise(entry: Entry, code: Callable[[], Entry]) -> Exercise:
    def named(name: str) -> Any:
        if name not in code():
            raise ValueError(f"the .py file beside this one does not define {name!r}")
        return code()[name]

    def mistakes(key: str, read: Callable[[Any], Any]) -> dict[Any, str]:
        wrong = _each(entry, "mistake", partial(_checked, must=f"{key} why"))
        return {read(mistake[key]): mistake["why"] for mistake in wrong}

    common = _picked(entry, "id hint solution question marks")
    if "model" in entry:
        _checked(entry, "id hint solution model data", may="mistake question marks")
        return Model(
            **common,
            answer=named(entry["model"]),
            data=named(entry["data"]),
            mistakes=mistakes("model", named),
        )
    if "function" in entry:
        _checked(entry, "id hint solution function trials", may="judge mistake question marks")
        return Function(
            **common,
            answer=named(entry["function"]),
            cases=named(entry["trials"]),
            judge=named(entry["judge"]) if "judge" in entry else None,
            mistakes=mistakes("function", named),
        )
    if "answer" in entry:
        _checked(
            entry, "id hint solution answer", may="share any_order within mistake question marks"
        )
        return Value(
            **common,
            **_picked(entry, "answer share any_order within"),
            mistakes=mistakes("answer", lambda v: tuple(v) if isinstance(v, list) else v),
        )
    return Explanation(**_checked(entry, "id hint solution", may="question marks"))


def _question(entry: Entry) -> Question:
    def option(table: Entry) -> tuple[str, str]:
        _checked(table, "text why")
        return table["text"], table["why"]

    _checked(entry, "id question right wrong", may="covers")
    with _blaming("right"):
        right = option(entry["right"])
    wrong = _each(entry, "wrong", option)
    return Question(entry["id"], entry["question"], right, wrong, entry.get("covers", ()))


def _functions(path: Path) -> Entry:
    if not path.is_file():
        raise ValueError(f"it names a function, but there is no {path.name} beside this file")
    try:
        return runpy.run_path(str(path))
    except Exception as error:
        raise ValueError(f"{path.name} does not run: {error!r}") from error


def _checked(table: Entry, must: str = "", may: str = "") -> Entry:
    """The table, once it has all the keys that it must, no stray one, and each in its form."""
    known = [*must.split(), *may.split()]
    for key, value in table.items():
        form = _KEYS.get(key, _TEXT)
        if key not in known:
            raise ValueError(f"{key!r} does not belong here, where the keys are {', '.join(known)}")
        if not _FORMS[form](value):
            raise ValueError(f"{key} must be {form}, got {value!r}")
        if form == _TEXT and _SPOILT_LATEX.search(value):
            raise ValueError(f"{key} has a backslash between double quotes: use single quotes")
    if missing := [key for key in must.split() if key not in table]:
        raise ValueError(f"it has no {missing[0]}")
    if "id" in table and not re.fullmatch(r"[a-z0-9]+(-[a-z0-9]+)*", table["id"]):
        raise ValueError("an id is small letters and digits, joined by hyphens")
    return table


def _each(table: Entry, key: str, read: Callable[[Entry], Any]) -> list[Any]:
    entries = []
    for number, entry in enumerate(table.get(key, []), 1):
        with _blaming(f"{key} {entry.get('id', number)!r}"):
            entries.append(read(entry))
    return entries


@contextmanager
def _blaming(place: str) -> Iterator[None]:
    """Put the name of a file or an entry before any complaint from inside it."""
    try:
        yield
    except ValueError as error:
        raise ValueError(f"{place}: {error}") from error.__cause__


def _picked(table: Entry, keys: str) -> Entry:
    return {key: table[key] for key in keys.split() if key in table}


def _list_of(value: Any, *kinds: type) -> bool:
    return isinstance(value, list) and bool(value) and all(type(item) in kinds for item in value)
