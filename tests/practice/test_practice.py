"""What checking promises, on small made-up exercises and then over the whole question bank."""

import math
import sys
from collections import Counter
from decimal import Decimal
from fractions import Fraction

import numpy as np
import pandas as pd
import pytest
from bs4 import BeautifulSoup
from scipy.stats import norm

import forestedu as fe
from forestedu.practice.bank import banks, exercises, quizzes
from forestedu.practice.checking import check_function, check_value
from forestedu.practice.kinds import Explanation, Function, Question, Value
from forestedu.practice.quizzes import Quiz

# What the quizzes must test. A question's `covers` names these as "bagging-1", "bagging-2", ...
STATEMENTS = {
    "bagging": [
        "it averages fits to bootstrap samples",
        "it cannot cure underfitting",
        "it suits deep trees",
        "a bootstrap tree has no less bias than a plain one",
        "least squares gains almost nothing",
        "a vote can gain more than the variance suggests",
        "no tree depends on another's errors",
        "a full tree has no training error and a high variance",
    ],
    "variance": [
        "a sum has B variances and B(B − 1) covariances",
        "the second term falls as 1/B",
        "100 uncorrelated trees remove 99%",
        "two negatively correlated models get below σ²/2",
        "the floor is ρσ²",
        "extra trees do not overfit",
    ],
    "forests": [
        "features are drawn at every split",
        "the usual m for regression is p/3",
        "m = p is bagging",
        "m = 1 lowers ρ but can raise the bias",
        "the error levels off above zero",
        "features need no rescaling",
    ],
    "oob": [
        "a row is in the bag about 63.2% of the time",
        "the share left out does not tend to 0",
        "only the trees that missed a row vote on it",
        "the OOB error is not exactly unbiased",
        "a settled OOB curve is a fair place to stop",
    ],
    "importance": [
        "the impurity kind sums weighted gains",
        "Breiman's kind shuffles each tree's OOB rows",
        "the impurity kind favours features with many values",
        "noise has a permutation importance near zero, on either side",
    ],
    "boosting": [
        "its trees are not independent",
        "it mainly cuts bias, and bagging variance",
        "more rounds can overfit",
    ],
}
QUESTIONS = [question for quiz in quizzes().values() for question in quiz]


class Unprintable:
    def __repr__(self):
        raise RuntimeError


ENDLESS = []
ENDLESS.append(ENDLESS)
NONSENSE = [
    *(None, math.nan, math.inf, 1j, 10**5000, "nan", "1/0", "banana <b>`", b"\xff", {"a": 1}),
    *(object(), Unprintable(), ENDLESS, pd.DataFrame, pd.NA, range(10**30), [None, None]),
    *(np.full((7, 11), 0.123), np.full(3, np.nan), [[1, 2], "x"]),
]


def every(kind):
    found = [exercise for exercise in exercises().values() if isinstance(exercise, kind)]
    return pytest.mark.parametrize("exercise", found, ids=lambda exercise: exercise.id)


def reply(given, answer, mistakes=(), **options):
    exercise = Value(
        id="x", hint="", solution="", answer=answer, mistakes=dict(mistakes), **options
    )
    return check_value(exercise, given, "")


@pytest.mark.parametrize(
    ("answer", "forms"),
    [
        (16 / 75, [0.213, 0.21, 0.2133, "16/75", Fraction(16, 75), Decimal("0.213"), " 0.213 "]),
        (16 / 75, [np.float32(0.213), np.array(0.213), np.array([0.213]), "21.3%"]),
        (8, [8.0, "8", np.int64(8)]),
        (-0.303, ["−0.303", -0.3]),
        (1234.4, [1234]),
        (50 / 3, [17, 16.7, 16.67]),
        ("petal width", ["Petal Width", "PETAL_WIDTH", " petal  width.", np.str_("petal width")]),
        ([1, 0.5], [(1, 1 / 2), np.array([1, 0.5]), pd.Series([1, 0.5]), "[1, 1/2]"]),
        ([3], [3, (3,)]),
    ],
)
def test_answers_count_as_people_give_them(answer, forms):
    assert [form for form in forms if not reply(form, answer).correct] == []


@pytest.mark.parametrize(
    ("answer", "wrong"),
    [
        (16 / 75, [0.2, 0.22, 0.216, -0.213, [0.213, 0.213]]),
        (0.0595, [0.05, 0.058]),
        (0.0, [0.001, False]),
        (1, [True, 1.01]),
        (154.3, [150, 155]),
        ([1, 2], [[2, 1], [1], [1, 2, 3], {1, 2}]),
    ],
)
def test_near_misses_do_not_count(answer, wrong):
    assert [given for given in wrong if reply(given, answer).correct] == []


def test_nudges():
    assert "percentage" in reply(36.8, 0.368, share=True).text
    assert "percentage" in reply([25, 75], [0.25, 0.75], share=True).text
    assert "rounded too far" in reply(0.4, 0.368).text
    assert "rounded too far" in reply(1, 1.04).text
    assert "whole number" in reply(4.33, 5).text
    assert "value 2" in reply([1, 5, 3], [1, 2, 3]).text


def test_a_mistake_never_passes_for_a_rounded_answer():
    assert "floor" in reply(0.5, 0.505, {0.5: "floor"}).text


def test_a_list_in_any_order_and_a_mistake_of_another_length():
    options = {"answer": ["B", "a"], "mistakes": {("c", "d", "e"): "in bag"}, "any_order": True}
    assert reply({"A", "b"}, **options).correct
    assert "in bag" in reply(["e", "c", "d"], **options).text


