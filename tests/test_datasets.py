import numpy as np
import pytest
from digits import SLACK
from scipy.stats import ks_2samp
from sklearn.ensemble import BaggingClassifier, RandomForestClassifier, RandomForestRegressor
from sklearn.model_selection import GroupKFold, KFold, cross_val_score
from sklearn.tree import DecisionTreeClassifier

import forestedu as fe
from forestedu import datasets

X_train, X_test, y_train, y_test = fe.running_example()
X_fresh, y_fresh = fe.fresh_rows(20_000)
INFORMATIVE, REDUNDANT = [1, 2, 4, 6, 11, 15], [14, 18]


def test_the_running_example_is_split_with_even_classes():
    assert (X_train.shape, X_test.shape) == ((420, 20), (180, 20))
    assert y_train.mean() == pytest.approx(y_test.mean(), abs=0.005)


@pytest.mark.parametrize(
    ("model", "test", "fresh"),
    [
        (DecisionTreeClassifier(), 0.733, 0.74),
        (DecisionTreeClassifier(max_depth=3), 0.794, 0.78),
        (BaggingClassifier(n_estimators=300), 0.822, 0.82),
        (RandomForestClassifier(1), 0.711, None),
        (RandomForestClassifier(5), 0.806, None),
        (RandomForestClassifier(25), 0.844, None),
        (RandomForestClassifier(300, oob_score=True), 0.839, 0.84),
        (RandomForestClassifier(300, max_features=None), 0.817, None),
    ],
    ids=str,
)
def test_the_table_of_models(model, test, fresh):
    model.set_params(random_state=0).fit(X_train, y_train)
    assert round(model.score(X_test, y_test), 3) == test
    assert fresh is None or model.score(X_fresh, y_fresh) == pytest.approx(fresh, abs=0.012)
    if model.get_params().get("oob_score"):
        assert round(model.oob_score_, 3) == pytest.approx(0.848, abs=SLACK)


def test_the_full_trees_size():
    tree = DecisionTreeClassifier(random_state=0).fit(X_train, y_train)
    assert (tree.get_depth(), tree.get_n_leaves()) == (10, 51)


def test_column_roles():
    roles = np.array(datasets.column_roles())
    assert np.flatnonzero(roles == "informative").tolist() == INFORMATIVE
    assert np.flatnonzero(roles == "redundant").tolist() == REDUNDANT
    assert (roles == "noise").sum() == 12


def test_fresh_rows_have_the_same_redundant_columns():
    weights = np.linalg.lstsq(X_train[:, INFORMATIVE], X_train[:, REDUNDANT])[0]
    np.testing.assert_allclose(X_fresh[:, INFORMATIVE] @ weights, X_fresh[:, REDUNDANT], atol=1e-6)


@pytest.mark.parametrize("label", [0, 1])
def test_fresh_rows_of_each_class_look_like_the_running_examples(label):
    old = np.r_[X_train, X_test][np.r_[y_train, y_test] == label]
    new = X_fresh[y_fresh == label]
    assert ks_2samp(old, new, method="asymp").pvalue.min() > 0.01 / 20
    assert np.abs(np.corrcoef(old.T) - np.corrcoef(new.T)).max() < 4 / np.sqrt(len(old))


def test_the_best_possible_rule():
    for X, y, slack in [(X_fresh, y_fresh, 0.01), (X_train, y_train, 0.03)]:
        right = (datasets.true_probability(X) > 0.5) == y
        assert right.mean() == pytest.approx(0.95, abs=slack)


def test_true_probabilities_are_calibrated():
    chance = datasets.true_probability(X_fresh)
    assert (chance.min(), chance.max()) == pytest.approx((0.025, 0.975))
    bands = np.digitize(chance, [0.03, 0.2, 0.5, 0.8, 0.97])
    for band in range(6):
        q, y = chance[bands == band], y_fresh[bands == band]
        assert abs((y - q).sum()) < 3.5 * np.sqrt((q * (1 - q)).sum())


def test_one_row_and_a_far_row_have_a_probability():
    assert datasets.true_probability(X_test[0]) == pytest.approx(
        datasets.true_probability(X_test)[:1]
    )
    assert 0.024 < datasets.true_probability(np.full(20, 1e3))[0] < 0.976


@pytest.mark.parametrize(
    "name",
    ["fresh_rows", "noisy_moons", "diagonal", "xor", "strobl_null", "waveform", "sum_of_normals"],
)
def test_the_seed_decides_the_rows(name):
    (X, y), again, other = (getattr(datasets, name)(30, random_state=seed) for seed in (1, 1, 2))
    assert len(X) == len(y) == 30
    assert np.array_equal(X, again[0]) and np.array_equal(y, again[1])
    assert not np.array_equal(X, other[0])


def test_rotation_is_anticlockwise():
    np.testing.assert_allclose(datasets.rotate([[1, 0], [0, 2]], 90), [[0, 1], [-2, 0]], atol=1e-12)


@pytest.mark.parametrize("n", [0, -5, 2.5])
def test_a_bad_number_of_rows_is_named(n):
    with pytest.raises(ValueError, match="n must be a whole number"):
        fe.fresh_rows(n)


@pytest.mark.parametrize("columns", [3, 40])
def test_the_true_probability_needs_the_twenty_columns(columns):
    with pytest.raises(ValueError, match="20 columns"):
        fe.datasets.true_probability(np.zeros((2, columns)))


def test_rain_s_target_is_the_same_city_s_next_day():
    days, wet = fe.datasets.rain()
    known = days.set_index(["city", "date"])["rain"]
    tomorrow = known.reindex(zip(days.city, days.date + np.timedelta64(1, "D"), strict=True))
    assert tomorrow.isna().sum() == 6
    assert np.array_equal(tomorrow[:-6] > 0, wet[:-6])
    assert days.date.is_monotonic_increasing


@pytest.mark.slow
def test_gapminder_is_harder_by_country():
    X, y, country = fe.datasets.gapminder()
    forest = RandomForestRegressor(30, random_state=0)
    splits = KFold(5, shuffle=True, random_state=0).split(X), GroupKFold(5).split(X, y, country)
    scores = [cross_val_score(forest, X, y, cv=split).mean() for split in splits]
    assert scores == pytest.approx([0.84, 0.73], abs=0.015)
