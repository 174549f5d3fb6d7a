"""What marking writes: tables for a gradebook, a page for each student, and a summary."""

import csv
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from html import escape
from io import StringIO
from statistics import mean, median

from ...practice.answers import typed
from ..printing import page, to_html
from .key import Paper
from .owners import Work
from .scoring import RIGHT, Score

STYLE = """
table.wide { margin-left: 0; width: 100% }
.wide th { font-weight: bold; text-align: left }
.wide td { vertical-align: top }
code { overflow-wrap: anywhere }
.reply { border-left: 4px solid #D55E00; padding-left: 0.8em }
.right { border-color: #009E73 }
body > h2 { font-size: 13pt; margin-top: 1.2em }
"""


@dataclass(frozen=True)
class Result:
    """`likeness` is a remark for the lecturer alone."""

    paper: Paper
    work: Work
    scores: dict[str, Score]
    likeness: str

    @property
    def total(self) -> str:
        return f"{sum(score.marks for score in self.scores.values()):g}"

    @property
    def out_of(self) -> int:
        return sum(task.marks for task in self.paper.tasks.values())

    @property
    def remarks(self) -> str:
        return " ".join(filter(None, [self.work.note, self.work.private, self.likeness])).strip()


def marks_table(results: list[Result]) -> str:
    rows = [["id", "name", "total", "out_of", "status", *results[0].scores, "note"]]
    for r in results:
        student, marks = r.paper.student, [f"{score.marks:g}" for score in r.scores.values()]
        rows += [
            [student.id, student.name, r.total, str(r.out_of), r.work.status, *marks, r.remarks]
        ]
    return _csv(rows)


def canvas_table(title: str, results: list[Result]) -> str:
    """Canvas wants its own columns first, and takes each further one for an assignment."""
    columns = list(results[0].paper.student.canvas)
    rows = [
        [*columns, title],
        ["Points Possible", *[""] * len(columns[1:]), str(results[0].out_of)],
    ]
    for r in results:
        rows.append([*(r.paper.student.canvas.get(column, "") for column in columns), r.total])
    return _csv(rows)


def _csv(rows: list[list[str]]) -> str:
    """A cell that a spreadsheet would run as a formula gets an apostrophe, to make it text."""
    text, signs = StringIO(), tuple("=+-@\t\r")
    safe = [
        ["'" + cell if cell.lstrip(" ").startswith(signs) else cell for cell in r] for r in rows
    ]
    csv.writer(text).writerows(safe)
    return text.getvalue()


def feedback(title: str, result: Result) -> str:
    student = result.paper.student
    parts = [
        f"<p>{escape(student.name)} ({escape(student.id)}): "
        f"<b>{result.total} of {result.out_of} marks</b>. {escape(result.work.note)}</p>"
    ]
    for name, score in result.scores.items() if result.work.answers else ():
        task, answer = result.paper.tasks[name], result.work.answers.get(name)
        reply = to_html(score.why)
        if answer and not answer.fault:
            given = score.detail or f"You answered {typed(answer.value)}."
            reply = f"<p>{escape(given)}</p>{reply}"
        if score.why != RIGHT:
            reply += "" if task.errors else f"<p>The answer is {escape(typed(task.answer))}.</p>"
            reply += to_html(task.solution)
        parts.append(
            f"<section><h2>{name}. {escape(task.title)}: {score.marks:g} of {task.marks}</h2>"
            f'{to_html(task.question)}<div class="reply{" right" * (score.why == RIGHT)}">'
            f"{reply}</div></section>"
        )
    return page(f"{title}: feedback", "\n".join(parts), STYLE)


def summary(title: str, results: list[Result], strays: list[str]) -> str:
    parts = [f"<p>{escape(overview(results))}</p>"]
    if marked := _marked(results):
        rows = sorted(_question_row(name, marked) for name in marked[0].scores)
        heads = ["Mean", "Question", "What went wrong, and for how many"]
        parts += ["<h2>Questions, the hardest first</h2>", _table(heads, (r for _, r in rows))]
    noted = [
        map(escape, (r.paper.student.id, r.paper.student.name, r.work.status, r.remarks))
        for r in results
        if r.remarks
    ]
    if noted:
        parts += ["<h2>To look at</h2>", _table(["Id", "Name", "Status", "Note"], noted)]
    if strays:
        parts += [
            "<h2>Files of no one student</h2>",
            _table(["File"], ([escape(s)] for s in strays)),
        ]
    return page(f"{title}: summary", "\n".join(parts), STYLE)


def overview(results: list[Result]) -> str:
    counts = Counter(result.work.status for result in results)
    text = f"{len(results)} students: {', '.join(f'{n} {s}' for s, n in counts.most_common())}."
    if totals := [float(result.total) for result in _marked(results)]:
        text += f" Of those with answers, the median is {median(totals):g} of {results[0].out_of}."
    return text


def _marked(results: list[Result]) -> list[Result]:
    return [result for result in results if result.work.status in ("marked", "repeated")]


def _question_row(name: str, results: list[Result]) -> tuple[float, list[str]]:
    task, scores = results[0].paper.tasks[name], [result.scores[name] for result in results]
    share = mean(score.marks for score in scores) / task.marks
    faults = Counter(score.why for score in scores if score.why != RIGHT).most_common(4)
    listed = "".join(to_html(f"**{count}:** {why}") for why, count in faults)
    return share, [f"{share:.0%}", f"{name}. {escape(task.title)}", listed]


def _table(heads: Sequence[str], rows: Iterable[Iterable[str]]) -> str:
    head = "".join(f"<th>{cell}</th>" for cell in heads)
    body = "\n".join(f"<tr>{''.join(f'<td>{cell}</td>' for cell in row)}</tr>" for row in rows)
    return f'<table class="wide"><tr>{head}</tr>\n{body}</table>'
