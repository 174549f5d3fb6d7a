"""An exercise on a page with no Python: a box with the notebook's rules, a hint and a solution."""

import json
from html import escape

from ...practice.kinds import Exercise, Explanation, Value
from ...practice.rules import rules
from .markup import to_html

HELP = "The hint and the solution are below."
NEEDS_PYTHON = "This one needs Python, and is checked in the notebook at the top of the page."


def answer_box(exercise: Value) -> str:
    """A form for answers.js. Each reply is in it once, hidden until its rule fits."""
    table = rules(exercise, HELP)
    replies = list(dict.fromkeys(rule.reply for rule in table))
    values = exercise.answer if isinstance(exercise.answer, list) else [exercise.answer]
    one, many = ("A word", "words") if isinstance(values[0], str) else ("A number", "numbers")
    wanted = one if len(values) == 1 else f"{len(values)} {many}, with commas between"
    facts = {
        "anyOrder": exercise.any_order,
        "rules": [[rule.patterns, replies.index(rule.reply)] for rule in table],
        "size": len(values),
        "words": many == "words",
    }
    replies += [f"**Not yet.** That is not the answer. {HELP}"]
    replies += [f"**Not yet.** This one needs {wanted.lower()}. Write decimals with a point."]
    hidden = "".join(f"<div hidden>{to_html(reply)}</div>" for reply in replies)
    return (
        f'<form class="fe-answer" id="answer-{exercise.id}" '
        f'data-rules="{escape(json.dumps(facts))}">'
        f'<input aria-label="Your answer" placeholder="{wanted}" autocomplete="off" '
        'autocapitalize="off"> <button>Check</button>'
        f'<div class="fe-replies" aria-live="polite">{" ".join(hidden.split())}</div></form>'
    )


def on_a_page(exercise: Exercise) -> str:
    """The Markdown that takes the place of an exercise's check."""
    parts = [
        f'<details class="fe-help"><summary>{title}</summary>\n\n{note}\n\n</details>'
        for title, note in {"Hint": exercise.hint, "Solution": exercise.worked}.items()
    ]
    if isinstance(exercise, Value):
        parts.insert(0, answer_box(exercise))
    elif not isinstance(exercise, Explanation):
        parts.insert(0, f"*{NEEDS_PYTHON}*")
    return "\n\n".join(parts)
