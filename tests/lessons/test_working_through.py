"""After Run All, a student goes back to a cell, or pastes in a solution."""

import nbformat
import pytest
from nbclient import NotebookClient

from forestedu.course import lesson_paths
from forestedu.practice.bank import banks
from forestedu.practice.kinds import Model


def shown(cell):
    """What a cell says, and its pictures. An explorer's caption stands for its picture."""
    parts = [output.get("text") or output.get("data", output) for output in cell.outputs]
    parts = [part for part in parts if "Progress" not in str(part)]
    text = "".join(part for part in parts if isinstance(part, str))
    key = "text/plain" if "fe.explore." in cell.source else "image/png"
    data = [part for part in parts if not isinstance(part, str)]
    return text, [part.get(key) or part.get("text/plain") or part for part in data]


@pytest.mark.slow
@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_cell_run_again_says_the_same_and_the_solutions_pass(path, tmp_path):
    cells = [cell for cell in nbformat.read(path, 4).cells if cell.cell_type == "code"]
    sources = [cell.source for cell in cells]
    models = [e for e in banks()[int(path.name[:2])].exercises if isinstance(e, Model)]
    solved = [
        f"{e.code}verdict = fe.check({e.id!r}, answer)\nassert verdict, verdict" for e in models
    ]
    # Backwards, so that no earlier cell repairs a name that a later one has rebound.
    again = [source for source in sources[::-1] if "fe.quiz(" not in source]
    notebook = nbformat.v4.new_notebook()
    notebook.cells = [nbformat.v4.new_code_cell(source) for source in sources + again + solved]
    NotebookClient(notebook, store_widget_state=False).execute(cwd=tmp_path)

    first = {cell.source: shown(cell) for cell in notebook.cells[: len(sources)]}
    second = notebook.cells[len(sources) : len(sources) + len(again)]
    assert [cell.source for cell in second if shown(cell) != first[cell.source]] == []
