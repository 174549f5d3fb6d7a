"""Cut a lesson's text into the pieces that a slide shows one at a time."""

import re
from html import unescape
from textwrap import wrap

from .markup import IN_NOTEBOOK, MARKDOWN

_SENTENCE_END = re.compile(r"(?:(?<=[.?!])|(?<=[.?!]\)))(?<!\b[A-Z]\.)\s+(?=[A-Z*`$(]|scikit)")
_NOT_SHOWN = re.compile(r"<!--.*?-->|</?details>|<summary>.*?</summary>", re.S)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^\s()]+\)")


def paragraphs(source: str) -> list[str]:
    text = _LINK.sub(r"\1", _NOT_SHOWN.sub("", IN_NOTEBOOK.sub("", source)))
    lines = text.splitlines()
    blocks = (token.map for token in MARKDOWN.parse(text) if token.level == 0 and token.map)
    return ["\n".join(lines[start:end]).strip() for start, end in blocks]


def sentences(paragraph: str) -> list[str]:
    """A label goes with what it labels, and no aside or span of maths, code or emphasis is cut."""
    found = [""]
    for part in _SENTENCE_END.split(paragraph):
        last = found[-1]
        is_open = any(last.count(mark) % 2 for mark in ("$", "`", "**"))
        if is_open or last.count("(") > last.count(")") or len(last) < 25:
            found[-1] = f"{last} {part}".strip()
        else:
            found.append(part)
    return found


def formula_lines(latex: str) -> list[str]:
    """Formulas that stand side by side, and the links of a long chain of equalities."""
    lines: list[str] = []
    for formula in re.split(r"\s*\\qquad(?! *\\text\{\w+\} *\\qquad)\s*", latex):
        links = formula.split(" = ") if len(formula) > 90 else [formula]
        for k, link in enumerate(links):
            piece = f" = {link}" if k else link
            if lines and (k == 1 or _is_open(lines[-1])):
                lines[-1] += piece if k else rf" \qquad {piece}"
            else:
                lines.append(piece.strip())
    return lines


def _is_open(latex: str) -> bool:
    pairs = [("{", "}"), ("(", ")"), (r"\left", r"\right"), (r"\begin", r"\end")]
    return any(latex.count(opening) > latex.count(closing) for opening, closing in pairs)


def wrapped(text: str, width: int) -> list[str]:
    """The lines of code or output that are not blank. A long one goes on, further indented."""
    lines = []
    for line in text.splitlines():
        lines += wrap(line, width, subsequent_indent=" " * (len(line) - len(line.lstrip()) + 8))
    return lines


def height(html: str) -> float:
    """About how many lines of a slide's ordinary type this takes. The browser does the last fit."""
    total = 0.0
    for tag, inner in re.findall(r"<(p|pre)\b[^>]*>(.*?)</\1>", html, re.S):
        text = unescape(re.sub(r"<.*?>|\\[a-z]+", "", inner))
        lines = 0.9 * len(text.splitlines()) if tag == "pre" else 1 + len(text) // 58
        total += lines + (1 if "frac" in inner else 0.4)
    return total + 2.5 * html.count(r"\[")


def even(items: list[str], most: int) -> list[list[str]]:
    """The items in as few groups of at most this size as will do, and of about equal size."""
    count = -(-len(items) // most)
    return [items[k * len(items) // count : (k + 1) * len(items) // count] for k in range(count)]
