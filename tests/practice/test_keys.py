"""Every key, found again from the exercise's wording by another route than its solution's.

Most routes build the rows that the exercise describes and ask scikit-learn, or count every case.
"""

import random
from itertools import combinations, count, permutations, product

import numpy as np
import pandas as pd
import pytest
from digits import SLACK
from scipy import optimize, special, stats
from sklearn import metrics
from sklearn.datasets import load_iris
from sklearn.dummy import DummyClassifier
from sklearn.ensemble import (
    GradientBoostingRegressor,
    RandomForestClassifier,
    RandomForestRegressor,
)
from sklearn.model_selection import GridSearchCV, KFold, PredefinedSplit, cross_val_score
from sklearn.preprocessing import TargetEncoder, normalize
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor
from sklearn.utils import resample

import forestedu as fe
from forestedu.practice.bank import exercises
from forestedu.practice.kinds import Function, Value

SPECIES = load_iris().target_names


def column(values):
    return np.reshape(values, (-1, 1))


def tree(X, y, **settings):
    return DecisionTreeClassifier(**{"random_state": 0} | settings).fit(X, y)


def regression(x, y, **settings):
    return DecisionTreeRegressor(**settings).fit(column(x), y)


def iris():
    return tree(load_iris().data[:, 2:], SPECIES[load_iris().target], max_depth=2, random_state=42)


def rows_of(*leaves):
    """X and y of rows with these class counts, whose one feature is the number of their leaf."""
    leaf, y = np.divmod(np.repeat(range(np.size(leaves)), np.ravel(leaves)), len(leaves[0]))
    return column(leaf), y


def impurity(counts, criterion="gini"):
    return tree(*rows_of(counts), criterion=criterion).tree_.impurity[0]


def gain(*children, criterion="gini"):
    model = tree(*rows_of(*children), criterion=criterion)
    return model.tree_.compute_feature_importances(normalize=False)[0]


def root_and_cost(X, y, **settings):
    nodes = tree(X, y, max_depth=1, **settings).tree_
    return [nodes.threshold[0], np.average(nodes.impurity[1:], weights=nodes.n_node_samples[1:])]


def variance_of_mean(rho, sigma2, B):
    return np.where(np.eye(B), sigma2, rho * sigma2).mean()


def first(condition, start=1):
    return next(filter(condition, count(start)))


def stairs_needed():
    x = (np.arange(120_000) + 0.5) / 120_000
    k = first(lambda k: np.mean(abs((np.floor(k * x) + 0.5) / k - x)) < 0.01 + 1e-6)
    return [2 * k, first(lambda depth: 2**depth >= 2 * k)]


def leaf_rectangle():
    x0, x1 = np.meshgrid(*[(np.arange(100) + 0.5) / 100] * 2)
    return np.mean((x0 > 0.2) & (x1 <= 0.7) & (x0 <= 0.6))


def best_pruning():
    """Of all the ways to cut the tree, the smallest with the fewest validation errors."""
    training = np.array([[23, 1], [1, 3], [1, 12], [5, 1], [1, 3]])
    validation = np.array([[9, 1], [2, 1], [1, 6], [3, 1], [1, 1]])
    A, B = [[[0], [1]], [[0, 1]]], [[[2], [3], [4]], [[2], [3, 4]], [[2, 3, 4]]]
    trees = [a + b for a, b in product(A, B)] + [[[0, 1, 2, 3, 4]]]
    errors, leaves = min(
        (sum(validation[leaf, training[leaf].sum(0).argmin()].sum() for leaf in cut), len(cut))
        for cut in trees
    )
    return [leaves, errors]


def link_strength():
    X, y = rows_of([12, 0], [3, 1], [0, 4])
    whole, root = DecisionTreeClassifier().cost_complexity_pruning_path(X, y).impurities[[0, -1]]
    return (root - whole) * 20 / 100 / 2


def oob_table():
    _ = np.nan
    votes = [[_, 1, _, 0, 1], [1, _, _, _, 1], [_] * 5, [_, 0, _, _, _], [0, _, 1, 1, _]]
    said = pd.DataFrame(votes).mode(axis=1)[0].dropna()
    return metrics.accuracy_score(pd.Series([1, 0, 1, 0, 1])[said.index], said)


