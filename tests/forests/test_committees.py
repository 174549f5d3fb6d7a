import numpy as np
import pandas as pd
import pytest
from scipy.stats import sem
from sklearn.base import clone
from sklearn.datasets import load_iris, make_friedman1, make_moons
from sklearn.ensemble import AdaBoostClassifier
from sklearn.exceptions import NotFittedError
from sklearn.model_selection import GridSearchCV, cross_val_score
from sklearn.tree import DecisionTreeClassifier
from sklearn.utils.estimator_checks import check_estimator

import forestedu as fe
from forestedu.committees import (
    AdaptiveResampling,
    CommitteeClassifier,
    CommitteeRegressor,
    CrossValidated,
    FeatureExclusion,
    Subsamples,
    flip_labels,
    next_chances,
    vote_weights,
)

WAYS = [Subsamples(), Subsamples(0.5, True), CrossValidated(), FeatureExclusion()]
WAYS += [AdaptiveResampling()]
X, y = fe.fresh_rows(100, 1)
X_FRESH, Y_FRESH = fe.fresh_rows(2000)
X_CURVE, Y_CURVE = make_friedman1(100, noise=1, random_state=0)


def fitted(way, B=5, **settings):
    return CommitteeClassifier(way, B, random_state=0, **settings).fit(X, y)


def answers(committee, rows):
    return np.array([m.tree.predict(rows[:, m.features]) for m in committee.members_])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.SkipTestWarning")
@pytest.mark.parametrize("kind", [CommitteeClassifier, CommitteeRegressor])
def test_scikit_learns_own_checks(kind):
    check_estimator(kind(AdaptiveResampling(), 5, weighted=True))


@pytest.mark.parametrize("way", WAYS, ids=repr)
@pytest.mark.parametrize("weighted", [False, True])
def test_votes_and_means_are_those_of_the_trees(way, weighted):
    voters = fitted(way, max_depth=2, weighted=weighted)
    errors = (answers(voters, X) != y).mean(axis=1)
    weights = 1 / (errors + 0.01) if weighted else None
    ones = np.average(answers(voters, X_FRESH), axis=0, weights=weights)
    assert voters.predict_proba(X_FRESH)[:, 1] == pytest.approx(ones)
    assert (voters.predict(X_FRESH) == (ones > 0.5)).all()

    means = CommitteeRegressor(way, 5, 2, weighted, random_state=0).fit(X_CURVE, Y_CURVE)
    each = answers(means, X_CURVE)
    errors = ((each - Y_CURVE) ** 2).mean(axis=1) / Y_CURVE.var()
    weights = 1 / (errors + 0.01) if weighted else None
    assert means.predict(X_CURVE) == pytest.approx(np.average(each, axis=0, weights=weights))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("way", WAYS, ids=repr)
def test_data_frames_and_text_labels_cross_validate(way):
    iris = load_iris(as_frame=True)
    names = pd.Series(iris.target_names[iris.target], index=iris.data.index)
    model = CommitteeClassifier(way, 3, random_state=0)
    plain = cross_val_score(model, iris.data.to_numpy(), iris.target, cv=3)
    assert cross_val_score(model, iris.data, names, cv=3).tolist() == plain.tolist()
    assert set(model.fit(iris.data, names).predict(iris.data)) == set(iris.target_names)


def test_a_ways_settings_can_be_searched():
    model = CommitteeRegressor(Subsamples(), 3, random_state=0)
    search = GridSearchCV(model, {"way__share": [0.02, 0.8]}, cv=2).fit(X_CURVE, Y_CURVE)
    assert search.best_params_ == {"way__share": 0.8}
    assert model.way.share == 0.7


@pytest.mark.parametrize("replace", [False, True])
def test_subsamples_have_the_set_size(replace):
    for member in fitted(Subsamples(0.7, replace)).members_:
        assert len(member.rows) == 70
        assert (len(set(member.rows)) < 70) == replace


def test_cross_validated_trees_leave_each_row_out_once():
    parts = [np.setdiff1d(range(100), m.rows) for m in fitted(CrossValidated(), 7).members_]
    assert sorted(np.concatenate(parts)) == list(range(100))
    assert {len(part) for part in parts} == {14, 15}


def test_exclusion_takes_roots_in_order_of_gain_until_none_is_left():
    committee = fitted(FeatureExclusion(), 25, weighted=True)
    stumps = [DecisionTreeClassifier(max_depth=1).fit(X[:, [j]], y).tree_ for j in range(20)]
    costs = [stump.impurity[1:] @ stump.n_node_samples[1:] for stump in stumps]
    roots = [member.root_feature for member in committee.members_]
    assert [costs[root] for root in roots] == pytest.approx(sorted(costs))
    assert committee.weights_ == pytest.approx(np.full(20, 1 / 20))


def test_growing_stops_at_a_least_quality_or_a_target_error():
    errors = fitted(FeatureExclusion(), 20, max_depth=2).errors_
    stopped = fitted(FeatureExclusion(), 20, max_depth=2, max_tree_error=0.3)
    assert len(stopped.members_) == np.argmax(errors > 0.3) > 1
    assert len(fitted(FeatureExclusion(), max_depth=1, max_tree_error=0).members_) == 1

    stages = fitted(AdaptiveResampling(), 25, max_depth=2).staged_predict(X)
    errors = np.array([np.mean(votes != y) for votes in stages])
    stopped = fitted(AdaptiveResampling(), 25, max_depth=2, target_error=0.1)
    assert len(stopped.members_) == np.argmax(errors <= 0.1) + 1 > 1


