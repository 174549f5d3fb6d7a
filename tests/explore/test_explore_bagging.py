import numpy as np
from pictures import assert_close, sweep
from sklearn.ensemble import BaggingClassifier, BaggingRegressor
from sklearn.tree import DecisionTreeRegressor

import forestedu as fe
from forestedu.plots import looks


def test_bagged_boundary_scores_as_scikit_learn():
    train, test = fe.datasets.diagonal(60), fe.datasets.diagonal(1000, random_state=1)
    for setting, caption, (left, right) in sweep(
        fe.explore.bagged_boundary(*train, *test, sizes=(1, 2, 25, 30))
    ):
        bag = BaggingClassifier(n_estimators=setting["B"], random_state=0).fit(*train)
        assert f"gets {bag.score(*test):.3f} of" in caption
        right.assert_rows(*train)
        right.assert_ground(bag.predict_proba)
        singles = left.curves(looks.ONE_TREE)
        assert len(singles) == min(setting["B"], 25)
        for model, edges in [(bag, left.curve(looks.MODEL)), (bag[len(singles) - 1], singles[-1])]:
            # The two sides of each short edge of an outline get different classes.
            start, end = edges.T[0::3], edges.T[1::3]
            cell = np.ptp([left.ax.get_xlim(), left.ax.get_ylim()], axis=1) / 100
            middle, across = (start + end) / 2, (start == end) * cell / 2
            assert (model.predict(middle - across) != model.predict(middle + across)).all()


def test_bagged_curve_is_as_far_from_the_truth_as_scikit_learn():
    rng = np.random.default_rng(0)
    X = rng.uniform(0, 10, (40, 1))
    y, grid = np.sin(X[:, 0]) + rng.normal(0, 0.3, 40), np.linspace(X.min(), X.max(), 300)
    for setting, caption, (left, right) in sweep(
        fe.explore.bagged_curve(X, y, np.sin, sizes=(1, 5, 25))
    ):
        depth = None if setting["depth"] == "no limit" else setting["depth"]
        bag = BaggingRegressor(DecisionTreeRegressor(max_depth=depth), setting["B"], random_state=0)
        distance = np.mean((bag.fit(X, y).predict(grid[:, None]) - np.sin(grid)) ** 2)
        assert f"distance of {distance:.3f} from" in caption
        assert_close(left.curve(looks.MODEL), [grid, bag.predict(grid[:, None])])
        assert_close(left.curve(looks.TRUTH), [grid, np.sin(grid)])
        assert_close(left.curve(looks.DATA), [X[:, 0], y])
        faint = [line[:, 1] for line in left.ax.collections[0].get_segments()]
        assert_close(faint, [tree.predict(grid[:, None]) for tree in bag])
        assert_close(right.rings, [[setting["B"], distance]])
        assert_close(np.interp(setting["B"], *right.curve(looks.MODEL)), distance)
