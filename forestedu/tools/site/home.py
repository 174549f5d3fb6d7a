"""The front page: a live explorer, and the parts of the course with a picture for each lesson."""

import re
from html import escape
from itertools import groupby
from pathlib import Path

import nbformat
from PIL import Image

from ...course import lesson_paths

OPENING = """\
---
nosearch: true
---
# Decision trees and random forests

One tree is easy to read, and often wrong. A forest of many trees, each made a little worse on
purpose, is usually right more often. Move the sliders to see it, and then find out why.

{explorer}

The course is for anyone who knows some Python, and what a mean and a variance are. The sliders,
the quizzes and most exercises work in these pages, and this browser remembers your answers. Each
lesson also has slides, and a notebook in which to write the code yourself.
"""
# A row of the map in the first lesson: a part's name if one begins here, a lesson, its question.
_MAPPED = re.compile(r"^\| (?:\*\*(.*?)\*\* )?\| \[.*?\]\((\w+)\.ipynb\) \| (.*?) \|$", re.M)


def home(source: Path, root: Path, lessons: list[Path], guides: list[Path]) -> str:
    """The page, from the lessons' finished pages in `source` and their pictures under `root`."""
    pages = {path.stem: nbformat.read(source / path.name, 4) for path in lessons}
    shown = [
        o.get("data", {}).get("text/html", "")
        for c in pages[lessons[0].stem].cells
        for o in c.get("outputs", [])
    ]
    text = OPENING.format(explorer=next((html for html in shown if "data-explorer" in html), ""))
    places = _places()
    for part, group in groupby(pages, lambda name: places.get(name, ("Start here", ""))[0]):
        names = list(group)
        cards = "".join(
            f'<a href="{name}.html"><img src="{_thumbnail(root, name)}" alt="" loading="lazy">'
            f"<b>{escape(pages[name].cells[0].source.splitlines()[0].lstrip('# '))}</b>"
            f"{escape(places.get(name, ('', 'What are a tree and a forest?'))[1])}</a>"
            for name in names
        )
        text += (
            f'\n<h2>{part}</h2>\n<div class="fe-cards">{cards}</div>\n{_navigation(part, names)}'
        )
    return text + _navigation("Beside the lessons", [path.stem for path in guides])


def _places() -> dict[str, tuple[str, str]]:
    """Each lesson's part of the course, and the question that it answers."""
    text = "\n".join(cell.source for cell in nbformat.read(lesson_paths()[0], 4).cells)
    places, part = {}, ""
    for begins, name, question in _MAPPED.findall(text):
        part = begins or part
        places[name] = part, question
    return places


def _thumbnail(root: Path, name: str) -> str:
    """Shrink the lesson's first explorer, or else its first figure."""
    folder = root / "pictures" / name
    first = next(iter([*folder.glob("explorer1/start.png"), *folder.glob("figure1.png")]), None)
    picture = Image.open(first).convert("RGB") if first else Image.new("RGB", (7, 3), "white")
    picture.thumbnail((560, 240))
    folder.mkdir(parents=True, exist_ok=True)
    picture.save(folder / "card.webp")
    return f"pictures/{name}/card.webp"


def _navigation(caption: str, names: list[str]) -> str:
    return "\n".join(["", "```{toctree}", f":caption: {caption}", ":hidden:", "", *names, "```\n"])
