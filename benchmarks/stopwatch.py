"""Work sliders with real key presses and mouse moves, and time the picture inside the page."""

import math
import random
import time
from typing import Any

DELAYS = (0, 150)  # milliseconds added to each round trip to the kernel
DWELL = 5  # seconds on screen before a walk
AIM = 0.15  # seconds from the pointer reaching a slider to the click
SWEEP = 20  # values a second in a drag
PACE = 0.25  # seconds between the steps of a walk

Step = tuple[int, str]  # which slider, and which key

# Notes each press of a key or of the mouse, each release, and each new picture:
# when it was put in the page, when
# it had been decoded, and the position that it claims to show.
RECORD = """cell => {
    window.recording?.abort();
    window.recording = new AbortController();
    const { signal } = recording;
    const log = (window.log = { inputs: [], pictures: [] });
    const input = (event) => log.inputs.push(event.timeStamp);
    for (const type of ["keydown", "mousedown", "mouseup"])
      addEventListener(type, input, { capture: true, signal });
    const observer = new MutationObserver((changes) => {
      const placed = performance.now();
      const { shown, position } = cell.querySelector(".fe-view")?.dataset ?? {};
      const facts = { placed, position: shown, current: shown === position };
      const decoded = () => log.pictures.push({ ...facts, done: performance.now() });
      for (const node of changes.flatMap((change) => [...change.addedNodes])) {
        const image = node.matches?.("img") ? node : node.querySelector?.("img");
        image?.decode().then(decoded);
      }
    });
    observer.observe(cell, { childList: true, subtree: true });
    signal.onabort = () => observer.disconnect();
}"""
ANSWERED = "log.pictures.some((p) => p.current && p.placed > log.inputs.at(-1))"


def plan_walk(sizes: list[int], start: list[int], steps: int) -> list[Step]:
    """A seeded walk that never returns to a setting, and changes slider whenever it can."""
    rng = random.Random(0)

    def attempt() -> list[Step]:
        walk: list[Step] = []
        path = [start]
        while len(walk) < steps:
            moves = []
            for k, size in enumerate(sizes):
                for change, key in ((1, "ArrowRight"), (-1, "ArrowLeft")):
                    to = [index + change * (j == k) for j, index in enumerate(path[-1])]
                    if 0 <= to[k] < size and to not in path:
                        moves.append((k, key, to))
            if not moves:
                break
            others = [move for move in moves if not walk or move[0] != walk[-1][0]]
            k, key, to = rng.choice(others or moves)
            walk.append((k, key))
            path.append(to)
        return walk

    return max((attempt() for _ in range(20)), key=len)


def handles(cell: Any) -> Any:
    return cell.locator(".noUi-handle")


def ladders(cell: Any) -> tuple[list[int], list[int]]:
    """How many values each slider in a cell has, and where each one stands."""
    read = "(all, name) => all.map((handle) => Number(handle.getAttribute(name)))"
    ends, now = (handles(cell).evaluate_all(read, f"aria-value{x}") for x in ("max", "now"))
    return [int(end) + 1 for end in ends], [int(index) for index in now]


def dwell(page: Any, since: float) -> None:
    """Stay on screen for DWELL seconds, or less if the browser has all the frames it wants."""
    page.wait_for_function(
        """end => {
            const { busy, views } = foresteduPools.get(kernel());
            return Date.now() > end || !(busy || [...views].some((view) => view.holds()));
        }""",
        arg=(since + DWELL) * 1000,
        polling=100,
    )


def press(cell: Any, steps: list[Step], patient: bool = False) -> list[float]:
    """Milliseconds from each key press to its picture. Only a patient hand waits for each one.

    A step that the next one overtakes is charged until the next picture appears.
    """
    page = cell.page
    cell.evaluate(RECORD)
    sliders = handles(cell).element_handles()
    began = time.monotonic()
    for number, (k, key) in enumerate(steps):
        sliders[k].focus()
        time.sleep(max(0, began + number * PACE - time.monotonic()))
        page.keyboard.press(key)
        if patient or number == len(steps) - 1:
            page.wait_for_function(ANSWERED, polling=50)
    log = page.evaluate("log")
    return [
        min(p["done"] for p in log["pictures"] if p["placed"] > moment and p["current"]) - moment
        for moment in log["inputs"]
    ]


def _along(cell: Any, k: int) -> Any:
    """A function from a value's index on slider k to its place on the screen."""
    box, last = cell.locator(".noUi-base").nth(k).bounding_box(), ladders(cell)[0][k] - 1
    return lambda index: (box["x"] + 1 + (box["width"] - 2) * index / last, box["y"] + 2)


def click(cell: Any, k: int, index: int) -> float:
    """Milliseconds from a click on a slider's track to its picture. The hand takes AIM seconds."""
    mouse, (x, y) = cell.page.mouse, _along(cell, k)(index)
    cell.evaluate(RECORD)
    mouse.move(x, y)
    time.sleep(AIM)
    mouse.down()
    cell.page.wait_for_function(ANSWERED, polling=50)
    log = cell.page.evaluate("log")
    mouse.up()
    return log["pictures"][-1]["done"] - log["inputs"][0]


def drag(cell: Any) -> tuple[float, float]:
    """Drag the longest slider to its near end and then its far end, and let go while moving.

    Returns the pictures a second on the way, and the milliseconds from letting go to the last.
    """
    (sizes, position), mouse = ladders(cell), cell.page.mouse
    k = sizes.index(max(sizes))
    start, last, place = position[k], sizes[k] - 1, _along(cell, k)
    near, position[k] = (0, last) if start < last / 2 else (last, 0)
    path = [*range(start, near, 1 if near else -1), *range(near, position[k], -1 if near else 1)]
    cell.evaluate(RECORD)
    mouse.move(*place(start))
    mouse.down()
    began = time.monotonic()
    for number, index in enumerate([*path[1:], position[k]]):
        time.sleep(max(0, began + number / SWEEP - time.monotonic()))
        mouse.move(*place(index))
    mouse.up()
    final = ",".join(map(str, position))
    shown = "final => log.pictures.some((picture) => picture.position === final)"
    cell.page.wait_for_function(shown, arg=final, polling=50)
    log = cell.page.evaluate("log")
    (pressed, released), done = log["inputs"], max(p["done"] for p in log["pictures"])
    return 1000 * len(log["pictures"]) / (done - pressed), max(0, done - released)


def cell_wait(page: Any) -> float:
    """Milliseconds from asking the kernel to run an empty cell to its reply."""
    return page.evaluate("""async () => {
        const began = performance.now();
        await kernel().requestExecute({ code: "pass", store_history: false }).done;
        return performance.now() - began;
    }""")


def percentile(values: list[float], share: float) -> float:
    """The smallest value that at least this share of the values do not exceed."""
    return sorted(values)[math.ceil(share * len(values)) - 1]
