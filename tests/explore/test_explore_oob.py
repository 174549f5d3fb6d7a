import warnings

import numpy as np
from matplotlib.colors import to_rgb
from pictures import assert_close, sweep
from sklearn.ensemble import RandomForestClassifier

import forestedu as fe
from forestedu.plots import looks

X, X_test, y, y_test = fe.running_example()


def forest_of(B):
    with warnings.catch_warnings(action="ignore"):  # with few trees, some rows have no vote
        return RandomForestClassifier(B, oob_score=True, random_state=0).fit(X, y)


def test_left_out_share_counts_its_sample():
    for setting, caption, (left, right) in sweep(fe.explore.left_out_share()):
        n = setting["n"]
        drawn = np.random.default_rng([n, setting["sample"]]).integers(n, size=n)
        assert f"left out {n - len(set(drawn))} of {n} rows" in caption
        assert f"formula gives {(1 - 1 / n) ** n:.3f}" in caption
        ns, shares = right.curve(looks.FORMULA)
        assert_close(shares, ((ns - 1) / ns) ** ns)
        assert_close(right.heights(looks.LIMIT), 0.367879)
        assert_close(right.rings, [[n, 1 - len(set(drawn)) / n]])
        green = np.isclose(left.cells.reshape(-1, 3), to_rgb(looks.OOB["color"])).all(axis=1)
        assert set(np.flatnonzero(green)) == set(range(n)) - set(drawn)


def test_bag_grid_votes_as_scikit_learn():
    for setting, caption, (grid,) in sweep(fe.explore.bag_grid(forest_of(30), X, y)):
        row, B = setting["row"], setting["B"]
        forest = forest_of(B)
        jury = sum(row not in drawn for drawn in forest.estimators_samples_)
        shares = forest.oob_decision_function_[row]
        out = np.array([~np.isin(range(10), drawn) for drawn in forest.estimators_samples_])
        assert ((grid.cells[..., 1] > grid.cells[..., 0]) == out.T).all()
        votes, verdicts = (
            np.array([tree.predict(X[:10]) for tree in forest]),
            forest.oob_decision_function_[:10],
        )
        for k in (0, 1):
            marks = {(b + 1, i) for b, i in np.argwhere(out & (votes == k))}
            marks |= {
                (32, i) for i in np.flatnonzero(out.any(axis=0) & (verdicts.argmax(axis=1) == k))
            }
            marks |= {(34.5, i) for i in np.flatnonzero(y[:10] == k)}
            assert set(map(tuple, grid.marked(k))) == marks
        if jury:
            assert f"for {jury} of {B}: {jury * shares[0]:.0f} for class 0" in caption
            assert f"OOB vote: class {shares.argmax()}. True class: {y[row]}." in caption
        else:
            assert "no OOB vote" in caption


def test_oob_curve_scores_as_scikit_learn_on_the_rows_with_a_vote():
    fresh = fe.fresh_rows(500)
    explorer = fe.explore.oob_curve(forest_of(50), (X, y), (X_test, y_test), fresh)
    assert explorer.values["B"][-1] == 50
    for setting, caption, (left, right) in sweep(explorer, between=3):
        forest = forest_of(setting["B"])
        voted = forest.oob_decision_function_.sum(axis=1) > 0
        oob = np.mean(forest.oob_decision_function_[voted].argmax(axis=1) == y[voted])
        scores = {"OOB": oob, "test": forest.score(X_test, y_test), "true": forest.score(*fresh)}
        for name, score in scores.items():
            assert_close(left.curve(name)[:, -1], [setting["B"], score])
        assert_close(right.curve(looks.LIMIT)[0], 0.367879)
        voting = np.mean(
            [~np.isin(range(420), drawn) for drawn in forest.estimators_samples_], axis=0
        )
        heights, edges, _ = right.ax.patches[0].get_data()
        assert_close(heights, np.histogram(voting, edges)[0] / 420)
        assert caption.startswith(
            f"OOB {oob:.3f}, test {forest.score(X_test, y_test):.3f}, "
            f"true {forest.score(*fresh):.3f}. {voted.sum()} of 420"
        )
