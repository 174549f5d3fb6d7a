"""Every command writes whole files or none, when the disk fills or a rename fails."""

import errno
import os
from itertools import count
from pathlib import Path

import pytest

from forestedu.tools.cli import main
from forestedu.tools.site import folder as site
from forestedu.tools.writing import write_whole


def fail_at(monkeypatch, owner, name, turn):
    calls, real = count(1), getattr(owner, name)

    def failing(*arguments):
        if next(calls) == turn:
            raise OSError(errno.ENOSPC, "No space left on device")
        return real(*arguments)

    monkeypatch.setattr(owner, name, failing)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("command", "turn"), [("worksheet", 1), ("worksheet", 2), ("gift", 1), ("export", 5)]
)
def test_a_full_disk_keeps_the_old_files(tmp_path, monkeypatch, command, turn):
    words = [
        command,
        "--force",
        "--out",
        str(tmp_path / "a.gift" if command == "gift" else tmp_path),
    ]
    main(words)
    for path in tmp_path.iterdir():
        path.write_text("old")
    before = contents(tmp_path)
    fail_at(monkeypatch, os, "fsync", turn)
    with pytest.raises(SystemExit, match="No space left on device, so nothing was changed"):
        main(words)
    assert contents(tmp_path) == before


@pytest.mark.parametrize("turn", [1, 2, 3, 4])
def test_a_sheet_is_never_beside_another_s_key(tmp_path, monkeypatch, turn):
    write_whole({tmp_path / "sheet": b"old", tmp_path / "key": b"old"})
    fail_at(monkeypatch, Path, "replace", turn)
    with pytest.raises(OSError, match="No space"):
        write_whole({tmp_path / "sheet": b"new", tmp_path / "key": b"new"})
    assert contents(tmp_path) == {"sheet": b"old", "key": b"old"}


def test_half_a_lesson_is_never_left(tmp_path, monkeypatch):
    fail_at(monkeypatch, os, "fsync", 3)
    with pytest.raises(SystemExit, match="No space"):
        main(["--no-launch", "--dir", str(tmp_path)])
    assert len(contents(tmp_path)) == 2


def test_the_last_site_outlives_a_full_disk(tmp_path, monkeypatch):
    out, built = tmp_path / "out", tmp_path / "built"
    site.claim(out)
    write_whole({built / "a.html": b"old", built / "b.html": b"old"})
    site.replace(out, built)
    before = contents(out)
    write_whole({built / "a.html": b"new"})
    fail_at(monkeypatch, os, "fsync", 2)
    with pytest.raises(OSError, match="No space"):
        site.replace(out, built)
    assert contents(out) == before
