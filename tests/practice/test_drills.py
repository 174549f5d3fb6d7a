"""Each drill is solved afresh from its wording alone, by another method than the package's."""

import itertools
import re
import statistics

import numpy as np
import pytest
from scipy.optimize import brentq
from scipy.stats import binom, entropy, hypergeom
from sklearn.ensemble import GradientBoostingRegressor
from sklearn.metrics import mutual_info_score, precision_score
from sklearn.tree import DecisionTreeClassifier, DecisionTreeRegressor

import forestedu as fe
from forestedu.practice import working
from forestedu.practice.answers import agrees
from forestedu.practice.problems import KINDS


def figures(text):
    return [float(n) for n in re.findall(r"(?<![\w^.])\d+(?:\.\d+)?", text.split("|")[0])]


def table(text):
    rows = [line.strip("| ").split(" | ")[1:] for line in text.splitlines() if line[:1] == "|"]
    return [rows[0], *rows[2:]]


def mixed(counts, text):
    if "entropy" in text:
        return entropy(counts, base=2)
    labels = np.repeat(range(len(counts)), np.array(counts, dtype=int))
    return np.mean(labels[:, None] != labels)


def solve_gain(text):
    children = np.array(table(text)[1:], dtype=int)
    after = sum(child.sum() * mixed(child, text) for child in children) / children.sum()
    return mixed(children.sum(axis=0), text) - after


def solve_threshold(text):
    x, y = table(text)
    return DecisionTreeClassifier(max_depth=1).fit(np.c_[x].astype(float), y).tree_.threshold[0]


def solve_regression(text):
    x, y = np.array(table(text), dtype=float)
    side = np.c_[x > figures(text)[0]]
    return np.mean((DecisionTreeRegressor().fit(side, y).predict(side) - y) ** 2)


def mean_covariance(sigma2, rho, B):
    return np.where(np.eye(int(B)), sigma2, rho * sigma2).mean()


def solve_trees_needed(text):
    sigma2, rho, target = figures(text)
    return next(B for B in itertools.count(1) if mean_covariance(sigma2, rho, B) <= target + 1e-9)


def solve_offered(text):
    m, p, k = [*figures(text), 1][:3]
    return hypergeom.sf(0, int(p), int(k), int(m))


def solve_vote(text):
    _, errors, says = table(text)
    says = [{"A": 1, "B": 0}.get(say, say) for say in says]
    weights = 1 / (np.array(errors, dtype=float) + figures(text)[-1])
    return np.average(np.array(says, dtype=float), weights=weights)


def solve_reading(text):
    root, low, high = map(int, re.findall(r"le (\d+)", text))
    x1, x2 = map(int, re.findall(r"= (\d+)", text))
    corners = [(root, low), (root, low + 1), (root + 1, high), (root + 1, high + 1)]
    counts = np.array(re.findall(r"\[(\d+), (\d+)\]", text), dtype=int)
    tree = [DecisionTreeClassifier(), DecisionTreeClassifier()]
    for k in (0, 1):
        rows = np.repeat(corners[2 * k : 2 * k + 2], 2, axis=0)
        tree[k].fit(rows, [0, 1, 0, 1], counts[2 * k : 2 * k + 2].ravel())
    return tree[x1 > root].predict_proba([[x1, x2]])[0, 0]


def solve_link(text):
    node, *leaves = figures(text)
    return brentq(lambda alpha: node + alpha - sum(leaves) - alpha * len(leaves), 0, 1)


def solve_error(text):
    *said, truth, noise = figures(text)
    return np.mean([(truth + sign * noise**0.5 - h) ** 2 for h in said for sign in (-1, 1)])


def solve_ratio(text):
    children = np.array(table(text)[1:], dtype=int)
    return mutual_info_score(None, None, contingency=children) / entropy(children.sum(axis=1))


def solve_oob(text):
    votes = [([v for v in row if "(" not in v], true) for *row, true in table(text)[1:]]
    return np.mean([statistics.mode(jury) == true for jury, true in votes if jury])


