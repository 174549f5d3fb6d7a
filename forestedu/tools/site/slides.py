"""A lesson's deck for reveal.js, made from the lesson once it has been run.

A slide shows a question, a definition, a derivation or a result. The prose that explains it goes
into the speaker's notes.
"""

from dataclasses import dataclass, field
from html import escape
from string import Template

from nbformat import NotebookNode

from ...practice.kinds import Question, Value
from ...practice.quizzes import as_html
from ..predictions import EXPLANATION, predicted
from .markup import MARKDOWN, to_html
from .pages import exercise_of
from .pieces import even, formula_lines, height, paragraphs, sentences, wrapped

LETTERS = 330  # of text on one slide
WIDTH, LINES = 84, 15  # of output
CODE_WIDTH, CODE_LINES = 78, 20
ROOM = 12  # lines of ordinary type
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
    is_answered: bool = False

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
    title, opening, *_ = paragraphs(lesson.cells[0].source)
    heading = title.lstrip("# ")
    slides = _told(heading, opening, "title")
    for cell, is_predicted in zip(lesson.cells[1:], predicted(lesson.cells)[1:], strict=True):
        if cell.cell_type == "markdown":
            heading = _add_text(slides, heading, cell.source)
        elif cell.source.startswith("fe.quiz("):
            slides += [slide for question in quiz for slide in _asked(question)]
        elif exercise := exercise_of(cell):
            if isinstance(exercise, Value):
                _add_after(slides, _worked(heading, f"**Solution.** {exercise.solution}"))
        elif cell.outputs:
            _add_after(slides, _results(heading, cell, is_predicted))
        elif "import forestedu" not in cell.source:
            _add_after(slides, _code(heading, cell.source))
    return PAGE.substitute(
        title=escape(title.lstrip("# ")), slides="\n".join(map(Slide.html, slides))
    )


def _add_text(slides: list[Slide], heading: str, source: str) -> str:
    """Add a cell's slides and notes. Returns the heading that holds after it."""
    texts = paragraphs(source)
    folded = (
        len(paragraphs(source.partition("</details>")[0])) if source.startswith(EXPLANATION) else 0
    )
    shown_whole = len(texts) if source.startswith("**Exercise") else folded
    for k, text in enumerate(texts):
        before, after = ["", *texts][k], [*texts, ""][k + 1]
        # A paragraph is shown if it comes first or last, has a bold term, or goes with a formula.
        is_key = before.startswith(("#", "$$")) or "**" in text or after.startswith(("$$", "|"))
        if text.startswith("#"):
            heading = text.lstrip("# ")
            if heading == "Going further":
                slides.append(Slide(heading, [""], "title"))
        elif heading == "Sources" or text.startswith("Next:"):
            continue
        elif text.startswith("```"):
            _add_after(slides, _code(heading, MARKDOWN.parse(text)[0].content))
        elif text.startswith("|"):
            head, rule, *rows = text.splitlines()
            slides += [
                Slide(heading, [to_html("\n".join([head, rule, *part]))], "table")
                for part in even(rows, max(1, min(7, LETTERS * len(rows) // len(text))))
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
    lines, last = formula_lines(text.strip("$ \n")), slides[-1]
    is_full = len(last.steps) > 1 and len("".join(last.steps)) + 130 * len(lines) > 1.6 * LETTERS
    is_leading = last.kind == "text" and not last.is_answered
    if is_full or not is_leading:
        slides.append(Slide(heading, []))
        while is_leading and len(last.steps) > 1 and len("".join(slides[-1].steps)) < 60:
            slides[-1].steps.insert(0, last.steps.pop())
    slides[-1].steps += [to_html(f"$${line}$$") for line in lines]


def _told(heading: str, text: str, kind: str = "text") -> list[Slide]:
    """A paragraph, a sentence at a time, on as few slides as will hold it."""
    steps = [to_html(sentence) for sentence in sentences(text)]
    groups = even(steps, max(1, len(steps) * LETTERS // max(len(text), 1)))
    whole = kind != "text" or text.startswith(("**Exercise", "**Try"))
    return [Slide(heading, ["".join(group)] if whole else group, kind) for group in groups]


def _worked(heading: str, markdown: str) -> list[Slide]:
    """A calculation or a solution, a line at a time."""
    steps = [to_html(line) for text in paragraphs(markdown) for line in sentences(text)]
    most = max(1, int(len(steps) * ROOM / max(height("".join(steps)), 1)))
    return [Slide(heading, part) for part in even(steps, most)]


def _add_after(slides: list[Slide], results: list[Slide]) -> None:
    """A result appears under the words or the question that led to it, if there is room."""
    last = slides[-1]
    is_waiting = last.kind in ("text", "question") and not last.is_answered
    is_one_text = len(results) == 1 and results[0].kind != "shown"
    if is_waiting and is_one_text and results[0].heading == last.heading:
        steps = last.steps + results[0].steps
        if height("".join(steps)) <= ROOM:
            last.steps, last.is_answered = steps, True
            return
    slides += results


def _results(heading: str, cell: NotebookNode, is_predicted: bool) -> list[Slide]:
    """A slide for each picture, and for what the cell prints, under its code if that is short."""
    slides = []
    for output in cell.outputs:
        data = output.get("data", {})
        markdown = data.get("text/markdown", "")
        if 'class="fe-' in (html := data.get("text/html", "")) and "<table" not in html:
            slides.append(Slide(heading, [html], "shown"))
        elif markdown.startswith("```"):
            slides += _code(heading, MARKDOWN.parse(markdown)[0].content)
        elif markdown:
            slides += _worked(heading, markdown)
        elif lines := wrapped(output.get("text") or data.get("text/plain", ""), WIDTH):
            code = wrapped(cell.source, CODE_WIDTH)
            with_code = len(code) + 1.3 * len(lines) < LINES - 2 and not is_predicted
            above = _listing(code, "fe-code") if with_code else ""
            slides += [
                Slide(heading, [above + _listing(part)], "listing") for part in even(lines, LINES)
            ]
    return slides


def _code(heading: str, source: str) -> list[Slide]:
    parts = even(wrapped(source, CODE_WIDTH), CODE_LINES)
    return [Slide(heading, [_listing(part, "fe-code")], "listing") for part in parts]


def _asked(question: Question) -> list[Slide]:
    asked, options = f"<p><b>{as_html(question.text)}</b></p>", question.options
    listed = "".join(f"<li>{as_html(option.text)}</li>" for option in options)
    letter, right = next((chr(65 + k), o) for k, o in enumerate(options) if o.correct)
    answer = f"<p>{as_html(question.text)}</p><p><b>{letter}. {as_html(right.text)}</b></p>"
    answer += f"<p>{as_html(right.why)}</p>"
    notes = [f"<p>{as_html(o.text)}: {as_html(o.why)}</p>" for o in options if not o.correct]
    return [
        Slide("Quiz", [f'{asked}<ol type="A">{listed}</ol>'], "question"),
        Slide("Quiz: the answer", [answer], notes=notes),
    ]


def _listing(lines: list[str], kind: str = "") -> str:
    text = escape("\n".join(lines))
    return f'<pre class="{kind}">{text}</pre>'
