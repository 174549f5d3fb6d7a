"""The report's numbers are scikit-learn's, and its defaults do not flatter."""

import numpy as np
import pandas as pd
import pytest
from sklearn import metrics
from sklearn.ensemble import RandomForestClassifier

import forestedu as fe
from forestedu.owndata import reporting, splits
from forestedu.owndata.cases import Cases
from forestedu.owndata.encoding import encode
from forestedu.owndata.scoring import Metric
from forestedu.plots.report import numbered_label
from forestedu.widgets import still


def rows(n=150, seed=0):
    """Four columns of noise, with a random class in y."""
    rng = np.random.default_rng(seed)
    frame = pd.DataFrame(rng.normal(size=(n, 4)), columns=list("abcd"))
    return frame.assign(y=rng.choice(["no", "yes"], n))


def signal(n=150):
    frame = rows(n)
    return frame.assign(y=np.where(frame.a + frame.b > 0, "yes", "no"))


def report(frame, B=8, **options):
    return fe.report(fe.load_table(frame, "y"), B=B, **options)


def test_scores_equal_the_plain_calls():
    table = fe.load_table(signal(), "y")
    cases, result = Cases(table), fe.report(table, B=25)
    X, y = cases.X, cases.y
    for name, m in (("forest", 2), ("bagging", None)):
        held_out, oob = [], []
        for train, test in splits.at_random(cases).folds:
            forest = RandomForestClassifier(25, max_features=m, oob_score=True, random_state=0)
            held_out.append(forest.fit(X[train], y[train]).score(X[test], y[test]))
            oob.append(forest.oob_score_)
        expected = [np.mean(held_out), np.mean(oob)]
        assert result.scores.loc[name, ["score", "OOB"]].tolist() == pytest.approx(expected)
    assert result.verdict.startswith("The forest beats the baseline")
    assert set(result.importance["permutation"].nlargest(2).index) == {"a", "b"}
    assert result.giveaways == {}


@pytest.mark.parametrize(
    ("name", "reference"),
    [
        ("accuracy", metrics.accuracy_score),
        ("balanced accuracy", metrics.balanced_accuracy_score),
        ("R²", metrics.r2_score),
    ],
)
def test_a_standard_error_is_the_spread_over_fresh_test_sets(name, reference):
    rng, estimates = np.random.default_rng(0), []
    for _ in range(400):
        y = rng.normal(size=500)
        predicted = y + rng.normal(size=500) / 2
        if name != "R²":
            y, predicted = (y > 1) * 1, (predicted > 1) * 1
        estimates.append(Metric(name == "R²", name == "balanced accuracy").score(y, predicted))
    values, errors = np.transpose(estimates)
    assert values[-1] == pytest.approx(reference(y, predicted))
    assert errors.mean() == pytest.approx(values.std(), rel=0.15)


@pytest.mark.parametrize("task", ["classification", "rare", "regression"])
def test_nothing_beats_the_baseline_on_noise(task):
    frame = rows()
    targets = {"rare": np.arange(150) < 12, "regression": rows(seed=1).a}
    assert report(frame.assign(y=targets.get(task, frame.y))).verdict.startswith("Nothing beats")


def test_copied_rows_flatter_only_when_kept():
    copied = pd.concat([rows(80)] * 3, ignore_index=True)
    honest, flattered = report(copied), report(copied, keep_repeats=True)
    assert honest.verdict.startswith("Nothing beats")
    assert "Repeated rows set aside: 160" in repr(honest)
    assert honest.scores.loc["forest", ["score", "OOB"]].max() < 0.65
    assert flattered.scores.loc["forest", ["score", "OOB"]].min() > 0.8


def test_a_table_of_a_few_combinations_keeps_its_rows():
    frame = signal()
    result = report(frame.assign(a=frame.a > 0, b=frame.b > 0)[["a", "b", "y"]])
    assert len(result.held_out) == 150


def test_rows_sorted_by_class_do_no_harm():
    frame = signal().sort_values("y", ignore_index=True).reset_index()
    result = report(frame)
    assert "index" not in result.importance.index
    assert result.scores.loc["forest", "score"] > 0.8


