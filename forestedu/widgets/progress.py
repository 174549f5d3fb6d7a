"""A progress bar that leaves nothing behind in a saved lesson."""

from collections.abc import Iterable, Iterator
from typing import TypeVar

import ipywidgets
from IPython import get_ipython
from IPython.display import display

from . import OURS, WIDGET_VIEW
from .live import close, view_of

T = TypeVar("T")


def progress(items: Iterable[T], label: str = "Growing trees") -> Iterator[T]:
    """Yield the items, and in a notebook show how far the loop has come."""
    todo = list(items)
    if not hasattr(get_ipython(), "kernel"):
        yield from todo
        return
    bar = ipywidgets.IntProgress(max=len(todo), description=label)
    bar.style.description_width = "initial"
    # With no text beside the view, nbval has nothing to compare and saving drops the output.
    display({WIDGET_VIEW: view_of(bar)}, metadata=OURS, raw=True)
    try:
        for item in todo:
            yield item
            bar.value += 1
    finally:
        close([bar])