def second_round():
    chances = np.ones(5) / 5
    for wrong in ([1, 3], [3]):
        chances = normalize([chances + 0.2 * np.isin(range(5), wrong)], "l1")[0]
    return chances[[0, 3]]


def exclusion_roots():
    gains = {0: 0.02, 1: 0.11, 2: 0.07, 3: 0.01, 4: 0.09}
    return pd.Series(gains).nlargest(3).index


def confusion():
    true, predicted = rows_of([940, 20], [30, 10])
    scores = metrics.accuracy_score, metrics.balanced_accuracy_score
    return [score(true.ravel(), predicted) for score in scores]


def usual_m():
    X, y = np.eye(50), np.arange(50) % 2
    forests = RandomForestClassifier(1), RandomForestRegressor(1, max_features=1 / 3)
    return [forest.fit(X, y)[0].max_features_ for forest in forests]


def whole_table():
    names = {}
    exec(fe.solution("whole-table").text.split("```")[1].removeprefix("python"), names)
    return names["answer"]


def under_or_over():
    scores = pd.DataFrame({"A": [0.71, 0.70], "B": [1, 0.76], "C": [0.88, 0.84]}).T
    return [scores[0].idxmin(), (scores[0] - scores[1]).idxmax(), scores[1].idxmax()]


def deeper_tree():
    X, _, y, _ = fe.running_example()
    row = np.zeros(20)
    row[[4, 6, 15, 18]] = 1.0, 0.5, 2.0, 3.0
    return tree(X, y, max_depth=3).predict_proba([row])[0, 1]


def overlap():
    one, other, *_ = (set(rows) for rows, _ in KFold(10).split(range(420)))
    return [len(one), len(one & other)]


def known_too_late():
    hours_after_arrival = {
        "age": 0,
        "blood pressure": 0,
        "days in hospital": 24,
        "earlier stays": 0,
    }
    return max(hours_after_arrival, key=hours_after_arrival.get)


STUDENTS = np.c_[1:11, [8, 5, 7, 9, 8, 7, 4, 5, 9, 7]], [0, 0, 0, 0, 1, 1, 0, 0, 1, 1]
VOTES = [[1, 1, 0, 1, 0], [0, 1, 0, 0, 1], [1, 1, 1, 1, 1], [1, 0, 1, 1, 0]]
GUESSES, YEARS = [5, 7, 9, 11], np.arange(1, 7)
CLASSES = np.repeat(range(3), [6, 3, 1])


def newton_by_search():
    def total(w):  # the parabola that touches the log loss at 0, by differences, and the penalty
        low, here, high = (
            metrics.log_loss([1, 1, 1, 0], [special.expit(F)] * 4, normalize=False)
            for F in (-1e-3, 0, 1e-3)
        )
        return (high - low) / 2e-3 * w + (high - 2 * here + low) / 1e-6 * w**2 / 2 + w**2 / 2

    return optimize.minimize_scalar(total).x


def best_set():
    counts = np.array([[9, 1], [4, 16], [12, 8], [1, 9], [16, 4]])
    sides = [np.array([True, *rest]) for rest in product([False, True], repeat=4)][:-1]
    best = max(
        sides, key=lambda side: fe.gain([counts[side].sum(axis=0), counts[~side].sum(axis=0)])
    )
    return [level for level in "PTRQS" if best["PQRST".index(level)]]


def nested_fits():
    fits = []

    class Counted(DummyClassifier):
        def fit(self, X, y):
            fits.append(self)
            return super().fit(X, y)

    search = GridSearchCV(Counted(), {"random_state": range(20)}, cv=3)
    cross_val_score(search, column(range(30)), [0, 1] * 15, cv=5)
    return len(fits)


def boosted(y, rounds):
    model = GradientBoostingRegressor(n_estimators=rounds, max_depth=1)
    return model.fit(column(range(len(y))), y).predict([[len(y)]])[0]


FRAUD = np.repeat([1, 1, 0, 0], [24, 16, 36, 924]), np.repeat([1, 0, 1, 0], [24, 16, 36, 924])