@pytest.mark.parametrize("form", ["word", "gap", "amount"])
def test_a_giveaway_is_named(form):
    frame = rows()
    if form == "amount":
        amount = np.exp(3 * rows(seed=1).a)
        frame = frame.assign(y=amount, leak=2 * amount)
    else:
        leak = frame.y.str[0] if form == "word" else rows(seed=1).a.where(frame.y == "yes")
        frame = frame.assign(leak=leak)
    result = report(frame)
    assert list(result.giveaways) == ["leak"]
    question = repr(result).splitlines()[1]
    assert question.startswith("The column leak alone removes")
    assert "Is it known when a prediction is needed?" in question and "drop" not in question


def test_rare_classes_change_the_headline_and_are_still_found():
    frame = rows(400)
    frame["y"] = np.where(frame.a + frame.b > 2, "rare", "usual")
    result = report(frame, B=20)
    assert result.metric == "balanced accuracy"
    assert result.scores.loc["baseline", "score"] == 0.5
    assert result.scores.loc["baseline", "plain accuracy"] > 0.9
    assert result.scores.loc["forest", "score"] > 0.8


@pytest.mark.parametrize("strays", [["odd"], ["odd", "odd", "other"]])
def test_a_few_stray_labels_do_not_hide_a_real_signal(strays):
    frame = rows(200)
    frame["y"] = [*strays, *np.where(frame.a > 0, "up", "down")[len(strays) :]]
    result = report(frame)
    held_out = result.held_out.astype(str)
    found = [np.mean(held_out.predicted[held_out.true == name] == name) for name in ("up", "down")]
    assert result.verdict.startswith("The forest beats the baseline")
    assert result.scores.loc["forest", "score"] == pytest.approx(np.mean(found))
    assert "left out of that average: odd" in repr(result)


def test_regression_is_reported_in_the_targets_units_at_any_scale():
    frame = rows()
    frame = frame.assign(y=(frame.a + frame.b) * 1e-12, a=frame.a * 1e-12, b=frame.b * 1e200)
    result = report(frame)
    true, predicted = result.held_out["true"], result.held_out["predicted"]
    assert np.sort(true) * 1e12 == pytest.approx(np.sort(frame.y) * 1e12)
    assert result.scores.loc["forest", "score"] > 0.6
    rmse = metrics.root_mean_squared_error(true, predicted)
    assert result.scores.loc["forest", "RMSE"] / rmse == pytest.approx(1)


def test_sampling_is_declared_and_keeps_the_rare_class(monkeypatch):
    monkeypatch.setattr(splits, "WORK", 15 * 400)
    table = fe.load_table(rows(2000).assign(y=np.arange(2000) < 20), "y")
    [(train, test)] = splits.at_random(cases := Cases(table)).affordable(cases)
    assert (cases.y[train].sum(), cases.y[test].sum()) == (16, 4)
    assert not set(train) & set(test)
    assert f"sample of {len(train)} of the 1,600 training rows" in repr(fe.report(table, B=8))


def test_thousands_of_values_make_few_features():
    X, _ = encode(pd.DataFrame({"town": [f"t{k}" for k in range(4000)] + ["Rome", "Oslo"] * 500}))
    assert X.shape == (5000, 3)
    assert len(np.unique(X, axis=0)) == 4002


def test_the_small_tree_speaks_in_the_tables_terms():
    frame = rows().assign(a=np.arange(150) % 10 * 2.5, b=["x", "y", "z"] * 50)
    result = report(frame.assign(y=np.where(frame.a > 11, "big", np.where(frame.b == "z", *"zo"))))
    rules = [(rule.lstrip("│ "), said.split(" ")[0]) for rule, _, said in result.rules.to_numpy()]
    assert rules[1:] == [("a ≤ 10", ""), ("b is not z", "o"), ("b is z", "z"), ("a > 10", "big")]


NAMES = ["cost_$_per_$", "<b>x</b>", "_size", "价格", "가격", "দাম", "цена", "long " * 40 + "name"]


