"""However a table was saved, it loads as the clean file does, or the error says where and why."""

import csv
import io
import os
import random
import re
import traceback
from html import unescape

import numpy as np
import openpyxl
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import forestedu as fe
from forestedu.owndata.cases import Cases

N = 24
MASS = [round(980.5 + 37.25 * (7 * k % N), 2) for k in range(N)]
MASS[3] = np.nan
CLEAN = pd.DataFrame(
    {
        "mass": MASS,
        "count": [float(900 + 311 * (5 * k % 9)) for k in range(N)],
        "site": [["Côte d'Azur", "Île, nord", "Forêt"][k % 3] for k in range(N)],
        "day": pd.date_range("2024-01-05", periods=N, freq="3D", unit="us"),
        "kind": [["Adélie", "Gentoo"][k % 2] for k in range(N)],
    }
)


def rows(number="{:.2f}".format, whole="{:.0f}".format, gap="", day="%Y-%m-%d"):
    body = [
        [gap if np.isnan(mass) else number(mass), whole(count), site, f"{when:{day}}", kind]
        for mass, count, site, when, kind in CLEAN.itertuples(index=False)
    ]
    return [list(CLEAN), *body]


def text(table=None, separator=",", end="\n", **options):
    out = io.StringIO()
    csv.writer(out, delimiter=separator, lineterminator=end, **options).writerows(table or rows())
    return out.getvalue()


def changed(row, column, value):
    table = rows()
    table[row - 1][column] = value
    return text(table)


def grouped(thousands, decimal):
    swap = str.maketrans(",.", thousands + decimal)
    return rows(lambda x: f"{x:,.2f}".translate(swap), lambda x: f"{x:,.0f}".translate(swap))


@pytest.fixture
def load(tmp_path):
    def load(content, target="kind", **options):
        path = tmp_path / "data.csv"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return fe.load_table(path, target, **options)

    return load


def assert_clean(table):
    found = table.X.assign(kind=table.y).reset_index(drop=True)
    pd.testing.assert_frame_equal(found, CLEAN)
    assert (table.task, table.left_out) == ("classification", {})


def column_of(values, **options):
    frame = pd.DataFrame({"v": values, "w": np.arange(len(values)) / 7})
    return fe.load_table(frame.assign(y=np.arange(len(values)) % 2), "y", **options)


