"""Students keep their copies of the lessons, so the first release's must run for good.

`released/` holds their code cells as they were released. Never edit it.
"""

from pathlib import Path

import pytest
from nbformat.v4 import new_code_cell, new_notebook

from forestedu.tools.refresh import execute

RELEASED = sorted(Path(__file__).with_name("released").glob("*.txt"))


def test_all_fifteen_are_kept():
    assert [int(path.name[:2]) for path in RELEASED] == list(range(15))


@pytest.mark.slow
@pytest.mark.parametrize("path", RELEASED, ids=lambda path: path.stem)
def test_a_released_lesson_still_runs(path, tmp_path):
    sources = path.read_text(encoding="utf-8").split("\n# %%\n")
    lesson = new_notebook(cells=[new_code_cell(source) for source in sources])
    execute(lesson, tmp_path)
    for cell in lesson.cells:
        assert [out for out in cell.outputs if out.output_type == "error"] == []
        assert [out for out in cell.outputs if out.get("name") == "stderr"] == []
        if "fe.explore." in cell.source:  # an explorer shows its error, and does not raise it
            assert "image/png" in cell.outputs[-1].data
