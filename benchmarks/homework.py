"""Time `assign` and `mark` for a class, and find what copied answers earn."""

import json
import subprocess
import sys
import time
from itertools import permutations
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from forestedu.tools.homework.key import read_key
from forestedu.tools.homework.reading import Answer
from forestedu.tools.homework.scoring import score

STUDENTS = 120


def timed(folder, command):
    start = time.perf_counter()
    words = [sys.executable, "-m", "forestedu", *command.split()]
    subprocess.run(words, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    print(f"{command}: {time.perf_counter() - start:.1f} s")


def copy_into(path, lender):
    notebook = json.loads(path.read_bytes())
    for cell in notebook["cells"]:
        name = cell["id"].removesuffix("-answer")
        if name != cell["id"]:
            cell["source"] = cell["source"].replace("...", repr(lender.tasks[name].answer))
    path.write_text(json.dumps(notebook))


def main():
    with TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "roster.csv").write_text("\n".join(["id", *map(str, range(STUDENTS))]))
        timed(folder, "assign --roster roster.csv --out .")
        papers = read_key(folder).papers
        for place, paper in enumerate(papers):
            copy_into(folder / "handouts" / f"{paper.student.id}.ipynb", papers[place - 1])
        timed(folder, "mark . handouts --out marks.csv")
    totals = [
        sum(score(task, Answer(other.tasks[name].answer)).marks for name, task in own.tasks.items())
        for own, other in permutations(papers, 2)
    ]
    print(
        f"A classmate's answers, over {len(totals)} pairs: mean {np.mean(totals):.1f}, "
        f"99th percentile {np.percentile(totals, 99):g}, most {max(totals):g}"
    )


if __name__ == "__main__":
    main()
