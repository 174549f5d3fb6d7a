"""Sentences and small tables, as HTML and as plain text. A student's names stay text in both."""

from collections.abc import Iterable
from html import escape
from typing import TypeAlias

import pandas as pd

Block: TypeAlias = str | pd.DataFrame  # a table's cells are already text


class Strong(str):
    """A sentence to be set in bold."""


def as_plain(blocks: Iterable[Block]) -> str:
    """The blocks with their tables lined up by spaces."""
    lines = []
    for block in blocks:
        if isinstance(block, str):
            lines.append(block)
            continue
        rows = [list(block.columns), *block.to_numpy()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(lines)


def as_html(blocks: Iterable[Block]) -> str:
    """The blocks, escaped, inside the classes that keep MathJax away from any $ sign."""
    parts = []
    for block in blocks:
        if isinstance(block, str):
            parts.append(f"<p>{_tag('b' if isinstance(block, Strong) else 'span', block)}</p>")
            continue
        rows = [("th", block.columns), *(("td", row) for row in block.to_numpy())]
        lines = ["".join(_tag(tag, cell) for cell in row) for tag, row in rows]
        body = "".join(f"<tr>{line}</tr>" for line in lines[1:])
        parts.append(f'<table style="margin-left:0"><thead><tr>{lines[0]}</tr></thead>')
        parts.append(f"<tbody>{body}</tbody></table>")
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _tag(tag: str, text: str) -> str:
    style = "text-align:left;white-space:pre-wrap;overflow-wrap:break-word;max-width:32em"
    return f'<{tag} style="{style}">{escape(text, quote=False)}</{tag}>'