VALUES = {
    "one-boosting-round": lambda: boosted([3, 5, 10, 14], 1),
    "log-odds-residual": lambda: (
        np.diff(
            [metrics.log_loss([0], [special.expit(1 + d)], labels=[0, 1]) for d in (1e-5, -1e-5)]
        )[0]
        / 2e-5
    ),
    "newton-leaf": newton_by_search,
    "residual-that-remains": lambda: 1 - boosted([-1, 1], 10),
    "precision-and-recall": lambda: [metrics.precision_score(*FRAUD), metrics.recall_score(*FRAUD)],
    "threshold-from-costs": lambda: optimize.brentq(lambda q: 1500 * q - 100 * (1 - q), 0, 1),
    "undo-undersampling": lambda: optimize.brentq(lambda q: q / (q + (1 - q) / 10) - 0.6, 0, 1),
    "gain-ratio-by-hand": lambda: metrics.completeness_score([0] * 4 + [1] * 4, [*"aaaabbcc"]),
    "best-set-of-levels": best_set,
    "splits-of-a-category": lambda: [int(special.stirling2(12, 2)), len(np.diff(range(12)))],
    "draws-to-find-one": lambda: stats.geom.cdf(15, 0.1),
    "fits-in-a-nested-search": nested_fits,
    "weight-of-a-row": lambda: np.mean([np.mean([1, 1, 0, 0]), np.mean([1, 0, 0, 0, 0])]),
    "conformal-place": lambda: next(k for k in count() if np.mean(np.arange(1, 52) <= k) >= 0.9),
    "isolate-the-largest": lambda: np.mean(np.where(np.arange(0.05, 5, 0.1) > 1, 1, 2)),
    "dependence-by-hand": lambda: np.mean([3 * x2 * x2 for x2 in (1, 2, 6)]),
    "shapley-of-either": lambda: fe.explanations.shapley_values(
        lambda X: X.max(axis=1), [1, 0], list(product([0, 1], repeat=2))
    )[1],
    "orders-with-a-set": lambda: np.mean(
        [order[2:] == ("A", "D") for order in permutations("ABCD")]
    ),
    "groups-at-depth": lambda: len(list(product(["yes", "no"], repeat=3))),
    "follow-three-flowers": lambda: iris().predict([[2.0, 1.9], [6.5, 1.75], [3.0, 2.0]]),
    "leaf-share": lambda: iris().predict_proba([[6, 2.1]])[0, 1],
    "accuracy-from-leaves": lambda: tree(*(rows := rows_of([30, 10], [2, 6], [0, 2]))).score(*rows),
    "read-a-deeper-tree": deeper_tree,
    "gini-by-hand": lambda: impurity([15, 5]),
    "entropy-by-hand": lambda: stats.entropy([15, 5], base=2),
    "gain-by-hand": lambda: gain([7, 1], [1, 3]),
    "information-gain-by-hand": lambda: gain([4, 0], [4, 8], criterion="entropy"),
    "midpoint-and-cost": lambda: root_and_cost(column([1, 2, 5, 7, 8, 12]), [0, 0, 1, 1, 0, 1]),
    "least-leaf-root": lambda: root_and_cost(*STUDENTS, min_samples_leaf=5),
    "leaf-rectangle": leaf_rectangle,
    "stairs-needed": stairs_needed,
    "turn-to-an-axis": lambda: first(lambda turn: abs(np.sin(np.radians(2 * (20 + turn)))) < 1e-9),
    "threshold-on-a-log-scale": lambda: [
        root_and_cost(column([10, 1000]), [0, 1])[0],
        10 ** root_and_cost(column(np.log10([10, 1000])), [0, 1])[0],
    ],
    "leaf-mean": lambda: [
        (leaf := regression([0] * 4, [1, 2, 3, 10])).predict([[0]])[0],
        leaf.tree_.impurity[0],
    ],
    "majority-or-gamble": lambda: [np.mean(CLASSES != 0), np.mean(column(CLASSES) != CLASSES)],
    "regression-split-cost": lambda: metrics.mean_squared_error(
        y := [1, 3, 6, 6, 10, 10], regression(YEARS > 2.5, y).predict(column(YEARS > 2.5))
    ),
    "beyond-the-data": lambda: [
        regression(YEARS, 10 * YEARS, max_depth=depth).predict([[10]])[0] for depth in (None, 1)
    ],
    "under-or-over": under_or_over,
    "accuracy-standard-error": lambda: [
        stats.binom.std(100, 0.8) / 100,
        first(lambda n: stats.binom.std(n, 0.8) / n < 0.01 + 1e-9, start=1500),
    ],
    "three-parts-of-error": lambda: [
        (stats.tmean(GUESSES) - 10) ** 2,
        stats.moment(GUESSES, 2),
        np.mean([(10 + noise - g) ** 2 for g in GUESSES for noise in (-(3**0.5), 3**0.5)]),
    ],
    "thresholds-allowed": lambda: sum(
        min(left, 30 - left) >= 5 and min(left, 30 - left) / 200 >= 0.04 for left in range(1, 30)
    ),
    "prune-by-hand": best_pruning,
    "link-strength": link_strength,
    "ensemble-accuracy": lambda: metrics.accuracy_score([1, 0, 1, 0], stats.mode(VOTES, 1).mode),
    "vote-of-three": lambda: stats.binom.sf(1, 3, 0.4),
    "best-after-bagging": lambda: min(np.dot([[0.3, 0.04], [0.12, 0.1], [0.03, 0.33]], [1, 1 / 3])),
    "variance-of-average": lambda: np.mean([[4, 1], [1, 4]]),
    "count-the-terms": lambda: np.bincount([i != j for i, j in product(range(5), repeat=2)]),
    "apply-the-formula": lambda: variance_of_mean(0.4, 2, 5),
    "trees-to-near-floor": lambda: first(lambda B: variance_of_mean(0.2, 1, B) < 0.22 + 1e-9),
    "noisier-but-less-alike": lambda: first(
        lambda B: variance_of_mean(0.1, 2, B) < variance_of_mean(0.5, 1, B)
    ),
    "strong-feature-offered": lambda: np.mean([min(m) < 2 for m in combinations(range(9), 3)]),
    "forest-against-bagging": lambda: [
        variance_of_mean(0.25, 0.16, 10),
        variance_of_mean(0.05, 0.2, 10),
    ],
    "timid-but-right": lambda: [
        metrics.mean_squared_error([0.9] * 4, said) for said in ([1, 1, 1, 0.4], [0.55] * 4)
    ],
    "usual-m": usual_m,
    "left-out-of-four": lambda: np.mean([0 not in drawn for drawn in product(range(4), repeat=4)]),
    "jury-size": lambda: stats.binom.mean(500, stats.binom.pmf(0, 2000, 1 / 2000)),
    "oob-from-table": oob_table,
    "trees-for-every-row": lambda: first(
        lambda B: 420 * stats.binom.pmf(0, B, stats.binom.pmf(0, 420, 1 / 420)) < 1
    ),
    "importance-by-hand": lambda: np.average([1, 0, 1], weights=[200 * 0.1, 150 * 0.08, 50 * 0.32]),
    "drop-from-shuffles": lambda: np.mean(0.9 - np.array([0.78, 0.74, 0.73])),
    "whole-table": whole_table,
    "committee-overlap": overlap,
    "exclusion-roots": exclusion_roots,
    "second-round": second_round,
    "weighted-committee": lambda: np.mean(np.repeat([10, 17, 24], [4, 2, 1])),  # 1/.1, 1/.2, 1/.4
    "encoded-width": lambda: pd.get_dummies(
        pd.DataFrame(np.zeros((12, 5))).assign(a=list("wxyz" * 3), b=list("abcdefghijkl"))
    ).shape[1],
    "read-the-confusion": confusion,
    "copy-in-the-bag": lambda: stats.binom.sf(0, 10**8, 2 / 10**8),
    "spot-the-leak": known_too_late,
}