SAVED = {
    "clean": text(),
    "semicolons": text(separator=";"),
    "tabs": text(separator="\t"),
    "decimal commas": text(rows(lambda x: f"{x:.2f}".replace(".", ",")), ";"),
    "1,234.5": text(grouped(",", ".")),
    "1.234,5": text(grouped(".", ","), ";"),
    "1.234,5 between commas": text(grouped(".", ",")),
    "1 234,5": text(grouped("\u202f", ","), "\t"),
    "1'234.5": text(grouped("'", "."), ";"),
    "money and units": text(rows("${:,.2f}".format, "{:.0f} kg".format)),
    **{name: text().encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "CRLF": text(end="\r\n"),
    "CR": text(end="\r"),
    "all quoted": text(quoting=csv.QUOTE_ALL),
    "spaces": "\n".join(",".join(f' "{cell} " ' for cell in row) for row in rows()),
    "title": "Birds, by kind\n\n" + text(),
    "title with commas": "Birds, by kind, site and day, 2024\n" + text(),
    "title that is the target": "kind\n" + text(separator=";"),
    "details": "Exported;2024-05-01\nTarget;kind\n\n" + text(separator=";"),
    "two header rows": "size,size,place,time,\n" + text(),
    "empty rows and columns": text([["", *row, " "] for row in rows()], end="\n").replace(
        "\n", "\n,,,,,,\n\n"
    ),
    "total and footnote": text() + "Total,33000,50000,,\nSource: a survey\n",
    "units": text([rows()[0], ["g", "birds", "", "", ""], *rows()[1:]]),
    "header again": text([*rows()[:9], rows()[0], *rows()[9:]]),
    "label in capitals": changed(2, 4, "ADÉLIE"),
    "accent stored apart": changed(2, 4, "Ade\u0301lie"),
    **{f"gap {gap}": text(rows(gap=gap)) for gap in ("NA", "n/a", "?", "-", "None", "#DIV/0!")},
    **{day: text(rows(day=day)) for day in ("%d/%m/%Y", "%m/%d/%y", "%d.%m.%Y", "%d %b %Y")},
}


@pytest.mark.parametrize("form", SAVED)
def test_every_form_gives_the_clean_table(load, form):
    assert_clean(load(SAVED[form], " KIND"))


def test_a_workbook_gives_the_clean_table(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Read me first"])
    sheet = book.create_sheet("data")
    for row in [["Birds"], [], [None, *CLEAN], *([None, *row] for row in CLEAN.to_numpy())]:
        sheet.append(["n/a" if cell != cell else cell for cell in row])
    book.save(path := tmp_path / "birds.XLSX")
    table = fe.load_table(path, "kind")
    assert_clean(table)
    assert table.X.index[0] == 4
    with pytest.raises(ValueError, match="no sheet 'Data'; it has"):
        fe.load_table(path, "kind", sheet="Data")


@pytest.mark.parametrize("convert", [pd.DataFrame.copy, pd.DataFrame.convert_dtypes])
def test_a_dataframe_gives_the_clean_table_and_is_left_alone(convert):
    frame = convert(CLEAN).set_axis([7] * N)
    before = frame.copy()
    assert_clean(fe.load_table(frame, "kind"))
    assert_clean(fe.load_table(frame.astype(object), "kind"))
    pd.testing.assert_frame_equal(frame, before)


def test_russian_in_its_windows_code_page(load):
    lines = [
        f"{['Москва', 'Казань'][k % 2]};{k},5;{['дом', 'квартира'][k % 3 > 0]}" for k in range(N)
    ]
    table = load("\n".join(["город;цена;тип", *lines]).encode("cp1251"), "Тип")
    assert table.X.iloc[1].tolist() == ["Казань", 1.5]
    assert "1251 is a guess" in repr(table)


@given(
    st.lists(st.integers(-(10**9), 10**9), min_size=10, max_size=14, unique=True),
    st.sampled_from([",.", ".,", " ,", "'."]),
    st.sampled_from([1, 2, 4]),
)
def test_numbers_come_back_as_written(digits, marks, places):
    values = [k / 10**places for k in digits]
    written = [f"{value:,.{places}f}".translate(str.maketrans(",.", marks)) for value in values]
    assert column_of(written, kinds={"v": "number"}).X["v"].tolist() == values


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("(1,250.5)", -1250.5),
        ("−3.5", -3.5),
        ("1,23,456.5", 123456.5),
        ("1E-3", 0.001),
        ("১২.৫", 12.5),
    ],
)
def test_other_ways_to_write_a_number(written, value):
    assert column_of([written, *["2.5"] * 11]).X["v"].iloc[0] == value


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (changed(7, 0, "about 12"), "'mass'.*'about 12' in row 7"),
        (changed(7, 0, "12,5"), "'mass'.*'12,5' in row 7"),
        (changed(7, 0, "1_2"), "'mass'.*'1_2' in row 7"),
        (changed(7, 0, "1.2 kg"), "'mass'.*'1.2 kg' in row 7"),
        (changed(9, 3, "2024-02-30"), "'day'.*'2024-02-30' in row 9"),
        (text(rows("{:.2f}-".format)), "'mass'.*'980.50-' in row 2"),
        (text([row[1:] for row in grouped(".", ",")], ";"), "'count' is ambiguous.*row 3.*decimal"),
        (text([row[1:] for row in grouped(".", ",")], "\t"), "'count' is ambiguous"),
        (text(rows(day="%m/01/%Y")), "'day' is ambiguous.*row 2.*dayfirst"),
        (text().replace("1241.25", "1241,25"), "row 3 has 6 cells, but the header has 5"),
        (text().replace("1241.25,", ""), "row 3 has 4 cells"),
        (text() + '"1,2,x,2024-01-01,Gentoo\n', 'row 26 has a cell that opens with "'),
        (text().replace("Forêt", '"Forêt', 1).replace('"Île, nord"', "Île"), "row 4 .* opens with"),
        (text(rows()[1:]).replace("Gentoo", "kind"), "seems to be no header"),
        ("Birds,Page 1,,Date:,2024-01-05\n" + changed(1, 4, "kinds"), "Did you mean 'kinds'"),
        (text(separator=" ").replace(",", ""), "separated by commas"),
        (text(rows(day="%y-%m-%d")), "'day' is ambiguous.*yearfirst"),
        ("", "empty"),
        (text(rows()[:1]), "empty"),
        (text(rows()[:6]), "too few rows: 5"),
        (text().replace("Gentoo", "adélie"), "only one value"),
        (changed(1, 4, "kinds"), "no column 'kind'. Did you mean 'kinds'"),
        (changed(1, 2, "kind"), "more than one column"),
        (text([row[4:] for row in rows()]), "no column is left"),
        (bytes(range(256)) * 4, "not a text file"),
    ],
    ids=lambda value: str(value)[:25],
)
def test_an_error_names_the_cause(load, content, message):
    with pytest.raises(ValueError, match=message):
        load(content)