@pytest.mark.filterwarnings("error")  # a missing glyph or a collapsed layout is a warning
@pytest.mark.parametrize("task", ["classification", "regression"])
def test_an_awkward_table_is_displayed(task, monkeypatch):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.normal(size=(60, 8)), columns=NAMES)
    frame.iloc[:3, 0] = [np.nan, np.inf, -np.inf]
    frame["价格"] = rng.choice(["高", "$低$", None], 60)
    frame["가격"] = pd.Series(pd.date_range("2024-01-01", periods=60, freq="31h")).shift()
    frame["y"] = ["$a$", "<i>"] * 29 + ["$a$", "독"] if task == "classification" else rng.random(60)
    shown = []
    for module in (reporting, still):
        monkeypatch.setattr(module, "display", lambda data, **_: shown.append(data))
    result = report(frame)
    result._ipython_display_()
    assert sum("image/png" in data for data in shown) == (2 if task == "classification" else 3)
    html = "".join(data.get("text/html", "") for data in shown)
    assert "&lt;b&gt;x&lt;/b&gt;" in html and "<i>" not in html
    assert list(result.importance.index) == NAMES
    assert result.importance["place"].tolist() == list(range(1, 9))
    assert all(name in repr(result) for name in NAMES)


def test_a_label_is_the_name_or_points_to_it(monkeypatch):
    monkeypatch.setattr("forestedu.plots.lettering._family_with", lambda _: "")  # no other font
    labels = [numbered_label(number, name) for number, name in enumerate(NAMES, 1)]
    assert labels[:3] == NAMES[:3] and labels[6] == "цена"
    assert labels[3:6] == ["column 4", "column 5", "column 6"]
    assert labels[7].startswith("#8 long") and len(labels[7]) < 30


def test_bad_arguments():
    with pytest.raises(TypeError, match="load_table"):
        fe.report(rows())
    with pytest.raises(ValueError, match="B must be"):
        report(rows(), B=0)
    with pytest.raises(ValueError, match="once repeats are set aside, 6 are left"):
        report(pd.concat([rows(6)] * 3))


@pytest.mark.parametrize("form", ["sum", "rounded, with missing parts", "weighted", "product"])
def test_every_part_of_a_sum_is_named(form):
    rng = np.random.default_rng(0)
    frame = pd.DataFrame(rng.lognormal(size=(300, 8)), columns=list("abcdefgh"))
    frame["echo"] = frame.a + frame.b + rng.normal(size=300)  # close to the target, but no part
    parts = frame[["a", "b", "g"]] * [10, 3, 0.3]
    frame[["a", "b", "g"]], frame["y"] = parts, parts.sum(axis=1)
    if form == "weighted":
        frame["y"] = parts @ [0.5, -2, 4]
    elif form == "product":
        frame["y"] = parts.prod(axis=1)
    elif form != "sum":
        frame = frame.round(2).assign(b=frame.b.mask(frame.index < 30))
    result = report(frame)
    assert "The target is a sum or a product of a, b, g." in repr(result)
    assert {"a", "b", "g"} <= set(result.giveaways) <= {"a", "b", "g", "echo"}


def test_a_noisy_linear_target_is_no_leak():
    frame = rows()
    assert report(frame.assign(y=frame.a + frame.b + frame.c + 0.3 * rows(seed=1).a)).leaks == []


def test_the_report_says_what_it_is_about(tmp_path):
    frame = rows().assign(y=95_000 + 40_000 * rows().a, id=range(150), b=["Yes", "yes", "Né"] * 50)
    frame.to_csv(tmp_path / "houses.csv", index=False, encoding="cp1252")
    text = repr(fe.report(fe.load_table(tmp_path / "houses.csv", "y"), B=8))
    assert text.startswith("houses.csv: 150 rows and 4 features. Task: regression of y.")
    assert all(part in text for part in ("Left out id:", "is a guess", "'yes' in row 3 read as"))
    assert "e+0" not in text


def test_permutation_importance_is_twice_a_linear_term_s_share_of_the_variance():
    frame = rows(1000)
    frame = frame.assign(b=np.where(frame.b > 0.43, "p", np.where(frame.b > -0.43, "q", "r")))
    terms = np.c_[frame.a, frame.b.map({"p": 2, "q": -2, "r": 0})]
    found = report(frame.assign(y=terms.sum(axis=1)), B=20).importance.loc[["a", "b"]]
    shares = 2 * terms.var(axis=0) / terms.sum(axis=1).var()
    assert found["permutation"].to_numpy() == pytest.approx(shares, rel=0.2)
