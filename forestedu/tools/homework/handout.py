"""A student's notebook. It needs only NumPy, pandas and scikit-learn, and holds no answer."""

import inspect
import json
from string import ascii_uppercase
from typing import Any

import numpy as np

from ...practice.answers import code_span
from . import recorder
from .fitting import Data
from .key import Paper, Task

OPENING = """# {title}

This notebook is for student {id} ({code}). Its numbers and data are yours alone, so another \
student's answers will not fit. There are {marks} marks.

1. Run the first two code cells. They load your data and the function `record`.
2. For each question, replace `...` with your answer or with code that computes it, and run the \
cell. Add cells for your working as you wish.
3. See that the cell prints **Recorded**. That means that the answer has a usable form, and says \
nothing of whether it is right. Your most recent answer counts.
4. **Save the notebook**, then hand in this `.ipynb` file. Do not clear its outputs: the marker \
reads them, and does not run your code.
"""
IMPORTS = """import numpy as np
from sklearn.ensemble import RandomForestRegressor
from sklearn.model_selection import cross_val_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

# X has the features, y a numerical target, and label a class. X_new has rows with no target.
X.assign(y=y, label=label).head()"""


def handout(title: str, paper: Paper, data: Data) -> bytes:
    marks = sum(task.marks for task in paper.tasks.values())
    opening = OPENING.format(
        title=title, id=code_span(paper.student.id), code=paper.code, marks=marks
    )
    cells = [_text("opening", opening), _code("setup", _setup(paper, data)), _code("data", IMPORTS)]
    cells[1]["metadata"] = {"jupyter": {"source_hidden": True}}
    for name, task in paper.tasks.items():
        worth = f"{task.marks} mark{'s' * (task.marks > 1)}"
        cells.append(_text(name, f"## {name}. {task.title} ({worth})\n\n{task.question}"))
        cells.append(_code(f"{name}-answer", f'answer = ...\nrecord("{name}", answer)'))
    kernel = {"name": "python3", "display_name": "Python 3", "language": "python"}
    notebook = {"nbformat": 4, "nbformat_minor": 5, "metadata": {"kernelspec": kernel}}
    return json.dumps(notebook | {"cells": cells}, indent=1).encode()


# nbformat would take seconds to import, and to validate each cell of each student.
def _text(id: str, source: str) -> dict[str, Any]:
    return {"id": id, "cell_type": "markdown", "metadata": {}, "source": source}


def _code(id: str, source: str) -> dict[str, Any]:
    return _text(id, source) | {"cell_type": "code", "execution_count": None, "outputs": []}


def _setup(paper: Paper, data: Data) -> str:
    forms = {name: _form(task) for name, task in paper.tasks.items()}
    return (
        f"# Run this cell first, and do not change it: {paper.code}\n"
        f"{inspect.getsource(recorder)}\n\n"
        f"FORMS = {forms}\n\n"
        "import pandas as pd\n\n"
        f"X = pd.DataFrame({_columns(data.X)})\n"
        f"y = pd.Series({data.y.tolist()})\n"
        f"label = pd.Series({data.label.tolist()})\n"
        f"X_new = pd.DataFrame({_columns(data.X_new)})"
    )


def _columns(X: np.ndarray) -> dict[str, list[int]]:
    return {f"x{j}": column for j, column in enumerate(X.T.tolist(), 1)}


def _form(task: Task) -> tuple[str, int]:
    if task.options:
        return f"letter from A to {ascii_uppercase[task.options - 1]}", 1
    values = np.ravel(task.answer)
    return "word" if values.dtype.kind == "U" else "number", len(values)
