"""The lessons show code for libraries that students need not install. Here it is run."""

import re

import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from cells import run_last
from peers import peer
from sklearn.ensemble import HistGradientBoostingRegressor

from forestedu.course import lesson_paths


def shown_code():
    for path in lesson_paths()[15:]:
        before = []
        for cell in nbformat.read(path, 4).cells:
            if cell.cell_type == "code":
                before = [*before, cell.source]
            for block in re.findall(r"```python\n(.*?)```", cell.source, re.S):
                yield before, block


def boosters(names, _):
    for other in (names["xgb"], names["lgbm"]):
        assert other.score(names["cars"], names["mpg"]) > 0.9


def leaves(_, printed):
    found = re.findall(r"(?:gain|leaf)=([-\d.]+)", printed)
    assert [float(value) for value in found] == pytest.approx([41.16, -2.8, 2.1], abs=1e-4)


def quantiles(names, _):
    assert np.abs(names["ends"].T - [names["lows"], names["highs"]]).mean() < 0.1


def shapley(names, _):
    assert names["explanation"].values == pytest.approx(names["values"], abs=0.05)


# Each check, and the names that it needs from the lesson's own cells.
CHECKS = [(boosters, "mpg"), (leaves, "y"), (quantiles, "lows, highs"), (shapley, "values")]


@pytest.mark.filterwarnings("ignore:FigureCanvasAgg is non-interactive")
@pytest.mark.parametrize(("shown", "checking"), list(zip(shown_code(), CHECKS, strict=True)))
def test_the_code_runs_and_gives_what_the_lesson_says(shown, checking, capsys):
    (before, block), (check, needed) = shown, checking
    for name in re.findall(r"(?m)^(?:from|import) (\w+)", block):
        peer(name)
    check(run_last([*before, f"{block}\n{needed}"]), capsys.readouterr().out)
    plt.close("all")


def test_the_table_names_settings_that_exist():
    text = lesson_paths()[15].read_text("utf-8")
    ours, xgb, lgbm = zip(*re.findall(r"\| `(\w+)` \| `(\w+)` \| `(\w+)` \|", text), strict=True)
    assert set(ours) <= set(HistGradientBoostingRegressor().get_params())
    assert set(xgb) <= set(peer("xgboost").XGBRegressor().get_params())
    aliases = peer("lightgbm").basic._ConfigAliases._get_all_param_aliases()
    assert set(lgbm) <= {name for names in aliases.values() for name in names}
