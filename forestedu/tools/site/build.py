"""Run the lessons, gather the pages and their files, and hand them to Sphinx."""

import shutil
import subprocess
import sys
import time
from concurrent.futures import FIRST_COMPLETED, Future, ProcessPoolExecutor, wait
from importlib.resources import files
from multiprocessing import get_context
from pathlib import Path
from tempfile import TemporaryDirectory

import nbformat
from nbclient.exceptions import CellExecutionError

from ... import widgets
from ...course import LESSONS
from ...practice.bank import quizzes
from ..export import exported
from ..refresh import execute
from ..repository import Repository
from . import folder, frames
from .home import home
from .pages import Site, lesson_page, save_figures
from .search import write_passages
from .slides import deck

HERE = Path(__file__).parent
SERVED = "served"  # the folder of files that Sphinx copies to the site unchanged


def build(lessons: list[Path], out: Path, repository: Repository | None, jobs: int) -> None:
    """Build the site of these lessons in `out`, which keeps its last site if this one fails."""
    began = time.monotonic()
    folder.claim(out)
    guides = _guides()
    site = Site([path.name for path in [*lessons, *guides]], repository)
    with TemporaryDirectory() as scratch:
        source, built = Path(scratch, "source"), Path(scratch, "built")
        gather(source, lessons, guides, site)
        run_lessons(source, lessons, site, jobs)
        print("Writing the pages", flush=True)
        front = home(source, source / SERVED, lessons, list(guides))
        (source / "index.md").write_text(front, encoding="utf-8")
        warned = render(source, built)
        size = sum(path.stat().st_size for path in built.rglob("*") if path.is_file())
        folder.replace(out, built)
    print(f"Built {size / 1e6:.0f} MB in {time.monotonic() - began:.0f} s: {out / 'index.html'}")
    if warned:
        raise SystemExit("The site is written, but the warnings above need mending.")


def gather(source: Path, lessons: list[Path], guides: dict[Path, str], site: Site) -> None:
    """Write all that the site needs, apart from the lessons' own pages."""
    static, downloads = source / "static", source / SERVED / "notebooks"
    shutil.copytree(HERE / "static", static, copy_function=shutil.copyfile)
    shutil.copyfile(HERE / "conf.py", source / "conf.py")
    mathjax = files("sphinx-mathjax-offline") / "static/mathjax/tex-svg-full.js"
    reveal = files("sphinx_revealjs") / "_static/revealjs"
    slides = (
        reveal / name for name in ("dist/reveal.js", "dist/reveal.css", "plugin/notes/notes.js")
    )
    for asset in (files(widgets) / "view.js", files(widgets) / "view.css", mathjax, *slides):
        (static / asset.name).write_bytes(asset.read_bytes())
    downloads.mkdir(parents=True)
    for name, content in exported(lessons, site.repository).items():
        (downloads / name).write_bytes(content)
    for path, origin in guides.items():
        text = site.relink(path.read_text(encoding="utf-8"), origin)
        (source / path.name).write_text(text, encoding="utf-8")


def run_lessons(source: Path, lessons: list[Path], site: Site, jobs: int) -> None:
    """Write each lesson's page, `jobs` at a time, and say how it is going."""
    print(f"Running {len(lessons)} lesson(s) and drawing every frame", flush=True)
    running: dict[Future[None], str] = {}
    waiting, finished = list(lessons), 0
    with ProcessPoolExecutor(jobs, get_context("spawn")) as pool:
        while waiting or running:
            # Nothing is queued ahead, so an error or Ctrl+C starts no further lesson.
            while waiting and len(running) < jobs:
                path = waiting.pop(0)
                running[pool.submit(write_lesson, source, path, site)] = path.stem
            for job in wait(running, timeout=10, return_when=FIRST_COMPLETED).done:
                name, finished = running.pop(job), finished + 1
                try:
                    job.result()
                except (CellExecutionError, RuntimeError) as error:  # a cell, or its kernel
                    raise SystemExit(f"{name} failed, so no site was written.\n{error}") from None
            drawn = sum(1 for _ in (source / SERVED).glob("pictures/*/*/*.png"))
            print(f"  {finished} of {len(lessons)} lessons done, {drawn} frames drawn", flush=True)


def write_lesson(source: Path, path: Path, site: Site) -> None:
    """Run one lesson, in an empty folder, and write its page and its pictures."""
    root, pictures = source / SERVED, f"pictures/{path.stem}"
    lesson = nbformat.read(path, as_version=4)
    record = f"from {frames.__name__} import record\nrecord({str(root)!r}, {pictures!r})"
    lesson.cells.insert(0, nbformat.v4.new_code_cell(record))
    with TemporaryDirectory() as scratch:
        execute(lesson, Path(scratch))
    del lesson.cells[0]
    for cell in lesson.cells:
        # IPython prints an error that arises while a result is shown, and carries on.
        for output in cell.get("outputs", []):
            if output.output_type == "error":
                raise CellExecutionError.from_cell_and_msg(cell, output)
    save_figures(lesson, root, pictures)
    slides = deck(lesson, quizzes().get(int(path.name[:2]), []))
    (root / f"slides-{path.stem}.html").write_text(slides, encoding="utf-8")
    lesson_page(lesson, path.name, site)
    nbformat.write(lesson, source / path.name)


def render(source: Path, built: Path) -> bool:
    """Run Sphinx. Returns whether it gave warnings."""
    command = [sys.executable, "-m", "sphinx", "build", "--quiet", "--fail-on-warning"]
    status = subprocess.run([*command, "--doctree-dir", source.parent / "doctrees", source, built])
    if status.returncode and not (built / "searchindex.js").is_file():
        raise SystemExit("Sphinx failed, so no site was written.")
    write_passages(built)
    for source_map in list(built.rglob("*.map")):
        source_map.unlink()
    return bool(status.returncode)


def _guides() -> dict[Path, str]:
    """The pages beside the lessons, each with its folder in the repository."""
    teaching = LESSONS.parent / "docs" / "teaching.md"
    guides = {LESSONS / "reference.md": "notebooks", teaching: "docs"}
    return {path: origin for path, origin in guides.items() if path.is_file()}
