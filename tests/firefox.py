"""Debian's Firefox, over WebDriver BiDi. Playwright needs commands that this build lacks."""

import json
import shutil
from contextlib import closing, contextmanager

from websocket import create_connection

from benchmarks.driver import free_port, running

# `until` waits for a true value, and `seen` for an element that is on show.
HELPERS = """
    const until = async (find) => {
      while (!find()) await new Promise((done) => setTimeout(done, 50));
      return find();
    };
    const seen = (selector) =>
      until(() => [...document.querySelectorAll(selector)].find((one) => one.checkVisibility()));
"""


@contextmanager
def firefox(folder):
    """Gives a function that opens an address, runs a script there, and returns its result."""
    port = free_port()
    words = [shutil.which("firefox-esr"), "--headless", "--profile", folder]
    with (
        running([*words, f"--remote-debugging-port={port}"], folder, {}, "BiDi listening"),
        closing(
            create_connection(f"ws://127.0.0.1:{port}/session", 120, suppress_origin=True)
        ) as socket,
    ):

        def send(method, **params):
            socket.send(json.dumps({"id": 1, "method": method, "params": params}))
            reply = json.loads(socket.recv())
            assert reply["type"] == "success", reply
            return reply["result"]

        def read(url, script):
            send("browsingContext.navigate", context=tab, url=url, wait="complete")
            code = f"(async () => {{ {HELPERS} {script} }})().then(JSON.stringify)"
            found = send(
                "script.evaluate", expression=code, target={"context": tab}, awaitPromise=True
            )
            assert found["type"] == "success", found
            return json.loads(found["result"]["value"])

        send("session.new", capabilities={})
        tab = send("browsingContext.create", type="tab")["context"]
        yield read
