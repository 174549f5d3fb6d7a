import numpy as np
from pictures import assert_close, sweep
from sklearn.ensemble import RandomForestClassifier

import forestedu as fe
from forestedu.plots import looks

X, X_test, y, y_test = fe.running_example()


def test_importance_by_role_gives_scikit_learns_importances():
    roles = np.array(fe.datasets.column_roles())
    for setting, caption, (bars,) in sweep(
        fe.explore.importance_by_role(X, y, roles, sizes=(1, 3, 10))
    ):
        forest = RandomForestClassifier(setting["B"], max_features=setting["m"], random_state=0)
        shares = forest.fit(X, y).feature_importances_
        assert f"Leaders: x{shares.argmax()} {shares.max():.3f}" in caption
        assert f"hold {shares[roles == 'noise'].sum():.3f}" in caption
        assert_close([bars.named_bars[str(j)] for j in range(20)], shares)
        for role, group in zip(looks.ROLE_COLOURS, bars.ax.collections, strict=True):
            assert_close([end[1, 1] for end in group.get_segments()], shares[roles == role])


def test_noise_levels_gives_scikit_learns_importances():
    yes_no, noise = X[:, [4, 6]] > 0, np.random.default_rng(0).random(420)
    for setting, caption, (left, right) in sweep(
        fe.explore.noise_levels(yes_no, y, noise, ladder=(2, 10, 400), B=10)
    ):
        rows = np.c_[yes_no, (noise * setting["levels"]).astype(int)]
        shares = RandomForestClassifier(10, random_state=0).fit(rows, y).feature_importances_
        assert f"gets {shares[2]:.3f}, and the best real feature {max(shares[:2]):.3f}" in caption
        assert_close(left.bars[2], shares)
        assert_close(left.named_bars["noise"], shares[2])
        assert_close(right.rings, [[setting["levels"], shares[2]]])
        lines = [line.get_xydata().T for line in right.ax.lines[:2]]
        assert_close(
            [np.interp(setting["levels"], *line) for line in lines], [max(shares[:2]), shares[2]]
        )


def test_feature_copies_gives_scikit_learns_importances_and_scores():
    explorer = fe.explore.feature_copies(X, y, X_test, y_test, 4, 6, ladder=(0, 1, 3), B=10)
    order = np.random.default_rng(0).permutation(180)
    for setting, caption, (left, right) in sweep(explorer):
        train, test = (np.c_[rows, rows[:, [4] * setting["copies"]]] for rows in (X, X_test))
        forest = RandomForestClassifier(10, random_state=0).fit(train, y)
        shares, before = forest.feature_importances_, forest.score(test, y_test)
        test[:, 4] = test[order, 4]
        alone = before - forest.score(test, y_test)
        test[:, 20:] = test[order, 20:]
        together = before - forest.score(test, y_test)
        assert f"impurity {shares[4]:.3f}, permutation {alone:.3f}" in caption
        assert f"{shares[4] + shares[20:].sum():.3f} and {together:.3f}" in caption
        assert f"Accuracy {before:.3f}" in caption
        assert_close(
            [*left.named_bars.values()], [shares[6], shares[4], shares[4] + shares[20:].sum()]
        )
        assert_close(left.bars[2, 2 : 2 + setting["copies"]].sum(), shares[20:].sum())
        assert_close([right.named_bars["x4"], right.named_bars["together"]], [alone, together])
