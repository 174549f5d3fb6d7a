"""A lesson's deck for reveal.js, made from the lesson once it has been run.

A slide shows a question, a definition, a derivation or a result. The prose that explains it goes
into the speaker's notes.
"""

import re
from dataclasses import dataclass, field
from html import escape
from string import Template
from textwrap import wrap

from nbformat import NotebookNode

from ...practice.kinds import Question, Value
from ...practice.quizzes import as_html
from ..predictions import EXPLANATION, predicted
from .markup import IN_NOTEBOOK, MARKDOWN, to_html
from .pages import exercise_of

LETTERS = 330  # of text on one slide
WIDTH = 84  # letters in a line of output
LINES = 13  # of code, of output or of a table
_SENTENCE_END = re.compile(r"(?<=[.?!])(?<!\b[A-Z]\.)\s+(?=[A-Z*`$(]|scikit)")
_NOT_SHOWN = re.compile(r"<!--.*?-->|</?details>|<summary>.*?</summary>", re.S)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^\s()]+\)")
PAGE = Template("""\
<!doctype html>
<html lang="en"><head><meta charset="utf-8"><title>$title</title>
<meta name="viewport" content="width=device-width, initial-scale=1">
<link rel="icon" href="_static/icon.svg">
<link rel="stylesheet" href="_static/reveal.css"><link rel="stylesheet" href="_static/view.css">
<link rel="stylesheet" href="_static/slides.css"></head>
<body><div class="reveal"><div class="slides">
$slides
</div></div>
<script src="_static/reveal.js"></script><script src="_static/notes.js"></script>
<script src="_static/view.js"></script><script src="_static/explorers.js"></script>
<script src="_static/slides.js"></script><script src="_static/tex-svg-full.js"></script>
</body></html>
""")


@dataclass
class Slide:
    """A heading, and pieces of HTML that appear one at a time."""

    heading: str
    steps: list[str]
    kind: str = "text"
    notes: list[str] = field(default_factory=list)

    def html(self) -> str:
        first, *later = self.steps
        steps = first + "".join(f'<div class="fragment">{step}</div>' for step in later)
        heading, notes = MARKDOWN.renderInline(self.heading), "".join(self.notes)
        return (
            f'<section class="fe-{self.kind}"><h2>{heading}</h2><div class="fe-body">{steps}</div>'
            f'<aside class="notes">{notes}</aside></section>'
        )


def deck(lesson: NotebookNode, quiz: list[Question]) -> str:
    """The page of slides. The lesson's figures must already be files."""
    title, opening, *_ = _paragraphs(lesson.cells[0].source)
    heading = title.lstrip("# ")
    slides = _told(heading, opening, "title")
    for cell, is_predicted in zip(lesson.cells[1:], predicted(lesson.cells)[1:], strict=True):
        if cell.cell_type == "markdown":
            heading = _add_text(slides, heading, cell.source)
        elif cell.source.startswith("fe.quiz("):
            slides += [slide for question in quiz for slide in _asked(question)]
        elif exercise := exercise_of(cell):
            if isinstance(exercise, Value):
                slides += _told("Solution", exercise.solution)
        else:
            slides += _results(heading, cell, is_predicted)
    return PAGE.substitute(
        title=escape(title.lstrip("# ")), slides="\n".join(map(Slide.html, slides))
    )


