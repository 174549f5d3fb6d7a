import numpy as np
from pictures import assert_close, sweep
from sklearn.ensemble import (
    RandomForestRegressor,
)

import forestedu as fe
from forestedu.plots import looks


def test_the_swollen_rows_average_to_the_prediction():
    cars, mpg = fe.datasets.cars()
    X = cars[["weight", "year"]]
    for at, caption, (plane, shares) in sweep(
        fe.explore.neighbour_weights(X, mpg, [2000, 4000], [1972, 1980])
    ):
        forest = RandomForestRegressor(50, min_samples_leaf=at["min_samples_leaf"], random_state=0)
        said = forest.fit(X.to_numpy(), mpg).predict([[at["across"], at["up"]]])[0]
        assert f"mean is {said:.1f}" in caption
        assert_close(shares.ax.lines[0].get_xdata()[0], said)
        assert_close(plane.rings, [[at["across"], at["up"]]])
        assert_close(plane.ax.collections[0].get_sizes().sum(), 2500)


def test_coverage_counts_the_rows_that_are_not_crossed():
    (X, y), (new, truth) = fe.datasets.widening_wave(99, 1), fe.datasets.widening_wave(200)
    explorer = fe.explore.coverage(X, y, new, truth, (0.5, 0.8), (2, 9))
    for at, caption, (band, curves) in sweep(explorer, between=6):
        forest = RandomForestRegressor(
            50, min_samples_leaf=at["min_samples_leaf"], oob_score=True, random_state=0
        ).fit(X, y)
        tails = [(1 - at["level"]) / 2, (1 + at["level"]) / 2]
        margin = np.sort(abs(y - forest.oob_prediction_))[round(100 * at["level"]) - 1]
        low, high = {
            "spread of trees": np.quantile(
                [t.predict(new) for t in forest.estimators_], tails, axis=0
            ),
            "OOB residuals": forest.predict(new) + [[-margin], [margin]],
            "quantiles": fe.neighbours.forest_quantiles(forest, X, y, new, tails),
        }[at["method"]]
        inside = (low <= truth) & (truth <= high)
        assert_close(sorted(band.heights(looks.DATA)), sorted(truth[inside]))
        assert_close(curves.rings, [[at["level"], inside.mean()]])
        assert f"covers {inside.mean():.3f}" in caption
