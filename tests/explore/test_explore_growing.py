import numpy as np
from pictures import assert_close, draw, sweep
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.plots import looks

X, y = fe.datasets.noisy_moons(60, noise_columns=0)


def leaves_gini(model):
    tree = model.tree_
    leaves = tree.children_left < 0
    return np.average(tree.impurity[leaves], weights=tree.n_node_samples[leaves])


def test_threshold_cost():
    explorer = fe.explore.threshold_cost(X, y)
    for setting, caption, (left, right) in sweep(explorer):
        x = X[:, [int(setting["feature"][1])]]
        forced = DecisionTreeClassifier().fit(x < np.sort(x.ravel())[setting["midpoint"]], y)
        assert f"cost {leaves_gini(forced):.3f}" in caption
        values = np.sort(x.ravel())
        middles = (values[1:] + values[:-1]) / 2
        costs = [leaves_gini(DecisionTreeClassifier().fit(x < middle, y)) for middle in middles]
        here = middles[setting["midpoint"] - 1]
        assert_close(right.curve(looks.MODEL), [middles, costs])
        assert_close(right.rings, [[here, leaves_gini(forced)]])
        assert_close(right.heights(looks.LIMIT), 0.5)
        assert_close(left.curve(looks.MODEL)[int(setting["feature"][1])], here)
        left.assert_rows(X, y)
    best = DecisionTreeClassifier(max_depth=1).fit(X, y).tree_
    frame = explorer.frame(feature=f"x{best.feature[0]}", midpoint=best.n_node_samples[1])
    assert "is cheaper" in frame.caption


def test_split_by_split():
    explorer = fe.explore.split_by_split(X, y, max_depth=4)
    assert len({caption for _, caption, _ in sweep(explorer)}) >= 2
    for depth in range(1, 5):
        model = DecisionTreeClassifier(max_depth=depth, random_state=0).fit(X, y)
        _, caption, (left, right) = draw(explorer, splits=model.get_n_leaves() - 1)
        left.assert_rows(X, y)
        left.assert_ground(model.predict_proba)
        right.assert_diagram(model, whole=False)
        assert (
            f"Gini {leaves_gini(model):.3f}, training accuracy {model.score(X, y):.3f}" in caption
        )
