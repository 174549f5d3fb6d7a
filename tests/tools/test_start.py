"""start.py, in a copy of the project, with pip played by a function that records its calls."""

import runpy
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from packaging.requirements import Requirement

ROOT = Path(__file__).parents[2]


class Project:
    def __init__(self, folder, monkeypatch):
        for path in [ROOT / "start.py", ROOT / "pyproject.toml", *ROOT.glob("requirements*.txt")]:
            shutil.copy(path, folder)
        self.folder, self.trouble = folder, None
        self.main = runpy.run_path(str(folder / "start.py"))["main"]
        monkeypatch.setattr(subprocess, "call", self.call)
        monkeypatch.setattr("os.environ", {})
        monkeypatch.chdir(folder)
        self.main.__globals__["hand_over"] = lambda arguments: setattr(self, "ran", arguments)

    def call(self, command, **_):
        if "install" not in command:
            return 0
        self.installed.append(command[-1])
        if isinstance(self.trouble, BaseException):
            raise self.trouble
        return self.trouble or 0

    def start(self, *arguments):
        """What pip was asked to install."""
        self.installed, self.ran = [], None
        self.main(list(arguments))
        return self.installed

    @property
    def packages(self):
        return next(self.folder.glob(".venv/**/site-packages"))


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "mes leçons"
    folder.mkdir()
    return Project(folder, monkeypatch)


def test_only_the_first_start_installs(project):
    assert project.start() == ["requirements.txt", "."]
    assert project.ran == ["forestedu"]
    assert project.start("--port", "9000") == []
    assert project.ran == ["forestedu", "--port", "9000"]


def test_changed_pins_are_installed(project):
    project.start()
    (project.folder / "requirements.txt").write_text("numpy==2.0.0\n")
    assert "requirements.txt" in project.start()


@pytest.mark.parametrize("trouble", [KeyboardInterrupt(), 1])
def test_an_unfinished_install_is_finished(project, trouble):
    project.trouble = trouble
    with pytest.raises(SystemExit, match="[Rr]un this again"):
        project.start()
    assert project.ran is None
    whole, half = project.packages / "a-1.dist-info", project.packages / "b-1.dist-info"
    whole.mkdir()
    (whole / "INSTALLER").write_text("pip")
    half.mkdir()
    project.trouble = None
    assert project.start() == ["requirements.txt", "."]
    assert whole.exists()
    assert not half.exists()


def test_the_link_to_the_package_is_relative(project):
    project.start()
    link = project.packages / "_forestedu.pth"
    link.write_text(str(project.folder), encoding="utf-8")
    project.start("site")
    target = link.read_text(encoding="ascii").strip()
    assert (link.parent / target).resolve() == project.folder.resolve()


@pytest.mark.parametrize(
    ("arguments", "extra", "module"),
    [
        (["test", "-k", "oob"], ["requirements-dev.txt"], "pytest"),
        (["site", "--out", "x"], ["requirements-site.txt"], "forestedu"),
        (["refresh", "2", "11"], [], "forestedu.tools.refresh"),
        (["gift", "--out", "x"], [], "forestedu"),
    ],
)
def test_each_task_gets_its_pins_and_its_arguments(project, arguments, extra, module):
    project.start()
    assert project.start(*arguments) == extra
    assert project.ran[0] == module
    assert project.ran[-2:] == arguments[-2:]


def test_help_installs_nothing(project, capsys):
    assert project.start("--help") == []
    assert "start.py test" in capsys.readouterr().out
    assert not (project.folder / ".venv").exists()


def test_an_old_python_is_told_so(project, monkeypatch):
    source = (project.folder / "start.py").read_text(encoding="utf-8")
    with monkeypatch.context() as old, pytest.raises(SystemExit, match="Python 3.11 or newer"):
        old.setattr(sys, "version_info", (3, 10, 13))
        exec(source, {"__name__": "start"})


def test_every_dependency_is_pinned_within_its_bound():
    lines = (ROOT / "requirements.txt").read_text().splitlines()
    pins = dict(line.split("==") for line in lines if line and not line.startswith("#"))
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for bound in map(Requirement, project["dependencies"]):
        assert pins[bound.name] in bound.specifier
