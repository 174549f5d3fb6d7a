"""What must hold of every saved lesson. nbval, which re-runs them, trusts all of this."""

import re
from itertools import chain, count

import nbformat
import pytest

from forestedu.course import LESSONS, lesson_paths
from forestedu.practice.bank import banks
from forestedu.practice.kinds import Model
from forestedu.tools.predictions import unspoilt
from forestedu.tools.saving import WIDGET_VIEW

NUMBER = re.compile(r"(?<![\w.])(\d{1,3}(?:,\d{3})+|\d+)(\.\d+)?(\\?%)?")
MARK = re.compile(r"<!-- (constants|earlier):(.*?)-->", re.S)
# Code, link targets, years, reading times and lesson numbers are not results.
NOT_RESULTS = re.compile(
    r"(?s:```.*?```)|\]\(.*?\)|\b(?:19|20[012])\d+\b(?=[),;])|\d+ minutes|^# \d+|§[\d.]+"
)
FOLD = "<details>\n<summary>Predict first, then open the explanation</summary>\n\n"
SMALL = 20  # whole numbers up to this are depths, columns and the like


@pytest.fixture(params=lesson_paths(), ids=lambda path: path.stem)
def path(request):
    return request.param


@pytest.fixture
def lesson(path):
    return nbformat.read(path, as_version=4)


def cells(lesson, kind):
    return [cell for cell in lesson.cells if cell.cell_type == kind]


def numbers(text):
    """Each number in a text, as (as written, value, half a unit of its last digit)."""
    for match in NUMBER.finditer(text.replace("{,}", ",").replace("_000", "000")):
        whole, decimals, percent = match.groups("")
        scale = 0.01 if percent else 1
        slack = 0.5 * 10 ** -len(decimals[1:]) if decimals or percent else 0
        yield (
            match[0].replace("\\", ""),
            float(whole.replace(",", "") + decimals) * scale,
            slack * scale,
        )


def printed(cell):
    """The numbers that a code cell prints or is given."""
    if cell.source.startswith(("fe.quiz", "fe.show_source")):
        return []
    texts = [re.sub(r'fe\.figure\(\s*".*?"|#.*', "", cell.source)]
    for output in cell.outputs:
        is_alt_text = output.output_type == "display_data" and "image/png" in output.data
        texts += [] if is_alt_text else [output.get("text") or output.data.get("text/plain", "")]
    return [value for _, value, _ in numbers(" ".join(texts))]


def unprinted(lesson):
    """Numbers in the text that are neither marked, nor in the code cells around that text."""
    shown = {
        place: printed(cell)
        for place, cell in enumerate(lesson.cells)
        if cell.cell_type == "code" and "fe.check(" not in cell.source
    }
    loose = []
    for place, cell in enumerate(lesson.cells):
        if cell.cell_type != "markdown" or cell.source.startswith(("**Exercise", "## Sources")):
            continue
        before = [values for at, values in shown.items() if at < place]
        after = [values for at, values in shown.items() if at > place]
        marked = {
            written: kind
            for kind, text in MARK.findall(cell.source)
            for written, *_ in numbers(text)
        }
        for written, value, slack in numbers(NOT_RESULTS.sub("", MARK.sub("", cell.source))):
            if marked.get(written) == "constants" or (slack == 0 and value <= SMALL):
                continue
            sources = before if marked.get(written) == "earlier" else before[-2:] + after[:1]
            if not any(abs(value - other) <= slack + 1e-12 for other in chain(*sources)):
                loose.append((place, written))
    return loose


def test_every_quoted_result_is_printed_near_it(lesson):
    assert unprinted(lesson) == []


@pytest.mark.parametrize(
    ("text", "loose"),
    [
        ("It scores 0.839, or 0.84, or 84%, with 51 leaves.", []),
        ("It scores 0.838, or 0.83, or 85%, with 52 leaves.", ["0.838", "0.83", "85%", "52"]),
        ("e is 2.718 <!-- constants: 2.718 -->", []),
        ("It scores 0.733.", ["0.733"]),
        ("The first had 0.733, not 0.734. <!-- earlier: 0.733 0.734 -->", ["0.734"]),
    ],
)
def test_a_drifted_number_is_caught(text, loose):
    outputs = [nbformat.v4.new_output("stream", text=text) for text in ("0.733", "ok", "0.839 51")]
    code = [nbformat.v4.new_code_cell("report()", outputs=[output]) for output in outputs]
    notebook = nbformat.v4.new_notebook(cells=[*code, nbformat.v4.new_markdown_cell(text)])
    assert [written for _, written in unprinted(notebook)] == loose


