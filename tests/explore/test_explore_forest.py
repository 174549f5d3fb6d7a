import numpy as np
from pictures import assert_close, sweep
from sklearn.ensemble import RandomForestClassifier

import forestedu as fe
from forestedu.plots import looks


def test_three_dials_score_as_the_plain_forest_does():
    X, y = fe.datasets.noisy_moons(60)
    X_new, y_new = fe.datasets.noisy_moons(200, random_state=1)
    for setting, caption, (left, right) in sweep(
        fe.explore.three_dials(X, y, X_new, y_new), between=4
    ):
        depth = None if setting["depth"] == "no limit" else setting["depth"]
        forest = RandomForestClassifier(
            setting["B"], max_depth=depth, max_features=setting["m"], random_state=0
        )
        assert f"gets {forest.fit(X, y).score(X_new, y_new):.3f} of" in caption
        score = forest.score(X_new, y_new)
        assert_close(right.rings, [[setting["B"], score]])
        assert_close(np.interp(setting["B"], *right.curve(looks.TEST)), score)
        left.assert_rows(X, y)
        left.assert_ground(
            lambda at, forest=forest: forest.predict_proba(np.pad(at, [(0, 0), (0, 6)]))
        )


def test_root_features_are_those_of_full_trees():
    X, _, y, _ = fe.running_example()
    roles = fe.datasets.column_roles()
    for setting, caption, (bars,) in sweep(fe.explore.root_features(X, y, roles, B=20)):
        forest = RandomForestClassifier(20, max_features=setting["m"], random_state=0).fit(X, y)
        roots = [tree.tree_.feature[0] for tree in forest]
        counts = np.bincount(roots)
        assert f"Column {counts.argmax()} is the root of {counts.max()} of" in caption
        assert f"{len(set(roots))} different" in caption
        assert f"and {sum(roles[root] == 'noise' for root in roots)} trees" in caption
        assert bars.named_bars == {str(j): roots.count(j) for j in range(20)}
