import numpy as np
from pictures import assert_close, sweep
from scipy.stats import entropy
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.plots import looks


def split_in_scikit_learn(left, right, criterion):
    side, y = np.divmod(np.repeat(range(4), [*left, *right]), 2)
    return DecisionTreeClassifier(criterion=criterion).fit(side[:, None], y).tree_


def test_impurity_curves():
    explorer = fe.explore.impurity_curves()
    for setting, caption, (left, right) in sweep(explorer):
        for criterion, part in zip(["gini", "entropy"], caption.split(", and "), strict=True):
            tree = split_in_scikit_learn(setting.values(), [0, 0], criterion)
            assert f"= {tree.impurity[0]:.3f}" in part
            zeros, ones = setting.values()
            assert (
                np.isclose(right.rings, [ones / (zeros + ones), tree.impurity[0]]).all(axis=1).any()
            )
        assert [len(left.marked(k)) for k in (0, 1)] == [zeros, ones]
        q, gini = right.curve(looks.FORMULA)
        assert_close(gini, 2 * q * (1 - q))
        assert_close(
            right.heights(looks.FORMULA | {"linestyle": "-."}), entropy([q, 1 - q], base=2)
        )
    assert "no rows" in explorer.frame(class_0=0, class_1=0).caption


def test_split_counts():
    explorer = fe.explore.split_counts([6, 4])
    for setting, caption, (left, right) in sweep(explorer):
        zeros, ones, criterion = setting.values()
        tree = split_in_scikit_learn([zeros, ones], [6 - zeros, 4 - ones], criterion)
        gain = tree.compute_feature_importances(normalize=False)[0]
        assert ("no split" if tree.node_count == 1 else f"gain of {gain:.3f}") in caption
        assert_close(left.rings, [[0.4, tree.impurity[0]]])
        if tree.node_count > 1:
            (drop,) = left.ax.collections[-1].get_segments()
            assert_close(drop, [[0.4, tree.impurity[0] - gain], [0.4, tree.impurity[0]]])
            children = np.c_[tree.value[1:, 0, 1], tree.impurity[1:]]
            assert_close(left.ax.collections[0].get_offsets(), children)
        assert [len(right.marked(k)) for k in (0, 1)] == [6, 4]
