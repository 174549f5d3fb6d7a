"""Measure the course, and print the tables of docs/performance.md. Run it on a quiet Linux machine.

python -m benchmarks                      everything but the site
python -m benchmarks --only lessons 9 11  two lessons
"""

import argparse
import os
import platform
from importlib.metadata import version

from playwright.sync_api import sync_playwright

from forestedu.course import lesson_paths

from . import calls, lessons, recipe, targets
from .driver import Lab, launch_chromium, serve

PARTS = ["lessons", "recipe", "calls", "site"]


def main() -> None:
    parser = argparse.ArgumentParser(
        "python -m benchmarks", description=__doc__, formatter_class=argparse.RawTextHelpFormatter
    )
    parser.add_argument("lessons", nargs="*", type=int, help="lesson numbers (default: all)")
    parser.add_argument("--only", choices=PARTS, action="append", help="may be given again")
    parser.add_argument("--steps", type=int, default=12, help="most steps in a walk (default: 12)")
    parser.add_argument(
        "--rerun", type=int, default=2, help="how many explorers to run ten times (default: 2)"
    )
    args = parser.parse_args()
    parts = args.only or PARTS[:-1]
    names = {int(path.name[:2]): path.name for path in lesson_paths()}
    if unknown := set(args.lessons) - set(names):
        parser.error(f"there is no lesson {min(unknown)}")
    chosen = [names[number] for number in args.lessons or names]

    os.environ["OMP_NUM_THREADS"] = os.environ["OPENBLAS_NUM_THREADS"] = "1"
    packages = ", ".join(f"{p} {version(p)}" for p in ("jupyterlab", "matplotlib", "scikit-learn"))
    print(f"{os.cpu_count()} cores ({platform.machine()}), load {os.getloadavg()[0]:.1f} at first.")
    print(f"Python {platform.python_version()}, {packages}.", flush=True)
    verdicts = []
    if {"lessons", "recipe"} & set(parts):
        with sync_playwright() as playwright, serve() as server:
            browser = launch_chromium(playwright)
            print(f"Chromium {browser.version}.", flush=True)
            lab = Lab(browser, server)
            if "lessons" in parts:
                runs, trials = lessons.measure(lab, chosen, args.steps)
                growth = lessons.rerun_heaviest(lab, trials, args.rerun)
                verdicts += targets.of_lessons(runs, trials, growth)
            if "recipe" in parts:
                verdicts += targets.of_recipe(recipe.measure(lab))
                verdicts += targets.of_slow(*recipe.slow_explorer(lab))
            browser.close()
    if "calls" in parts:
        calls.functions()
    if {"calls", "site"} & set(parts):
        calls.commands(site="site" in parts)
    targets.report(verdicts)


if __name__ == "__main__":
    main()
