"""Let an explorer draw through pyplot, as `plot_tree(model)` does, and leave no stray figure."""

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from matplotlib.figure import Figure

ADVICE = "Draw on fig, as in plot_tree(model, ax=fig.subplots()), and do not call plt.show()."


@contextmanager
def only_figure(fig: Figure) -> Iterator[Callable[[], Figure]]:
    """Gives a function that returns the figure drawn on: `fig`, or one that pyplot has made."""
    before = _open()

    def drawn() -> Figure:
        made = [sys.modules["matplotlib.pyplot"].figure(number) for number in _open() - before]
        # Every figure has one child, its background.
        used = [figure for figure in (fig, *made) if len(figure.get_children()) > 1]
        if len(used) > 1:
            raise ValueError(f"this drew {len(used)} figures, and an explorer shows one. {ADVICE}")
        if not used:
            fig.text(0.5, 0.5, f"Nothing was drawn.\n{ADVICE}", ha="center", va="center")
        return used[0] if used else fig

    try:
        yield drawn
    finally:
        for number in _open() - before:
            sys.modules["matplotlib.pyplot"].close(number)


def _open() -> set[int]:
    """The numbers of pyplot's figures. It is slow to import, so we leave that to the reader."""
    pyplot = sys.modules.get("matplotlib.pyplot")
    return set(pyplot.get_fignums()) if pyplot else set()