def test_the_first_failing_trial_is_shown_and_trials_cannot_be_spoiled():
    def total(values):
        return sum(values)

    cases = [([1],), ([2, 3],), ([4, 5],)]
    exercise = Function(id="x", hint="", solution="", answer=total, cases=cases, mistakes={})
    text = check_function(exercise, lambda values: values.pop(), "").text
    assert "`total([2, 3])` returned `3`. It should return `5`." in text
    assert "`return` missing" in check_function(exercise, lambda values: None, "").text
    assert "ZeroDivisionError" in check_function(exercise, lambda values: 1 / 0, "").text
    assert check_function(exercise, np.sum, "").correct


def test_unknown_ids_and_lessons_get_a_pointer():
    assert fe.check("Groups_At_Depth", 8).correct
    with pytest.raises(ValueError, match="did you mean 'groups-at-depth'"):
        fe.hint("group-at-depth")
    with pytest.raises(ValueError, match="lesson must be a number"):
        fe.quiz(99)


@every(Value | Function)
def test_the_solution_passes_and_each_mistake_gets_its_own_message(exercise):
    assert fe.check(exercise.id, exercise.answer).correct
    assert exercise.mistakes
    for mistake, message in exercise.mistakes.items():
        verdict = fe.check(exercise.id, mistake)
        assert not verdict.correct
        assert message in verdict.text


@every(Value)
def test_three_figures_are_enough_to_tell_right_from_wrong(exercise):
    def rounded(value):
        if isinstance(value, list | tuple):
            return [rounded(item) for item in value]
        return float(f"{value:.3g}") if isinstance(value, float) and abs(value) < 1000 else value

    assert fe.check(exercise.id, rounded(exercise.answer)).correct
    for mistake, message in exercise.mistakes.items():
        assert message in fe.check(exercise.id, rounded(mistake)).text


@every(Value | Function | Explanation)
def test_a_blank_says_so_and_help_is_at_hand(exercise):
    blanks = [..., ""] + [lambda *_: ...] * isinstance(exercise, Function)
    for verdict in (fe.check(exercise.id, blank) for blank in blanks):
        assert repr(verdict).startswith("Not answered yet")
        assert not verdict.correct
    assert exercise.hint.strip()
    assert exercise.hint in fe.hint(exercise.id).text
    assert exercise.solution in fe.solution(exercise.id).text


@every(Value | Function | Explanation)
def test_nonsense_never_passes_or_raises(exercise):
    answers = [*NONSENSE, lambda *_: 1 / 0, lambda *_: sys.exit()]
    answers += [lambda *_, result=result: result for result in NONSENSE]
    for answer in answers:
        assert not fe.check(exercise.id, answer).correct


@every(Function)
def test_a_function_has_several_trials_and_a_solution_that_can_be_pasted(exercise):
    assert len(exercise.cases) >= 3
    source = fe.solution(exercise.id).text.rpartition("```python\n")[2].removesuffix("```")
    names = dict(exercise.answer.__globals__)
    exec(source, names)
    assert fe.check(exercise.id, names[exercise.answer.__name__]).correct


@every(Explanation)
def test_an_explanation_gets_the_model_answer(exercise):
    assert exercise.solution in fe.check(exercise.id, "Because the trees differ.").text


def test_the_bank_is_full_and_holds_nothing_twice():
    ids = [exercise.id for bank in banks().values() for exercise in bank.exercises]
    assert [id for id, count in Counter(ids).items() if count > 1] == []
    assert sum(len(banks()[lesson].exercises) for lesson in range(1, 14)) >= 60
    assert len({question.text for question in QUESTIONS}) == len(QUESTIONS) >= 70


def test_the_quizzes_cover_every_statement():
    wanted = {f"{topic}-{k + 1}" for topic, each in STATEMENTS.items() for k in range(len(each))}
    assert {name for question in QUESTIONS for name in question.covers} == wanted


@pytest.mark.parametrize("lesson", quizzes())
def test_every_option_unfolds_to_its_explanation_with_no_script(lesson):
    page = BeautifulSoup(fe.quiz(lesson)._repr_html_(), "html.parser")
    options = [option for question in quizzes()[lesson] for option in question.options]
    for details, option in zip(page("details"), options, strict=True):
        assert option.why.strip()
        assert details.summary.text == option.text.replace("`", "")
        word = "Right." if option.correct else "No."
        assert details.p.text == f"{word} {option.why.replace('`', '')}"
    assert not page.select("script, [open]")
    assert "Right." not in repr(fe.quiz(lesson))


def test_a_quiz_s_text_stays_text():
    quiz = Quiz([Question("x", "Is <b> *bold*?", ("x < y", "<i>"), [("a & b", "_no_")])])
    text = BeautifulSoup(quiz._repr_html_(), "html.parser").text
    assert all(part in text for part in ("Is <b> *bold*?", "x < y", "<i>", "a & b", "_no_"))


@pytest.mark.parametrize("place", [0, 1, 2, -1])
@pytest.mark.parametrize("order", ["shown", "length"])
def test_no_place_or_length_gives_the_answer_away(order, place):
    """Always picking, say, the longest option scores what blind guessing does."""
    hits, chances = 0, []
    for question in QUESTIONS:
        options = question.options
        if order == "length":
            options.sort(key=lambda option: len(option.text))
        hits += options[place % len(options)].correct
        chances.append(1 / len(options))
    spread = math.sqrt(sum(chance * (1 - chance) for chance in chances))
    assert abs(hits - sum(chances)) <= norm.isf(0.005) * spread
