"""The experiments of lessons 09 and 10, at full size and on seeds that the lessons do not use.

Each value must lie within three standard errors, and no other slack is allowed.
"""

import numpy as np
import pytest
from sklearn.ensemble import RandomForestClassifier, RandomForestRegressor

import forestedu as fe
from forestedu.forests.variance import bias_squared, jackknife_error, split_variance


def measures(P, truth):
    C, W = split_variance(P)
    return {"rho": C / (C + W), "sigma2": C + W, "bias2": bias_squared(P, truth)}


def assert_reproduces(P, truth, **expected):
    """Both the training sets and the points are samples, so their errors add in squares."""
    points = np.arange(len(truth))
    for name, value in expected.items():
        of_sets = jackknife_error(lambda part, name=name: measures(part, truth)[name], P)
        parts = [measures(P[:, :, some], truth[some])[name] for some in np.split(points, 20)]
        error = np.hypot(of_sets, np.std(parts, ddof=1) / np.sqrt(20))
        assert measures(P, truth)[name] == pytest.approx(value, abs=3 * error), name


@pytest.mark.parametrize(
    ("m", "rho", "sigma2", "bias2"),
    [(1, 0.015, 0.231, 0.130), (4, 0.029, 0.195, 0.090), (20, 0.089, 0.162, 0.080)],
)
def test_the_running_example_against_m(m, rho, sigma2, bias2):
    points, _ = fe.fresh_rows(2000, random_state=7000)
    models = [
        RandomForestClassifier(10, max_features=m, random_state=s).fit(*fe.fresh_rows(420, s))
        for s in range(500, 530)
    ]
    P = np.array([fe.forests.tree_predictions(model, points)[:, :, 1] for model in models])
    assert_reproduces(P, fe.datasets.true_probability(points), rho=rho, sigma2=sigma2, bias2=bias2)


@pytest.mark.parametrize(("m", "rho", "bias2"), [(1, 0.02, 0.86), (49, 0.065, 0.72)])
def test_the_textbook_experiment(m, rho, bias2):
    points, _ = fe.datasets.sum_of_normals(4000, random_state=7000)
    P = []
    for s in range(500, 540):
        model = RandomForestRegressor(8, max_features=m, min_samples_split=5, random_state=s)
        model.fit(*fe.datasets.sum_of_normals(100, s))
        P.append(fe.forests.tree_predictions(model, points))
    assert_reproduces(np.array(P), points.sum(axis=1) / np.sqrt(50), rho=rho, bias2=bias2)


def test_bias_squared_is_not_inflated_by_a_noisy_mean():
    rng = np.random.default_rng(0)
    runs = 0.5 + rng.normal(size=(40, 3, 1, 500)) + rng.normal(size=(40, 3, 2, 500))
    found = [bias_squared(P, np.zeros(500)) for P in runs]
    assert np.mean(found) == pytest.approx(0.25, abs=3 * np.std(found, ddof=1) / np.sqrt(40))
