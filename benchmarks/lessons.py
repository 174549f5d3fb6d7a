"""Run each lesson in JupyterLab, and work every explorer in it."""

import time
from dataclasses import dataclass, field
from statistics import median
from typing import Any

from forestedu.tools.saving import WIDGET_VIEW

from . import stopwatch
from .driver import Explorer, Lab
from .markdown import heading, row

# The kernel reports each output and each move of a progress bar, so a silence is a wait with none.
RUN_ALL = """async () => {
    const times = [performance.now()];
    const note = () => times.push(performance.now());
    kernel().iopubMessage.connect(note);
    await jupyterapp.commands.execute("notebook:run-all-cells");
    kernel().iopubMessage.disconnect(note);
    note();
    const silences = times.slice(1).map((time, i) => time - times[i]);
    return [(times.at(-1) - times[0]) / 1000, Math.max(...silences) / 1000];
}"""
PEAK_MB = "__import__('resource').getrusage(0).ru_maxrss / 1024"
# Pickling a drawing function takes along all that it refers to.
KEPT_MB = "len(__import__('cloudpickle').dumps({}.draw)) / 2**20"


@dataclass
class Run:
    """One lesson's Run All, and its kernel's peak memory once every slider has been swept."""

    lesson: str
    seconds: float
    silence: float
    peak_mb: float


@dataclass
class Trial:
    """One explorer's figures. The dictionaries hold milliseconds for each added delay."""

    lesson: str
    cell: int
    name: str
    kept_mb: float
    steps: dict[int, list[float]] = field(default_factory=dict)
    jumps: dict[int, list[float]] = field(default_factory=dict)
    drag: dict[int, float] = field(default_factory=dict)
    rate: dict[int, float] = field(default_factory=dict)  # pictures a second in that drag
    click: dict[int, float] = field(default_factory=dict)
    wait: dict[int, float] = field(default_factory=dict)


def measure(lab: Lab, lessons: list[str], steps: int) -> tuple[list[Run], list[Trial]]:
    heading(
        "Explorers: milliseconds, local / with 150 ms added",
        *("Explorer", "Frames", "Steps", "Median step", "Slowest step"),
        *("Slowest key jump", "Click", "Pictures a second", "After a drag", "A cell waits"),
    )
    runs, trials = [], []
    for lesson in lessons:
        seconds, silence = _run_all(lab, lesson)
        trials += [_try(lab, lesson, *found, steps) for found in _explorers(lab)]
        runs.append(Run(lesson, seconds, silence, float(lab.ask(PEAK_MB))))
        lab.close_all()
    heading("Lessons", "Lesson", "Run All, s", "Longest wait with no bar, s", "Peak memory, MB")
    for run in runs:
        row(run.lesson[:-6], f"{run.seconds:.1f}", f"{run.silence:.1f}", f"{run.peak_mb:.0f}")
    return runs, trials


def rerun_heaviest(lab: Lab, trials: list[Trial], count: int) -> dict[str, float]:
    """Megabytes that a kernel gains when an explorer's cell is run ten more times."""
    heading("A cell run ten times", "Explorer", "It keeps, MB", "The kernel grows by, MB")
    growth = {}
    for trial in sorted(trials, key=lambda trial: -trial.kept_mb)[:count]:
        _run_all(lab, trial.lesson)
        kernel = lab.kernel_process()
        before = kernel.memory_info().rss
        for _ in range(10):
            lab.run(trial.cell)
        growth[trial.name] = (kernel.memory_info().rss - before) / 2**20
        row(trial.name, f"{trial.kept_mb:.2f}", f"{growth[trial.name]:.1f}")
        lab.close_all()
    return growth


def _run_all(lab: Lab, lesson: str) -> list[float]:
    """Open a lesson and run it, with its kernel held to one core."""
    lab.open(lesson)
    kernel = lab.kernel_process()
    cores = kernel.cpu_affinity()
    kernel.cpu_affinity(cores[:1])
    times = lab.page.evaluate(RUN_ALL)
    kernel.cpu_affinity(cores)
    return times


def _explorers(lab: Lab) -> list[tuple[int, str]]:
    """Each cell that ends in an explorer, and an expression that shows that explorer again."""
    found = []
    for index, cell in enumerate(lab.page.evaluate("panel().model.sharedModel.toJSON().cells")):
        for output in cell.get("outputs", []):
            if output["output_type"] == "error":
                raise RuntimeError(f"cell {index} raised {output['ename']}: {output['evalue']}")
            if output["output_type"] == "execute_result" and WIDGET_VIEW in output["data"]:
                found.append((index, f"Out[{output['execution_count']}]"))
    return found


def _try(lab: Lab, lesson: str, index: int, out: str, steps: int) -> Trial:
    name = lab.ask(f"{out}.draw.__qualname__").strip("'").partition(".")[0]
    trial = Trial(
        lesson, index, f"{lesson[:2]} {name}, cell {index + 1}", float(lab.ask(KEPT_MB.format(out)))
    )
    cell = lab.cell(index)

    def show_afresh() -> None:
        """A new display in the same place, for which the browser has only the first frame."""
        lab.run(index, out)
        Explorer(cell.locator(".fe-explorer")).show().picture.wait_for()

    for delay in stopwatch.DELAYS:
        lab.page.evaluate("delay => (window.delay = delay)", delay)
        show_afresh()
        shown = time.time()
        sizes, start = stopwatch.ladders(cell)
        trial.wait[delay] = stopwatch.cell_wait(lab.page) - delay
        stopwatch.dwell(lab.page, shown)
        trial.steps[delay] = stopwatch.press(cell, stopwatch.plan_walk(sizes, start, steps))
        if not delay:
            sweep(cell, sizes)

        trial.jumps[delay] = []
        far = {k: (size - 1) * (start[k] < size / 2) for k, size in enumerate(sizes) if size > 1}
        for k, end in far.items():
            show_afresh()
            trial.jumps[delay] += stopwatch.press(cell, [(k, "End" if end else "Home")])
        show_afresh()
        longest = sizes.index(max(sizes))
        trial.click[delay] = stopwatch.click(cell, longest, far[longest])
        show_afresh()
        trial.rate[delay], trial.drag[delay] = stopwatch.drag(cell)
        lab.page.mouse.move(0, 0)
    lab.page.evaluate("window.delay = 0")

    walks = trial.steps.values()
    columns: list[Any] = [map(median, walks), map(max, walks)]
    columns += [map(max, trial.jumps.values()), trial.click.values(), trial.rate.values()]
    columns += [trial.drag.values(), trial.wait.values()]
    pairs = (" / ".join(f"{ms:.0f}" for ms in column) for column in columns)
    row(trial.name, "×".join(map(str, sizes)), len(trial.steps[0]), *pairs)
    return trial


def sweep(cell: Any, sizes: list[int]) -> None:
    """See the picture at every value of each slider in turn."""
    for k, size in enumerate(sizes):
        handle = stopwatch.handles(cell).nth(k)
        for key in ["Home"] + ["ArrowRight"] * (size - 1):
            handle.press(key)
            view = cell.locator(".fe-view:not([data-state=waiting])")
            assert view.get_attribute("data-state") == "ready", view.inner_text()
