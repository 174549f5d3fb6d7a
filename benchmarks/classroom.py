"""Try docs/classroom.md: a class runs the first lesson at once on a JupyterHub on loopback.

python -m benchmarks.classroom BIN

BIN is the bin folder of an environment installed as that page says. `configurable-http-proxy`
must be on PATH. Students log in with a made-up password and all run as you. Linux only.
"""

import argparse
import os
import re
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

import psutil
from playwright.sync_api import sync_playwright

from forestedu.tools.saving import WIDGET_VIEW

from . import stopwatch
from .driver import Lab, Server, free_port, launch_chromium, running, until
from .lessons import sweep
from .markdown import heading, row

PAGE = Path(__file__).parents[1] / "docs/classroom.md"
TRIAL_HUB = """
c.JupyterHub.bind_url = "{url}"
c.JupyterHub.hub_bind_url = "http://127.0.0.1:{hub_port}"
c.ConfigurableHTTPProxy.api_url = "http://127.0.0.1:{proxy_port}"
c.JupyterHub.authenticator_class = "dummy"
c.DummyAuthenticator.password = "{password}"
c.Authenticator.allow_all = True
c.JupyterHub.spawner_class = "simple"
c.SimpleLocalProcessSpawner.home_dir_template = "{folder}/{{username}}"
c.Spawner.http_timeout = 120
c.Spawner.args += ["--allow-root", "--LabApp.expose_app_in_browser=True"]
"""


class Student(Lab):
    def __init__(self, browser: Any, hub: Server, name: str) -> None:
        self.name = name
        super().__init__(browser, Server(hub.url, hub.token, hub.folder / name))
        self.wait_for_kernel()
        self.kernel = self.kernel_process()
        self.jupyter = psutil.Process(self.kernel.ppid())

    def log_in(self) -> None:
        self.page.goto(self.server.url)
        self.page.get_by_label("Username").fill(self.name)
        self.page.get_by_label("Password").fill(self.server.token)
        self.page.keyboard.press("Enter")

    def cpu_seconds(self) -> float:
        return sum(sum(process.cpu_times()[:2]) for process in (self.jupyter, self.kernel))


@contextmanager
def start_hub(bin_folder: Path) -> Iterator[Server]:
    """A hub with the page's own configuration, and a trial's logins."""
    with TemporaryDirectory() as folder:
        url, password = f"http://127.0.0.1:{free_port()}", secrets.token_hex()
        (documented,) = re.findall(r"```python\n(.*?)```", PAGE.read_text("utf-8"), re.S)
        trial = TRIAL_HUB.format(
            url=url, hub_port=free_port(), proxy_port=free_port(), password=password, folder=folder
        )
        Path(folder, "jupyterhub_config.py").write_text(documented + trial)
        path = f"{bin_folder.resolve()}{os.pathsep}{os.environ['PATH']}"
        with running(["jupyterhub"], Path(folder), {"PATH": path}, "JupyterHub is now running"):
            yield Server(url, password, Path(folder))


def teach(students: list[Student]) -> None:
    marks = [[student.cpu_seconds() for student in students]]
    began = time.monotonic()
    for student in students:
        student.page.evaluate("void jupyterapp.commands.execute('notebook:run-all-cells')")
    for student in students:
        student.notebook.locator(".fe-view").first.wait_for(state="attached", timeout=600_000)
    seconds = time.monotonic() - began
    marks.append([student.cpu_seconds() for student in students])
    for student in students:
        box = student.explorer().box
        sweep(box, stopwatch.ladders(box)[0])
    marks.append([student.cpu_seconds() for student in students])

    heading(
        f"{len(students)} students, of whom the last had sliders after {seconds:.0f} s",
        *("Student", "Server, MB", "Kernel, MB", "Both, sharing libraries, MB"),
        *("Starting, CPU s", "Run All, CPU s", "Sliders, CPU s"),
    )
    for student, start, run, slide in zip(students, *marks, strict=True):
        memory = [process.memory_full_info() for process in (student.jupyter, student.kernel)]
        sizes = [part.rss for part in memory] + [sum(part.pss for part in memory)]
        cpu = (f"{seconds:.1f}" for seconds in (start, run - start, slide - run))
        row(student.name, *(size >> 20 for size in sizes), *cpu)
    for student in students:
        assert WIDGET_VIEW not in str(student.save()), "the save hook is not on"
        student.command("application:close-all")
    until(lambda: not any(student.kernel.is_running() for student in students))
    print("\nEvery lesson was saved without widgets, and closing it stopped its kernel.")


def main() -> None:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("bin", type=Path)
    parser.add_argument("--students", type=int, default=10)
    args = parser.parse_args()
    print(f"{os.cpu_count()} cores, load {os.getloadavg()[0]:.1f} at first.", flush=True)
    with start_hub(args.bin) as hub, sync_playwright() as playwright:
        browser = launch_chromium(playwright)
        teach([Student(browser, hub, f"student{n + 1}") for n in range(args.students)])
        browser.close()


if __name__ == "__main__":
    main()
