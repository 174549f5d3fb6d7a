"""Carry a student's work from their copy of a lesson into its newer version."""

import re
from collections import defaultdict
from typing import Any
from uuid import uuid4

from .versions import Notebook, fingerprint, origin

Cell = dict[str, Any]
KEPT = "*The course has changed or removed the cell below, which you had edited. This is yours.*"


def merge(copy: Notebook, lesson: Notebook, name: str) -> Notebook:
    """The lesson, with every cell that the student added or edited, outputs and all.

    An answer takes the place of its exercise's cell, and an edit that of a cell which the course
    has not changed. Any other cell of theirs follows the nearest cell that both versions have.
    """
    given, cells = dict(origin(copy, name)), list(lesson["cells"])
    by_id = {cell["id"]: place for place, cell in enumerate(cells)}
    by_exercise = {_exercise(cell): place for place, cell in enumerate(cells) if _exercise(cell)}
    codes = [fingerprint(cell) for cell in cells]
    extra, taken, anchor = defaultdict[int, list[Cell]](list), set[int](), 0
    for cell in copy["cells"]:
        id, code = cell.get("id"), fingerprint(cell)
        place = by_exercise.get(_exercise(cell), by_id.get(id))
        if place is None and code in codes:  # some editors give every cell a new id
            place = codes.index(code)
        anchor = anchor if place is None else place
        if code in given.values() or not "".join(cell["source"]).strip():
            continue
        fits = place is not None and (_exercise(cell) or codes[place] in (given.get(id), code))
        if fits and anchor not in taken:
            cells[anchor] = cell | {"id": cells[anchor]["id"]}
            taken.add(anchor)
        else:
            note = {"cell_type": "markdown", "metadata": {}, "source": KEPT}
            extra[anchor] += [note, cell] if id in given and not fits else [cell]
    merged = []
    for place, cell in enumerate(cells):
        merged += [cell, *(theirs | {"id": uuid4().hex[:8]} for theirs in extra[place])]
    metadata = copy["metadata"] | {"forestedu": lesson["metadata"]["forestedu"]}
    return lesson | {"cells": merged, "metadata": metadata}


def _exercise(cell: Cell) -> str:
    """The id of the exercise that a code cell checks, or ""."""
    found = re.search(r"""fe\.check\(\s*["']([\w-]+)""", "".join(cell["source"]))
    return found[1] if found and cell["cell_type"] == "code" else ""
