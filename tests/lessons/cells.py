"""Run one part of a lesson, without the rest."""

import ast
import re
from symtable import symtable

import nbformat


def code_cells(path):
    cells = nbformat.read(path, as_version=4).cells
    return [cell.source for cell in cells if cell.cell_type == "code"]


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


def run_last(sources):
    """The names that are left by the last cell and those behind it. No explorer is made."""
    names = {}
    for source in cells_behind(sources):
        exec(re.sub(r"(?m)^fe\.explore\..*", "", source), names)
    return names
