"""Sentences and small tables, as HTML and as plain text. A student's names stay text in both."""

from collections.abc import Iterable
from html import escape
from typing import Any, TypeAlias

import pandas as pd

Block: TypeAlias = str | pd.DataFrame  # a table's cells are already text


class Strong(str):
    """A sentence to be set in bold."""


def written(value: Any, figures: int = 7) -> str:
    """A number, a date or a time of day as people write it: 95,230 and not 9.523e+04."""
    if isinstance(value, pd.Timedelta):
        return str(value).removeprefix("0 days ")
    if not isinstance(value, float):
        return str(value).removesuffix(" 00:00:00")
    if abs(value) < 10 ** (figures - 1) or abs(value) > 1e15:
        return f"{value:.{figures}g}" if abs(value) < 10_000 else f"{value:,.{figures}g}"
    return f"{value:,.0f}"


def as_plain(blocks: Iterable[Block]) -> str:
    """The blocks with their tables lined up by spaces."""
    lines = []
    for block in blocks:
        rows = [[block]] if isinstance(block, str) else [list(block.columns), *block.to_numpy()]
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        lines += ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
    return "\n".join(lines)


def as_html(blocks: Iterable[Block]) -> str:
    """The blocks, escaped, inside the classes that keep MathJax away from any $ sign."""
    parts = []
    for block in blocks:
        if isinstance(block, str):
            parts.append(f"<p>{_tag('b' if isinstance(block, Strong) else 'span', block)}</p>")
        else:
            rows = [("th", block.columns), *(("td", row) for row in block.to_numpy())]
            head, *body = (
                f"<tr>{''.join(_tag(tag, cell) for cell in row)}</tr>" for tag, row in rows
            )
            parts += ['<table style="margin-left:0"><thead>', head, "</thead>", *body, "</table>"]
    return f'<div class="tex2jax_ignore mathjax_ignore">{"".join(parts)}</div>'


def _tag(tag: str, text: str) -> str:
    style = "text-align:left;white-space:pre-wrap;overflow-wrap:break-word;max-width:32em"
    return f'<{tag} style="{style}">{escape(text, quote=False)}</{tag}>'
