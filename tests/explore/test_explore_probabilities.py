import numpy as np
import pytest
from pictures import assert_close, sweep
from sklearn import metrics
from sklearn.calibration import calibration_curve
from sklearn.ensemble import (
    RandomForestClassifier,
)

import forestedu as fe
from forestedu.plots import looks

X, Y = fe.fresh_rows(1500)
CHANCE = fe.datasets.true_probability(X).round(2).clip(0.01)  # some lie on a threshold


def test_the_threshold_s_counts_and_cost():
    for at, caption, (bars, matrix, costs) in sweep(fe.explore.cost_threshold(Y, CHANCE)):
        alarm = at["threshold"] < CHANCE
        counts = [np.sum((true == Y) & (alarm == said)) for true in (0, 1) for said in (0, 1)]
        assert [int(text.split()[0]) for text in matrix.texts] == counts
        assert_close(
            costs.rings, [[at["threshold"], (counts[1] + at["miss_costs"] * counts[2]) / 1500]]
        )
        assert f"precision {metrics.precision_score(Y, alarm):.3f}" in caption
        right = [
            bar.get_data().values[round(20 * at["threshold"]) :].sum() for bar in bars.ax.patches
        ]
        assert right == counts[1::2]


def test_a_rare_class_is_the_same_rows_weighted():
    for at, caption, (roc, curve) in sweep(fe.explore.rare_class(Y, CHANCE)):
        weight = np.where(Y, at["share"] / Y.sum(), (1 - at["share"]) / np.sum(1 - Y))
        alarm = at["threshold"] < CHANCE
        precision = metrics.precision_score(Y, alarm, sample_weight=weight)
        assert_close(curve.rings, [[metrics.recall_score(Y, alarm), precision]])
        assert f"precision {precision:.3f}" in caption
        whole = metrics.precision_recall_curve(Y, CHANCE, sample_weight=weight)
        assert_close(curve.curve(looks.MODEL), [whole[1][-2::-1], whole[0][-2::-1]])
        assert metrics.auc(*roc.curve(looks.MODEL)) == pytest.approx(
            metrics.roc_auc_score(Y, CHANCE)
        )


def test_reliability_is_scikit_learn_s_curve():
    explorer = fe.explore.reliability(X[:150], Y[:150], X, Y, ms=(2, 9), leaf_sizes=(4, 9))
    for at, caption, (left, _) in sweep(explorer):
        forest = RandomForestClassifier(50, max_features=at["m"], random_state=0)
        forest.set_params(min_samples_leaf=at["min_samples_leaf"]).fit(X[:150], Y[:150])
        chance = forest.predict_proba(X)[:, 1]
        theirs = np.transpose(calibration_curve(Y, chance, n_bins=10)[::-1])
        for point in left.curve(looks.MODEL).T:
            assert np.abs(theirs - point).sum(axis=1).min() < 1e-9
        assert f"score {np.mean((chance - Y) ** 2):.3f}" in caption
