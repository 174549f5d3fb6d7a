"""Which version of a lesson a notebook began as. It imports nothing heavy, as every start asks.

A saved lesson lists a fingerprint of each cell in its metadata, so a student's copy knows what the
course gave them. The first release had no such list, and `first_release.json` stands in for it.
"""

import json
from hashlib import sha256
from pathlib import Path
from typing import Any

FORMAT = 1
Notebook = dict[str, Any]


def fingerprint(cell: dict[str, Any]) -> str:
    """A short code for a cell's kind and text, whatever the spaces at its lines' ends."""
    lines = "".join(cell["source"]).strip().splitlines()
    text = "\n".join([cell["cell_type"], *map(str.rstrip, lines)])
    return sha256(text.encode(errors="replace")).hexdigest()[:10]


def stamp(lesson: Notebook) -> None:
    """Record a lesson's cells in its metadata, as one line of id:fingerprint pairs."""
    cells = " ".join(f"{cell['id']}:{fingerprint(cell)}" for cell in lesson["cells"])
    lesson["metadata"]["forestedu"] = {"format": FORMAT, "cells": cells}


def origin(notebook: Notebook, name: str) -> list[tuple[str, str]]:
    """The id and fingerprint of each cell that the course put in the lesson called `name`."""
    record = notebook["metadata"].get("forestedu", {})
    if record.get("format", FORMAT) > FORMAT:
        raise ValueError("it comes from a newer release of the course")
    first = json.loads(Path(__file__).with_name("first_release.json").read_bytes())
    pairs = (pair.split(":") for pair in record.get("cells", first.get(name, "")).split())
    return [(id, code) for id, code in pairs]


def read(path: Path) -> Notebook:
    """A notebook as plain JSON. A ValueError says why a file is not one."""
    try:
        notebook = json.loads(path.read_bytes())
        origin(notebook, path.name)
        for cell in notebook["cells"]:
            fingerprint(cell)
    except (KeyError, TypeError, AttributeError, json.JSONDecodeError, UnicodeError):
        raise ValueError("it is damaged, or is not a notebook") from None
    return notebook


def as_bytes(notebook: Notebook) -> bytes:
    """A notebook as it is written to a file."""
    return json.dumps(notebook, indent=1).encode() + b"\n"


def is_behind(copy: Notebook, lesson: Notebook, name: str) -> bool:
    """Whether the lesson has changed since this copy was made or last updated."""
    return origin(copy, name) != origin(lesson, name)
