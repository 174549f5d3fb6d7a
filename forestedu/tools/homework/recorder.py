"""`record` shows an answer in the form that the marker reads. It does not know what is right."""

import json
from datetime import datetime, timezone

import numpy as np

FORMS: dict[str, tuple[str, int]] = {}  # for each question, the kind of value and how many


def record(question: str, answer: object) -> None:
    kind, count = FORMS[question]
    if answer is ...:
        print(f"Not answered yet: {question}. Replace ... with your answer, and run the cell.")
        return
    try:
        given = np.ravel(list(answer) if isinstance(answer, set) else np.asarray(answer)).tolist()
        values = [_usable(value, kind) for value in given]
    except (TypeError, ValueError, OverflowError):
        values = []
    if len(values) != count:
        wanted = f"one {kind}" if count == 1 else f"a list of {count} values, each a {kind}"
        print(f"NOT recorded: {question} needs {wanted}, and you gave {answer!r:.80}")
        return
    now = datetime.now(timezone.utc)  # noqa: UP017
    shown = json.dumps(values[0] if count == 1 else values, ensure_ascii=False)
    print(f"Recorded {question} at {now:%Y-%m-%d %H:%M:%S} UTC: {shown}")


def _usable(value: str | float, kind: str) -> str | float:
    if kind == "number" and not isinstance(value, bool) and np.isfinite(float(value)):
        return float(f"{float(value):.10g}")
    if kind == "word" and isinstance(value, str) and value.strip():
        return value.strip()
    letter = str(value).strip().upper()
    if kind.startswith("letter") and len(letter) == 1 and "A" <= letter <= kind[-1]:
        return letter
    raise ValueError(value)