def best_threshold(x, y):
    nodes = tree(column(x), y, max_depth=1).tree_
    return nodes.threshold[0] if nodes.node_count > 1 else None


def predict_row(node, row):
    if not isinstance(node, dict):
        return node
    return predict_row(node["no" if row[node["feature"]] > node["threshold"] else "yes"], row)


def oob_vote(row, votes, samples):
    jury = np.asarray(votes)[(np.asarray(samples) != row).all(axis=1)]
    return stats.mode(jury).mode if len(jury) else -1


def accuracy_drops(predict, X, y, order):
    one_moved = (np.where(np.eye(X.shape[1])[j], X[order], X) for j in range(X.shape[1]))
    score = metrics.accuracy_score
    return [score(y, predict(X)) - score(y, predict(rows)) for rows in one_moved]


def regression_round(chances, y, predicted, step):
    return normalize(chances + step * normalize([(y - predicted) ** 2], "max"), "l1")[0]


def own_oob_accuracy(trees, samples, X, y):
    votes = np.array([tree.predict(X) for tree in trees])
    said = np.array([oob_vote(row, votes[:, row], samples) for row in range(len(y))])
    return metrics.accuracy_score(y[said >= 0], said[said >= 0])


def own_importance(trees, samples, X, y, j):
    outs = [[row for row in range(len(y)) if row not in sample] for sample in samples]
    return np.mean(
        [
            accuracy_drops(t.predict, X[out], y[out], slice(None, None, -1))[j]
            for t, out in zip(trees, outs, strict=True)
        ]
    )


