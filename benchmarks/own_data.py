"""Time `load_table` and `report` on large files, and measure their peak memory.

    python benchmarks/own_data.py [CASE ...] [--rows 100000]

Each case runs in a process of its own, on one core. The peak includes Python and the imports.
Linux and macOS only.
"""

import argparse
import multiprocessing
import resource
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import Any

import numpy as np
import pandas as pd

CASES = {
    "mixed": "numbers, gaps, a date and text, one column with 5,000 values; three classes",
    "european": "the same with semicolons and decimal commas; regression",
    "noise": "29 columns of 17-digit numbers and a random target, which gives the deepest trees",
    "text": "29 text columns of 5,000 values each; two classes",
    "visits": "noisy numbers of patients over time, so that three splits are tried; regression",
    "wide": "200 rows of 2,000 numbers; regression",
}


def write(case: str, n: int, path: Path) -> None:
    """Save a seeded file of n rows and 30 columns."""
    rng = np.random.default_rng(0)
    table = pd.DataFrame(rng.normal(size=(n, 29))).add_prefix("x")
    amount = table.x0 + table.x1 * table.x2 + rng.normal(size=n)
    if case == "noise":
        table["target"] = rng.normal(size=n)
    elif case == "wide":
        table = (
            pd.DataFrame(rng.normal(size=(200, 2000)))
            .add_prefix("x")
            .rename(columns={"x0": "target"})
        )
    elif case == "visits":
        who = np.arange(n) // 200
        table = (
            (table / 5 + rng.normal(size=(n, 29))[who]).round(4).rename(columns={"x0": "target"})
        )
        table["patient"], table["x1"] = who, np.datetime64("2015-01-01") + np.arange(n) % 200
    elif case == "text":
        table = pd.DataFrame(rng.integers(5000, size=(n, 29))).map("word{}".format).add_prefix("x")
        table["target"] = np.where(amount > 0, "yes", "no")
    else:
        table = (100 * table).round(3).mask(rng.random(table.shape) < 0.02)
        for j, levels in enumerate([2, 5, 12, 50, 5000], 23):
            table[f"x{j}"] = [f"kind {k}" for k in rng.integers(levels, size=n)]
        table["x28"] = np.datetime64("2015-01-01") + rng.integers(3000, size=n)
        classes = pd.qcut(amount, 3, ["low", "middle", "high"])
        table["target"] = amount if case == "european" else classes
    style = {"sep": ";", "decimal": ","} if case == "european" else {}
    table.to_csv(path, index=False, **style)


def measure(path: Path) -> str:
    """One row of the results: wall-clock seconds, with CPU seconds in brackets."""
    from forestedu import load_table, report

    times = []

    def timed(step: Callable[..., Any], *arguments: Any) -> Any:
        wall, cpu = time.perf_counter(), time.process_time()
        result = step(*arguments)
        times.append(f"{time.perf_counter() - wall:.1f} ({time.process_time() - cpu:.1f})")
        return result

    timed(report, timed(load_table, path, "target"))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    megabytes = peak / 1e6 if sys.platform == "darwin" else peak * 1024 / 1e6
    return f"{path.stat().st_size / 1e6:.0f} | {' | '.join(times)} | {megabytes:.0f}"


def main() -> None:
    cases = "\n".join(f"  {name}: {what}" for name, what in CASES.items())
    parser = argparse.ArgumentParser(
        description=__doc__, epilog=cases, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("cases", nargs="*", default=list(CASES), metavar="CASE")
    parser.add_argument("--rows", type=int, default=100_000)
    options = parser.parse_args()
    if unknown := set(options.cases) - set(CASES):
        parser.error(f"no case is called {min(unknown)!r}; there are {', '.join(CASES)}")
    print("| Case | File, MB | Load, s (CPU) | Report, s (CPU) | Peak, MB |\n" + "|---" * 5 + "|")
    spawn = multiprocessing.get_context("spawn")
    with (
        tempfile.TemporaryDirectory() as folder,
        ProcessPoolExecutor(1, spawn, max_tasks_per_child=1) as pool,
    ):
        path = Path(folder) / "table.csv"
        for case in options.cases:
            pool.submit(write, case, options.rows, path).result()
            print(f"| {case} | {pool.submit(measure, path).result()} |", flush=True)


if __name__ == "__main__":
    main()
