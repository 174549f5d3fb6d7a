"""The first lesson's explorer against the usual recipe: `interact`, a refit and pyplot."""

from statistics import median

from . import stopwatch
from .driver import Lab, write_notebook
from .markdown import heading, row

DATA = """
import forestedu as fe

X, y = fe.datasets.noisy_moons(300)
X_new, y_new = fe.datasets.noisy_moons(1000, random_state=1)
dials = fe.explore.three_dials(X, y, X_new, y_new)
dials.start = {"depth": 1, "B": 1, "m": X.shape[1]}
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
        usual, ours = _along_each_slider(lab, USUAL), _along_each_slider(lab, "dials")
        for name, slow, fast in zip(SLIDERS, usual, ours, strict=True):
            ratios[name, delay] = slow / fast
            row(name, delay, f"{slow:.0f}", f"{fast:.0f}", f"{slow / fast:.1f}")
    lab.page.evaluate("window.delay = 0")
    lab.close_all()
    return ratios


def _along_each_slider(lab: Lab, source: str) -> list[float]:
    """Step one tree's depth up, then B up, then m down. Returns each slider's median time."""
    lab.run(1, source)
    cell = lab.cell(1)
    cell.locator(".jp-OutputArea img").first.scroll_into_view_if_needed()
    lab.page.wait_for_timeout(stopwatch.DWELL * 1000 if source == "dials" else 500)
    sizes, _ = stopwatch.ladders(cell)
    keys = enumerate(["ArrowRight", "ArrowRight", "ArrowLeft"])
    steps = [(k, key) for k, key in keys for _ in range(sizes[k] - 1)]
    times = list(zip(steps, stopwatch.press(cell, steps, patient=True), strict=True))
    return [median(ms for (j, _), ms in times if j == k) for k in range(len(SLIDERS))]
