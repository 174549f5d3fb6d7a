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
from ...practice.kinds import Exercise
from ..export import wheel_name
from ..predictions import predicted
from ..repository import Repository
from .exercises import on_a_page
from .markup import IN_NOTEBOOK
from .panels import cut, inked_columns

# Code is matched first, so that `rows[0](x)` is not taken for a link.
_LINK = re.compile(
    r"```.*?```|`[^`]*`|!?\[(?P<text>[^\[\]]*)\]\((?P<file>[^\s():#]+)(?P<part>#[^\s()]*)?\)", re.S
)
_CHECK = re.compile(r"""^fe\.check\(\s*["'](.*?)["']""", re.M)
_ANSWERING = re.compile(r"^(answer = .*\.\.\..*|fe\.check\(.*)$", re.M)
_TO_RUN = re.compile(r"^# Run this cell.*\n|: you need only run it(?=\.)")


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


def lesson_page(lesson: NotebookNode, name: str, site: Site) -> None:
    """Fit a lesson that has been run, in place, to a reader who has no kernel."""
    cells = []
    for cell, is_predicted in zip(lesson.cells, predicted(lesson.cells), strict=True):
        cells.append(cell)
        if cell.cell_type == "markdown":
            cell.source = site.relink(IN_NOTEBOOK.sub("", cell.source), "notebooks")
        elif exercise := exercise_of(cell):
            cell.source, cell.outputs = _ANSWERING.sub("", cell.source).strip(), []
            cells.append(new_markdown_cell(on_a_page(exercise)))
        elif cell.source.startswith("fe.quiz("):
            cell.metadata["tags"] = ["remove-input"]
        else:
            cell.source = _TO_RUN.sub("", cell.source)
            if is_predicted and cell.outputs:
                # A figure's code holds its title, which states its point.
                cell.metadata["tags"] = [
                    "hide-cell" if "fe.figure(" in cell.source else "hide-output"
                ]
    title, _, opening = cells[0].source.partition("\n")
    cells[0].source = f"{title}\n\n{_offer(name, site.repository)}\n\n{opening}"
    lesson.cells = [cell for cell in cells if cell.source.strip()]


def exercise_of(cell: NotebookNode) -> Exercise | None:
    """The exercise that a code cell checks, if any."""
    found = _CHECK.search(cell.source)
    return find_exercise(found[1]) if found else None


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
            "text/html": f'<div class="fe-picture"{cut(inked_columns(png))}>'
            f'<img src="{path}" loading="lazy" '
            f'alt="{escape(facts.get("alt", ""))}" width="{width}" '
            f'height="{round(width * image.height / image.width)}"></div>'
        }


def _offer(name: str, repository: Repository | None) -> str:
    steps = f'Download <a href="notebooks/{quote(name)}" download>the notebook</a>'
    if not repository:
        steps += f' and <a href="notebooks/{wheel_name()}" download>its package</a> to one folder'
    steps += (
        ". Open the notebook in Jupyter or VS Code, or upload it to Colab, and run its cells from "
        "the top. The first one installs what it needs."
    )
    if repository:
        steps += f' Or <a href="{escape(repository.binder(name))}">open it on Binder</a>.'
    return (
        '<div class="fe-offer"><details><summary>The code has been run for you. To run it yourself'
        f"</summary>{steps}</details>"
        f'<a href="slides-{quote(Path(name).stem)}.html">Slides</a></div>'
    )
