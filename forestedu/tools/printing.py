"""Markdown and mathematics as HTML pages that need no network or script."""

import re
from collections.abc import Callable, Iterable
from functools import cache
from html import escape

from latex2mathml.converter import convert
from markdown_it import MarkdownIt

from ..practice.problems import Problem

MATHS = re.compile(r"\$\$?(.+?)\$\$?")
FORMULA = "\ue000"  # keeps a formula's place while Markdown is at work
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
STYLE = """
@page { margin: 18mm }
body { font: 11pt/1.45 Cambria, Georgia, serif; max-width: 44em; margin: auto; padding: 0 0.5em }
h1 { font-size: 16pt; margin-bottom: 0.2em }
h2 { font-size: 11pt; margin: 0 }
p { margin: 0.4em 0 }
section { break-inside: avoid; border-top: 1px solid #999; margin-top: 1em; padding-top: 0.6em }
table { border-collapse: collapse; margin: 0.5em 0 0.5em 1.5em }
th, td { border: 1px solid #999; padding: 0.1em 0.8em; font-weight: normal }
.space { margin-top: 28mm; text-align: right }
.blank { display: inline-block; width: 10em; border-bottom: 1px solid }
.name { width: 22em; margin-top: 1.5em }
.step { margin: 0.5em 0 0.5em 1.5em }
.step math { math-style: normal }
math { font-family: "Cambria Math", "STIX Two Math", "Latin Modern Math",
  "DejaVu Math TeX Gyre", math }
.mistakes { font-size: 9.5pt; margin: 0.3em 0 }
.mistakes p { margin: 0 }
"""


@cache
def mathml(latex: str) -> str:
    try:
        return convert(latex)
    except Exception:  # its errors share no narrower class
        return f"<code>{escape(latex)}</code>"


def to_html(markdown: str, typeset: Callable[[str], str] = mathml) -> str:
    """Markdown as HTML. The LaTeX between $ signs goes to `typeset`, untouched by Markdown."""
    formulas = iter(MATHS.findall(markdown))
    html = MARKDOWN.render(MATHS.sub(FORMULA, markdown))
    return re.sub(FORMULA, lambda _: typeset(next(formulas)), html).strip()


def steps(lines: Iterable[str]) -> str:
    return "".join(f'<p class="step">{mathml(line)}</p>' for line in lines)


def outcome(problem: Problem) -> str:
    """The answer, the error to allow, and the wrong answers to expect."""
    right, within = problem.working.value, problem.within
    answer = f"{right:.3f}</b> (allow ±{within:.2g})" if within else f"{right:g}</b>"
    mistakes = "".join(
        f"<li>{to_html(f'**{round(value, 3):g}**: {why}'.replace('*-', '*−'))}</li>"
        for value, why in problem.mistakes
    )
    return f'<p><b>Answer: {answer}</p><ul class="mistakes">{mistakes}</ul>'


def page(title: str, body: str, style: str = "") -> str:
    return (
        '<!doctype html>\n<html lang="en">\n<head><meta charset="utf-8">'
        '<meta name="viewport" content="width=device-width, initial-scale=1">'
        f"<title>{escape(title)}</title><style>{STYLE}{style}</style></head>\n"
        f"<body><h1>{escape(title)}</h1>\n{body}\n</body>\n</html>\n"
    )
