import numpy as np
from pictures import assert_close, sweep
from scipy.stats import binom
from sklearn.ensemble import (
    RandomForestClassifier,
)
from sklearn.model_selection import GroupKFold, KFold, cross_val_score

import forestedu as fe
from forestedu.plots import looks


def test_the_best_of_equal_settings_is_a_binomial_s_maximum():
    right = np.random.default_rng(0).random((12, 20_000)) < 0.7
    for at, _, (dots, curves) in sweep(fe.explore.best_of_many(right, rows=(30, 100))):
        n, k = at["validation_rows"], at["settings_tried"]
        expected = np.sum(1 - binom.cdf(np.arange(n), n, 0.7) ** k) / n
        assert_close(curves.rings[:, 1], [expected, 0.7], within=0.015)
        assert len(dots.heights(looks.DATA)) == k
        assert dots.rings[0, 1] == dots.heights(looks.DATA).max()


def test_patients_scores_are_the_plain_ones_and_follow_the_formula():
    for at, _, (fold, curves) in sweep(fe.explore.patient_rows((1, 2))):
        X, y, who = fe.datasets.patients(300, at["rows_a_patient"])
        grouped = at["split"] == "by patient"
        folds = (
            GroupKFold(5).split(X, y, who) if grouped else KFold(5, shuffle=True, random_state=0)
        )
        score = cross_val_score(RandomForestClassifier(10, random_state=0), X, y, cv=folds).mean()
        assert_close(curves.rings, [[at["rows_a_patient"], score]])
        assert_close(curves.heights("shuffled"), [0.5, 0.9], within=0.07)
        both = set(fold.curve("training")[0]) & set(fold.curve("held out")[0])
        assert bool(both) == (not grouped and at["rows_a_patient"] == 2)
