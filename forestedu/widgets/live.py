"""The kernel's side of a live explorer: stock sliders, and a view that asks for frames."""

import gc
import time
import traceback
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any
from uuid import uuid4

import anywidget
import ipywidgets
import traitlets
from IPython import get_ipython

from . import OURS
from .picture import SCALE

Draw = Callable[[Sequence[int]], tuple[bytes, str]]

_HERE = Path(__file__).parent
VIEW_JS = (_HERE / "view.js").read_text(encoding="utf-8")
VIEW_CSS = (_HERE / "view.css").read_text(encoding="utf-8")

# For each cell, its latest run and the widgets made in that run.
_made: dict[str, tuple[str, list[ipywidgets.Widget]]] = {}


def answer(draw: Draw, position: Sequence[int]) -> tuple[dict[str, Any], bytes]:
    """Draw one frame for the browser: a message with its caption or error, and the picture."""
    began = time.perf_counter()
    message: dict[str, Any] = {"position": list(position)}
    try:
        with _collection_put_off():
            png, message["caption"] = draw(position)
    except (Exception, SystemExit) as error:
        png, message["error"] = b"", "".join(traceback.format_exception_only(error)).strip()
    message["seconds"] = time.perf_counter() - began
    return message, png


@contextmanager
def _collection_put_off() -> Iterator[None]:
    """Collect no garbage inside the block.

    A figure that lives through a collection counts as old. Old figures pile up until a full
    collection, which takes as long as a frame.
    """
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


class View(anywidget.AnyWidget):
    """Shows frames, and follows the sliders through its traits `index0`, `index1`, ..."""

    _esm = VIEW_JS + "".join(
        (_HERE / name).read_text("utf-8") for name in ("saving.js", "kernel.js")
    )
    _css = VIEW_CSS
    sliders = traitlets.List().tag(sync=True)  # type: ignore[var-annotated]
    links = traitlets.List().tag(sync=True)  # type: ignore[var-annotated]
    comm_id = traitlets.Unicode().tag(sync=True)
    scale = traitlets.Float(SCALE).tag(sync=True)
    first = traitlets.Dict().tag(sync=True)
    first_png = traitlets.Bytes().tag(sync=True)

    def __init__(self, draw: Draw, **state: Any) -> None:
        name = uuid4().hex
        super().__init__(model_id=name, comm_id=name, **state)
        self._draw = draw
        indices = enumerate(self.first["position"])
        self.add_traits(**{f"index{k}": traitlets.Int(i).tag(sync=True) for k, i in indices})
        self.on_msg(View._reply)

    def _reply(self, request: dict[str, Any], _buffers: object) -> None:
        position = request["position"]
        with _collection_put_off():  # until the frame is on its way
            try:
                message, png = answer(self._draw, position)
            except KeyboardInterrupt:
                message, png = {"position": position, "interrupted": True}, b""
            self.send(message, [png])


def live_view(
    labels: dict[str, list[str]], draw: Draw, first: dict[str, Any], png: bytes
) -> tuple[dict[str, Any], dict[str, Any]]:
    """Make the widgets of one display. Returns the output that refers to them, and its metadata."""
    view = View(draw, sliders=list(labels.items()), first=first, first_png=png)
    sliders = [
        ipywidgets.SelectionSlider(
            options=[(text, i) for i, text in enumerate(texts)],
            value=index,
            description=name,
            disabled=len(texts) == 1,
        )
        for (name, texts), index in zip(labels.items(), first["position"], strict=True)
    ]
    links = [
        ipywidgets.jsdlink((slider, "index"), (view, f"index{k}"))
        for k, slider in enumerate(sliders)
    ]
    view.links = [link.model_id for link in links]
    box = ipywidgets.VBox([*sliders, view])
    box.add_class("fe-explorer")
    _replace_last_run([box, *links, *sliders, view])
    # anywidget's metadata tells Colab which widget manager to load.
    return view_of(box), (view._repr_mimebundle_() or ({}, {}))[1] | OURS


def view_of(widget: ipywidgets.Widget) -> dict[str, Any]:
    """The output that shows a widget."""
    return {"version_major": 2, "version_minor": 0, "model_id": widget.model_id}


def close(widgets: Iterable[ipywidgets.Widget]) -> None:
    """Close widgets, with the layout and style widgets that each one owns."""
    for widget in widgets:
        for part in (widget, getattr(widget, "layout", None), getattr(widget, "style", None)):
            if part is not None:
                part.close()


def _replace_last_run(widgets: list[ipywidgets.Widget]) -> None:
    """Close what an earlier run of this cell made, which ipywidgets would keep for ever."""
    kernel = getattr(get_ipython(), "kernel", None)
    request = kernel.get_parent() if kernel else {}
    if cell := request.get("metadata", {}).get("cellId"):
        run = request["header"]["msg_id"]
        last_run, made = _made.get(cell, (run, []))
        if last_run != run:
            close(made)
            made = []
        _made[cell] = (run, made + widgets)
