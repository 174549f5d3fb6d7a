"""Run lessons and save them clean: `python start.py refresh [LESSON ...]`."""

import argparse
import os
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from jupyter_client import AsyncKernelManager
from jupyter_client.kernelspec import KernelSpecManager
from nbclient import NotebookClient

from ..course import lesson_paths
from .saving import strip_widgets
from .versions import stamp
from .writing import write_whole

METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python", "pygments_lexer": "ipython3"},
}


def execute(notebook: nbformat.NotebookNode, folder: Path) -> None:
    """Run a notebook from the top in this Python, and leave it with clean outputs."""
    # With no folders to search, "python3" can only mean the interpreter that is running.
    manager = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    client = NotebookClient(
        notebook, manager, record_timing=False, coalesce_streams=True, store_widget_state=False
    )
    with TemporaryDirectory() as sockets:
        if os.name == "posix":  # kernels that start together can be handed the same TCP port
            manager.transport, manager.ip = "ipc", os.fspath(Path(sockets, "kernel"))
        client.execute(cwd=os.fspath(folder), cleanup_kc=True)
    strip_widgets(notebook)
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = {key: value for key, value in cell.metadata.items() if key == "tags"}


def refresh(path: Path) -> bool:
    """Run one lesson and save it. Returns whether the file changed."""
    notebook = nbformat.read(path, as_version=4)
    execute(notebook, path.parent)
    stamp(notebook)
    fresh = (nbformat.writes(notebook) + "\n").encode()
    changed = fresh != path.read_bytes()
    if changed:
        write_whole({path: fresh})
    return changed


def main() -> None:
    parser = argparse.ArgumentParser(prog="python start.py refresh", description=__doc__)
    parser.add_argument("lessons", nargs="*", help="numbers or file names; all by default")
    paths = []
    for name in parser.parse_args().lessons or [""]:
        start = name.zfill(2) if name.isdigit() else Path(name).name
        found = [path for path in lesson_paths() if path.name.startswith(start)]
        if not found:
            parser.error(f"no lesson's name starts with {name!r}")
        paths += found
    for path in paths:
        print(f"{path.name}: {'saved' if refresh(path) else 'unchanged'}", flush=True)


if __name__ == "__main__":
    main()
