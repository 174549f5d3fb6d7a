"""One file of a lecturer's questions, in a notebook, in Moodle, in an exam and as homework."""

import csv
import json
import re
from pathlib import Path

import pytest
from bs4 import BeautifulSoup
from solving import fill

import forestedu as fe
from forestedu.practice.bank import ADDED
from forestedu.tools.cli import main

QUESTIONS = r"""
[[exercise]]
id = "own-floor"
question = 'A tree costs $5. What is 1/3?'
marks = 4
answer = 0.3333333
hint = "Divide."
solution = '$\frac13 = 0.333$.'
mistake = [{ answer = 3, why = "That is upside down." }]

[[exercise]]
id = "own-word"
question = "Name the top node."
answer = "root"
hint = "Think of a plant."
solution = "The root."

[[exercise]]
id = "own-list"
question = "Which two?"
answer = [2, 5]
any_order = true
hint = "Count."
solution = "Two and five."

[[exercise]]
id = "own-essay"
question = "Why average?"
hint = "Variance."
solution = "It lowers variance."

[[exercise]]
id = "own-unworded"
answer = 1
hint = "One."
solution = "One."

[[quiz]]
id = "own-choice"
question = "Which is a forest?"
right = { text = "Many trees", why = "Yes." }
wrong = [{ text = "One tree", why = "Too few." }]
"""


@pytest.fixture
def file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "week3.toml").write_text(QUESTIONS)
    yield tmp_path / "week3.toml"
    ADDED.clear()


def test_in_a_notebook(file):
    fe.use_questions("week3.toml")
    assert fe.check("own-floor", 1 / 3).correct
    assert "upside down" in fe.check("own-floor", 3).text
    assert "Which is a forest?" in repr(fe.quiz("week3"))
    file.write_text(QUESTIONS.replace("Divide.", "Share."))
    fe.use_questions(file)
    assert "Share." in fe.hint("own-floor").text


def test_the_manual_s_example_works(file):
    manual = (Path(__file__).parents[2] / "docs/questions.md").read_text("utf-8")
    toml, code = re.findall(r"```\w+\n(.*?)```", manual.partition("## Your own")[2], re.S)
    file.write_text(toml)
    exec(code, {})
    assert fe.check("week3-floor", 0.15 * 3).correct


def test_an_id_of_the_course_is_refused(file):
    file.write_text(QUESTIONS.replace("own-word", "strong-feature-offered"))
    with pytest.raises(ValueError, match="week3.toml: .* already used in lesson10"):
        fe.use_questions(file)
    assert not ADDED


def test_in_moodle(file, capsys):
    from pygiftparser import parser

    main(
        ["gift", "--out", "a.gift", "--topics", "gain", "--each", "1", "--questions", "week3.toml"]
    )
    text = file.with_name("a.gift").read_text("utf-8")
    own = [q for q in parser.parse(text).questions if q.category.endswith("week3")]
    assert [q.name for q in own] == ["own-floor", "own-word", "own-essay", "own-choice"]
    assert "=0.3333333:0.0016667#Right.\n=%0%3:" in text
    assert re.findall("Left out '(.*?)'", capsys.readouterr().out) == ["own-list", "own-unworded"]


def test_in_an_exam(file):
    main(["exam", "--out", ".", "--lessons", "4", "--concepts", "0", "--questions", "week3.toml"])
    paper, scheme = (
        BeautifulSoup(file.with_name(f"{name}-B.html").read_bytes(), "html.parser").body.text
        for name in ("paper", "scheme")
    )
    assert "5 questions and 11 marks" in paper
    assert "A tree costs $5." in paper
    assert "lowers variance" in scheme
    assert "lowers variance" not in paper


def test_as_homework(file):
    file.with_name("roster.csv").write_text("id\n1\n")
    main(
        [
            "assign",
            "--roster",
            "roster.csv",
            "--out",
            ".",
            "--lessons",
            "4",
            "--questions",
            "week3.toml",
        ]
    )
    text = (file.parent / "handouts/1.ipynb").read_text()
    assert "upside down" not in text
    letter = re.search(r"\*\*(\w)\.\*\* Many trees", text)[1].lower()
    given = ["3", "' Root'", "{5, 2}", repr(letter)]
    answers = {f"q{n}": f"answer = ({value}, 0)[0]" for n, value in enumerate(given, 1)}
    (file.parent / "handouts/1.ipynb").write_text(json.dumps(fill(json.loads(text), answers)))
    file.unlink()  # the key is enough
    main(["mark", ".", "handouts", "--out", "marks.csv"])
    (row,) = csv.DictReader(file.with_name("marks.csv").read_text().splitlines())
    assert [row[name] for name in answers] == ["2", "2", "2", "1"]
