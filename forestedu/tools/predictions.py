"""Keep the answer to each "Predict" question out of sight until the student runs the cell.

The lessons are saved with every output, for nbval and the web site. Students get them through
`unspoilt`. Binder opens the clone itself, so `binder/postBuild` runs this module on that.
"""

from itertools import compress
from pathlib import Path
from typing import Any

from ..course import lesson_paths
from .versions import Notebook, as_bytes, read
from .writing import write_whole

QUESTION, EXPLANATION = "**Predict.**", "<details>"


def predicted(cells: list[Any]) -> list[bool]:
    """For each cell, whether it is code between a prediction and its folded explanation."""
    found, waiting = [], False
    for cell in cells:
        source, is_text = "".join(cell["source"]), cell["cell_type"] == "markdown"
        if is_text:
            waiting = QUESTION in source or (waiting and not source.startswith(EXPLANATION))
        found.append(waiting and not is_text)
    return found


def unspoilt(path: Path) -> Notebook:
    """A lesson with no output in those cells."""
    lesson = read(path)
    for cell in compress(lesson["cells"], predicted(lesson["cells"])):
        cell.update(outputs=[], execution_count=None)
        if "fe.figure(" in "".join(cell["source"]):  # a figure's title states its point
            cell["metadata"]["jupyter"] = {"source_hidden": True}
    return lesson


if __name__ == "__main__":
    write_whole({path: as_bytes(unspoilt(path)) for path in lesson_paths()})
