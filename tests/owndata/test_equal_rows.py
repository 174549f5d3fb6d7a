"""Equal rows are separate cases unless they are copies, and copies never straddle a split."""

import numpy as np
import pandas as pd
import pytest

import forestedu as fe
from forestedu.owndata.cases import Cases
from forestedu.owndata.splits import at_random

SEEDS = pytest.mark.parametrize("seed", range(5))


def survey(seed, n=400, questions=3):
    """Answers from 1 to 5 that share a mood, so that they are far from independent."""
    rng = np.random.default_rng(seed)
    mood = rng.normal(size=(n, 1))
    answers = (3 + mood + 0.7 * rng.normal(size=(n, questions))).round().clip(1, 5)
    return pd.DataFrame(answers).add_prefix("q").assign(y=mood[:, 0] + rng.normal(size=n) > 0)


def measurements(seed, n=100):
    rng = np.random.default_rng(seed)
    return pd.DataFrame(rng.normal(size=(n, 3)).round(2)).assign(y=rng.integers(2, size=n))


def cases(frame):
    return Cases(fe.load_table(frame.reset_index(drop=True), "y"))


def straddling(cases, origin):
    """How many original rows have a copy on each side of some fold."""
    origin = np.asarray(origin)[cases.places]
    return sum(len(set(origin[a]) & set(origin[b])) for a, b in at_random(cases).folds)


@SEEDS
@pytest.mark.parametrize("questions", [1, 3, 6, 10])
def test_a_survey_keeps_every_row(seed, questions):
    assert len(cases(survey(seed, questions=questions)).y) == 400


@SEEDS
def test_whole_hours_and_marks_keep_every_row(seed):
    rng = np.random.default_rng(seed)
    hours = rng.integers(30, size=300)
    frame = pd.DataFrame({"hours": hours, "y": (40 + hours + rng.normal(0, 8, 300)).round()})
    assert len(cases(frame).y) == 300


def test_an_identifier_tells_equal_answers_apart():
    frame = pd.concat([survey(0, 200, 8)] * 2).assign(respondent_id=range(400))
    assert len(set(cases(frame).together)) == 400


@SEEDS
@pytest.mark.parametrize("questions", [3, 10])
@pytest.mark.parametrize("pasted", [400, 120])
def test_a_block_pasted_twice_is_used_once(seed, questions, pasted):
    frame = survey(seed, questions=questions)
    found = cases(pd.concat([frame, frame[:pasted]]))
    assert 400 <= len(found.y) <= 400 + pasted / 4


@SEEDS
@pytest.mark.parametrize("renumbered", [False, True])
def test_copies_of_measurements_never_straddle(seed, renumbered):
    frame = measurements(seed).sample(250, replace=True, random_state=seed)
    found = cases(frame.assign(id=range(250)) if renumbered else frame)
    assert straddling(found, frame.index) == 0
    assert len(found.y) == (250 if renumbered else frame.index.nunique())


def test_a_shuffled_double_of_coarse_answers_is_halved():
    assert len(cases(pd.concat([survey(0)] * 2).sample(frac=1, random_state=0)).y) == 400


def test_the_explorer_follows_the_same_rules():
    captions = [
        fe.explore.table_forest(fe.load_table(frame, "y"), sizes=(1, 2)).frame().caption
        for frame in (survey(0), pd.concat([measurements(0)] * 3))
    ]
    assert "on 320 training rows" in captions[0] and "on 80 training rows" in captions[1]
