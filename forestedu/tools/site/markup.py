"""The lessons' Markdown, for a reader who has no notebook."""

import re
from html import escape
from typing import Any

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

IN_NOTEBOOK = re.compile(r'(?:> )?<span class="in-notebook">.*?</span>', re.S)


def _for_mathjax(latex: str, options: dict[str, Any]) -> str:
    return rf"\[{escape(latex)}\]" if options["display_mode"] else rf"\({escape(latex)}\)"


MARKDOWN = (
    MarkdownIt().enable("table").use(dollarmath_plugin, double_inline=True, renderer=_for_mathjax)
)
to_html = MARKDOWN.render
