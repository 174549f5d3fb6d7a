from pictures import assert_close, sweep
from sklearn import metrics
from sklearn.ensemble import (
    GradientBoostingClassifier,
    GradientBoostingRegressor,
    RandomForestClassifier,
)

import forestedu as fe
from forestedu.plots import looks


def test_rounds_show_the_plain_model_and_its_next_tree():
    (X, y), fresh = fe.datasets.widening_wave(40, 1), fe.datasets.widening_wave(90)
    for at, caption, (fit, errors, under) in sweep(
        fe.explore.boosting_rounds(X, y, *fresh, (1, 3, 9))
    ):
        model = GradientBoostingRegressor(
            n_estimators=at["rounds"], learning_rate=at["rate"], max_depth=2
        ).fit(X, y)
        grid, curve = fit.curve(looks.MODEL)
        assert_close(curve, model.predict(grid[:, None]))
        assert_close(under.heights(looks.DATA), y - model.predict(X))
        error = metrics.mean_squared_error(fresh[1], model.predict(fresh[0]))
        assert_close(errors.rings, [[at["rounds"], error]])
        assert f"{error:.3f} on fresh" in caption
        following = model.set_params(n_estimators=at["rounds"] + 1).fit(X, y).estimators_[-1, 0]
        assert_close(under.heights(looks.FORMULA), following.predict(grid[:, None]), 1e-4)


def test_boosting_and_the_forest_are_the_plain_ones():
    (X, y), fresh = fe.datasets.noisy_moons(60, 0, 1), fe.datasets.noisy_moons(200, 0)
    explorer = fe.explore.rounds_against_trees(X, y, *fresh, sizes=(2, 20))
    for at, caption, (*maps, curves) in sweep(explorer):
        B, labels = at["trees"], fe.datasets.flip_labels(y, at["flipped"])
        models = [
            GradientBoostingClassifier(n_estimators=B, learning_rate=0.3, random_state=0),
            RandomForestClassifier(B, min_samples_leaf=5, random_state=0),
        ]
        scores = [model.fit(X, labels).score(*fresh) for model in models]
        assert_close(curves.rings[:, 1], scores)
        assert "{:.3f} on fresh rows, and the forest {:.3f}".format(*scores) in caption
        for panel in maps:
            panel.assert_rows(X, labels)
        maps[1].assert_ground(models[1].predict_proba)
