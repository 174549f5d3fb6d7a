import numpy as np
from pictures import assert_close, sweep
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu.committees import AdaptiveResampling, CommitteeClassifier, Subsamples, flip_labels


def test_who_sees_what():
    X, y = fe.fresh_rows(30)
    explorer = fe.explore.who_sees_what(X[:, :8], y)
    rows = {"subsamples": 21, "cross-validated": 25, "feature exclusion": 30}
    for setting, caption, (left, right) in sweep(explorer):
        way, b = setting["way"], setting["trees"]
        features = 9 - b if way == "feature exclusion" else 8
        assert f"{rows.get(way, '')} of the 30 rows and {features} of the 8 features" in caption
        seen, offered = left.cells, right.cells
        assert f"sees {np.count_nonzero(seen[-1])} of" in caption
        assert seen.sum(axis=1).tolist() == [rows.get(way, 21)] * b
        assert offered.sum(axis=1)[-1] == features
        for counts, columns, root in zip(seen, offered, right.ax.lines[0].get_xdata(), strict=True):
            stump = DecisionTreeClassifier(max_depth=1)
            alone = [stump.fit(X[:, [j]], y, counts).tree_ for j in range(8)]
            gains = (
                np.array([tree.compute_feature_importances(False)[0] for tree in alone]) * columns
            )
            assert_close(gains[int(root)], gains.max())
    root = DecisionTreeClassifier(max_depth=1, random_state=0).fit(X[:, :8], y).tree_.feature[0]
    assert f"about x{root}." in explorer.frame(way="feature exclusion", trees=1).caption


def test_adaptive_rounds():
    train, fresh = fe.datasets.diagonal(60), fe.datasets.diagonal(300, 1)
    for setting, caption, (left, right) in sweep(fe.explore.adaptive_rounds(*train, *fresh, B=6)):
        model = CommitteeClassifier(AdaptiveResampling(), setting["round"], 1, random_state=0)
        assert f"true accuracy is {model.fit(*train).score(*fresh):.3f}" in caption
        wrong = (model.members_[-1].tree.predict(train[0]) != train[1]).sum()
        assert f"gets {wrong} of 60" in caption
        chances = np.ones(60) / 60
        for member in model.members_[:-1]:
            chances += (member.tree.predict(train[0]) != train[1]) / 60
            chances /= chances.sum()
        for k, dots in enumerate(left.ax.collections[1:]):
            assert_close(dots.get_offsets(), train[0][train[1] == k])
            assert_close(dots.get_sizes() / 36 / 60, chances[train[1] == k])
        left.assert_ground(model.members_[-1].tree.predict_proba)
        right.assert_ground(model.predict_proba)


def test_label_noise():
    sets, fresh = [fe.fresh_rows(40, seed) for seed in (1, 2)], fe.fresh_rows(250)
    for setting, caption, (left, right) in sweep(
        fe.explore.label_noise(sets, *fresh, shares=[0, 0.2], B=3)
    ):
        depth = None if setting["depth"] == "no limit" else setting["depth"]
        for name, way in (("subsamples", Subsamples()), ("adaptive", AdaptiveResampling())):
            scores = [
                CommitteeClassifier(way, 3, depth, random_state=seed)
                .fit(X, flip_labels(y, setting["flipped"], seed))
                .score(*fresh)
                for seed, (X, y) in enumerate(sets)
            ]
            assert f"{name} {np.mean(scores):.3f}" in caption
            assert_close(np.interp(setting["flipped"], *left.curve(name)), np.mean(scores))
            assert_close(right.ax.lines[0 if name == "subsamples" else 3].get_ydata(), scores)
