import re

from cells import code_cells, run_last

import forestedu as fe
from forestedu.course import lesson_paths


def test_the_five_solutions_make_a_forest_as_good_as_scikit_learn_s(capsys):
    cells = code_cells(lesson_paths()[21])
    steps = ["samples", "trees", "vote", "oob", "importance"]
    solved = [fe.solution(f"project-{step}").text.split("```python")[1][:-3] for step in steps]
    run_last([cells[0], *solved, next(cell for cell in cells if "unfinished" in cell)])
    theirs, _, ours = (
        re.findall(r"[\d.]+", line.partition(":")[2])
        for line in capsys.readouterr().out.splitlines()
    )
    assert abs(float(ours[0]) - float(theirs[0])) < 0.04
    assert abs(float(ours[1]) - float(theirs[1])) < 0.012
    assert {fe.datasets.column_roles()[int(j)] for j in ours[2:]} <= {"informative", "redundant"}
