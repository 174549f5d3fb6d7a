"""Draw each still figure of the lessons, and give it to its check in drawn/."""

import ast
import re
from contextlib import contextmanager
from importlib import import_module
from symtable import symtable

import nbformat
import numpy as np
import pytest
from drawn import CHECKS
from pictures import Panel

import forestedu as fe
from forestedu.course import lesson_paths
from forestedu.widgets import still


def code_cells(path):
    cells = nbformat.read(path, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


FIGURES = [
    pytest.param(path, place, id=f"{path.name[:2]}-cell{place}")
    for path in lesson_paths()
    for place, source in enumerate(code_cells(path))
    if "fe.figure(" in source
]


def cells_behind(sources):
    """The last cell, after the earlier ones that give it its names."""

    def names(source):
        nodes = list(ast.walk(ast.parse(source)))
        read = {n.id for n in nodes if isinstance(n, ast.Name) and isinstance(n.ctx, ast.Load)}
        table = symtable(source, "cell", "exec")
        made = {s.get_name() for s in table.get_symbols() if s.is_assigned() or s.is_imported()}
        return read, made

    needed, (wanted, _) = sources[-1:], names(sources[-1])
    for source in reversed(sources[:-1]):
        read, made = names(source)
        if made & wanted:
            needed.insert(0, source)
            wanted = wanted - made | read
    return needed


@pytest.mark.parametrize(("path", "place"), FIGURES)
def test_a_figure_plots_what_it_says(path, place, monkeypatch):
    drawn, names = [], {}

    @contextmanager
    def recorded(alt, *arguments, **options):
        with still.figure(alt, *arguments, **options) as axes:
            yield axes
        drawn.append((alt, [Panel(ax) for ax in np.ravel(axes)]))

    monkeypatch.setattr(fe, "figure", recorded)
    for source in cells_behind(code_cells(path)[: place + 1]):
        exec(re.sub(r"(?m)^fe\.explore\..*", "", source), names)
    alt, panels = drawn[-1]
    import_module(f"drawn.lesson{path.name[:2]}")
    checks = [c for (n, words), c in CHECKS.items() if n == int(path.name[:2]) and words in alt]
    assert len(checks) == 1, f"drawn/ needs one check of the figure {alt!r}"
    checks[0](names, *panels)
