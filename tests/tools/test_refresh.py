"""Saving lessons, and proof that re-running a saved lesson catches a wrong result."""

import re
import shutil
import subprocess
import sys

import nbformat
import pytest
from nbclient.exceptions import CellExecutionError
from nbformat.v4 import new_code_cell, new_notebook

from forestedu.course import LESSONS
from forestedu.tools.refresh import refresh

CELLS = [
    "import forestedu as fe\nfor step in fe.progress(range(2)):\n    print(step, flush=True)",
    "fe.explorer(k=[1, 2])(lambda fig, k: f'caption {k}')",
]


def save(path, sources):
    cells = [new_code_cell(source, metadata={"scrolled": True}) for source in sources]
    nbformat.write(new_notebook(cells=cells), path)
    return path


def test_a_lesson_is_saved_clean_and_saving_again_changes_nothing(tmp_path):
    path = save(tmp_path / "tiny.ipynb", CELLS)
    assert refresh(path)
    saved = path.read_bytes()
    loop, sliders = nbformat.read(path, as_version=4).cells
    assert [output.text for output in loop.outputs] == ["0\n1\n"]
    assert sorted(sliders.outputs[0].data) == ["image/png", "text/plain"]
    assert loop.metadata == {}
    assert not refresh(path)
    assert path.read_bytes() == saved


def test_a_lesson_that_fails_is_not_saved(tmp_path):
    path = save(tmp_path / "broken.ipynb", ["1 / 0"])
    before = path.read_bytes()
    with pytest.raises(CellExecutionError):
        refresh(path)
    assert path.read_bytes() == before


WRONG_GINI = """
from forestedu.trees import impurity
right_gini = impurity.gini
fe.gini = impurity.gini = lambda counts: right_gini(counts) / 2
"""
ANOTHER_SEED = """
from sklearn.ensemble import RandomForestClassifier as Forest
fit = Forest.fit
Forest.fit = lambda forest, X, y: fit(forest.set_params(random_state=1), X, y)
"""


@pytest.mark.parametrize(
    ("name", "fault", "failing_cell"),
    [("02_impurity_by_hand", WRONG_GINI, "gini"), ("11_out_of_bag", ANOTHER_SEED, "bag_grid")],
    ids=["a wrong Gini", "another forest seed"],
)
def test_nbval_fails_a_lesson_with(tmp_path, name, fault, failing_cell):
    lesson = nbformat.read(LESSONS / f"{name}.ipynb", as_version=4)
    next(cell for cell in lesson.cells if cell.cell_type == "code").source += fault
    nbformat.write(lesson, tmp_path / "copy.ipynb")
    for name in ("conftest.py", "tests/digits.py"):
        shutil.copy(LESSONS.parent / name, tmp_path)
    command = [sys.executable, "-m", "pytest", "--nbval", "--nbval-current-env", "-x", "--color=no"]
    run = subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, errors="replace")
    assert re.search(r"1 failed, \d+ passed", run.stdout), run.stdout
    assert re.search(rf"(?is)outputs differ\s+Input:.*{failing_cell}.*Traceback", run.stdout), (
        run.stdout
    )
