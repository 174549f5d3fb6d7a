"""Turn lessons and guides into the pages that Sphinx reads."""

import io
import re
from base64 import b64decode
from collections.abc import Collection
from dataclasses import dataclass
from html import escape
from pathlib import Path, PurePosixPath
from posixpath import normpath
from urllib.parse import quote

from nbformat import NotebookNode
from nbformat.v4 import new_markdown_cell
from PIL import Image

from ...practice.bank import find_exercise
from ..export import wheel_name
from ..repository import Repository

# Code is matched first, so that `rows[0](x)` is not taken for a link.
_LINK = re.compile(
    r"```.*?```|`[^`]*`|!?\[(?P<text>[^\[\]]*)\]\((?P<file>[^\s():#]+)(?P<part>#[^\s()]*)?\)", re.S
)
_CHECK = re.compile(r"""^fe\.check\(\s*["'](.*?)["']""", re.M)

HOME = """\
# Decision trees and random forests

A course for anyone who knows some Python, and what a mean and a variance are. It goes from one
tree worked by hand to a forest on your own data, and asks at each step why the method works.

The sliders and quizzes work in these pages, with nothing to install. Each exercise has a hint and
a solution folded under it. To run the code, change it, or have your own answers checked, take the
notebook from the top of a lesson. It installs what it needs.
"""


@dataclass(frozen=True)
class Site:
    """What one page needs to know of the rest: their file names, and the repository if any."""

    pages: Collection[str]
    repository: Repository | None = None

    def relink(self, markdown: str, folder: str) -> str:
        """Point links from a file in `folder` at a page, else at the repository, else nowhere."""

        def point(link: re.Match[str]) -> str:
            if not link["file"]:
                return link[0]
            target, part = PurePosixPath(link["file"]).name, link["part"] or ""
            if target not in self.pages:
                if not self.repository:
                    return link["text"]
                target = self.repository.file(normpath(f"{folder}/{link['file']}"))
            return f"[{link['text']}]({target}{part})"

        return _LINK.sub(point, markdown)


def home(lessons: list[Path], guides: list[Path]) -> str:
    """The front page, whose lists also make the navigation."""
    text = HOME
    for caption, paths in {"Lessons": lessons, "Beside the lessons": guides}.items():
        names = "\n".join(path.stem for path in paths)
        if names:
            text += f"\n```{{toctree}}\n:caption: {caption}\n:maxdepth: 1\n\n{names}\n```\n"
    return text


def lesson_page(lesson: NotebookNode, name: str, site: Site) -> None:
    """Fit a lesson that has been run, in place, to a reader who has no kernel."""
    cells = []
    for cell in lesson.cells:
        cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source = site.relink(cell.source, "notebooks")
        elif exercise := _CHECK.search(cell.source):
            cell.outputs = [out for out in cell.outputs if out.output_type != "execute_result"]
            cells.append(new_markdown_cell(_folded_help(exercise[1])))
        elif cell.source.startswith("fe.quiz("):
            cell.metadata["tags"] = ["remove-input"]
    title, _, opening = cells[0].source.partition("\n")
    cells[0].source = f"{title}\n\n{_offer(name, site.repository)}\n\n{opening}"
    lesson.cells = cells


def save_figures(lesson: NotebookNode, root: Path, folder: str) -> None:
    """Move still figures to root/folder, and show them with their alt text as they near view."""
    outputs = (output for cell in lesson.cells for output in cell.get("outputs", []))
    figures = (output for output in outputs if "image/png" in output.get("data", {}))
    for number, output in enumerate(figures, 1):
        png, path = b64decode(output.data["image/png"]), f"{folder}/figure{number}.png"
        (root / folder).mkdir(parents=True, exist_ok=True)
        (root / path).write_bytes(png)
        image, facts = Image.open(io.BytesIO(png)), output.metadata.get("image/png", {})
        width = facts.get("width", image.width)
        output.data = {
            "text/html": f'<div class="fe-picture"><img src="{path}" loading="lazy" '
            f'alt="{escape(facts.get("alt", ""))}" width="{width}" '
            f'height="{round(width * image.height / image.width)}"></div>'
        }


def _folded_help(id: str) -> str:
    exercise = find_exercise(id)
    notes = {"Hint": exercise.hint, "Solution": exercise.worked}
    return "\n\n".join(
        f'<details class="fe-help"><summary>{title}</summary>\n\n{note}\n\n</details>'
        for title, note in notes.items()
    )


def _offer(name: str, repository: Repository | None) -> str:
    ways = f'<a href="notebooks/{quote(name)}" download>download the notebook</a>'
    if repository:
        ways += f' or <a href="{escape(repository.binder(name))}">open it on Binder</a>'
    else:
        ways += f' and <a href="notebooks/{wheel_name()}" download>its package</a> to one folder'
    return (
        '<p class="fe-offer">The cells here have been run for you, and the sliders work. '
        f"To run the code or have your answers checked, {ways}. The notebook installs what it "
        "needs, in Jupyter, VS Code or Colab.</p>"
    )
