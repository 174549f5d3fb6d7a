import numpy as np
import pytest
from pictures import assert_close, sweep
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier

import forestedu as fe
from forestedu.plots import looks

POINTS, CLASSES = fe.fresh_rows(200, random_state=99)
TRUTH = fe.datasets.true_probability(POINTS)


def fits(make, **options):
    return [make(random_state=s, **options).fit(*fe.fresh_rows(150, s)) for s in range(5)]


def by_tree(models):
    return np.array([fe.forests.tree_predictions(model, POINTS)[:, :, 1] for model in models])


def chances(models):
    return np.array([model.predict_proba(POINTS)[:, 1] for model in models])


def forests(B, m):
    return fits(RandomForestClassifier, n_estimators=B, max_features=m)


@pytest.fixture(scope="module")
def predictions():
    return {m: by_tree(forests(10, m)) for m in (2, 4, 20)}


def test_the_formula_is_the_mean_of_the_covariance_matrix():
    for setting, caption, (left, right) in sweep(fe.explore.variance_formula()):
        matrix = np.full((setting["B"], setting["B"]), float(setting["rho"]))
        np.fill_diagonal(matrix, 1)
        assert f"= {matrix.mean():.4f}." in caption
        assert_close(left.cells, matrix)
        rho, (B, heights) = setting["rho"], right.curve("formula")
        assert_close(heights, (B + B * (B - 1) * rho) / B**2)
        assert_close(right.heights(looks.LIMIT), rho)
        assert_close(right.rings, [[setting["B"], matrix.mean()]])


def test_bagged_variance_is_that_of_plain_bagging():
    P = by_tree(fits(BaggingClassifier, n_estimators=10))
    for setting, caption, (left, right) in sweep(
        fe.explore.bagged_variance(P, fe.variance.Correlation(0.1, 0.2, 0.01), 0.15)
    ):
        plain = chances(fits(BaggingClassifier, n_estimators=setting["B"]))
        assert f"Measured variance {plain.var(axis=0, ddof=1).mean():.4f}" in caption
        assert f"says {0.02 + 0.18 / setting['B']:.4f}" in caption
        B, heights = right.curve("formula")
        assert_close(heights, 0.02 + 0.18 / B)
        assert_close([right.heights(looks.LIMIT)[0], right.heights(looks.TRAIN)[0]], [0.02, 0.15])
        assert_close(
            right.curve("measured")[:, -1], [setting["B"], plain.var(axis=0, ddof=1).mean()]
        )
        assert_close(left.ax.lines[0].get_ydata(), plain[:, :6].ravel())


def test_forest_variance_is_that_of_plain_forests(predictions):
    for setting, caption, (panel,) in sweep(fe.explore.forest_variance(predictions)):
        own, bagged = (
            chances(forests(setting["B"], m)).var(axis=0, ddof=1).mean() for m in (setting["m"], 20)
        )
        assert f"{own:.4f}, against {bagged:.4f}" in caption
        assert_close(panel.rings, [[setting["B"], own]])
        assert_close(np.interp(setting["B"], *panel.curve("measured")), own)
        for m, name in [(setting["m"], "formula"), (20, "formula for m = 20 (bagging)")]:
            # The formula rests on all ten trees, so it meets their measured variance exactly.
            assert_close(panel.heights(name)[9], chances(forests(10, m)).var(axis=0, ddof=1).mean())
            within = predictions[m].var(axis=1, ddof=1).mean()
            assert_close(
                panel.heights(name) - panel.heights(name)[0], within / np.arange(1, 301) - within
            )


def test_the_parts_add_up_to_the_plain_forests_error(predictions):
    for setting, caption, (spread, parts, score) in sweep(
        fe.explore.m_trade_off(predictions, TRUTH, CLASSES)
    ):
        models = forests(10, setting["m"])
        assert f"Squared error {np.mean((chances(models) - TRUTH) ** 2):.3f}" in caption
        assert f"accuracy {np.mean([f.score(POINTS, CLASSES) for f in models]):.3f}" in caption
        place, said = [2, 4, 20].index(setting["m"]), chances(models)
        assert_close(score.rings, [[place, np.mean([f.score(POINTS, CLASSES) for f in models])]])
        places, _, tops = parts.bars
        error, variance = np.mean((said - TRUTH) ** 2), said.var(axis=0, ddof=1).mean()
        fading = predictions[setting["m"]].var(axis=1, ddof=1).mean() / 10
        assert_close(tops[places == place], [error, error - fading, error - variance])
        assert_close(
            spread.ax.patches[1].get_data().values.sum(), np.mean(said[:, TRUTH > 0.5] > 0.5)
        )
