"""Keep dead widgets out of saved notebooks.

A widget view saved without its kernel opens as "model not found" and hides the picture beside
it. This Jupyter server extension drops the views as a notebook is saved. It runs in the server,
so it must import nothing heavy.
"""

from typing import Any

from tornado.ioloop import IOLoop

from ..widgets import OURS, WIDGET_VIEW


def strip_widgets(notebook: dict[str, Any], only_ours: bool = False) -> None:
    """Remove widget views and state in place. An output that was only a view goes too."""
    if not only_ours:
        notebook["metadata"].pop("widgets", None)
    for cell in notebook.get("cells", []):
        for output in list(cell.get("outputs", [])):
            is_ours = not only_ours or OURS.keys() <= output.get("metadata", {}).keys()
            if is_ours and output.get("data", {}).pop(WIDGET_VIEW, None):
                output["metadata"].pop("forestedu", None)
                if not output["data"]:
                    cell["outputs"].remove(output)


def before_save(model: dict[str, Any], **_: Any) -> None:
    """Strip a lesson that is about to be saved. In another notebook, strip only our own views."""
    notebook = model.get("content") if model.get("type") == "notebook" else None
    if notebook:
        strip_widgets(notebook, only_ours="forestedu" not in notebook.get("metadata", {}))


def _jupyter_server_extension_points() -> list[dict[str, str]]:
    return [{"module": __name__}]


def _load_jupyter_server_extension(server: Any) -> None:
    # Other extensions replace the contents manager as they load, so wait until they have.
    IOLoop.current().add_callback(
        lambda: server.contents_manager.register_pre_save_hook(before_save)
    )
