"""Spoil each reference function in every small way, and see that its trials notice.

A mutant that agrees with the reference on many random arguments is taken to be right.
"""

import ast
import copy
import inspect

import numpy as np
import pytest

import forestedu as fe
from forestedu.practice.answers import same_result
from forestedu.practice.bank import exercises
from forestedu.practice.kinds import Function

SWAPS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE],
    ast.Gt: [ast.GtE, ast.Lt],
    ast.GtE: [ast.Gt, ast.LtE],
    ast.Eq: [ast.NotEq],
    ast.NotEq: [ast.Eq, ast.Gt, ast.Lt],
    ast.NotIn: [ast.In],
    ast.Add: [ast.Sub],
    ast.Sub: [ast.Add],
    ast.Mult: [ast.Div],
    ast.Div: [ast.Mult, ast.FloorDiv],
    ast.Pow: [ast.Mult],
    ast.Mod: [ast.FloorDiv],
}
OTHERS = {"min": "max", "max": "min", "argmax": "argmin", "sum": "max", "mean": "median"}


def variants(node):
    """Source texts that could stand for this node, each slightly wrong."""
    text = ast.unparse(node)
    if isinstance(node, ast.Compare | ast.BinOp):
        is_sum = isinstance(node, ast.BinOp)
        for swap in SWAPS.get(type(node.op if is_sum else node.ops[0]), []):
            other = copy.deepcopy(node)
            other.op, other.ops = swap(), [swap()]
            yield ast.unparse(other)
    elif isinstance(node, ast.Constant) and type(node.value) in (int, float):
        step = 1 if isinstance(node.value, int) else 0.1
        yield from (f"{text} + {step}", f"{text} - {step}")
    elif isinstance(node, ast.Constant) and isinstance(node.value, bool):
        yield f"not {text}"
    elif text == "np.inf":
        yield from ("0.5", "0")
    elif isinstance(node, ast.Attribute) and node.attr in OTHERS:
        yield f"{ast.unparse(node.value)}.{OTHERS[node.attr]}"


def mutants(function):
    """Each mutant's source, and the mutant."""
    tree = ast.parse(inspect.getsource(function))
    changes = []
    for node in ast.walk(tree):
        changes += [(node, text) for text in variants(node)]
        if isinstance(node, ast.For | ast.comprehension):
            items = f"list({ast.unparse(node.iter)})"
            changes += [(node.iter, f"{items}[1:]"), (node.iter, f"{items}[:-1]")]
    for node, text in changes:
        changed = copy.deepcopy(tree, {id(node): ast.parse(text, mode="eval").body})
        names = dict(function.__globals__)
        exec(source := ast.unparse(changed), names)
        yield source, names[function.__name__]


def ints(rng, high, size):
    return rng.integers(high, size=size)


def a_column(rng):
    """Values and classes with one cheapest threshold: the exercise leaves ties open."""
    while True:
        x, y = ints(rng, 9, 9), ints(rng, rng.integers(2, 5), 9)
        sides = [
            [np.bincount(y[s], minlength=4) for s in (x <= t, x > t)] for t in np.unique(x)[:-1]
        ]
        *_, second, best = sorted([-2, -1, *map(fe.gain, sides)])
        if best - second > 1e-9:
            return x, y


def a_tree(rng, depth=3):
    if depth == 0 or rng.random() < 0.2:
        return int(rng.integers(3))
    question = {"feature": int(rng.integers(2)), "threshold": int(rng.integers(4))}
    return question | {answer: a_tree(rng, depth - 1) for answer in ("yes", "no")}


class Stump:
    def __init__(self, rng):
        self.feature, self.threshold = rng.integers(2), rng.normal()

    def predict(self, X):
        return (X[:, self.feature] > self.threshold).astype(int)


def a_forest(rng):
    samples = [rng.permutation(8)[ints(rng, 6, 8)] for _ in range(4)]
    return [Stump(rng) for _ in samples], samples, rng.normal(size=(8, 2)), ints(rng, 2, 8)


