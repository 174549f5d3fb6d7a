"""`three_dials` against the usual recipe (`interact`, a refit and pyplot), and a slow explorer."""

from itertools import product
from statistics import median

from . import stopwatch
from .driver import Lab, write_notebook
from .markdown import heading, row

DATA = """
import forestedu as fe

X, y = fe.datasets.noisy_moons(300)
X_new, y_new = fe.datasets.noisy_moons(1000, random_state=1)
dials = fe.explore.three_dials(X, y, X_new, y_new)
starts = {"steps": {"depth": 1, "B": 1, "m": X.shape[1]}, "jumps": dials.start}
"""

# The same picture, except that the recipe is spared the trees beyond B and their part of the curve.
USUAL = """
import matplotlib.pyplot as plt
import numpy as np
from ipywidgets import SelectionSlider, interact
from sklearn.ensemble import RandomForestClassifier

from forestedu.explore.depth import max_depth
from forestedu.forests import accuracy, first_trees
from forestedu.plots import Plane, log_x, looks, panels
from forestedu.widgets.picture import DPI, SIZE

plane = Plane.around(X)
grid = np.pad(plane.grid(64), ((0, 0), (0, X.shape[1] - 2)))

def usual(depth, B, m):
    forest = RandomForestClassifier(B, max_depth=max_depth(depth), max_features=m, random_state=0)
    forest.fit(X, y)
    sizes = [size for size in dials.values["B"] if size <= B]
    scores = [accuracy(forest, p, y_new) for p in first_trees(forest, X_new, sizes).values()]
    left, right = panels(plt.figure(figsize=SIZE, dpi=DPI), 3, 2)
    plane.shade(left, forest.predict_proba(grid)[:, 1])
    plane.points(left, X, y)
    left.set_title("The model's guess at every point")
    right.plot(sizes, scores, marker=".", **looks.TEST)
    right.plot(B, scores[-1], **looks.HERE)
    log_x(right, dials.values["B"], "number of trees, B")
    right.set(ylim=(0.45, 1), ylabel="share guessed right", title="Its score on new points")
    plt.show()

_ = interact(usual, **{
    name: SelectionSlider(options=values, value=dials.start[name])
    for name, values in dials.values.items()
})
"""
SLOW = """
import time

@fe.explorer(depth=range(1, 11), m=[1, 2, 4, 8])
def slow(fig, depth=3, m=2):
    began = time.perf_counter()
    while time.perf_counter() < began + 0.95:
        pass
    fig.subplots().plot([depth, m])

slow
"""
SLIDERS = ("depth", "B", "m")


def measure(lab: Lab) -> dict[tuple[str, int], float]:
    """How many times as fast the explorer is, for each slider and delay."""
    heading(
        "Against the usual recipe: median milliseconds a step",
        *("Slider", "Added delay", "Recipe", "Explorer", "Times as fast"),
    )
    write_notebook(lab.server.folder / "recipe.ipynb", DATA, "")
    lab.open("recipe.ipynb")
    lab.run_all()
    ratios = {}
    for delay in stopwatch.DELAYS:
        lab.page.evaluate("delay => (window.delay = delay)", delay)
        usual, ours = (
            [*_along_each_slider(lab, s), _first_jumps(lab, s)] for s in (USUAL, "dials")
        )
        for name, slow, fast in zip([*SLIDERS, "A first jump"], usual, ours, strict=True):
            ratios[name, delay] = slow / fast
            row(name, delay, f"{slow:.0f}", f"{fast:.0f}", f"{slow / fast:.1f}")
    lab.page.evaluate("window.delay = 0")
    lab.close_all()
    return ratios


def _along_each_slider(lab: Lab, source: str) -> list[float]:
    """Step one tree's depth up, then B up, then m down. Returns each slider's median time."""
    lab.run(1, f"dials.start = starts['steps']\n{source}")
    cell = lab.cell(1)
    cell.locator(".jp-OutputArea img").first.scroll_into_view_if_needed()
    lab.page.wait_for_timeout(stopwatch.DWELL * 1000 if source == "dials" else 500)
    sizes, _ = stopwatch.ladders(cell)
    keys = enumerate(["ArrowRight", "ArrowRight", "ArrowLeft"])
    steps = [(k, key) for k, key in keys for _ in range(sizes[k] - 1)]
    times = list(zip(steps, stopwatch.press(cell, steps, patient=True), strict=True))
    return [median(ms for (j, _), ms in times if j == k) for k in range(len(SLIDERS))]


def _first_jumps(lab: Lab, source: str) -> float:
    """The median time of a jump to each end of each slider, just after the sliders appear."""
    times, cell = [], lab.cell(1)
    for k, key in product(range(len(SLIDERS)), ["Home", "End"]):
        lab.run(1, f"dials.start = starts['jumps']\n{source}")
        cell.locator(".jp-OutputArea img").first.scroll_into_view_if_needed()
        sizes, start = stopwatch.ladders(cell)
        if start[k] != (sizes[k] - 1) * (key == "End"):
            times += stopwatch.press(cell, [(k, key)])
    return median(times)


def slow_explorer(lab: Lab) -> tuple[float, float]:
    """At 1 s a frame: the slowest of three steps after 10 s on screen, and a cell's wait."""
    write_notebook(lab.server.folder / "slow.ipynb", "import forestedu as fe", SLOW)
    lab.open("slow.ipynb")
    lab.run_all()
    lab.explorer()
    lab.page.wait_for_timeout(10_000)
    steps = stopwatch.press(lab.cell(1), [(0, "ArrowRight"), (1, "ArrowRight"), (0, "ArrowLeft")])
    wait = max(stopwatch.cell_wait(lab.page) for _ in range(3))
    lab.close_all()
    return max(steps), wait
