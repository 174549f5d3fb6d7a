"""Plots of a reader's own table: its names, its gaps, and its weights."""

import numpy as np
import pandas as pd
import pytest
from pictures import Panel
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.plots import lettering
from forestedu.plots.plane import tint
from forestedu.widgets.picture import styled_figure, to_png

pytestmark = pytest.mark.filterwarnings("error")
X, Y = fe.datasets.noisy_moons(60, 0)
FITS = [DecisionTreeClassifier(max_depth=2).fit, RandomForestClassifier(3).fit, fe.grow_tree]


def drawn(plot, *arguments, **options):
    with styled_figure() as fig:
        plot(ax := fig.subplots(), *arguments, **options)
        to_png(fig)
    return Panel(ax)


@pytest.mark.parametrize("fit", FITS)
def test_columns_name_the_axes_as_plain_text_and_may_not_be_swapped(fit):
    table = pd.DataFrame(X, columns=["$ in, $ out", "$x^$"])
    ax = drawn(fe.plots.boundary, model := fit(table, Y), table, Y).ax
    assert [ax.get_xlabel(), ax.get_ylabel()] == list(table)
    assert not ax.xaxis.label.get_parse_math()
    with pytest.raises(ValueError, match="columns in the order"):
        drawn(fe.plots.boundary, model, table.iloc[:, ::-1], Y)


def test_a_named_row_may_not_be_swapped():
    table = pd.DataFrame(X, columns=["a", "b"])
    tree = fe.grow_tree(table, Y)
    assert tree.path(table.iloc[0]) == tree.path(X[0]) == tree.path(table[:1])
    with pytest.raises(ValueError, match="columns in the order"):
        tree.path(table.iloc[0, ::-1])


@pytest.mark.parametrize("fit", FITS[:2])
def test_rows_with_gaps_are_counted_and_the_rest_drawn(fit):
    passengers, survived = fe.datasets.titanic()
    table = passengers[["age", "class"]]
    panel = drawn(fe.plots.boundary, fit(table, survived), table, survived)
    assert panel.texts[0].startswith("556 of the rows")
    assert 71 < panel.ax.get_xlim()[1] < 80


@pytest.mark.parametrize("installed", [True, False])
def test_korean_and_chinese_are_drawn_or_one_warning_says_what_to_install(
    installed, monkeypatch, recwarn
):
    if not installed:
        monkeypatch.setattr(lettering, "_family_with", lambda _: "")
    elif not lettering.can_draw("키体"):
        pytest.skip("this machine has no font for Korean and Chinese")
    lettering._say_once.cache_clear()
    table = pd.DataFrame(X, columns=["키", "体重"])
    tree = DecisionTreeClassifier(max_depth=3).fit(table, Y)
    ax, diagram = drawn(fe.plots.boundary, tree, table, Y).ax, drawn(fe.plots.tree_diagram, tree)
    assert ax.get_ylabel() == ("体重" if installed else "□□")
    assert ax.get_ylabel() in "".join(diagram.texts)
    assert [str(warning.message) for warning in recwarn] == (
        [] if installed else [lettering.NO_FONT]
    )


def test_any_tie_for_the_lead_is_white():
    assert np.all(tint([[0, 0.5, 0.5], [1 / 3] * 3, [0.4, 0.2, 0.4]]) == 1)


def test_weights_and_small_thresholds_are_printed_truly():
    stump = AdaBoostClassifier(n_estimators=1).fit(np.c_[[1, 1, 3, 3, 3]] / 1e4, [0, 0, 1, 1, 0])
    assert repr(fe.read_tree(stump.estimators_[0])).splitlines()[1:] == [
        "    x0 <= 0.0002: predict 0 from [0.4, 0]",
        "    x0 > 0.0002: predict 1 from [0.2, 0.4]",
    ]
    years = DecisionTreeClassifier().fit([[1979], [1980]], [0, 1])
    assert "x0 ≤ 1,979.5? [1, 1]" in drawn(fe.plots.tree_diagram, years).texts
