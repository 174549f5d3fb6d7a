"""The folder that a site goes in. Only files that an earlier build put there are ever replaced."""

from pathlib import Path

from ..writing import write_whole

RECORD = ".forestedu-site"  # lists the files of the last build


def claim(out: Path) -> None:
    """Make sure, before any work is done, that the site may and can be written to `out`."""
    if out.exists() and not (out / RECORD).is_file() and (out.is_file() or any(out.iterdir())):
        raise SystemExit(
            f"{out} exists and was not made by this command, so it is left alone. "
            "Give --out a new or empty folder."
        )
    out.mkdir(parents=True, exist_ok=True)
    (out / RECORD).touch()


def replace(out: Path, built: Path) -> None:
    """Swap the last build's files for the new ones, and keep any that were added since."""
    present, new = _files(out), _files(built)
    ours = present & set((out / RECORD).read_text(encoding="utf-8").splitlines())
    if in_the_way := sorted((present - ours) & new):
        raise SystemExit(f"{out / in_the_way[0]} was not made by this command. Move it away first.")
    listing = "\n".join(sorted(new)).encode()
    write_whole({**{out / name: built / name for name in new}, out / RECORD: listing})
    for name in ours - new:
        (out / name).unlink()


def _files(folder: Path) -> set[str]:
    return {path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()}
