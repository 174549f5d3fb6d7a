"""Keep dead widgets out of saved lessons.

A widget view saved without its kernel opens as "model not found" and hides the picture beside
it. This Jupyter server extension drops the views as a lesson is saved. It runs in the server,
so it must import nothing heavy.
"""

from typing import Any

from tornado.ioloop import IOLoop

from ..widgets import WIDGET_VIEW


def strip_widgets(notebook: dict[str, Any]) -> None:
    """Remove widget views and state in place. An output that was only a view goes too."""
    notebook["metadata"].pop("widgets", None)
    for cell in notebook["cells"]:
        if "outputs" in cell:
            for output in cell["outputs"]:
                output.get("data", {}).pop(WIDGET_VIEW, None)
            cell["outputs"] = [output for output in cell["outputs"] if output.get("data") != {}]


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Strip a lesson that is about to be saved, and leave every other file alone."""
    notebook = model.get("content") if model.get("type") == "notebook" else None
    if notebook and "forestedu" in notebook.get("metadata", {}):
        strip_widgets(notebook)


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Other extensions replace the contents manager as they load, so wait until they have.
    IOLoop.current().add_callback(
        lambda: server.contents_manager.register_pre_save_hook(before_save)
    )