def test_a_class_label_is_not_taken_for_the_header(load):
    with pytest.raises(ValueError, match="no column 'Gentoo'"):
        load(
            text([[name, *row] for name, row in zip([""] + ["a"] * N, rows(), strict=True)]),
            "Gentoo",
        )


def test_options_settle_what_the_errors_ask(load):
    ambiguous = text([row[1:] for row in grouped(".", ",")], ";")
    assert load(ambiguous, decimal=",").X["count"].tolist() == CLEAN["count"].tolist()
    assert load(ambiguous, decimal=".").X["count"].iloc[1] == 2.455
    assert load(text(rows(day="%m/02/%Y")), dayfirst=True).X["day"].iloc[0].month == 2
    spoilt = changed(5, 0, "lost")
    assert_clean(load(spoilt, kinds={"Mass": "number"}))
    assert_clean(load(spoilt, missing="LOST"))
    assert_clean(load(changed(5, 0, "-999.0"), missing=[-999]))
    assert "lost" in load(spoilt, kinds={"mass": "category"}).X["mass"].tolist()
    assert load(spoilt, drop="mass").left_out == {"mass": "you dropped it"}


SUM, MEAN = CLEAN["count"].sum(), CLEAN["count"].mean()


@pytest.mark.parametrize(
    "foot",
    [
        f",{SUM},,,\n,{MEAN},,,",
        f",{MEAN:.1f},,,",
        f",{SUM},Toplam,,",
        f",{SUM},Total,,\n,7,Median,,",
    ],
)
def test_rows_of_totals_are_skipped_with_or_without_a_label(load, foot):
    table = load(text() + foot + "\n", "count")
    assert table.y.tolist() == CLEAN["count"].tolist()
    assert "total" in repr(table)


def test_a_missing_file_and_a_huge_one(tmp_path):
    with pytest.raises(FileNotFoundError, match="no file.*huge.csv"):
        fe.load_table(tmp_path / "huge.csv", "y")
    with (tmp_path / "huge.csv").open("wb") as file:
        file.truncate(200_000_001)
    with pytest.raises(ValueError, match="limit is 200 MB"):
        fe.load_table(tmp_path / "huge.csv", "y")


def test_the_task_is_inferred_and_can_be_overridden():
    frame = CLEAN.assign(stars=np.arange(N) % 4)
    assert fe.load_table(frame, "stars").task == "classification"
    assert fe.load_table(frame, "stars", task="regression").task == "regression"
    table = fe.load_table(frame, "mass")
    assert (table.task, len(table.X), len(table.y)) == ("regression", N - 1, N - 1)
    for target, task, message in [
        ("kind", "regression", "needs numbers"),
        ("mass", "classification", "too many"),
        ("mass", "regress", "must be one of"),
        ("day", None, "holds dates"),
    ]:
        with pytest.raises(ValueError, match=message):
            fe.load_table(frame, target, task)


def test_identifiers_are_left_out_even_when_rows_are_copied():
    order = np.random.default_rng(0).permutation(N)
    extras = {"n": order, "userID": order**3, "name": [f"p{k}" for k in order], "same": 1}
    frame = CLEAN.assign(**extras, paid=order**3, blank=np.nan)
    table = fe.load_table(pd.concat([frame, frame]), "kind")
    assert set(table.left_out) == {*extras, "blank"}
    assert "n" in fe.load_table(frame, "kind", kinds={"n": "number"}).X


