"""Drive a real JupyterLab from Playwright. The browser tests and the benchmarks share this."""

import os
import secrets
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
import psutil
from playwright.sync_api import expect

PATIENCE = 120  # seconds: only a fault waits this long, however busy the machine
FORESTEDU = (sys.executable, "-m", "forestedu", "--dir", "{folder}")

expect.set_options(timeout=PATIENCE * 1000)

# Every message to a kernel is held back by `window.delay` milliseconds, and stays in order.
DELAY = """
    window.delay = 0;
    const send = WebSocket.prototype.send;
    let last = Promise.resolve();
    WebSocket.prototype.send = function (data) {
      const held = window.delay && new Promise((done) => setTimeout(done, window.delay));
      last = Promise.all([last, held]).then(() => send.call(this, data)).catch(console.error);
    };
    window.panel = () => jupyterapp.shell.currentWidget;
    window.kernel = () => panel()?.sessionContext?.session?.kernel;
"""


def launch_chromium(playwright):
    """Headless Chromium: the one on PATH, or else Playwright's own."""
    return playwright.chromium.launch(executable_path=shutil.which("chromium"))


def until(condition):
    """Wait for a true value of `condition()`, and return it."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        if time.monotonic() > deadline:
            raise TimeoutError(f"waited {PATIENCE} s for {condition}")
        time.sleep(0.05)
    return value


def write_notebook(path, *sources, lesson=True):
    """A notebook of these code cells, marked as one of the course's unless `lesson` is false."""
    notebook = nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(s) for s in sources])
    notebook.metadata.kernelspec = {"name": "python3", "display_name": "Python 3"}
    if lesson:
        notebook.metadata.forestedu = {"format": 1}
    nbformat.write(notebook, path)


@dataclass
class Server:
    url: str
    token: str
    folder: Path


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def running(words, folder, env, ready):
    """Run a server in a folder until the block ends, once it has printed the text `ready`."""
    log = folder / "log"
    with log.open("w") as out:
        process = subprocess.Popen(words, cwd=folder, env=os.environ | env, stdout=out, stderr=out)
    try:
        until(lambda: ready in log.read_text("utf-8") or process.poll() is not None)
        assert process.poll() is None, log.read_text("utf-8")
        yield
    finally:
        process.terminate()
        process.wait()


