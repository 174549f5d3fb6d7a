import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from peers import peer
from scipy.optimize import minimize_scalar
from sklearn.ensemble import GradientBoostingRegressor

import forestedu as fe
from forestedu.forests.boosting import boost, newton_gain, newton_leaf

X, Y = np.c_[1:6], np.array([2, 4, 9, 11, 10])


def test_the_round_that_is_worked_by_hand():
    fitted = boost(X, Y, rounds=1, rate=0.5, max_depth=1)(X)
    assert fitted == pytest.approx([5.1, 5.1, 8.6, 8.6, 8.6])
    assert np.mean((Y - fitted) ** 2) == pytest.approx(3.74)


@given(st.integers(0, 999), st.integers(1, 8), st.floats(0.05, 1), st.integers(1, 3))
def test_it_is_scikit_learn_s_model(seed, rounds, rate, depth):
    (x, y), (new, _) = fe.datasets.widening_wave(40, seed), fe.datasets.widening_wave(20, seed + 1)
    theirs = GradientBoostingRegressor(n_estimators=rounds, learning_rate=rate, max_depth=depth)
    assert boost(x, y, rounds, rate, depth)(new) == pytest.approx(theirs.fit(x, y).predict(new))


@given(st.integers(0, 999), st.floats(0, 5))
def test_a_leaf_and_a_gain_are_what_a_search_finds(seed, penalty):
    rng = np.random.default_rng(seed)
    g, h, left = rng.normal(size=7), rng.uniform(0.1, 1, 7), np.arange(7) < 3

    def best(rows):
        return minimize_scalar(
            lambda w: np.sum(g[rows] * w + h[rows] * w**2 / 2) + penalty * w**2 / 2
        )

    assert newton_leaf(g, h, penalty) == pytest.approx(best(...).x, abs=1e-6)
    gain = best(...).fun - best(left).fun - best(~left).fun
    assert newton_gain(g, h, left, penalty) == pytest.approx(gain, abs=1e-6)


@pytest.mark.parametrize("penalty", [0, 1, 7])
@pytest.mark.parametrize("loss", ["reg:squarederror", "binary:logistic"])
def test_xgboost_has_the_same_leaves_and_twice_the_gain(loss, penalty):
    xgboost, (x, y) = peer("xgboost"), fe.datasets.noisy_moons(60, 0)
    settings = {"objective": loss, "lambda": penalty, "eta": 1, "max_depth": 1, "base_score": 0.4}
    model = xgboost.train(settings, xgboost.DMatrix(x, y), 1)
    root = json.loads(model.get_dump(with_stats=True, dump_format="json")[0])
    left = np.float32(x[:, int(root["split"][1:])]) < np.float32(root["split_condition"])
    g, h = 0.4 - y, np.full(60, 0.24 if "logistic" in loss else 1)
    leaves = [newton_leaf(g[side], h[side], penalty) for side in (left, ~left)]
    assert leaves == pytest.approx([child["leaf"] for child in root["children"]], rel=1e-5)
    assert 2 * newton_gain(g, h, left, penalty) == pytest.approx(root["gain"], rel=1e-5)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: boost(X, Y[:4]), "one value for each of the 5 rows"),
        (lambda: boost(X, list("abcde")), "y must be numbers"),
        (lambda: boost(X, Y, rounds=0), "rounds must be"),
        (lambda: boost(X, Y, rate=-1), "rate must be"),
        (lambda: newton_leaf([1, 2], [1]), "a value for each row"),
        (lambda: newton_leaf([1], [0]), "penalty must be"),
        (lambda: newton_gain([1, 2], [1, 1], [0, 1]), "True or False"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()
