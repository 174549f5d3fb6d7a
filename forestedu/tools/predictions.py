"""Keep the answer to each "Predict" question out of sight until the student runs the cell.

The lessons are saved with every output, for nbval and the web site. Students get them through
`unspoilt`. Binder opens the clone itself, so `binder/postBuild` runs this module on that.
"""

from pathlib import Path

from ..course import lesson_paths
from .versions import Notebook, as_bytes, read
from .writing import write_whole

QUESTION, EXPLANATION = "**Predict.**", "<details>"


def unspoilt(path: Path) -> Notebook:
    """A lesson with no output between a prediction and its folded explanation."""
    lesson, waiting = read(path), False
    for cell in lesson["cells"]:
        source = "".join(cell["source"])
        if cell["cell_type"] == "markdown":
            waiting = QUESTION in source or (waiting and not source.startswith(EXPLANATION))
        elif waiting:
            cell.update(outputs=[], execution_count=None)
            if "fe.figure(" in source:  # a figure's title states its point
                cell["metadata"]["jupyter"] = {"source_hidden": True}
    return lesson


if __name__ == "__main__":
    write_whole({path: as_bytes(unspoilt(path)) for path in lesson_paths()})
