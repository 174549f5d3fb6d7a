"""`forestedu update`: bring a student's lessons up to date, and keep their work."""

import argparse
from itertools import count
from pathlib import Path

from ..course import LESSONS, lesson_paths
from .launch import add_folder_argument, copy_lessons, survey
from .merging import merge
from .predictions import unspoilt
from .versions import as_bytes, read
from .writing import write_whole


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_folder_argument(parser)


def run(args: argparse.Namespace) -> None:
    folder = args.dir.expanduser().resolve()
    if not any((folder / path.name).exists() for path in lesson_paths()):
        raise FileNotFoundError(f"there are no lessons in {folder}: give --dir your folder")
    behind, damaged = survey(folder)
    for name in behind:
        merged = merge(read(folder / name), unspoilt(LESSONS / name), name)
        _replace(folder / name, as_bytes(merged))
    for page in LESSONS.glob("*.md") if behind else []:
        if (copy := folder / page.name).is_file() and copy.read_bytes() != page.read_bytes():
            _replace(copy, page.read_bytes())
    added = copy_lessons(folder)
    print(f"In {folder}: {len(behind)} lessons updated, and {len(added)} files added.")
    if damaged:
        raise SystemExit("\n".join(damaged))


def _replace(path: Path, content: bytes) -> None:
    """Keep the old file beside the new, under a name that is not yet used."""
    names = (path.with_stem(f"{path.stem}.before-update-{k}") for k in count(1))
    kept = next(name for name in names if not name.exists())
    write_whole({kept: path})
    write_whole({path: content})
    print(f"Updated {path.name}. The old file is {kept.name}.")
