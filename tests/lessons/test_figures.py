"""Draw each still figure of the lessons, and give it to its check in drawn/."""

from contextlib import contextmanager
from importlib import import_module

import numpy as np
import pytest
from cells import code_cells, run_last
from drawn import CHECKS
from pictures import Panel

import forestedu as fe
from forestedu.course import lesson_paths
from forestedu.widgets import still

FIGURES = [
    pytest.param(path, place, id=f"{path.name[:2]}-cell{place}")
    for path in lesson_paths()
    for place, source in enumerate(code_cells(path))
    if "fe.figure(" in source
]


@pytest.mark.parametrize(("path", "place"), FIGURES)
def test_a_figure_plots_what_it_says(path, place, monkeypatch):
    drawn = []

    @contextmanager
    def recorded(alt, *arguments, **options):
        with still.figure(alt, *arguments, **options) as axes:
            yield axes
        drawn.append((alt, [Panel(ax) for ax in np.ravel(axes)]))

    monkeypatch.setattr(fe, "figure", recorded)
    names = run_last(code_cells(path)[: place + 1])
    alt, panels = drawn[-1]
    import_module(f"drawn.lesson{path.name[:2]}")
    checks = [c for (n, words), c in CHECKS.items() if n == int(path.name[:2]) and words in alt]
    assert len(checks) == 1, f"drawn/ needs one check of the figure {alt!r}"
    checks[0](names, *panels)
