"""The report finds rows that belong together or follow in time, and only those."""

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import r2_score

import forestedu as fe
from forestedu.owndata.cases import Cases
from forestedu.owndata.dependence import choose_split

SEEDS = pytest.mark.parametrize("seed", range(2))


def visits(seed, patients=40, each=10):
    """Each patient has features and a target of their own, which have nothing to do with it."""
    rng = np.random.default_rng(seed)
    who = np.repeat(range(patients), each)
    values = rng.normal(size=(patients, 5))[who] + 0.1 * rng.normal(size=(len(who), 5))
    return pd.DataFrame(values, columns=[*"abcd", "y"]), rng.permutation(patients)[who]


def prices(seed, n=400):
    rng = np.random.default_rng(seed)
    walk = np.cumsum(rng.normal(0.3, 1, n))
    days = pd.Series(pd.date_range("2019-01-13", periods=n, freq="3D"))
    return pd.DataFrame({"volume": rng.normal(size=n), "y": walk}), days


def houses(seed, n=400):
    rng = np.random.default_rng(seed)
    town, rooms = rng.integers(24, size=n), rng.integers(1, 13, n)
    area = (20 * rooms + rng.normal(0, 25, n)).round()
    price = area + 80 * rng.normal(size=24)[town] + rng.normal(0, 20, n)
    sold = pd.Timestamp("2020-01-01") + pd.to_timedelta(rng.integers(900, size=n), "D")
    towns = [f"town {k}" for k in town]
    return pd.DataFrame({"town": towns, "rooms": rooms, "area": area, "sold": sold, "y": price})


def question(frame, **options):
    table = fe.load_table(frame.reset_index(drop=True), "y", **options)
    split, shuffled, _ = choose_split(Cases(table), None, None)
    return None if split is shuffled else split.question


@SEEDS
@pytest.mark.parametrize("name", ["patient_id", "subject#", "V1", "Country"])
def test_a_repeated_identifier_is_found_in_a_shuffled_file(seed, name):
    frame, who = visits(seed)
    frame[name] = [f"c{k}" for k in who] if name == "Country" else who
    frame = frame.sample(frac=1, random_state=0)
    assert question(frame) == question(frame, drop=name) == f"a row of a new {name}"


@SEEDS
@pytest.mark.parametrize("classes", [False, True])
def test_runs_of_rows_are_found_with_no_column_to_name_them(seed, classes):
    frame, _ = visits(seed)
    frame = frame.assign(y=frame.y > 0).sort_values("y", kind="stable") if classes else frame
    assert question(frame) == "a row from another stretch of the file"


SPELLINGS = {
    "ISO": lambda days: {"when": days.dt.strftime("%Y-%m-%d")},
    "day first": lambda days: {"when": days.dt.strftime("%d/%m/%Y")},
    "in words": lambda days: {"when": days.dt.strftime("%B %d, %Y")},
    "in one number": lambda days: {"when": days.dt.strftime("%Y%m%d").astype(int)},
    "a spreadsheet's": lambda days: {"date": (days - pd.Timestamp("1899-12-30")).dt.days},
    "Unix": lambda days: {"timestamp": (days - pd.Timestamp(0)).dt.total_seconds()},
    "in parts": lambda days: {"Day": days.dt.day, "Month": days.dt.month, "Year": days.dt.year},
    "named months": lambda days: {"sale_year": days.dt.year, "sale_month": days.dt.month_name()},
}


@pytest.mark.parametrize("spelling", SPELLINGS)
def test_time_is_found_however_it_is_spelt(spelling):
    frame, days = prices(0)
    frame = frame.assign(**SPELLINGS[spelling](days)).sample(frac=1, random_state=0)
    assert question(frame).startswith("a later row")


@SEEDS
@pytest.mark.parametrize("by", ["y", "area", "rooms", "town", ["town", "area"], "sold"], ids=str)
def test_sorting_independent_rows_raises_no_alarm(seed, by):
    assert question(houses(seed).sort_values(by, ascending=bool(seed))) is None


def test_the_order_of_independent_rows_changes_no_score():
    frame = houses(0).assign(y=lambda f: pd.qcut(f.y, 3, ["low", "middle", "high"]))
    orders = [frame, frame.sort_values("y"), frame.sort_values("area")]
    first, *others = (fe.report(fe.load_table(each, "y"), B=8).scores for each in orders)
    assert all(first.equals(other) for other in others)


def test_the_verdict_and_scores_rest_on_the_cautious_split_and_both_are_shown():
    frame, who = visits(0)
    result = fe.report(fe.load_table(frame.assign(patient=who), "y"), B=10)
    cautious, shuffled = result.splits["score"]
    assert cautious == result.scores.loc["forest", "score"] < 0.1 and shuffled > 0.8
    assert cautious == pytest.approx(r2_score(result.held_out.true, result.held_out.predicted))
    assert result.verdict.startswith("Nothing beats")
    assert result.scores["OOB"].isna().all()
    for line in ("predict a row of a new patient?", "drawn at random?", f"{shuffled:.3f} ±"):
        assert line in repr(result)


def test_a_forest_that_cannot_follow_a_trend_is_not_praised_for_beating_a_stale_mean():
    frame, days = prices(0)
    result = fe.report(fe.load_table(frame.assign(day=days), "y"), B=10)
    assert sorted(result.held_out.index) == list(range(319, 400))
    assert result.scores.loc["forest", "score"] < 0
    assert "beats the baseline" not in result.verdict


def test_the_student_has_the_last_word():
    table = fe.load_table(houses(0), "y")
    assert fe.report(table, group="TOWN", B=5).splits.index[0] == "a row of a new town"
    assert fe.report(table, time="area", B=5).splits.index[0] == "a later row, by area"
    assert len(fe.report(fe.load_table(visits(0)[0], "y"), group=False, B=5).splits) == 1
    for option, message in [({"group": "twon"}, "Did you mean 'town'"), ({"time": "town"}, "text")]:
        with pytest.raises(ValueError, match=message):
            fe.report(table, **option)


def test_the_explorer_validates_on_new_groups():
    explorer = fe.explore.table_forest(fe.load_table(visits(0)[0], "y"), sizes=(1, 2))
    assert "another stretch" in explorer.frame().caption
