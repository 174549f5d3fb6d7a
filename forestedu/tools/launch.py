"""`forestedu lab`: give the student their own copy of the lessons, and open it in JupyterLab."""

import argparse
import os
from pathlib import Path

from ..course import LESSONS, lesson_paths
from .predictions import unspoilt
from .versions import as_bytes, is_behind, read
from .writing import write_whole

JUPYTER = Path(__file__).parent / "jupyter"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.usage = "forestedu [lab] [--dir DIR] [--no-launch] [JupyterLab options, like --port N]"
    add_folder_argument(parser)
    parser.add_argument("--no-launch", action="store_true", help="copy the lessons and stop")


def add_folder_argument(parser: argparse.ArgumentParser) -> None:
    about = "your folder of lessons (default: %(default)s)"
    parser.add_argument("--dir", type=Path, default="forestedu-lessons", help=about)


def run(args: argparse.Namespace) -> None:
    if args.no_launch and args.lab_options:
        raise SystemExit(f"forestedu lab: --no-launch has no use for {' '.join(args.lab_options)}")
    folder = args.dir.expanduser().resolve()
    copied = copy_lessons(folder)
    print(f"Your lessons are in {folder} ({len(copied)} files added, none changed).")
    behind, damaged = survey(folder)
    if behind:
        print(
            f"There are newer versions of {', '.join(behind)}. To get them and keep your work, "
            "close them and run `python start.py update` or `forestedu update`, with your --dir."
        )
    print(*damaged, sep="\n", end="\n" if damaged else "", flush=True)
    if not args.no_launch:
        open_lab(folder, args.lab_options)


def copy_lessons(folder: Path) -> list[str]:
    """Copy the lessons and their companion pages that the folder lacks. Returns their names."""
    if folder.is_file():
        raise NotADirectoryError(f"{folder} is a file: give --dir a folder")
    sources = [*lesson_paths(), *LESSONS.glob("*.md")]
    lacking = [source for source in sources if not os.path.lexists(folder / source.name)]
    for source in lacking:
        content = as_bytes(unspoilt(source)) if source.suffix == ".ipynb" else source.read_bytes()
        write_whole({folder / source.name: content})
    return [source.name for source in lacking]


def survey(folder: Path) -> tuple[list[str], list[str]]:
    """The lessons in a folder that have newer versions, and a sentence on each damaged one."""
    behind, damaged = [], []
    for source in lesson_paths():
        try:
            if (copy := folder / source.name).exists():
                behind += [source.name] if is_behind(read(copy), read(source), source.name) else []
        except (ValueError, OSError) as problem:
            damaged.append(f"{source.name} is left alone: {problem}. Rename it to get a new copy.")
    return behind, damaged


def lab_arguments(folder: Path, options: list[str]) -> list[str]:
    """JupyterLab's command line: the course's choices, except where `options` makes its own."""
    choices = {
        "--ip": "127.0.0.1",
        "--ServerApp.allow_root": "True",
        "--ServerApp.root_dir": folder,
        "--LabApp.default_url": f"/lab/tree/{lesson_paths()[0].name}",
        "--LabApp.app_settings_dir": JUPYTER / "settings",
    }
    given = {option.partition("=")[0] for option in options}
    return [f"{name}={value}" for name, value in choices.items() if name not in given] + options


def open_lab(folder: Path, options: list[str]) -> None:
    """Run JupyterLab in this process until it is shut down."""
    from jupyterlab.labapp import LabApp

    # The first `python3` kernel on the path wins, and the course's runs the server's own Python.
    paths = [os.fspath(JUPYTER), os.environ.get("JUPYTER_PATH")]
    os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, paths))
    LabApp.launch_instance(lab_arguments(folder, options))
