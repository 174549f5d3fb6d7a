"""`forestedu exam`: papers, and the schemes that must belong to them."""

import re

import pytest
from bs4 import BeautifulSoup

from forestedu.practice.bank import quizzes
from forestedu.tools.cli import main


def exam(folder, *options):
    main(["exam", "--out", str(folder), *options])
    return {p.stem: BeautifulSoup(p.read_bytes(), "html.parser") for p in folder.glob("*.html")}


@pytest.fixture(scope="module")
def pages(tmp_path_factory):
    return exam(tmp_path_factory.mktemp("exam"), "--versions", "3", "--minutes", "80")


def marks(page):
    return [int(re.search(r"\d+", span.text)[0]) for span in page.select(".marks")]


def answer(section):
    return re.search(r"Answer: ([\d.]+|[A-Z])", section.text)[1]


def test_versions_have_equal_marks_and_different_answers(pages):
    assert len(pages) == 6
    assert len({tuple(marks(page)) for page in pages.values()}) == 1
    paper = pages["paper-A"]
    assert f"80 minutes. There are 19 questions and {sum(marks(paper))} marks" in paper.text
    for one, other in zip(*(pages[f"scheme-{v}"]("section") for v in "AB"), strict=True):
        assert one.p.text != other.p.text if one.ol else answer(one) != answer(other)


@pytest.mark.parametrize("version", "ABC")
def test_a_scheme_fits_its_paper_and_accounts_for_every_mark(pages, version):
    paper, scheme = pages[f"paper-{version}"], pages[f"scheme-{version}"]
    assert not re.search(r"M1|Answer:|\$", paper.body.text)
    for asked, answered, worth in zip(
        paper("section"), scheme("section"), marks(paper), strict=True
    ):
        assert answered.text.startswith(asked.text.removesuffix("Answer "))
        assert sum(bold.text[:2] in ("M1", "A1") for bold in answered("b")) == worth


@pytest.mark.parametrize("version", "ABC")
def test_the_drawn_tree_leads_to_the_schemes_answer(pages, version):
    section = pages[f"scheme-{version}"].section
    row = {name: int(value) for name, value in re.findall(r"(width|height) (\d+)", section.p.text)}
    depth = 1
    for indent, name, sign, cut, counts in re.findall(
        r"(?m)^( +)(\w+) (<=|>) ([\d.]+)(?:.*\[(.*)\])?", section.img["alt"]
    ):
        if len(indent) == 4 * depth and (row[name] <= float(cut)) == (sign == "<="):
            depth += 1
            if counts:
                break
    a, b = map(int, counts.split(","))
    assert float(answer(section)) == pytest.approx(a / (a + b), abs=0.00051)


def test_a_concepts_letter_is_its_right_option(pages):
    right = {q.text.replace("`", ""): q.right[0] for quiz in quizzes().values() for q in quiz}
    sections = [section for section in pages["scheme-B"]("section") if section.ol]
    assert len({section.p.text for section in sections}) == 6
    for section in sections:
        chosen = section("li")[ord(answer(section)) - ord("A")]
        assert chosen.text == right[section.p.text].replace("`", "")


def test_each_run_is_new_and_replaces_nothing(tmp_path):
    options = ["--lessons", "2,5-6", "--concepts", "0"]
    first = exam(tmp_path, *options)
    assert len(first["paper-A"]("section")) == 4
    with pytest.raises(SystemExit, match="exists"):
        exam(tmp_path, *options)
    assert exam(tmp_path, *options, "--force")["paper-A"].text != first["paper-A"].text


@pytest.mark.parametrize(
    "options", ["--versions 0", "--concepts 999", "--minutes 0", "--lessons 7-2", "--lessons 99"]
)
def test_a_bad_option_is_named(tmp_path, capsys, options):
    with pytest.raises(SystemExit) as stop:
        exam(tmp_path, *options.split())
    assert re.search(
        f"{options.split()[0]}( must|: give)", str(stop.value) + capsys.readouterr().err
    )
    assert not any(tmp_path.iterdir())