def solve_importance(text):
    _, features, sizes, gains = table(text)
    credit = np.repeat(np.array(gains, dtype=float), np.array(sizes, dtype=int))
    return np.average(np.repeat(features, np.array(sizes, dtype=int)) == "A", weights=credit)


def solve_boosting(text):
    (cut, rate), (x, y) = figures(text), np.array(table(text), dtype=float)
    model = GradientBoostingRegressor(n_estimators=1, learning_rate=rate).fit(np.c_[x > cut], y)
    return model.predict([[1]])[0]


def solve_precision(text):
    share, _, recall, false, _ = figures(text)
    weights = [share * recall, share * (1 - recall), (1 - share) * false]
    return precision_score([1, 1, 0], [1, 0, 1], sample_weight=weights)


def solve_leaky(text):
    rows, k, true = figures(text)
    deals = itertools.product(range(int(k)), repeat=int(rows))
    return np.mean([true if len(set(folds)) == 1 else 1 for folds in deals])


def solve_weight(text):
    _, sizes, counts = np.array(table(text), dtype=int)
    return np.mean([np.mean(np.arange(n) < k) for n, k in zip(sizes, counts, strict=True)])


def solve_shapley(text):
    none, first, second, both = figures(text)
    return first - none + (both - first - second + none) / 2  # its own effect, half the interaction


SOLVERS = {
    "read-tree": solve_reading,
    "link-strength": solve_link,
    "bias-variance": solve_error,
    "gain-ratio": solve_ratio,
    "oob-table": solve_oob,
    "importance": solve_importance,
    "boosting-round": solve_boosting,
    "precision": solve_precision,
    "leaky-score": solve_leaky,
    "forest-weight": solve_weight,
    "shapley": solve_shapley,
    "impurity": lambda text: mixed(figures(text)[1:], text),
    "gain": solve_gain,
    "threshold": solve_threshold,
    "regression-split": solve_regression,
    "ensemble-variance": lambda text: mean_covariance(*figures(text)),
    "trees-needed": solve_trees_needed,
    "oob-share": lambda text: binom.pmf(0, figures(text)[0], 1 / figures(text)[1]),
    "feature-offered": solve_offered,
    "weighted-vote": solve_vote,
}


@pytest.fixture(scope="module", params=KINDS)
def drills(request):
    return [fe.drill(request.param, seed) for seed in range(40)]


def test_the_answer_follows_from_the_wording(drills):
    for drill in drills:
        answer = SOLVERS[drill.kind](drill.question)
        assert drill.answer == pytest.approx(answer)
        assert drill.check(round(answer, 3)).correct
        assert not drill.check(answer * 1.1 + 0.02).correct


def test_each_mistake_gets_its_own_message(drills):
    for drill in drills:
        assert drill.problem.mistakes
        for value, why in drill.problem.mistakes:
            assert drill.check(round(value, 3)).text.endswith(why)
            assert not drill.check(round(value, 2)).correct


def test_every_line_of_working_is_true(drills):
    checked = 0
    for drill in drills:
        for line in repr(drill.solution()).splitlines():
            *_, sum_, result = ["x", *line.split(" = ")]
            result = result.replace("−", "-")
            sum_ = re.sub(r"log₂ (\S+)", r"* log2(\1)", sum_)
            sum_ = sum_.translate(str.maketrans({"×": "*", "−": "-", "²": "**2", "^": "**"}))
            if re.fullmatch(r"(log2|[\d.+*/() -])+", sum_):
                assert eval(sum_, {"log2": np.log2}) == pytest.approx(eval(result), abs=0.0016)
                checked += 1
        assert float(result) == pytest.approx(drill.answer, abs=0.00051)
        assert "\\" not in repr(drill.solution()) + repr(drill)
    assert checked >= len(drills)


def test_a_seed_fixes_the_drill_and_seeds_differ(drills):
    assert repr(fe.drill(drills[7].kind, np.int64(7))) == repr(drills[7])
    assert len({drill.question for drill in drills}) > len(drills) / 2


