"""One look for each concept, through the whole course. Pass a look as `ax.plot(x, y, **TEST)`."""

from typing import Any

__all__ = [
    "CLASS_COLOURS",
    "CLASS_MARKERS",
    "DATA",
    "ERROR_COLOURS",
    "FOREST",
    "FORMULA",
    "HERE",
    "LIMIT",
    "Look",
    "MEASURED",
    "MODEL",
    "ONE_TREE",
    "OOB",
    "PART_COLOURS",
    "ROLE_COLOURS",
    "TEST",
    "TRAIN",
    "TRUTH",
    "VALIDATION",
]

Look = dict[str, Any]

# Okabe and Ito's colours, which colour-blind readers can tell apart. Shapes and dashes back them.
CLASS_COLOURS = ("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#D55E00", "#56B4E9")
CLASS_MARKERS = ("o", "^", "s", "D", "v", "P")

TRAIN: Look = {"color": "#777777", "linestyle": "-"}
TEST: Look = {"color": "#D55E00", "linestyle": "-"}
VALIDATION: Look = {"color": "#0072B2", "linestyle": "-."}
OOB: Look = {"color": "#009E73", "linestyle": "-"}
TRUTH: Look = {"color": "black", "linestyle": ":"}
FORMULA: Look = {"color": "#6A3D9A", "linestyle": "-"}
LIMIT: Look = {"color": "#6A3D9A", "linestyle": "--", "linewidth": 1.4}
MEASURED: Look = {"color": "#222222", "linestyle": "none", "marker": "o", "markersize": 5}
MODEL: Look = {"color": "#B5367A", "linestyle": "-"}
FOREST: Look = {"color": "#222222", "linestyle": "-"}  # beside another kind of model
ONE_TREE: Look = {"color": "#999999", "linewidth": 0.7, "alpha": 0.5}
DATA: Look = {"color": "#777777", "linestyle": "none", "marker": "o", "markersize": 3}
# Where the sliders stand.
HERE: Look = {
    "linestyle": "none",
    "marker": "o",
    "markersize": 12,
    "markerfacecolor": "none",
    "markeredgecolor": "black",
    "markeredgewidth": 2,
    "zorder": 5,
    "clip_on": False,
}
ROLE_COLOURS = {"informative": "#6A3D9A", "redundant": "#56B4E9", "noise": "#AAAAAA"}
# The parts of a squared error: what no averaging removes, the floor, and what more trees remove.
ERROR_COLOURS = {"bias²": "#999999", "floor": "#6A3D9A", "fades with B": "#CDB8E3"}
# One tree's squared error on a new row.
PART_COLOURS = {
    "noise": "#56B4E9",
    "bias²": ERROR_COLOURS["bias²"],
    "variance": ERROR_COLOURS["floor"],
}
