"""The names that the package offers, and the packages that it relies on."""

import ast
import re
import sys
import tomllib
from importlib import import_module
from importlib.metadata import packages_distributions
from pathlib import Path
from types import ModuleType

import nbformat
import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

import forestedu as fe
from forestedu.course import lesson_paths

ROOT = Path(__file__).parents[1]
SHOWN = [*lesson_paths(), *ROOT.glob("docs/*.md"), *ROOT.glob("tests/lessons/released/*.txt")]


def unlisted(text):
    """The package's names in a text that their module's `__all__` does not have."""
    uses = [(fe, name.split(".")) for name in re.findall(r"\bfe\.(\w+(?:\.\w+)*)", text)]
    for module, names in re.findall(r"from (forestedu[\w.]*) import (\([^)]*|.*)", text):
        uses += [(import_module(module), [name]) for name in re.findall(r"\w+", names)]
    missing = []
    for owner, parts in uses:
        for part in parts:
            if not isinstance(owner, ModuleType):
                break
            if part not in getattr(owner, "__all__", ()):
                missing.append(part)
                break
            owner = getattr(owner, part)
    return missing


@pytest.mark.parametrize("path", sorted(SHOWN), ids=lambda path: path.name)
def test_lessons_and_docs_use_only_listed_names(path):
    text = path.read_text(encoding="utf-8")
    if path.suffix == ".ipynb":
        text = "\n".join(cell.source for cell in nbformat.reads(text, 4).cells)
    assert unlisted(text) == []


def test_an_unlisted_name_is_caught():
    text = "fe.oob.np.e, fe.oob.oob_votes\nfrom forestedu.datasets import xor, softmax"
    assert unlisted(text) == ["np", "softmax"]


def test_every_public_module_lists_names_that_exist():
    waiting = [fe]
    while waiting:
        module = waiting.pop()
        members = [getattr(module, name) for name in module.__all__]
        assert members
        waiting += [member for member in members if isinstance(member, ModuleType)]


def imported(*folders):
    """The packages that the code in some folders imports, apart from Python's and our own."""
    names = set()
    for path in (path for folder in folders for path in (ROOT / folder).rglob("*.py")):
        for node in ast.walk(ast.parse(path.read_bytes())):
            if isinstance(node, ast.Import):
                names |= {alias.name.partition(".")[0] for alias in node.names}
            elif isinstance(node, ast.ImportFrom) and not node.level:
                names.add(node.module.partition(".")[0])
    names -= {*sys.stdlib_module_names, "forestedu", "benchmarks", "drawn"}
    names -= {path.stem for path in ROOT.glob("tests/**/*.py")}
    homes = packages_distributions()
    return {canonicalize_name(homes[name][0]) for name in names}


def named(lines):
    return {canonicalize_name(Requirement(line).name) for line in lines if line[:1].isalpha()}


def test_every_imported_package_is_declared():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    extras = [line for extra in project["optional-dependencies"].values() for line in extra]
    assert imported("forestedu", "notebooks") <= named([*project["dependencies"], *extras])
    pins = [
        line for path in ROOT.glob("requirements*.txt") for line in path.read_text().split("\n")
    ]
    assert imported("tests", "benchmarks") <= named(pins)
