"""Go through a folder or zip of submissions. Nothing is unpacked to disk."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import partial
from io import BytesIO, FileIO
from pathlib import Path
from typing import IO
from zipfile import BadZipFile, ZipFile

from .reading import Answer, read_answers

MOST_BYTES = 20_000_000  # in a file, and in all that a student's own zip holds
MOST_FILES, MOST_INNER_FILES = 20_000, 200
TOO_LARGE = f"is larger than {MOST_BYTES / 1e6:g} MB"
CODE = re.compile(rb"paper-[0-9a-f]{16}")
CLUTTER = re.compile(r"(^|/)(__MACOSX/|\.ipynb_checkpoints/|\._|\.DS_Store$|Thumbs\.db$)")

Entry = tuple[str, int, Callable[[], IO[bytes]]]  # a file's name, its size, and how to open it


@dataclass(frozen=True)
class Submission:
    """One file: the paper codes in it, and its answers or else what is wrong with it."""

    name: str
    fault: str = ""
    codes: set[str] = field(default_factory=set)
    answers: dict[str, Answer] = field(default_factory=dict)


def read_submissions(path: Path) -> list[Submission]:
    if path.is_dir():
        files = sorted(f for f in path.rglob("*") if f.is_file() and not f.is_symlink())
        entries: list[Entry] = [
            (f.relative_to(path).as_posix(), f.stat().st_size, partial(FileIO, f)) for f in files
        ]
        return _read_all(path, entries)
    try:
        with ZipFile(path) as archive:
            return _read_all(path, _members(archive))
    except BadZipFile:
        raise ValueError(f"{path} is not a folder or a whole zip file") from None


def _read_all(path: Path, entries: list[Entry]) -> list[Submission]:
    if len(entries) > MOST_FILES:
        raise ValueError(f"{path} holds {len(entries):,} files, and the limit is {MOST_FILES:,}")
    return [submission for entry in entries for submission in _read(entry, unzip=True)]


def _members(archive: ZipFile, prefix: str = "") -> list[Entry]:
    members = [member for member in archive.infolist() if not member.filename.endswith("/")]
    return [
        (prefix + m.filename.replace("\\", "/"), m.file_size, partial(archive.open, m))
        for m in members
    ]


def _read(entry: Entry, unzip: bool) -> Iterator[Submission]:
    name, size, open_ = entry
    if CLUTTER.search(name):
        return
    if size > MOST_BYTES:
        yield Submission(name, TOO_LARGE)
        return
    try:
        with open_() as file:
            content = file.read(MOST_BYTES)
        inner = _members(ZipFile(BytesIO(content)), f"{name}/") if _is_zip(name) else []
    except Exception:  # each of zipfile's compressions has errors of its own
        yield Submission(name, "is damaged or has a password, and cannot be opened")
        return
    if not inner:
        yield _submission(name, content)
    elif not unzip:
        yield Submission(name, "is a zip inside a zip")
    elif len(inner) > MOST_INNER_FILES or sum(size for _, size, _ in inner) > MOST_BYTES:
        yield Submission(name, f"{TOO_LARGE} when unpacked, or has over {MOST_INNER_FILES} files")
    else:
        for member in inner:
            yield from _read(member, unzip=False)


def _is_zip(name: str) -> bool:
    return name.lower().endswith(".zip")


def _submission(name: str, content: bytes) -> Submission:
    codes = {code.decode() for code in CODE.findall(content)}
    try:
        return Submission(name, "", codes, read_answers(content))
    except ValueError as damage:
        is_notebook = name.lower().endswith(".ipynb")
        return Submission(name, str(damage) if is_notebook else "is not a notebook", codes)