FUNCTIONS = {
    "best-round": lambda y, start, rate, outputs: min(
        range(1, len(outputs) + 1),
        key=lambda B: metrics.mean_squared_error(y, start + rate * sum(outputs[:B])),
    ),
    "auc-by-pairs": metrics.roc_auc_score,
    "target-codes": lambda levels, y, extra: (
        TargetEncoder(smooth=extra, target_type="continuous")
        .fit(column(levels), y)
        .transform(column(levels))[:, 0]
    ),
    "folds-by-group": lambda groups, k: np.unique(groups, return_inverse=True)[1] % k,
    "weighted-quantile": lambda y, w, q: np.quantile(y, q, weights=w, method="inverted_cdf"),
    "dependence-function": lambda predict, X, j, values: [
        predict(np.where(np.arange(X.shape[1]) == j, v, X)).mean() for v in values
    ],
    "project-samples": lambda n, B, seed: [
        resample(range(n), random_state=seed + b) for b in range(B)
    ],
    "project-trees": lambda X, y, samples, m: [
        tree(X[samples[b]], y[samples[b]], max_features=m, random_state=b)
        for b in range(len(samples))
    ],
    "project-vote": lambda trees, X: sum(t.predict(X) == 1 for t in trees) / len(trees),
    "project-oob": own_oob_accuracy,
    "project-importance": own_importance,
    "tree-as-code": lambda *flower: iris().predict(np.float32([flower]) - np.float32(1e-6))[0],
    "gini-function": impurity,
    "best-split": best_threshold,
    "predict-one-row": predict_row,
    "add-distance": lambda X: np.c_[X, metrics.euclidean_distances(X, [[0, 0]])],
    "step-predict": lambda x, cuts, heights: heights[np.searchsorted(cuts, x)],
    "rows-to-fit": lambda n, k, fold: [*PredefinedSplit(np.resize(range(k), n)).split()][fold][0],
    "cheapest-size": lambda R, leaves, alpha: min(
        (round(r + alpha * size, 9), size) for r, size in zip(R, leaves, strict=True)
    )[1],
    "bootstrap-sample": lambda X, y, seed: resample(X, y, random_state=seed),
    "offer-features": lambda p, m, seed: random.Random(seed).sample(range(p), m),
    "oob-vote": oob_vote,
    "permutation-importance": accuracy_drops,
    "regression-round": regression_round,
    "balanced-accuracy": lambda y, said: metrics.recall_score(
        y, said, labels=np.unique(y), average="macro"
    ),
}


def ids(kind):
    return [id for id, exercise in exercises().items() if isinstance(exercise, kind)]


@pytest.mark.parametrize("id", ids(Value))
def test_a_key_is_what_another_route_gives(id):
    found = np.asarray(VALUES[id]()).tolist()
    assert exercises()[id].answer == pytest.approx(
        found, abs=SLACK if id == "whole-table" else 1e-6
    )
    assert fe.check(id, found).correct


@pytest.mark.parametrize("id", ids(Function))
def test_a_function_written_another_way_passes_every_trial(id):
    verdict = fe.check(id, FUNCTIONS[id])
    assert verdict.correct, verdict
