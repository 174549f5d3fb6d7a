"""Write files whole or not at all, even if the disk fills or the command is stopped."""

import os
from collections.abc import Iterable, Mapping
from contextlib import ExitStack
from pathlib import Path
from uuid import uuid4


def write_whole(files: Mapping[Path, bytes | Path]) -> None:
    """Give each path its bytes, or a copy of another file. A failure leaves all as they were.

    Old files are all moved away before any new one arrives, so that even a power cut cannot
    leave a new sheet beside an old key. A lone file is swapped in one step.
    """
    files = {path.resolve(): content for path, content in files.items()}  # a link stays a link
    new = {path: path.with_name(f".{uuid4().hex[:12]}.new") for path in files}
    old = {
        path: new[path].with_suffix(".old") for path in files if len(files) > 1 and path.exists()
    }
    with ExitStack() as undo:
        for path, content in files.items():
            undo.callback(new[path].unlink, missing_ok=True)
            _stage(path, new[path], content.read_bytes() if isinstance(content, Path) else content)
        for path, aside in old.items():
            path.replace(aside)
            undo.callback(aside.replace, path)
        for path, staged in new.items():
            staged.replace(path)
            if len(files) > 1:
                undo.callback(path.unlink)
        undo.pop_all()
    for aside in old.values():
        aside.unlink()


def _stage(path: Path, staged: Path, content: bytes) -> None:
    try:
        staged.parent.mkdir(parents=True, exist_ok=True)
        with staged.open("xb") as file:
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
    except OSError as error:
        raise OSError(error.errno, f"{error.strerror}, so nothing was changed", str(path)) from None


def publish(files: Mapping[Path, bytes], force: bool) -> None:
    """Write all the files and say so, or write none if one exists and `force` is not set."""
    refuse_existing(files, force)
    write_whole(files)
    for path in files:
        print(f"Wrote {path}")


def refuse_existing(paths: Iterable[Path], force: bool) -> None:
    for path in paths:
        if path.is_dir():
            raise IsADirectoryError(f"{path} is a folder: give --out the name of a file")
        if (path.exists() or path.is_symlink()) and not force:
            raise FileExistsError(f"{path} exists: choose another --out, or add --force")
