"""What the worksheet and the Moodle export share: their options, their drills and their files."""

import argparse
import re
from collections.abc import Callable
from pathlib import Path
from random import Random

from markdown_it import MarkdownIt

from ..practice.drills import Drill, drill, kind_named
from ..practice.problems import KINDS

MOST_EACH = 50  # every kind has more different problems than this
MATHS = re.compile(r"\$(.+?)\$")
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")


def add_arguments(parser: argparse.ArgumentParser, out: str, each: int) -> None:
    """Add the options that choose drills and say where they go. `out` describes --out."""
    parser.add_argument("--out", type=Path, required=True, metavar="PATH", help=out)
    parser.add_argument(
        "--seed", type=int, default=0, metavar="N", help="chooses the numbers (default: 0)"
    )
    parser.add_argument(
        "--topics",
        type=_topics,
        nargs="+",
        default=[list(KINDS)],
        metavar="KIND",
        help=f"kinds of drill, in order (default: {' '.join(KINDS)})",
    )
    parser.add_argument(
        "--each",
        type=int,
        choices=range(1, MOST_EACH + 1),
        default=each,
        metavar="N",
        help=f"drills of each kind, from 1 to {MOST_EACH} (default: {each})",
    )
    parser.add_argument("--force", action="store_true", help="replace files that exist")


def _topics(text: str) -> list[str]:
    try:
        return [kind_named(name) for name in text.strip(", ").split(",")]
    except ValueError as error:
        raise argparse.ArgumentTypeError(str(error)) from None


def chosen_drills(args: argparse.Namespace) -> list[Drill]:
    """The drills that the options ask for, no two alike."""
    drills: list[Drill] = []
    for kind in dict.fromkeys(kind for group in args.topics for kind in group):
        rng, found = Random(f"{kind} paper {args.seed}"), dict[str, Drill]()
        while len(found) < args.each:
            drawn = drill(kind, rng.randrange(1_000_000))
            found.setdefault(drawn.question, drawn)
        drills += found.values()
    return drills


def to_html(markdown: str, typeset: Callable[[str], str]) -> str:
    """Markdown as HTML. The LaTeX between $ signs goes to `typeset`, untouched by Markdown."""
    formulas = iter(MATHS.findall(markdown))
    html = MARKDOWN.render(MATHS.sub("$", markdown))
    return re.sub(r"\$", lambda _: typeset(next(formulas)), html).strip()
