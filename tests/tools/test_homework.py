"""`forestedu assign` and `forestedu mark`, from a roster to the gradebook."""

import csv
import io
import json
import re
import shutil
import zipfile
from itertools import permutations

import nbformat
import pytest
from bs4 import BeautifulSoup
from solving import fill, model_answers

from benchmarks.driver import Lab, serve
from forestedu.tools.cli import main
from forestedu.tools.homework import assign
from forestedu.tools.homework.key import read_key
from forestedu.tools.homework.reading import Answer
from forestedu.tools.homework.scoring import score

MARKUP = "=1+1<script>"
ROSTER = f"""Student,ID,SIS User ID,Section,Quiz (5)
    Points Possible,,,,10
"A, Student",0001,s1,S,
"B, Student",0002,s2,S,
"Twin, Student",0003,s3,S,
"Twin, Student",0004,s4,S,
{MARKUP},../5,s5,S,
"""


def set_homework(folder, *options, roster=ROSTER):
    (folder / "roster.csv").write_text(roster)
    main(["assign", "--roster", str(folder / "roster.csv"), "--out", str(folder / "hw"), *options])
    return folder / "hw"


@pytest.fixture(scope="module")
def homework(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(assign.secrets, "token_hex", lambda size: "5e" * size)
        return set_homework(tmp_path_factory.mktemp("set"))


def handout(homework, id="0001"):
    return json.loads((homework / "handouts" / f"{id}.ipynb").read_bytes())


def key_answers(homework, place=0):
    tasks = read_key(homework).papers[place].tasks
    return {name: f"answer = {task.answer}" for name, task in tasks.items()}


@pytest.fixture(scope="module")
def solved(homework):
    """The first student's notebook: models from its wording, and drills from the key."""
    notebook = handout(homework)
    return fill(notebook, key_answers(homework) | model_answers(notebook))


def zipped(files):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, file in files.items():
            archive.writestr(name, json.dumps(file) if isinstance(file, dict) else file)
    return content.getvalue()


@pytest.fixture
def mark(homework, tmp_path):
    def marked(files, unpack=False, folder=homework):
        source, out = tmp_path / "in.zip", tmp_path / "marks.csv"
        source.write_bytes(zipped(files))
        if unpack:
            shutil.unpack_archive(source, source := tmp_path / "in")
        main(["mark", str(folder), str(source), "--out", str(out), "--force"])
        return {row["id"]: row for row in csv.DictReader(out.read_text("utf-8").splitlines())}

    return marked


def page(tmp_path, name="marks-feedback/0001.html"):
    return BeautifulSoup((tmp_path / name).read_bytes(), "html.parser")


def test_a_handout_is_valid_and_gives_nothing_away(homework):
    key, text = read_key(homework), (homework / "handouts/0001.ipynb").read_text()
    nbformat.validate(nbformat.reads(text, 4))
    assert key.secret not in text
    assert "forestedu" not in text
    *others, hidden = key.papers[0].tasks.values()
    assert sum(f" {value}," in text for value in hidden.answer) < 20  # a few are also in y
    assert not any(f"{task.answer:.6f}" in text or task.solution in text for task in others)


def test_the_secret_is_fresh(tmp_path):
    (tmp_path / "again").mkdir()
    homes = [
        set_homework(f, "--lessons", "3", roster="id\n1") for f in (tmp_path, tmp_path / "again")
    ]
    assert handout(homes[0], "1")["cells"][1] != handout(homes[1], "1")["cells"][1]


def test_a_key_is_kept_and_late_students_change_no_paper(homework, tmp_path):
    shutil.copytree(homework, tmp_path / "hw")
    with pytest.raises(SystemExit, match="never replaced"):
        set_homework(tmp_path)
    after = set_homework(tmp_path, "--add", roster=ROSTER + "Student F,0006,s6,S,")
    *old, new = read_key(after).papers
    assert (old, new.student.id) == (read_key(homework).papers, "0006")
    assert handout(after) == handout(homework)
    assert new.code in json.dumps(handout(after, "0006"))


@pytest.mark.parametrize("unpack", [False, True])
@pytest.mark.parametrize(
    "name",
    [
        "0001.ipynb",
        "renamed (1).ipynb.txt",
        "Student A_4711_assignsubmission_file/0002.ipynb",
        "Student A_4711_assignsubmission_file_work.ipynb",
        "Participant_4711_assignsubmission_file_/work.ipynb",
        "astudent_LATE_0001_987_work-1.ipynb",
    ],
)
def test_right_work_gets_full_marks_under_any_name(mark, solved, name, unpack):
    rows = mark({name: solved}, unpack)
    assert [row["total"] for row in rows.values()] == ["50", "0", "0", "0", "0"]
    assert [row["status"] for row in rows.values()] == ["marked"] + ["missing"] * 4


def test_a_classmates_answers_and_constants_earn_about_nothing(homework):
    papers = read_key(homework).papers
    copied = [
        sum(score(task, Answer(other.tasks[name].answer)).marks for name, task in own.tasks.items())
        for own, other in permutations(papers, 2)
    ]
    assert sum(copied) / len(copied) < 2
    for paper in papers:
        hidden = paper.tasks["q18"]
        assert score(hidden, Answer([sum(hidden.answer) / 200] * 200)).marks == 0
        assert score(hidden, Answer([1e300] * 200)).marks == 0
        assert score(paper.tasks["q13"], Answer(0.2)).marks == 0  # not taken for its R²
        assert score(paper.tasks["q10"], Answer(0.368)).marks != 1  # 1/e is everyone's slip


def test_slips_earn_part_marks_and_are_named(mark, homework, tmp_path):
    notebook = handout(homework)
    right = model_answers(notebook)
    slips = {"q13": right["q13"] + " ** 0.5", "q14": right["q14"] + " * -1"}
    slips |= {"q15": right["q15"] + " * 1.0001", "q16": right["q16"] + " * 1.02"}
    slips["q18"] = right["q18"] + " / 2 + y.mean() / 2"
    row = mark({"0001.ipynb": fill(notebook, slips)})["0001"]
    assert [row[f"q{n}"] for n in range(13, 17)] == ["1.5", "1.5", "3", "0"]
    assert 4 < float(row["q18"]) < 10
    assert "Change the sign" in page(tmp_path).text
    assert "1: That is the root" in page(tmp_path, "marks-summary.html").text


@pytest.mark.parametrize(
    ("code", "reply"),
    [
        ("answer = np.array([1 / 4])", "Recorded q1 at .*: 0.25$"),
        ("answer = ...", "Not answered"),
        *[
            (f"answer = {x}", "NOT recorded")
            for x in ("0,375", "None", "np.nan", "'a'", "X", "True")
        ],
    ],
)
def test_record_tells_only_of_the_form(homework, code, reply):
    cell = fill(handout(homework), {"q1": code})["cells"][4]
    assert re.match(reply, cell["outputs"][0]["text"][0])


def test_cells_that_were_not_run_are_never_run(mark, homework, tmp_path):
    code = f"open({str(tmp_path / 'ran')!r}, 'w')\nanswer = 1"
    notebook = fill(handout(homework), key_answers(homework) | {"q2": code}, run=False)
    assert mark({"0001.ipynb": notebook})["0001"]["total"] == "48"
    assert "was not run" in page(tmp_path)("section")[1].text
    assert not (tmp_path / "ran").exists()


def test_the_latest_answer_counts(mark, homework):
    right = fill(handout(homework), key_answers(homework))
    wrong = json.dumps(fill(handout(homework), {"q1": "answer = 7", "q2": "answer = 7"}))
    earlier = json.loads(re.sub(r" at \d{4}", " at 2001", wrong))
    right["cells"] += [earlier["cells"][4] | {"execution_count": 99}]  # before a restart
    right["cells"][6]["outputs"] = earlier["cells"][6]["outputs"]  # edited, and not run again
    row = mark({"0001 (2).ipynb": earlier, "0001.ipynb": right, "z.ipynb": handout(homework)})[
        "0001"
    ]
    assert (row["total"], row["status"]) == ("50", "repeated")


@pytest.mark.parametrize(
    ("name", "content", "note"),
    [
        ("0002.ipynb", '{"cells": [', "damaged"),
        ("0002.ipynb", '{"cells": [{"cell_type": "code", "source": 3}]}', "damaged"),
        ("0002.ipynb", "[" * 100_000, "damaged"),
        ("0002.ipynb", " " * 20_000_001, "larger than 20 MB"),
        ("0002.ipynb", '{"cells": []}', "not a handout"),
        ("work_0002.pdf", "%PDF", "not a notebook"),
        ("0002.zip", "PK", "cannot be opened"),
        ("0002.zip", zipped({"a.zip": zipped({"a": ""})}), "zip inside a zip"),
        ("0002.zip", zipped({str(n): "" for n in range(201)}), "over 200 files"),
    ],
    ids=range(9),
)
def test_a_bad_file_is_named_and_stops_nothing(mark, solved, name, content, note):
    inner = zipped({"work/a.ipynb": solved, "work/.ipynb_checkpoints/a.ipynb": solved})
    rows = mark({name: content, "0001.zip": inner})
    assert (rows["0001"]["total"], rows["0001"]["status"]) == ("50", "marked")
    assert rows["0002"]["status"] == "unreadable"
    assert re.search(f"{name}.*{note}", rows["0002"]["note"])


def test_borrowed_copied_blank_and_stray_work_is_named(mark, homework, solved, tmp_path):
    rows = mark(
        {
            "Student B_1_assignsubmission_file/0001.ipynb": solved,
            "Student Twin_2_assignsubmission_file/a.ipynb": handout(homework, "0003"),
            "Student Twin_3_assignsubmission_file/a.ipynb": fill(
                handout(homework, "0004"), key_answers(homework)
            ),
            "notes.txt": "",
        }
    )
    assert [row["status"] for row in rows.values()][:4] == [
        "missing",
        "borrowed",
        "blank",
        "marked",
    ]
    assert rows["0002"]["total"] == "0"
    assert "written for 0001" in rows["0002"]["note"]
    assert "right on the paper of 0001" in rows["0004"]["note"]
    assert "0001" not in page(tmp_path, "marks-feedback/0004.html").p.text
    assert "notes.txt" in page(tmp_path, "marks-summary.html").text


def test_names_and_answers_stay_text(mark, homework, tmp_path):
    notebook = fill(handout(homework), {"q1": r"answer = '$\\text{<script>}$'"}, run=False)
    rows = mark({"<script>.ipynb": notebook, "=cmd 0002.pdf": "", "../<script>": ""})
    assert rows["../5"]["name"] == "'" + MARKUP
    assert rows["0002"]["note"].startswith("'=cmd")
    pages = [page(tmp_path, path) for path in tmp_path.rglob("*.html")]
    assert len(pages) == 6
    assert not any(soup("script") for soup in pages)
    assert r"\text{<script>}" in page(tmp_path).text


def test_canvas_gets_its_own_columns_back(mark, solved, tmp_path):
    mark({"0001.ipynb": solved})
    assert (tmp_path / "marks-canvas.csv").read_text().splitlines()[:3] == [
        "Student,ID,SIS User ID,Section,Homework",
        "Points Possible,,,,50",
        '"A, Student",0001,s1,S,50',
    ]


@pytest.mark.parametrize(
    ("key", "source", "out", "message"),
    [
        (None, ".", "old.csv", "exists.*--force"),
        (None, ".", "marks.xlsx", "must end in .csv"),
        (None, "old.csv", "new.csv", "not a folder or a whole zip"),
        ('{"format": 2}', ".", "new.csv", "has format 2"),
        ('{"form', ".", "new.csv", "is damaged"),
    ],
)
def test_mark_refuses_with_a_reason(homework, tmp_path, monkeypatch, key, source, out, message):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "old.csv").write_text("kept")
    (tmp_path / "key.json").write_text(key or (homework / "key.json").read_text("utf-8"), "utf-8")
    with pytest.raises(SystemExit, match=message):
        main(["mark", ".", source, "--out", out])
    assert sorted(path.name for path in tmp_path.iterdir()) == ["key.json", "old.csv"]
    assert (tmp_path / "old.csv").read_text() == "kept"


@pytest.mark.slow
def test_a_handout_worked_in_jupyterlab_is_marked(browser, homework, mark):
    notebook = handout(homework)
    answers = key_answers(homework) | model_answers(notebook)
    with serve() as server:
        (server.folder / "work.ipynb").write_text(json.dumps(fill(notebook, answers, run=False)))
        lab = Lab(browser, server)
        lab.open("work.ipynb")
        lab.run_all()
        lab.append('record("q1", 7)')
        saved = lab.save()
    assert mark({"work.ipynb": saved})["0001"]["total"] == "48"
