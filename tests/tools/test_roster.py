"""Class lists, as people and gradebooks save them."""

import openpyxl
import pytest

from forestedu.tools.homework.roster import Student, read_roster

EXPECTED = [("007", "Student Á"), ("012", "Max")]


def read(tmp_path, text, encoding="utf-8", column=None):
    (tmp_path / "roster.csv").write_text(text, encoding)
    return [(s.id, s.name) for s in read_roster(tmp_path / "roster.csv", column)[0]]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        "id,name\n007,Student Á\n012,Max\n",
        "Class list;\n;\nNAME;Student No.\r\nStudent Á; 007 \r\n;\r\nMax;012\r\n",
        "First name,Last name,ID number,Email address\nStudent,Á,007,a@x.test\nMax,,012,b@x.test",
        "Student,ID,SIS User ID,Section,Quiz (5)\n,,,,Manual Posting\n"
        "    Points Possible,,,,10\nStudent Á,007,,S1,3\nMax,012,x,S1,\n",
        "```csv\nid,name\n---,---\n007,Student Á\n012,Max\n```\n",
    ],
)
def test_a_roster_is_read_as_saved(tmp_path, text, encoding):
    assert read(tmp_path, text, encoding) == EXPECTED


def test_a_workbook_is_read(tmp_path):
    book = openpyxl.Workbook()
    for row in [["Class list"], [], ["Id", "Name"], *EXPECTED, [13, "Student C"]]:
        book.active.append(row)
    book.save(tmp_path / "roster.xlsx")
    students, _ = read_roster(tmp_path / "roster.xlsx", None)
    assert [(s.id, s.name) for s in students] == [*EXPECTED, ("13", "Student C")]


def test_the_id_column_is_the_first_in_use_or_the_one_named(tmp_path):
    text = "Code,ID number,Email address\nk1,,a@x.test\n"
    assert read(tmp_path, text) == [("a@x.test", "")]
    assert read(tmp_path, text, column="code") == [("k1", "")]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("id\nab1\nAB1\n", "rows 2 and 3 .* 'AB1'"),
        ("id,name\n1,Student A\n,Student B\n", "row 3 .*'Student B'.* has no 'id'"),
        ("id,name\n1,A, Student\n", "row 2 .* more cells"),
        ("007,Student A\n", "no column called 'id'.*--id-column"),
        ("id,name\n", "has 0 students"),
        ("id\n" + "\n".join(map(str, range(2001))), "has 2001 students"),
        ("id\n" + "1" * 5_000_000, "over 5 MB"),
    ],
    ids=range(7),
)
def test_a_fault_is_named(tmp_path, text, message):
    with pytest.raises(ValueError, match=message):
        read(tmp_path, text)


def test_an_id_never_chooses_a_path():
    unsafe = ["../a", "..\\a", "/a", "a:", "..", "NUL", "con.x", "-a", "a" * 300, "字" * 80]
    stems = [Student(id, "", [], {}).stem for id in unsafe]
    assert len(set(stems)) == len(unsafe)
    assert all(stem.replace("_", "").isalnum() and len(stem.encode()) < 200 for stem in stems)
    assert not set(stems) & set(unsafe)
