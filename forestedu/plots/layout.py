"""Axes that stay put while a slider moves, and labels that sit on their lines."""

from collections.abc import Sequence
from typing import Any

from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import FixedFormatter, FixedLocator

from .looks import Look


def panels(fig: Figure, *widths: float, left: float = 0.085, gap: float = 0.095) -> Any:
    """Axes side by side with these relative widths, or one Axes if none is given.

    The margins are fixed shares of the figure. That keeps the axes still from frame to frame,
    and lets an explorer draw their ticks and labels only once. They must have no grid lines.
    """
    fig.set_layout_engine("none")
    fig.set_gid("fixed axes")
    count = max(len(widths), 1)
    room = 0.98 - left - gap * (count - 1)
    grid = {"left": left, "right": 0.98, "bottom": 0.145, "top": 0.9, "wspace": gap * count / room}
    return fig.subplots(1, count, width_ratios=widths or None, gridspec_kw=grid)


def label_line(ax: Axes, x: float, y: float, text: str, look: Look, **place: Any) -> None:
    """Write a line's name beside it, in its colour. `ha` and `va` say on which side."""
    place = {"ha": "left", "va": "bottom"} | place
    nudge = (0, {"bottom": 3, "top": -4}.get(place["va"], 0))
    ax.annotate(text, (x, y), nudge, textcoords="offset points", color=look["color"], **place)


def log_x(ax: Axes, ticks: Sequence[float], label: str) -> None:
    """A logarithmic x axis with plain numbers at these ticks."""
    ax.set_xscale("log")
    ax.minorticks_off()
    # This is `set_xticks` without its cost, of making each tick at once.
    ax.xaxis.set_major_locator(FixedLocator(ticks))
    ax.xaxis.set_major_formatter(FixedFormatter([f"{tick:,}" for tick in ticks]))
    ax.xaxis.set_view_interval(min(ticks), max(ticks))
    ax.set_xlabel(label)
