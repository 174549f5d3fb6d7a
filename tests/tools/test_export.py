"""Exported lessons, and our side of what Colab needs."""

import subprocess
import sys
import tomllib
import zipfile
from types import SimpleNamespace

import nbformat
import pytest
from IPython.core.inputtransformer2 import TransformerManager
from packaging.requirements import Requirement

from forestedu.course import LESSONS, lesson_paths
from forestedu.tools.cli import main
from forestedu.tools.export import wheel_name

# What Colab has, from the pip-freeze.txt of github.com/googlecolab/backend-info.
COLAB = """anywidget 0.9.21 chardet 5.2.0 ipykernel 6.17.1 ipython 7.34.0 ipywidgets 7.7.1
jupyter-client 7.4.9 lazy-loader 0.6 markdown-it-py 4.2.0 matplotlib 3.10.0 nbclient 0.10.4
nbformat 5.11.1 numpy 2.1.3 pandas 2.2.3 pillow 11.3.0 scikit-learn 1.6.1 scipy 1.16.3 tornado 6.6
traitlets 5.7.1 wheel 0.48.0""".split()  # noqa: SIM905
FIRST = lesson_paths()[0].name


def install_cell(folder):
    """Run a lesson's first code cell, and return the pip commands that it gives."""
    lesson, commands = nbformat.read(folder / FIRST, 4), []
    nbformat.validate(lesson)
    source = next(cell.source for cell in lesson.cells if cell.cell_type == "code")
    shell = SimpleNamespace(run_line_magic=lambda _, line: commands.append(line.format(**names)))
    names = {"get_ipython": lambda: shell}
    exec(TransformerManager().transform_cell(source), names)
    return commands


def test_nothing_of_colab_s_is_replaced():
    there = dict(zip(COLAB[::2], COLAB[1::2], strict=True))
    project = tomllib.loads((LESSONS.parent / "pyproject.toml").read_text())["project"]
    bounds = [Requirement(line) for line in project["dependencies"]]
    assert [b for b in bounds if b.name in there and there[b.name] not in b.specifier] == []


def test_the_wheel_beside_the_lessons_installs_and_works(tmp_path, monkeypatch):
    main(["export", "--out", str(tmp_path)])
    monkeypatch.chdir(tmp_path)
    needs, package = install_cell(tmp_path)
    assert "scikit-learn" in needs and "jupyterlab" not in needs and "ipykernel" not in needs
    subprocess.run([sys.executable, "-m", "pip", *package.split(), "--target", "own"], check=True)
    script = (
        "import forestedu as fe; assert 'own' in fe.__file__ and fe.check('gini-function', fe.gini)"
    )
    script += "; fe.fresh_rows(1); fe.explore.impurity_curves()._repr_mimebundle_()"
    subprocess.run([sys.executable, "-c", script], cwd=tmp_path / "own", check=True)
    assert f"forestedu/lessons/{FIRST}" in zipfile.ZipFile(wheel_name()).namelist()


def test_a_lesson_opened_alone_asks_for_the_wheel(tmp_path, monkeypatch):
    main(["export", "--out", str(tmp_path / "out")])
    monkeypatch.chdir(tmp_path)
    with pytest.raises(FileNotFoundError, match=f"Put {wheel_name()} in"):
        install_cell(tmp_path / "out")
    files = SimpleNamespace(upload=(tmp_path / wheel_name()).touch)
    monkeypatch.setitem(sys.modules, "google.colab", SimpleNamespace(files=files))
    assert install_cell(tmp_path / "out")[1].endswith(wheel_name())


def test_a_repository_gives_the_package_and_the_colab_links(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["export", "--out", "colab", "--repository", "https://github.com/o/r", "--ref", "v1"])
    assert install_cell(tmp_path / "colab")[1].endswith(" https://github.com/o/r/archive/v1.zip")
    link = f"https://colab.research.google.com/github/o/r/blob/v1/colab/{FIRST}"
    for name in (FIRST, "README.md"):
        assert link in (tmp_path / "colab" / name).read_text("utf-8")
    with pytest.raises(SystemExit, match="--force"):
        main(["export", "--out", "colab"])