def test_hand_calculations():
    assert next_chances([0.2] * 5, [0, 1, 0, 1, 0]) * 7 == pytest.approx([1, 2, 1, 2, 1])
    assert next_chances([0.25] * 4, [0, 1, 4, 0]) * 21 == pytest.approx([4, 5, 8, 4])
    assert next_chances([0.7, 0.3], [0, 0]) == pytest.approx([0.7, 0.3])
    assert vote_weights([0.04, 0.19, 0.24]) * 29 == pytest.approx([20, 5, 4])
    assert (flip_labels(y, 0.2) != y).sum() == 20


def test_regression_does_not_depend_on_the_units_of_y():
    model = CommitteeRegressor(AdaptiveResampling(), 5, 2, weighted=True, random_state=0)
    plain, scaled = (clone(model).fit(X_CURVE, Y_CURVE * k).predict(X_CURVE) for k in (1, 1024))
    assert scaled == pytest.approx(1024 * plain)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("way", WAYS, ids=repr)
def test_a_constant_target_and_a_class_of_one_row(way):
    assert CommitteeRegressor(way, 3).fit(X, [4] * 100).predict(X[:1]) == pytest.approx(4)
    rare = CommitteeClassifier(way, 5, random_state=0).fit(X, ["a"] + ["b"] * 99)
    assert list(rare.predict(X[1:3])) == ["b", "b"]


def errors_from_zero(changes):
    """How many standard errors the mean of independent changes lies above zero."""
    return np.mean(changes, axis=0) / sem(changes)


def leads_of_adaptive(depth, flipped, sets):
    """Its lead over subsamples in true accuracy, on each of several training sets."""
    leads = []
    for seed in range(sets):
        rows, labels = fe.fresh_rows(200, seed + 1)
        labels, fresh = flip_labels(labels, flipped, seed), fe.fresh_rows(2000, seed + 1000)
        adaptive, plain = (
            CommitteeClassifier(way, 25, depth, random_state=seed).fit(rows, labels)
            for way in (AdaptiveResampling(), Subsamples())
        )
        leads.append(adaptive.score(*fresh) - plain.score(*fresh))
    return leads


def test_adaptive_leads_with_stumps_and_clean_labels():
    assert errors_from_zero(leads_of_adaptive(1, 0, sets=20)) > 3


@pytest.mark.slow
def test_adaptive_falls_behind_with_full_trees_and_wrong_labels():
    assert errors_from_zero(leads_of_adaptive(None, 0.2, sets=80)) < -3


def test_exclusion_decays_and_weights_win_part_back():
    scores = []
    for seed in range(1, 13):
        data, fresh = fe.fresh_rows(420, seed), fe.fresh_rows(2000, seed + 1000)
        models = [
            CommitteeClassifier(FeatureExclusion(), B, 3, weighted, random_state=0)
            for B, weighted in [(19, False), (19, True), (3, False)]
        ]
        scores.append([model.fit(*data).score(*fresh) for model in models])
    assert (errors_from_zero(np.diff(scores)) > 3).all()


@pytest.mark.slow
def test_adaboost_overfits_wrong_labels_and_bagging_does_not():
    boosting = AdaBoostClassifier(DecisionTreeClassifier(max_depth=2), n_estimators=125)
    models = [boosting, CommitteeClassifier(Subsamples(1, True), 125, 2)]
    changes = []
    for seed in range(1, 17):
        rows, labels = make_moons(150, noise=0.25, random_state=seed)
        X_new, y_new = make_moons(1000, noise=0.25, random_state=seed + 1000)
        for model in models:
            model.set_params(random_state=0).fit(rows, flip_labels(labels, 0.2, seed))
            stages = list(model.staged_predict(X_new))
            changes.append(np.mean(stages[-1] == y_new) - np.mean(stages[4] == y_new))
    assert errors_from_zero(changes[::2]) < -3
    assert errors_from_zero(changes[1::2]) > -3


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"way": "adaptive"}, r"way must be one of Subsamples\(\)"),
        ({"way": Subsamples}, "way must be one of"),
        ({"way": Subsamples(70)}, "share must be a number above 0 and at most 1"),
        ({"way": AdaptiveResampling(-1)}, "step must be a number above 0"),
        ({"way": CrossValidated(), "n_estimators": 101}, "from 2 to the 100 rows"),
        ({"n_estimators": 0}, "n_estimators must be a whole number"),
        ({"max_depth": 1.5}, "max_depth must be a whole number"),
        ({"target_error": -0.1}, "target_error"),
    ],
)
def test_bad_settings_are_named(settings, message):
    with pytest.raises(ValueError, match=message):
        CommitteeClassifier(**settings).fit(X, y)


@pytest.mark.parametrize(
    ("call", "message"),
    [
        (lambda: next_chances([0.5, 0.5], [1]), "one loss for each chance"),
        (lambda: vote_weights([-0.1]), "not negative"),
        (lambda: vote_weights([0], epsilon=0), "epsilon"),
        (lambda: flip_labels([1, 2], 0.5), "0s and 1s"),
        (lambda: flip_labels([0, 1], 20), "from 0 to 1"),
        (lambda: CommitteeRegressor().fit([[1], [2]], ["a", "b"]), "y must be numbers"),
    ],
)
def test_bad_input_is_named(call, message):
    with pytest.raises(ValueError, match=message):
        call()


def test_an_unfitted_committee_says_so():
    with pytest.raises(NotFittedError):
        CommitteeClassifier().staged_predict(X)
