import re

import numpy as np
import pytest
from pictures import assert_close, sweep
from sklearn.datasets import make_moons
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import forestedu as fe
from forestedu.plots import looks


def tree(**limit):
    return DecisionTreeClassifier(random_state=0, **limit)


def test_depth_accuracy_gives_the_numbers_of_scikit_learn():
    X, X_test, y, y_test = fe.running_example()
    X_fresh, y_fresh = fe.fresh_rows(2000)
    explorer = fe.explore.depth_accuracy(X, y, X_test, y_test, X_fresh, y_fresh)
    trees = {depth: tree(max_depth=depth).fit(X, y) for depth in range(1, 11)}
    for setting, caption, (panel,) in sweep(explorer):
        model, k, test = trees[setting["depth"]], setting["test_set"], (X_test, y_test)
        if k != "ours":
            test = X_fresh[180 * (k - 1) : 180 * k], y_fresh[180 * (k - 1) : 180 * k]
        assert caption.startswith(f"{model.get_n_leaves()} leaves")
        assert f"training {model.score(X, y):.3f}, test {model.score(*test):.3f}" in caption
        assert f"true {model.score(X_fresh, y_fresh):.3f}" in caption
        assert f"depth {max(trees, key=lambda depth: trees[depth].score(*test))} best" in caption
        for look, rows in [
            (looks.TRAIN, (X, y)),
            (looks.TEST, test),
            (looks.TRUTH, (X_fresh, y_fresh)),
        ]:
            assert_close(
                panel.curve(look), [list(trees), [each.score(*rows) for each in trees.values()]]
            )
        assert_close(panel.rings[1], [setting["depth"], model.score(*test)])
    assert "test 0.733" in explorer.frame(depth=10).caption
    assert "test 0.794" in explorer.frame(depth=3).caption


def test_depth_accuracy_needs_fresh_rows_for_its_other_test_sets():
    X, X_test, y, y_test = fe.running_example()
    with pytest.raises(ValueError, match="need 1260 fresh rows"):
        fe.explore.depth_accuracy(X, y, X_test, y_test, *fe.fresh_rows(100))


def test_the_parts_in_fresh_trees_add_up_to_the_squared_error():
    rng = np.random.default_rng(0)
    sets = [(X, np.sin(X[:, 0]) + rng.normal(0, 0.5, 40)) for X in rng.uniform(-3, 3, (12, 40, 1))]
    shown = np.array([X for X, _ in sets[:5]])
    for setting, caption, (left, right) in sweep(fe.explore.fresh_trees(sets, np.sin, noise=0.25)):
        everywhere = np.linspace(shown.min(), shown.max(), 200)
        x = everywhere if setting["x"] == "all" else np.array([setting["x"]])
        depth = None if setting["depth"] == "no limit" else setting["depth"]
        model = DecisionTreeRegressor(max_depth=depth)
        guesses = np.array([model.fit(*rows).predict(x[:, None]) for rows in sets])
        expected = [
            np.mean((guesses.mean(axis=0) - np.sin(x)) ** 2),
            np.mean((guesses - guesses.mean(axis=0)) ** 2),
            0.25,
            np.mean((guesses - np.sin(x)) ** 2) + 0.25,
        ]
        assert re.findall(r"\d+\.\d+", caption.split(":")[1]) == [f"{v:.2f}" for v in expected]
        curves = np.array([model.fit(*rows).predict(everywhere[:, None]) for rows in sets])
        assert_close(left.heights("mean tree"), curves.mean(axis=0))
        assert_close(left.heights("this tree"), curves[setting["training_set"] - 1])
        assert_close(left.curve("truth"), [everywhere, np.sin(everywhere)])
        ((place, total),), (places, feet, tops) = right.rings, right.bars
        assert right.ax.get_xticklabels()[int(place)].get_text() == str(setting["depth"])
        assert_close([*(tops - feet)[places == place], total], [0.25, *expected[:2], expected[3]])


def test_leaf_size_gives_the_numbers_of_scikit_learn():
    rows, fresh = (make_moons(n, noise=0.4, random_state=n) for n in (300, 1000))
    for setting, caption, (left, right) in sweep(fe.explore.leaf_size(*rows, *fresh)):
        model = tree(**setting).fit(*rows)
        assert caption.startswith(f"{model.get_n_leaves()} leaves")
        assert f"training {model.score(*rows):.3f}, true {model.score(*fresh):.3f}" in caption
        size = setting["min_samples_leaf"]
        scores = [model.score(*rows), model.score(*fresh)]
        assert_close(right.rings, np.c_[[size] * 2, scores])
        assert_close(
            [np.interp(size, *right.curve(look)) for look in (looks.TRAIN, looks.TRUTH)], scores
        )
        left.assert_rows(*rows)
        left.assert_ground(model.predict_proba)


def test_leaves_of_five_win_on_seed_42_and_lose_on_average():
    def scores(seed, test):
        rows = make_moons(150, noise=0.2, random_state=seed)
        return [tree(min_samples_leaf=size).fit(*rows).score(*test) for size in (1, 5)]

    assert scores(42, make_moons(1000, noise=0.2, random_state=43)) == [0.898, 0.920]
    fresh = make_moons(5000, noise=0.2, random_state=1000)
    no_limit, limit = np.mean([scores(seed, fresh) for seed in range(200)], axis=0)
    assert [no_limit, limit] == pytest.approx([0.936, 0.928], abs=0.01)
    assert limit < no_limit


def test_depth_3_gains_little_on_a_typical_training_set():
    fresh, sets = fe.fresh_rows(5000), [fe.fresh_rows(420, seed) for seed in range(100, 160)]
    scores = [[tree(max_depth=d).fit(*rows).score(*fresh) for d in (None, 3)] for rows in sets]
    assert np.diff(scores).mean() == pytest.approx(0.015, abs=0.012)  # three standard errors
