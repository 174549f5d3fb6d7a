"""`forestedu worksheet` and `forestedu gift`, read back by parsers that are not ours."""

import html
import re

import pytest
from bs4 import BeautifulSoup

import forestedu as fe
from forestedu.practice.bank import quizzes
from forestedu.practice.kinds import Question
from forestedu.practice.problems import KINDS
from forestedu.tools import gift
from forestedu.tools.cli import main
from forestedu.tools.papers import MOST_EACH


def worksheet(folder, *options):
    main(["worksheet", "--out", str(folder / "a.html"), "--force", *options])
    texts = [(folder / name).read_text(encoding="utf-8") for name in ("a.html", "a-key.html")]
    return [BeautifulSoup(text, "html.parser") for text in texts]


def questions(page):
    return [str(section) for section in page("section")]


def test_the_sheet_asks_and_only_the_key_answers(tmp_path):
    sheet, key = worksheet(tmp_path)
    assert len(sheet("section")) == len(KINDS)
    for asked, answered in zip(sheet("section"), key("section"), strict=True):
        assert answered.text.startswith(asked.text.removesuffix("Answer "))
        assert answered.select(".step math")
        assert re.search(r"Answer: \d", answered.text)
    assert not sheet.select(".step, .mistakes, b")
    for page in (sheet, key):
        assert page("math")
        assert not re.search(r"[$\\]|\*\*", page.body.text)
        assert not page.select("[src], [href], script")


def test_the_key_belongs_to_the_sheet(tmp_path):
    sheet, key = worksheet(tmp_path, "--topics", "oob-share", "--each", "5", "--seed", "3")
    for asked, answered in zip(sheet("section"), key("section"), strict=True):
        draws, n = map(int, re.findall(r"\d+", asked.p.text))
        assert f"Answer: {(1 - 1 / n) ** draws:.3f}" in answered.text


def test_a_seed_fixes_the_paper_and_another_changes_it(tmp_path):
    first, again, other = (questions(worksheet(tmp_path, "--seed", s)[0]) for s in "112")
    assert first == again
    assert len(set(first) & set(other)) <= 1


def test_topics_and_title(tmp_path):
    title = "<b>Forêts</b> & $5"
    sheet, _ = worksheet(tmp_path, "--topics", "OOB share,gain", "impurity", "--title", title)
    headings = ["1. Out-of-bag share", "2. Gain of a split", "3. Impurity of a node"]
    assert [heading.text for heading in sheet("h2")] == headings
    assert sheet.h1.text.startswith(title)


def test_a_folder_gets_both_files(tmp_path):
    main(["worksheet", "--out", str(tmp_path / "week 1"), "--seed", "4"])
    names = {path.name for path in (tmp_path / "week 1").iterdir()}
    assert names == {"worksheet-4.html", "worksheet-4-key.html"}


@pytest.mark.parametrize(
    ("command", "existing"),
    [("worksheet", "a.html"), ("worksheet", "a-key.html"), ("gift", "a.html")],
)
def test_nothing_is_overwritten_unasked(tmp_path, command, existing):
    (tmp_path / existing).write_text("mine")
    arguments = [command, "--out", str(tmp_path / "a.html"), "--topics", "gain"]
    with pytest.raises(SystemExit, match="exists.*--force"):
        main(arguments)
    assert [path.read_text() for path in tmp_path.iterdir()] == ["mine"]
    main([*arguments, "--force"])
    assert (tmp_path / existing).read_bytes() != b"mine"


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["worksheet", "--out", "a.pdf"], "print the sheet"),
        (["worksheet", "--out", "a.html", "--topics", "magic"], "must be one of"),
        (["worksheet", "--out", "a.html", "--each", "0"], "--each"),
        (["gift", "--out", "."], "is a folder"),
    ],
)
def test_bad_options_name_their_cause(arguments, cause, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    with pytest.raises(SystemExit) as stop:
        main(arguments)
    assert cause in f"{stop.value.code} {capsys.readouterr().err.rpartition('error:')[2]}"
    assert not list(tmp_path.iterdir())


def parse_gift(text):
    # Its first import writes a table into its package, which parallel collection would race for.
    from pygiftparser import parser

    return parser.parse(text).questions


def as_shown(field, unescaped=False):
    """What a browser shows of a GIFT field. The parser undoes only some escapes, in some fields."""
    field = re.sub(r"\\(\\)" if unescaped else r"\\(.)", r"\1", field.removeprefix("[html]"))
    return html.unescape(re.sub(r"<.*?>", "", field))


def assert_same_question(parsed, question):
    def plain(text):
        return " ".join(text.replace("`", "").split())

    assert repr(parsed.answer) == "MultipleChoiceRadio()"
    assert as_shown(parsed.text, unescaped=True) == plain(question.text)
    assert [
        (as_shown(option.text), as_shown(option.feedback), option.percentage == 1)
        for option in parsed.answer.options
    ] == [(plain(option.text), plain(option.why), option.correct) for option in question.options]


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    path = tmp_path_factory.mktemp("gift") / "course.gift"
    main(["gift", "--out", str(path), "--seed", "1", "--each", str(MOST_EACH)])
    return parse_gift(path.read_text(encoding="utf-8"))


def test_every_quiz_question_reads_back(exported):
    for lesson, quiz in quizzes().items():
        parsed = [q for q in exported if q.category == f"forestedu/Quizzes/Lesson {lesson:02}"]
        for pair in zip(parsed, quiz, strict=True):
            assert_same_question(*pair)


def test_special_characters_stay_text():
    awkward = r"a = {b} ~ c # d :: e \nu <i> & `x <= 1` -> //"
    question = Question("x", awkward, (f"1 {awkward}", awkward), [(f"2 {awkward}", awkward)])
    (parsed,) = parse_gift(gift.multiple_choice("Name", question))
    assert_same_question(parsed, question)


def test_every_drill_reads_back_with_its_mathematics(exported):
    parsed = [question for question in exported if "/Drills/" in question.category]
    assert len({question.text for question in parsed}) == MOST_EACH * len(KINDS)
    for question in parsed:
        title, seed = question.name.split(", seed ")
        drill = fe.drill(title, int(seed))
        formulas = re.findall(r"\\\((.*?)\\\)", as_shown(question.text, unescaped=True))
        assert formulas == re.findall(r"\$(.*?)\$", drill.question)
        right, *wrong = question.answer.numbers
        assert right.get_number() == pytest.approx(drill.answer, abs=1e-4)
        assert [number.options[0].percentage for number in wrong] == [0] * len(wrong)
        for number in wrong:
            assert abs(number.get_number() - drill.answer) > right.get_error_margin()
        general = as_shown(wrong[-1].options[0].feedback.partition("####")[2])
        assert re.findall(r"\\\(\\displaystyle (.*?)\\\)", general) == list(drill.solution().steps)
