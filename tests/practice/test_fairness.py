"""Right answers in the forms that students give, and wrong ones that come close."""

import numpy as np
import pandas as pd
import pytest
from sklearn.ensemble import RandomForestClassifier
from sklearn.model_selection import GridSearchCV
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import forestedu as fe
from forestedu.practice.answers import agrees
from forestedu.practice.bank import exercises
from forestedu.practice.kinds import Function, Model


def of_kind(kind):
    return [exercise for exercise in exercises().values() if isinstance(exercise, kind)]


@pytest.mark.parametrize(
    ("id", "answer", "reply"),
    [
        ("leaf-share", 1 / 45, "Not yet"),
        ("leaf-share", 0.0222, "Not yet"),
        ("leaf-share", 0.022, "Right"),
        ("leaf-share", 0.02, "Give three figures"),
        ("gini-by-hand", (0, 375), "decimals with a point"),
        ("gini-by-hand", "0,375", "decimals with a point"),
        ("leaf-mean", [4, 12, 5], "decimals with a point"),
        ("entropy-by-hand", "0.811 bits", "Right"),
        ("gini-function", lambda counts: round(fe.gini(counts), 3), "right but rounded"),
        ("gini-function", lambda counts: 1 - ((counts / counts.sum()) ** 2).sum(), "Right"),
    ],
)
def test_replies(id, answer, reply):
    assert reply in fe.check(id, answer).text


def test_an_exact_answer_allows_no_second_decimal():
    assert not agrees(3.01, 3.0)
    assert agrees(2.999, 3.0)


@pytest.mark.parametrize("exercise", of_kind(Function), ids=lambda exercise: exercise.id)
def test_any_function_may_take_its_lists_for_arrays(exercise):
    def needs_arrays(*arguments):
        assert not any(isinstance(argument, list) for argument in arguments)
        return exercise.answer(*arguments)

    assert fe.check(exercise.id, needs_arrays)


@pytest.mark.parametrize("exercise", of_kind(Model), ids=lambda exercise: exercise.id)
def test_a_model_must_be_fitted_to_the_task_s_rows(exercise):
    data = exercise.data()
    fewer = [part[20:] if isinstance(part, pd.DataFrame | pd.Series) else part for part in data]
    assert fe.check(exercise.id, exercise.answer(*data))
    assert not fe.check(exercise.id, exercise.answer(*fewer))
    for mistake, why in exercise.mistakes.items():
        assert why in fe.check(exercise.id, mistake(*data)).text


def test_a_wrong_model_is_told_what_differs():
    X, y = fe.datasets.titanic()

    def reply(kind=DecisionTreeClassifier, X=X, y=y, **changes):
        model = kind(**{"ccp_alpha": 0.003, "random_state": 0} | changes).fit(X, y)
        return fe.check("pruned-titanic", model).text

    assert reply(X=np.asarray(X)).startswith("**Right")
    assert "`ccp_alpha` to be `0.003`, and yours is `0.03`" in reply(ccp_alpha=0.03)
    assert "yours is `RandomForestClassifier`" in reply(RandomForestClassifier)
    assert "yours is `DecisionTreeRegressor`" in reply(DecisionTreeRegressor)
    assert "other columns" in reply(X=X[["age", "female"]])
    assert "other rows" in reply(X=X[:900], y=y[:900])
    assert "not been fitted" in fe.check("pruned-titanic", DecisionTreeClassifier()).text
    assert "needs a fitted" in fe.check("pruned-titanic", 0.82).text
    assert "Not answered" in fe.check("pruned-titanic", ...).text


def test_a_search_is_told_about_its_grid():
    search = GridSearchCV(DecisionTreeRegressor(random_state=0), {"min_samples_leaf": [1, 5]}, cv=5)
    search.fit(*exercises()["tune-the-leaves"].data())
    assert "needs `param_grid`" in fe.check("tune-the-leaves", search).text