def _add_text(slides: list[Slide], heading: str, source: str) -> str:
    """Add a cell's slides and notes. Returns the heading that holds after it."""
    paragraphs = _paragraphs(source)
    folded = (
        len(_paragraphs(source.partition("</details>")[0])) if source.startswith(EXPLANATION) else 0
    )
    shown_whole = len(paragraphs) if source.startswith("**Exercise") else folded
    for k, text in enumerate(paragraphs):
        before, after = ["", *paragraphs][k], [*paragraphs, ""][k + 1]
        # A paragraph is shown if it comes first or last, has a bold term, or goes with a formula.
        is_key = before.startswith(("#", "$$")) or "**" in text or after.startswith(("$$", "|"))
        if text.startswith("#"):
            heading = text.lstrip("# ")
            if heading == "Going further":
                slides.append(Slide(heading, [""], "title"))
        elif heading == "Sources" or text.startswith(("Next:", "```")):
            continue
        elif text.startswith("|"):
            head, rule, *rows = text.splitlines()
            slides += [
                Slide(heading, [to_html("\n".join([head, rule, *part]))], "table")
                for part in _even(rows, max(1, min(7, LETTERS * len(rows) // len(text))))
            ]
        elif text.startswith("$$"):
            _add_formula(slides, heading, text)
        elif k < shown_whole or is_key or not (before and after) or heading == "In practice":
            slides += _told(heading, text, "question" if text.startswith("**Predict") else "text")
        else:
            slides[-1].notes.append(to_html(text))
    return heading


def _add_formula(slides: list[Slide], heading: str, text: str) -> None:
    """A formula follows the words that lead to it, and each line of it is a step."""
    lines, last = _lines_of(text.strip("$ \n")), slides[-1]
    is_full = len(last.steps) > 1 and len("".join(last.steps)) + 130 * len(lines) > 1.6 * LETTERS
    if is_full or last.kind != "text":
        slides.append(Slide(heading, []))
        while last.kind == "text" and len(last.steps) > 1 and len("".join(slides[-1].steps)) < 60:
            slides[-1].steps.insert(0, last.steps.pop())
    slides[-1].steps += [to_html(f"$${line}$$") for line in lines]


def _lines_of(latex: str) -> list[str]:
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


def _told(heading: str, text: str, kind: str = "text") -> list[Slide]:
    """A paragraph, a sentence at a time, on as few slides as will hold it."""
    sentences = [""]
    for part in _SENTENCE_END.split(text):
        # A label goes with what it labels, and no span of maths, code or emphasis is cut.
        is_open = any(sentences[-1].count(mark) % 2 for mark in ("$", "`", "**"))
        if is_open or len(sentences[-1]) < 25:
            sentences[-1] += " " + part
        else:
            sentences.append(part)
    groups = _even(sentences, max(1, len(sentences) * LETTERS // max(len(text), 1)))
    steps = [[to_html(sentence.strip()) for sentence in group] for group in groups]
    whole = kind != "text" or text.startswith(("**Exercise", "**Try"))
    return [Slide(heading, ["".join(group)] if whole else group, kind) for group in steps]


def _results(heading: str, cell: NotebookNode, is_predicted: bool) -> list[Slide]:
    """A slide for each picture, and for what the cell prints, under its code if that is short."""
    slides = []
    for output in cell.outputs:
        data = output.get("data", {})
        if 'class="fe-' in (html := data.get("text/html", "")) and "<table" not in html:
            slides.append(Slide(heading, [html], "shown"))
        elif (markdown := data.get("text/markdown", "")) and not markdown.startswith("```"):
            slides += [
                Slide(heading, [to_html(line) for line in part])
                for part in _even(markdown.split("\n\n"), 4)
            ]
        elif lines := (output.get("text") or data.get("text/plain", "")).rstrip().splitlines():
            lines = [
                part for line in lines for part in wrap(line, WIDTH, subsequent_indent=" " * 8)
            ]
            code = [line for line in cell.source.splitlines() if line.strip()]
            with_code = (
                sum(1 + len(line) // 66 for line in code) + 1.3 * len(lines) < LINES
                and not markdown
                and not is_predicted
            )
            above = [_listing(code, "fe-code")] if with_code else []
            slides += [
                Slide(heading, [*above, _listing(part)], "listing")
                for part in _even(lines, LINES + 2)
            ]
    return slides


def _asked(question: Question) -> list[Slide]:
    asked, options = f"<p><b>{as_html(question.text)}</b></p>", question.options
    listed = "".join(f"<li>{as_html(option.text)}</li>" for option in options)
    letter, right = next((chr(65 + k), o) for k, o in enumerate(options) if o.correct)
    answer = f"<p><b>{letter}. {as_html(right.text)}</b></p><p>{as_html(right.why)}</p>"
    notes = [f"<p>{as_html(o.text)}: {as_html(o.why)}</p>" for o in options if not o.correct]
    return [
        Slide("Quiz", [f'{asked}<ol type="A">{listed}</ol>'], "question"),
        Slide("Quiz: the answer", [answer], notes=notes),
    ]


def _paragraphs(source: str) -> list[str]:
    text = _LINK.sub(r"\1", _NOT_SHOWN.sub("", IN_NOTEBOOK.sub("", source)))
    lines = text.splitlines()
    blocks = (token.map for token in MARKDOWN.parse(text) if token.level == 0 and token.map)
    return ["\n".join(lines[start:end]).strip() for start, end in blocks]


def _listing(lines: list[str], kind: str = "") -> str:
    text = escape("\n".join(lines))
    return f'<pre class="{kind}">{text}</pre>'


def _even(items: list[str], most: int) -> list[list[str]]:
    """The items in as few groups of at most this size as will do, and of about equal size."""
    count = -(-len(items) // most)
    return [items[k * len(items) // count : (k + 1) * len(items) // count] for k in range(count)]