def test_words_that_are_answers_are_not_gaps():
    assert column_of(["None", "Some"] * 6).X["v"].count() == 12
    assert column_of(["+", "-"] * 6).X["v"].count() == 12
    assert column_of(pd.Categorical([3, 5] * 6)).X["v"].iloc[0] == "3"


def test_the_display_tells_what_was_decided(load):
    shown = repr(load("Birds\n" + changed(2, 4, "ADÉLIE").replace("1241.25", "inf")))
    assert "24 rows and 4 features. Task: classification of kind" in shown
    assert re.search(r"mass +number +2 .*infinity read as missing, first in row 4", shown)
    assert "'ADÉLIE' in row 3 read as 'Adélie'" in shown
    assert "Skipped row 1 ('Birds')" in shown
    assert "mixes numbers ('4' in row 0)" in repr(column_of(["4", "front", "rear"] * 4))


def test_names_stay_text():
    names = ["cost_$_per_$", "<b>x</b>", "_size", "날짜", "kind"]
    html = fe.load_table(CLEAN.set_axis(names, axis=1), "kind")._repr_html_()
    assert "<b>x" not in html
    assert all(f">{name}<" in unescape(html) for name in names)


@pytest.mark.parametrize(
    "labels",
    [
        ["AA", "Aa", "aa"],
        ["hid", "hId", "hEd", "hed"],
        ["A", "a", "B", "b"],
        ["NA", "EU", "APAC"],
        ["0", "1", "2", "0", "1", "0", "0", "1", "0", "3+"],
        ["1Story", "2Story", "1Story", "2Story", "1Story", "2Story", "1.5Fin"],
    ],
    ids=str,
)
def test_labels_that_may_differ_stay_as_typed(labels):
    assert column_of(labels * 6).X["v"].tolist() == labels * 6


@pytest.mark.parametrize(
    "labels", [["Yes", "yes", "No", "NO"], ["Y", "y", "N", "n"], ["NY", "ny", "CA", "ca"]], ids=str
)
def test_letter_case_makes_no_new_answer(labels):
    assert column_of(labels * 6).X["v"].nunique() == 2


def test_na_in_a_target_of_codes_is_asked_about():
    frame = CLEAN.assign(kind=["NA", "EU", "APAC"] * 8)
    with pytest.raises(ValueError, match="may be a class or a missing value"):
        fe.load_table(frame, "kind")
    assert fe.load_table(frame, "kind", kinds={"kind": "category"}).y.nunique() == 3
    assert len(fe.load_table(frame, "kind", missing="NA").y) == 16


def test_codes_that_are_mostly_digits_do_not_stop_the_load():
    tickets = [f"PC {k}7" if k % 4 == 0 else f"{k}1903" for k in range(N)]
    assert "v" in column_of(tickets).left_out


@pytest.mark.parametrize("name", ["NO2", "NO", "Air Quality Index", "Room number", "key", "area"])
def test_a_measurement_is_kept_whatever_its_name_or_order(name):
    values = np.sort(np.random.default_rng(0).choice(900, 120, replace=False))
    assert name in fe.load_table(pd.DataFrame({name: values, "y": values % 7 / 3}), "y").X


@pytest.mark.parametrize("start", [1, 10])
def test_a_dose_in_even_steps_is_kept(start):
    frame = pd.DataFrame({"plot": ["a", "b"] * 20, "dose": np.arange(40) + start})
    assert "dose" in fe.load_table(frame.assign(y=frame.dose**0.5), "y").X


@pytest.mark.parametrize(
    ("written", "moment"),
    [
        ("2023/03/01 1:15:32 AM GMT+5:30", "2023-02-28 19:45:32"),
        ("2023-03-01T12:15:00-0300", "2023-03-01 15:15"),
        ("3/21/2023 12:05 am", "2023-03-21 00:05"),
        ("Tue, 21 Mar 2023 18:00:00 GMT", "2023-03-21 18:00"),
        ("March 21st, 2023", "2023-03-21"),
        ("21-Mar-23", "2023-03-21"),
        ("2023. 3. 21.", "2023-03-21"),
        ("2023年3月21日", "2023-03-21"),
        ("2023Q2", "2023-04-01"),
        ("20230321", "2023-03-21"),
    ],
)
def test_other_ways_to_write_a_date(written, moment):
    dates = column_of([written] * 11 + [""]).X["v"]
    assert dates.iloc[0] == pd.Timestamp(moment) and dates.count() == 11