ARGUMENTS = {
    "best-round": lambda r: (ints(r, 9, 3), 4, 0.5, ints(r, 9, (4, 3)) - 4),
    "auc-by-pairs": lambda r: (r.permutation(6) % 2, ints(r, 4, 6)),
    "target-codes": lambda r: (ints(r, 3, 7), ints(r, 9, 7), int(r.integers(3))),
    "folds-by-group": lambda r: (ints(r, 9, 8).tolist(), int(r.integers(2, 4))),
    "weighted-quantile": lambda r: (
        r.permutation(4),
        r.multinomial(8, [0.25] * 4) / 8,
        r.integers(1, 8) / 8,
    ),
    "dependence-function": lambda r: (lambda X: X.prod(axis=1), r.random((3, 3)), 1, r.random(3)),
    "project-samples": lambda r: (4, 40, int(r.integers(99))),
    "project-trees": lambda r: (r.random((6, 2)), ints(r, 2, 6), ints(r, 6, (2, 6)), 1),
    "project-vote": lambda r: a_forest(r)[::2],
    "project-oob": a_forest,
    "project-importance": lambda r: (*a_forest(r), int(r.integers(2))),
    "tree-as-code": lambda r: (r.integers(40, 60) / 20, r.integers(30, 40) / 20),
    "gini-function": lambda r: ((ints(r, 9, r.integers(1, 6)) + 1).tolist(),),
    "best-split": a_column,
    "predict-one-row": lambda r: (a_tree(r), ints(r, 4, 2).tolist()),
    "add-distance": lambda r: (r.normal(size=(3, 2)),),
    "step-predict": lambda r: (int(r.integers(8)), [1, 3, 6], r.random(4).tolist()),
    "rows-to-fit": lambda r: (int(r.integers(4, 12)), 4, int(r.integers(4))),
    "cheapest-size": lambda r: (ints(r, 8, 4) / 8, r.permutation(6)[:4] + 1, r.integers(3) / 8),
    "bootstrap-sample": lambda r: (
        np.c_[range(300), range(300)],
        np.arange(300) % 3,
        r.integers(99),
    ),
    "offer-features": lambda r: (9, int(r.integers(1, 10)), int(r.integers(99))),
    "oob-vote": lambda r: (int(r.integers(4)), ints(r, 3, 5), ints(r, 4, (5, 4))),
    "permutation-importance": lambda r: (
        lambda X: (X.sum(axis=1) > 0).astype(int),
        r.normal(size=(6, 3)),
        ints(r, 2, 6),
        r.permutation(6),
    ),
    "regression-round": lambda r: (r.dirichlet([1] * 3), ints(r, 2, 3), ints(r, 3, 3), r.random()),
    "balanced-accuracy": lambda r: (ints(r, 3, 8), ints(r, 3, 8)),
}


def differs(exercise, mutant, arguments):
    try:
        result = mutant(*copy.deepcopy(arguments))
        if exercise.judge:
            return bool(exercise.judge(result, *arguments))
    except Exception:
        return True
    return not same_result(result, exercise.answer(*arguments))


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("id", [id for id, e in exercises().items() if isinstance(e, Function)])
def test_the_trials_reject_every_mutant_that_differs(id):
    exercise, rng = exercises()[id], np.random.default_rng(0)
    arguments = [ARGUMENTS[id](rng) for _ in range(300)]
    assert not any(differs(exercise, exercise.answer, case) for case in arguments)
    passing = {source: m for source, m in mutants(exercise.answer) if fe.check(id, m)}
    wrong = [s for s, m in passing.items() if any(differs(exercise, m, c) for c in arguments)]
    assert not wrong, "\n\n".join(wrong)


def test_the_mutants_include_the_slips_that_students_make():
    sources = "".join(source for source, _ in mutants(exercises()["best-split"].answer))
    assert "/ 2)[:-1]:" in sources
    assert "(None, 0.5)" in sources
