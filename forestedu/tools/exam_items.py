"""An exam's questions. A row holds one question in each of its versions, all of equal marks."""

from base64 import b64encode
from html import escape
from io import BytesIO
from random import Random
from string import ascii_uppercase
from typing import NamedTuple

import numpy as np
from matplotlib.figure import Figure
from sklearn.tree import DecisionTreeClassifier

from ..plots.diagram import tree_diagram
from ..practice.answers import typed
from ..practice.bank import quizzes
from ..practice.drills import drill
from ..practice.kinds import Exercise, Question, Value
from ..practice.problems import KINDS
from ..practice.problems.parts import Problem, step
from ..practice.quizzes import as_html
from ..practice.working import Working
from ..trees.nodes import Tree, read_tree
from .printing import outcome, steps, to_html

MOST_METHOD_MARKS = 3


class Item(NamedTuple):
    """`question` and `scheme` are HTML, and `room` is the height left to write in, in mm."""

    title: str
    question: str
    scheme: str
    marks: int
    room: int
    has_line: bool = True  # for a short final answer


def drill_rows(lessons: list[int], versions: int, rng: Random) -> list[list[Item]]:
    """Every kind of drill in the lessons."""
    rows = []
    for name, kind in KINDS.items():
        if kind.lesson not in lessons:
            continue
        asked = [_drawn(name, rng)]
        while len(asked) < versions:  # students who sit side by side get different answers
            question, problem = _drawn(name, rng)
            if abs(problem.working.value - asked[-1][1].working.value) > 2 * problem.within:
                asked.append((question, problem))
        lengths = [len(problem.working.steps) for _, problem in asked]
        method, room = min(*lengths, MOST_METHOD_MARKS), 20 + 10 * max(lengths)
        rows.append([Item(kind.title, q, _scheme(p, method), method + 1, room) for q, p in asked])
    return rows


def _drawn(kind: str, rng: Random) -> tuple[str, Problem]:
    """A problem, and its question as HTML. On paper, the tree to read is a picture."""
    if kind == "read-tree":
        return _drawn_tree(rng)
    drawn = drill(kind, rng.getrandbits(128))
    return to_html(drawn.question), drawn.problem


def _scheme(problem: Problem, method: int) -> str:
    """The steps, shared out among the method marks, and then the mark for the answer."""
    groups = np.array_split(np.array(problem.working.steps, object), method)
    parts = [("M1", steps(group)) for group in groups] + [("A1", outcome(problem))]
    return "".join(f'<div class="method"><b>{m}</b><div>{html}</div></div>' for m, html in parts)


def _drawn_tree(rng: Random) -> tuple[str, Problem]:
    """A picture of a fitted tree, and a row to follow through it."""
    while True:
        X = np.array([rng.choices(range(0, 20, 2), k=2) for _ in range(120)])
        y = ["A" if rng.gauss(a - b, 9) > 0 else "B" for a, b in X]
        model = DecisionTreeClassifier(max_depth=3, max_leaf_nodes=5, min_samples_leaf=10)
        tree = read_tree(model.fit(X, y), ["width", "height"])
        row = rng.choices(range(1, 19), k=2)
        *_, parent, leaf = tree.path(row)
        shares = [round(node.value[0], 2) for node in tree.root.leaves()]
        if len(set(shares)) == len(shares) and 0 < leaf.value[0] < 1 and leaf.value[0] != 0.5:
            break
    (a, b), share = leaf.counts, leaf.value[0]
    lines = (
        rf"\text{{the row reaches the leaf with counts }} {a} \text{{ and }} {b}",
        step("probability", f"{a} / ({a} + {b})", share),
    )
    problem = Problem(
        "Each leaf of this tree counts its training rows of class A and of class B. What "
        f"probability of class A does the tree give to a row of width {row[0]} and height "
        f"{row[1]}? Mark the row's path, and give three decimal places.",
        "Follow the row to its leaf.",
        Working(lines, share),
        [(1 - share, "That is the probability of class B.")]
        + [
            (n.value[0], "That errs at the last question.")
            for n in parent.children
            if n is not leaf
        ],
    )
    return to_html(problem.question) + _picture(tree), problem


def _picture(tree: Tree) -> str:
    figure, svg = Figure(figsize=(6.6, 3.2)), BytesIO()
    tree_diagram(figure.add_axes((0, 0, 1, 1)), tree)
    figure.savefig(svg, format="svg")
    source = f"data:image/svg+xml;base64,{b64encode(svg.getvalue()).decode()}"
    return f'<img alt="{escape(repr(tree))}" src="{source}">'


def concepts(lessons: list[int], count: int, versions: int, rng: Random) -> list[list[Question]]:
    """Quiz questions, spread over the lessons. A row's versions come from the same lesson."""
    pools = [rng.sample(quiz, len(quiz)) for n, quiz in quizzes().items() if n in lessons]
    rng.shuffle(pools)
    places = [(pool, k) for pool in pools for k in range(len(pool))]
    if not 0 <= count <= len(places):
        raise ValueError(f"--concepts must be from 0 to {len(places)} here, got {count}")
    places.sort(key=lambda place: place[1])
    return [[pool[(k + v) % len(pool)] for v in range(versions)] for pool, k in places[:count]]


def choice(question: Question, rng: Random) -> Item:
    options = rng.sample(question.options, len(question.options))
    listed = "".join(f"<li>{as_html(option.text)}</li>" for option in options)
    right = [option.correct for option in options].index(True)
    scheme = f"<p><b>A1 Answer: {ascii_uppercase[right]}.</b> {as_html(options[right].why)}</p>"
    return Item("Choose one", f"<p>{as_html(question.text)}</p><ol>{listed}</ol>", scheme, 1, 8)


def own_exercise(exercise: Exercise) -> Item:
    scheme, marks = to_html(exercise.solution), exercise.marks
    if not isinstance(exercise, Value):
        scheme = f"<p><b>Up to {marks} for these points, in any words:</b></p>{scheme}"
        room = min(20 + 15 * marks, 200)
        return Item("Explain", to_html(exercise.question), scheme, marks, room, has_line=False)
    scheme = f"<p><b>Up to {marks - 1} for this method:</b></p>" * (marks > 1) + scheme
    scheme += f"<p><b>A1 Answer: {escape(typed(exercise.answer))}</b></p>"
    scheme += "".join(to_html(f"`{typed(v)}`: {why}") for v, why in exercise.mistakes.items())
    return Item("Work out", to_html(exercise.question), scheme, marks, min(15 * marks, 200))