def test_a_drill_with_no_seed_says_how_to_get_it_back():
    drill = fe.drill("gain")
    call = re.search(r"fe\.drill\(.*?\)", repr(drill))[0]
    assert eval(call).question == drill.question
    assert len({fe.drill("gain").seed for _ in range(5)}) > 1


def test_blank_nonsense_and_percentages():
    drill = fe.drill("oob-share", 1)
    assert "Not answered yet" in drill.check(...).text
    assert "needs a number" in drill.check(None).text
    assert "percentage" in drill.check(round(100 * drill.answer, 1)).text
    assert drill.hint().text.startswith("**Hint.**")


@pytest.mark.parametrize(
    ("name", "kind"),
    [
        ("Best threshold", "threshold"),
        ("OOB_share", "oob-share"),
        (" trees needed ", "trees-needed"),
        ("chance that a feature is offered", "feature-offered"),
    ],
)
def test_names_are_forgiving(name, kind):
    assert fe.drill(name, 0).kind == kind


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: fe.drill("pruning"), "kind must be one of .*'impurity'"),
        (lambda: fe.drill(None), "kind must be one of"),
        (lambda: fe.drill("gain", 1.5), "seed must be a whole number"),
        (lambda: working.threshold([2, 2], ["A", "B"]), "two different values"),
        (lambda: working.regression_split([], [1]), "list of numbers"),
        (lambda: working.trees_needed(0.5, 2, 1), "above the floor"),
        (lambda: working.oob_share(0), "at least 1"),
        (lambda: working.feature_offered(4, 5), "at most p"),
        (lambda: working.weighted_vote([0.1, 0.2], [1]), "one value a tree"),
    ],
)
def test_bad_arguments_name_their_cause(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()


def test_known_values():
    assert working.feature_offered(64, 8, 2).value == pytest.approx(1 - 55 / 72)
    assert working.feature_offered(5, 4, 3).value == 1
    assert working.oob_share(5).value == pytest.approx(0.32768)
    assert working.trees_needed(0.5, 1, 0.505).value == 100


def three(value):
    return np.round(value, 3)


def rough_impurity(counts, text):
    shares = three(np.divide(counts, np.sum(counts)))
    shares = shares[shares > 0]
    terms = -shares * three(np.log2(shares)) if "entropy" in text else -(shares**2)
    return three(terms).sum() + ("entropy" not in text)


def rough_gain(text):
    children = np.array(table(text)[1:], dtype=int)
    after = [three(c.sum() / children.sum()) * rough_impurity(c, text) for c in children]
    return rough_impurity(children.sum(axis=0), text) - three(after).sum()


def rough_offered(text):
    m, p, k = map(int, [*figures(text), 1][:3])
    return 1 - np.prod([three((p - m - j) / (p - j)) for j in range(k)])


def rough_vote(text):
    _, errors, says = table(text)
    weights = 1 / (np.array(errors, dtype=float) + figures(text)[-1])
    says = np.array([{"A": 1, "B": 0}.get(say, say) for say in says], dtype=float)
    return three(weights / weights.sum()) @ says


ROUGHLY = {
    "impurity": lambda text: rough_impurity(figures(text)[1:], text),
    "gain": rough_gain,
    "oob-share": lambda text: three(1 - 1 / figures(text)[1]) ** figures(text)[0],
    "feature-offered": rough_offered,
    "weighted-vote": rough_vote,
}


@pytest.mark.parametrize("kind", ROUGHLY)
def test_steps_rounded_to_three_places_are_accepted(kind):
    drills = [fe.drill(kind, seed) for seed in range(150)]
    assert [d.seed for d in drills if not d.check(three(ROUGHLY[kind](d.question)))] == []


@pytest.mark.parametrize("kind", KINDS)
def test_no_one_guess_passes_many_drills(kind):
    drills = [fe.drill(kind, seed) for seed in range(120)]
    guesses = {round(drill.answer, 3) for drill in drills}
    passes = [sum(agrees(g, d.answer, d.problem.within) for d in drills) for g in guesses]
    assert max(passes) <= (27 if kind == "threshold" else 15)  # it has only 15 possible answers
