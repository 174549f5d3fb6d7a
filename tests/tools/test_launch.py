"""The `forestedu` command: the student's folder, and the server that it starts."""

import json
import os
import socket
import subprocess
import sys
import zipfile
from pathlib import Path
from urllib.error import HTTPError
from urllib.request import ProxyHandler, build_opener

import psutil
import pytest
from hatchling.builders.wheel import WheelBuilder

from benchmarks.driver import until
from forestedu.course import LESSONS, lesson_paths
from forestedu.tools.cli import main
from forestedu.tools.launch import JUPYTER, lab_arguments
from forestedu.tools.predictions import unspoilt
from forestedu.tools.versions import read

NAMES = sorted(path.name for path in [*lesson_paths(), *LESSONS.glob("*.md")])


def test_the_lessons_are_copied_and_nothing_is_overwritten(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    main(["--no-launch"])
    folder = tmp_path / "forestedu-lessons"
    assert sorted(path.name for path in folder.iterdir()) == NAMES
    first = folder / NAMES[0]
    first.write_text("my work")
    main(["lab", "--no-launch"])
    assert first.read_text() == "my work"
    first.unlink()
    main(["--no-launch"])
    assert read(first) == unspoilt(lesson_paths()[0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["--dir", "taken"], "taken is a file"),
        (["--no-launch", "--dri", "x"], "no use for --dri x"),
        (["worksheets"], "no command 'worksheets'"),
        (["gift", "--out", "x", "--port", "1"], "unrecognized arguments: --port 1"),
    ],
)
def test_a_bad_command_line_names_its_cause(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    Path("taken").touch()
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert cause in f"{stop.value.code} {capsys.readouterr().err}"
    assert [path.name for path in tmp_path.iterdir()] == ["taken"]


def test_an_option_replaces_the_course_s_choice(tmp_path):
    arguments = lab_arguments(tmp_path, ["--ip", "localhost"])
    assert [word for word in arguments if word.startswith("--ip")] == ["--ip"]


def test_a_wheel_carries_the_lessons_and_the_settings(tmp_path):
    builder = WheelBuilder(str(Path(__file__).parents[2]))
    (wheel,) = builder.build(directory=str(tmp_path), versions=["standard"])
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(tmp_path)
    script = "import forestedu.tools.cli as c; print(c.__file__); c.main()"
    command = [sys.executable, "-c", script, "--no-launch", "--dir", "own"]
    shown = subprocess.check_output(command, cwd=tmp_path, text=True)
    assert Path(shown.splitlines()[0]).samefile(tmp_path / "forestedu/tools/cli.py")
    assert sorted(path.name for path in (tmp_path / "own").iterdir()) == NAMES
    script = "import forestedu as fe; assert fe.check('gini-function', fe.gini) and fe.quiz(2)"
    subprocess.check_call([sys.executable, "-c", script], cwd=tmp_path)
    assert (tmp_path / "forestedu/tools/jupyter/settings/overrides.json").is_file()
    assert (tmp_path / "forestedu/tools/jupyter/kernels/python3/kernel.json").is_file()


class Server:
    def __init__(self, process, info):
        self.process, self.info = process, info

    def open(self, path, token=True, data=None):
        url = self.info["url"] + path + f"?token={self.info['token']}" * token
        return build_opener(ProxyHandler({})).open(url, data, timeout=60)


def is_listening(host, port):
    with socket.socket() as probe:
        return probe.connect_ex((host, port)) == 0


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """`forestedu`, for a user whose own `python3` kernel is some other Python."""
    home = tmp_path_factory.mktemp("home")
    rival = home / "data/kernels/python3/kernel.json"
    rival.parent.mkdir(parents=True)
    rival.write_text(json.dumps({"argv": ["another-python"], "display_name": "Another"}))
    places = {"PATH": "data", "DATA_DIR": "data", "CONFIG_DIR": "config", "RUNTIME_DIR": "run"}
    env = os.environ | {f"JUPYTER_{name}": str(home / place) for name, place in places.items()}
    options = ["--dir", home / "mes leçons", "--no-browser", "--port", "0"]
    process = subprocess.Popen([sys.executable, "-m", "forestedu", *options], env=env)
    try:
        until(lambda: list(home.glob("run/jpserver-*-open.html")) or process.poll() is not None)
        (record,) = home.glob("run/jpserver-*.json")
        info = json.loads(record.read_text())
        until(lambda: is_listening(info["hostname"], info["port"]))  # the record comes first
        yield Server(process, info)
    finally:
        process.terminate()
        process.wait()


def test_the_server_opens_on_the_first_lesson(server):
    assert f"/lab/tree/{NAMES[0]}" in server.open("").url
    listing = json.load(server.open("api/contents"))["content"]
    assert sorted(entry["name"] for entry in listing) == NAMES


def test_the_server_is_on_loopback_and_needs_its_token(server):
    assert server.info["hostname"] == "127.0.0.1"
    with pytest.raises(HTTPError, match="403"):
        server.open("api/contents", token=False)


def test_lessons_run_in_this_python(server):
    server.open("api/kernels", data=b'{"name": "python3"}')
    commands = [child.cmdline() for child in psutil.Process(server.process.pid).children(True)]
    assert [sys.executable, "-m", "ipykernel_launcher"] in [command[:3] for command in commands]


def test_jupyterlab_knows_and_applies_every_setting(server):
    for plugin, settings in json.loads((JUPYTER / "settings/overrides.json").read_text()).items():
        known = json.load(server.open(f"lab/api/settings/{plugin}"))["schema"]["properties"]
        for name, value in settings.items():
            assert "title" in known[name]
            assert known[name]["default"] == value
