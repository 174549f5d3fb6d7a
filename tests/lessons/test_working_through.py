"""After Run All, a student goes back to a cell, or pastes in a solution."""

import nbformat
import pytest
from nbclient import NotebookClient

from forestedu.course import lesson_paths
from forestedu.practice.bank import banks
from forestedu.practice.kinds import Model


def shown(cell):
    """What a cell prints, and the text and picture of all that it displays."""
    printed = "".join(output.get("text", "") for output in cell.outputs)
    data = [output.data for output in cell.outputs if "text/plain" in output.get("data", {})]
    return printed, [(part["text/plain"], part.get("image/png")) for part in data]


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
    assert [cell.source[:90] for cell in second if shown(cell) != first[cell.source]] == []
