"""start.py, in a copy of the project, whose installers only record their calls."""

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
        if "-r" not in command:
            return 0
        self.installed.append(Path(command[-1]).name)
        if isinstance(self.trouble, BaseException):
            raise self.trouble
        return self.trouble or 0

    def start(self, *arguments):
        """The requirements files that an installer was given."""
        self.installed, self.ran = [], None
        self.main(list(arguments))
        return self.installed


@pytest.fixture
def project(tmp_path, monkeypatch):
    folder = tmp_path / "mes leçons"
    folder.mkdir()
    return Project(folder, monkeypatch)


def test_only_the_first_start_installs(project):
    assert project.start() == ["requirements.txt"]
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
    (half := project.folder / ".venv/half-written").touch()
    project.trouble = None
    assert project.start() == ["requirements.txt"]
    assert not half.exists()


def test_pip_gets_its_turn_when_uv_fails(project):
    project.trouble = 1
    with pytest.raises(SystemExit, match="reason is above"):
        project.start()
    assert project.installed == ["requirements.txt"] * 2


def test_a_failed_extra_leaves_the_lessons_working(project):
    project.start()
    project.trouble = 1
    with pytest.raises(SystemExit):
        project.start("site")
    assert project.start() == []


def test_another_python_gets_a_new_venv(project, monkeypatch):
    project.start()
    (old := project.folder / ".venv/for-the-old-python").touch()
    monkeypatch.setattr(sys, "version", "3.13.0 (another)")
    assert project.start() == ["requirements.txt"]
    assert not old.exists()


def test_a_python_newer_than_the_pins_takes_newer_packages(project, capsys):
    project.main.__globals__["NEWEST_PINNED"] = (3, 10)
    assert project.start("test") == ["unpinned.txt"]
    wanted = (project.folder / ".venv/unpinned.txt").read_text()
    assert all(f"{name}>=" in wanted for name in ("numpy", "pytest", "sphinx"))
    assert "newer than the pinned" in capsys.readouterr().err
    project.trouble = 1
    with pytest.raises(SystemExit, match="run this with Python 3.10"):
        project.start()


def test_a_full_disk_and_a_long_windows_path_are_named(project):
    names, project.trouble = project.main.__globals__, 1
    names["ROOM"] = 10**18
    with pytest.raises(SystemExit, match="disk is nearly full"):
        project.start()
    names |= {"WINDOWS": True, "LONGEST_NAME": 250, "allows_long_paths": lambda: False}
    with pytest.raises(SystemExit, match="Windows limits a path"):
        project.start()


def test_a_student_s_own_modules_hide_nothing(tmp_path):
    shutil.copy(ROOT / "start.py", tmp_path)
    for name in ("random", "hashlib", "signal"):
        (tmp_path / f"{name}.py").write_text("raise SystemExit('the wrong one')")
    subprocess.run([sys.executable, "start.py", "--help"], cwd=tmp_path, check=True)
    make = "import runpy; runpy.run_path('start.py')['create']()"
    subprocess.run([sys.executable, "-P", "-c", make], cwd=tmp_path, check=True)
    run = [sys.executable, *runpy.run_path(str(ROOT / "start.py"))["RUN"][1:]]
    subprocess.run([*run, "forestedu", "gift", "--help"], cwd=tmp_path, check=True)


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
    pins = [Requirement(line) for line in (ROOT / "requirements.txt").read_text().splitlines()]
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    for bound in map(Requirement, project["dependencies"]):
        versions = [str(pin.specifier)[2:] for pin in pins if pin.name == bound.name]
        assert versions and all(version in bound.specifier for version in versions)