def test_the_year_may_come_first(load):
    assert_clean(load(text(rows(day="%y-%m-%d")), yearfirst=True))


def test_a_time_of_day_is_ordered():
    times = column_of(["9:05", "10:00", "1:30 PM", ""] * 3).X["v"]
    assert (times[:3] / pd.Timedelta(minutes=1)).tolist() == [545, 600, 810]


def test_money_with_letters():
    assert column_of([f"R$ 1{k}.600,50" for k in range(14, 30)]).X["v"].iloc[0] == 114_600.5


@pytest.mark.parametrize(
    ("name", "code"), [("Größe", "cp1252"), ("T (°C)", "cp1252"), ("평균기온", "cp949")]
)
def test_a_code_page_that_shows_only_in_the_header(load, name, code):
    lines = [f"Nr;Jahr;{name}", *(f"{k};{k % 7};{k},5" for k in range(300))]
    assert "is a guess" in repr(load("\n".join(lines).encode(code), name))


def test_a_name_that_a_guessed_code_page_may_have_spoilt(load):
    with pytest.raises(ValueError, match="no column 'Łódź'.*code page .* encoding="):
        load(text().encode("cp1252"), "Łódź")


def test_tabs_win_over_commas_inside_a_column(load):
    lines = ["freq,unit,geo\t2019 \t2020 ", *(f"A,PC,G{k}\t{k}.5 \t{k}.25 " for k in range(N))]
    assert load("\n".join(lines), "2020").X["2019"].iloc[1] == 1.5


def test_the_sheet_that_names_the_target_is_found(tmp_path):
    with pd.ExcelWriter(path := tmp_path / "birds.xlsx") as book:
        CLEAN.iloc[:, :2].to_excel(book, sheet_name="Notes", index=False)
        CLEAN.to_excel(book, sheet_name="Birds", index=False)
    assert_clean(fe.load_table(path, "kind"))
    with pytest.raises(ValueError, match=r"no column 'size'.*\['Notes', 'Birds'\]"):
        fe.load_table(path, "size")


def test_another_format_is_named(tmp_path):
    (tmp_path / "iris.arff").write_text("@relation iris")
    with pytest.raises(ValueError, match="ARFF files are not read"):
        fe.load_table(tmp_path / "iris.arff", "class")


def damaged(data, rng):
    """The bytes after a few cuts, repeats and stray marks."""
    marks = [*'",;\t\n\r -.:/0eE(%\0é', "NA", "Total", "1e999", "99:99", "\n\n", "kind"]
    for _ in range(rng.randint(1, 6)):
        start = rng.randrange(len(data) + 1) if rng.random() < 0.7 else rng.randrange(60)
        end = start + rng.choice([0, 0, 1, 1, 5, 60, 2000])
        new = [b"", rng.choice(marks).encode(), rng.randbytes(2), data[start:end] * 2]
        data = data[:start] + rng.choices(new, [3, 8, 1, 2])[0] + data[end:]
    return data


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("seed", range(int(os.environ.get("FORESTEDU_FUZZ", 4))))
def test_a_damaged_file_gives_a_table_or_one_of_our_own_errors(tmp_path, seed):
    rng, book = random.Random(seed), io.BytesIO()
    CLEAN.to_excel(book, index=False)
    for _ in range(50):
        name, data = rng.choice(
            [("a.xlsx", book.getvalue()), *(("a.csv", v) for v in SAVED.values())]
        )
        (tmp_path / name).write_bytes(
            damaged(data.encode() if isinstance(data, str) else data, rng)
        )
        try:
            table = fe.load_table(tmp_path / name, rng.choice(["kind", "mass"]))
        except ValueError as error:
            last = traceback.extract_tb(error.__traceback__)[-1]
            assert "owndata" in last.filename and last.line.startswith("raise"), error
        else:
            assert table.heading in repr(table) and len(Cases(table, True).X) == len(table.y) >= 10


def test_numbers_that_may_be_a_spreadsheet_s_dates_are_pointed_out():
    days = 45_000 + 7 * np.arange(12)
    assert "45000 may mean 2023-03-15" in repr(column_of(days))
    assert column_of(days, kinds={"v": "date"}).X["v"].iloc[0] == pd.Timestamp("2023-03-15")