def test_saved_executed_in_order_and_clean(lesson):
    nbformat.validate(lesson)
    assert "forestedu" in lesson.metadata
    assert "widgets" not in lesson.metadata
    code = cells(lesson, "code")
    assert [cell.execution_count for cell in code] == list(range(1, len(code) + 1))
    for cell in code:
        assert "nbval" not in (cell.source + str(cell.metadata)).lower()
        assert not re.search(r"fe\.(hint|solution)\(", cell.source)
        for output in cell.outputs:
            assert output.output_type != "error"
            assert output.get("name") != "stderr"
            assert WIDGET_VIEW not in output.get("data", {})
            assert "Progress" not in output.get("data", {}).get("text/plain", "")


def test_every_explorer_is_saved_as_a_picture(path, lesson):
    shown = [cell for cell in cells(lesson, "code") if "fe.explore." in cell.source]
    assert len(shown) >= (0 if "project" in path.name else 1)
    for cell in shown:
        assert "image/png" in cell.outputs[-1].data


def test_links_lead_somewhere_and_on_to_the_next_lesson(path, lesson):
    text = "\n".join(cell.source for cell in cells(lesson, "markdown"))
    links = [link for link in re.findall(r"\]\((\S+?)\)", text) if not link.startswith("https://")]
    assert [link for link in links if not (LESSONS / link).is_file()] == []
    later = [other.name for other in lesson_paths() if other > path]
    assert not later or links[-1] == later[0]


def test_the_lesson_and_the_bank_hold_the_same_exercises(path, lesson):
    ids = []
    for before, cell in zip(lesson.cells, lesson.cells[1:], strict=False):
        if cell.cell_type == "code" and (found := re.search(r'fe\.check\("(.*?)"', cell.source)):
            ids.append(found[1])
            assert re.match(r"\*\*Exercise ★{1,3}\*\*", before.source)
            assert cell.outputs[-1].data["text/plain"].startswith("Not answered yet")
    assert ids == [exercise.id for exercise in banks()[int(path.name[:2])].exercises]


@pytest.mark.parametrize("path", lesson_paths()[1:], ids=lambda path: path.stem)
def test_a_quiz_closes_the_core(path, lesson):
    sources = [cell.source for cell in lesson.cells]
    after = sources[sources.index(f"fe.quiz({int(path.name[:2])})") + 1]
    assert after.startswith(("## Going further", "## Sources"))


@pytest.mark.parametrize("path", lesson_paths()[1:], ids=lambda path: path.stem)
def test_the_student_fits_a_model_in_the_core(path, lesson):
    sources = [cell.source for cell in lesson.cells]
    core = "\n".join(sources[: sources.index(f"fe.quiz({int(path.name[:2])})")])
    models = [e for e in banks()[int(path.name[:2])].exercises if isinstance(e, Model)]
    assert any(f'fe.check("{exercise.id}"' in core for exercise in models)


def test_the_answer_to_a_prediction_is_out_of_sight(path, lesson):
    given = nbformat.from_dict(unspoilt(path)).cells
    asked = [place for place, cell in enumerate(lesson.cells) if "**Predict.**" in cell.source]
    hidden = []
    for start in asked:
        end = next(k for k in count(start) if lesson.cells[k].source.startswith(FOLD))
        between = lesson.cells[start + 1 : end]
        assert not any(cell.source.startswith(("## ", "### ", "**")) for cell in between)
        hidden += range(start + 1, end)
    assert asked
    for place, (ours, theirs) in enumerate(zip(lesson.cells, given, strict=True)):
        if ours.cell_type == "code":
            assert len(theirs.outputs) == (0 if place in hidden else len(ours.outputs))


def test_the_lesson_names_what_to_read(lesson):
    sources = lesson.cells[-1].source + lesson.cells[-2].source
    assert re.search(r"§\d", sources)
    assert "as others quote" not in sources
