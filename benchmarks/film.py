"""Record the README's animation from a real JupyterLab: `python -m benchmarks.film`."""

import io
from pathlib import Path

from PIL import Image
from playwright.sync_api import expect, sync_playwright

from .driver import Lab, launch_chromium, serve

OUT = Path(__file__).parents[1] / "docs" / "explorer.gif"
MOVES = [("depth", -2), ("depth", 4), ("B", -3), ("B", 4), ("depth", -2), ("m", 1), ("m", -2)]


def main() -> None:
    shots = []
    with sync_playwright() as playwright, serve() as server:
        lab = Lab(launch_chromium(playwright), server)
        lab.open("00_start_here.ipynb")
        lab.run(1)
        lab.run(3)
        explorer = lab.explorer()
        for name, steps in MOVES:
            for _ in range(abs(steps)):
                explorer.step(name, steps // abs(steps))
                expect(explorer.view).to_have_attribute("data-state", "ready")
                lab.page.wait_for_timeout(400)  # the handle glides to its place
                shots.append(Image.open(io.BytesIO(explorer.box.screenshot())).convert("RGB"))
    shots[-1].save(OUT, save_all=True, append_images=shots[:-1], duration=550, loop=0)


if __name__ == "__main__":
    main()
