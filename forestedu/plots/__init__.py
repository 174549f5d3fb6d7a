"""Functions that draw on a given matplotlib Axes. They fit nothing and know nothing of widgets."""

from . import looks
from .diagram import tree_diagram
from .importance import role_bars
from .layout import label_line, log_x, panels
from .looks import DATA, FORMULA, LIMIT, MEASURED, MODEL, OOB, TEST, TRAIN, TRUTH, VALIDATION
from .plane import Plane, boundary

__all__ = [
    "DATA",
    "FORMULA",
    "LIMIT",
    "MEASURED",
    "MODEL",
    "OOB",
    "TEST",
    "TRAIN",
    "TRUTH",
    "VALIDATION",
    "Plane",
    "boundary",
    "label_line",
    "log_x",
    "looks",
    "panels",
    "role_bars",
    "tree_diagram",
]