@contextmanager
def serve(command=FORESTEDU):
    """Start JupyterLab on loopback in a new folder, with none of this user's settings."""
    with TemporaryDirectory() as scratch:
        folder, port, token = Path(scratch, "lessons"), free_port(), secrets.token_hex()
        folder.mkdir()
        own = ["JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "JUPYTER_RUNTIME_DIR", "IPYTHONDIR"]
        env = {name: str(Path(scratch, name)) for name in own} | {"JUPYTER_TOKEN": token}
        words = [word.format(folder=folder) for word in command]
        words += ["--no-browser", f"--port={port}", "--port-retries=0", "--expose-app-in-browser"]
        with running(words, Path(scratch), env, "is running at"):
            yield Server(f"http://127.0.0.1:{port}", token, folder)


class Lab:
    """One browser window on a server. Its methods act on the notebook in front."""

    def __init__(self, browser, server):
        self.server = server
        self.page = browser.new_page(viewport={"width": 1366, "height": 768})
        self.page.set_default_timeout(PATIENCE * 1000)
        self.page.add_init_script(DELAY)
        self.notebook = self.page.locator(".jp-NotebookPanel:not(.lm-mod-hidden)")
        self.log_in()
        self._started()

    def log_in(self):
        self.page.goto(f"{self.server.url}/lab?token={self.server.token}")

    def _started(self):
        self.page.wait_for_function("window.jupyterapp?.restored.then(() => true)")
        expect(self.page.locator("#jupyterlab-splash")).to_have_count(0)

    def reload(self):
        self.page.reload()
        self._started()

    def api(self, method, path):
        """Call the server's REST API."""
        headers = {"Authorization": f"token {self.server.token}"}
        url = f"{self.server.url}/api/{path}"
        response = self.page.request.fetch(url, method=method, headers=headers)
        assert response.ok, response.text()
        return response.json() if response.body() else None

    def command(self, name, **args):
        """Run a JupyterLab command, and wait until it is done."""
        script = "async ([name, args]) => void (await jupyterapp.commands.execute(name, args))"
        self.page.evaluate(script, [name, args])

    def open(self, name, kernel=True):
        preference = {} if kernel else {"shouldStart": False, "canStart": False}
        self.command("docmanager:open", path=name, kernelPreference=preference)
        self.page.wait_for_function("name => panel().context?.path === name", arg=name)
        self.page.evaluate("panel().revealed")
        if kernel:
            self.wait_for_kernel()

    def wait_for_kernel(self):
        self.page.wait_for_function(
            "kernel()?.connectionStatus === 'connected' && kernel().status === 'idle'"
        )

    def close_all(self):
        """Close every notebook without saving, and stop its kernel."""
        self.page.evaluate("[...jupyterapp.shell.widgets('main')].forEach((w) => w.dispose())")
        self.page.evaluate("jupyterapp.serviceManager.sessions.shutdownAll()")
        # JupyterLab fills the space with a launcher, which could land on top of the next notebook.
        self.page.wait_for_function("panel()?.id.startsWith('launcher')")

    def run_all(self):
        self.command("notebook:run-all-cells")

    def append(self, source):
        """Add a code cell at the end, and run it."""
        self.page.evaluate("void panel().model.sharedModel.addCell({ cell_type: 'code' })")
        self.run(self.page.evaluate("panel().model.cells.length") - 1, source)

    def run(self, cell, source=None):
        """Run a cell, after giving it a new source if there is one."""
        if source is not None:
            script = "([i, source]) => panel().model.sharedModel.getCell(i).setSource(source)"
            self.page.evaluate(script, [cell, source])
        self.page.evaluate("cell => void (panel().content.activeCellIndex = cell)", cell)
        self.command("notebook:run-cell")

    def save(self):
        """Save the notebook, and return what is then on disk."""
        self.command("docmanager:save")
        path = self.page.evaluate("panel().context.path")
        return nbformat.read(self.server.folder / path, as_version=4)

    def ask(self, expression):
        """The repr of a Python expression in the notebook's kernel."""
        answer = self.page.evaluate(
            """async (it) => {
                const request = { code: "", silent: true, user_expressions: { it } };
                return (await kernel().requestExecute(request).done).content.user_expressions.it;
            }""",
            expression,
        )
        assert answer["status"] == "ok", answer
        return answer["data"]["text/plain"]

    def kernel_process(self):
        return psutil.Process(int(self.ask("__import__('os').getpid()")))

    def cell(self, index):
        return self.notebook.locator(".jp-Cell").nth(index)

    def explorer(self, index=0):
        """An explorer of the notebook, once it is on screen."""
        return Explorer(self.notebook.locator(".fe-explorer").nth(index)).show()


class Explorer:
    """The parts of one explorer on the page."""

    def __init__(self, box):
        self.box = box
        self.view = box.locator(".fe-view")
        self.picture = box.locator(".fe-picture img")
        self.caption = box.locator(".fe-caption")
        self.notice = box.locator(".fe-notice")

    def show(self):
        self.view.wait_for(state="attached")
        self.box.evaluate("box => box.scrollIntoView({ block: 'center' })")
        return self

    def slider(self, name):
        return self.box.get_by_role("slider", name=name, exact=True)

    def step(self, name, steps=1):
        """Move a slider with the arrow keys."""
        for _ in range(abs(steps)):
            self.slider(name).press("ArrowRight" if steps > 0 else "ArrowLeft")

    def drag(self, name, share, moves=20):
        """Drag a slider with the mouse to a share of its length."""
        handle, mouse = self.slider(name), self.box.page.mouse
        handle.hover()
        track = handle.locator("xpath=ancestor::*[@class='noUi-base']").bounding_box()
        mouse.down()
        mouse.move(track["x"] + share * track["width"], track["y"], steps=moves)
        mouse.up()
