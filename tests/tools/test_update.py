"""`forestedu update`, on a copy from the first release and on made-up versions of a lesson."""

import copy
import json
from pathlib import Path

import nbformat
import pytest
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook, new_output

from forestedu.course import LESSONS, lesson_paths
from forestedu.tools.cli import main
from forestedu.tools.merging import KEPT, merge
from forestedu.tools.versions import fingerprint, origin, read, stamp

NAME = "03_growing_a_tree.ipynb"
RELEASED = Path(__file__).parents[1] / "lessons/released"


def sources(notebook):
    return ["".join(cell["source"]) for cell in notebook["cells"]]


def lesson(**cells):
    notebook = new_notebook(cells=[new_code_cell(text, id=id) for id, text in cells.items()])
    stamp(notebook)
    return notebook


ASK = 'answer = ...\nfe.check("size", answer)'
ANSWER = ASK.replace("...", "8")
OLD = lesson(a="title", b="same", c="will change", d=ASK, e="will go", f="end")
NEW = lesson(a="title", x=ASK + "  # reworded", b="same", c="changed", y="new", f="end")


def worked(**edits):
    mine = copy.deepcopy(OLD)
    for cell in mine.cells:
        cell.source = edits.get(cell.id, cell.source)
    return mine


def test_an_untouched_copy_becomes_the_new_lesson():
    assert merge(worked(), NEW, NAME) == NEW


def test_every_kind_of_work_is_kept_in_its_place():
    mine = worked(b="same, edited", c="will change, edited", d=ANSWER, e="will go, edited")
    mine.cells.insert(4, new_markdown_cell("my note", attachments={"a.png": {"image/png": "AA"}}))
    mine.cells[3].outputs = [new_output("stream", text="Right.")]
    merged = merge(mine, NEW, NAME)
    assert sources(merged) == [
        *("title", ANSWER, "my note", KEPT, "will go, edited", "same, edited"),
        *("changed", KEPT, "will change, edited", "new", "end"),
    ]
    assert merged["cells"][1]["outputs"] == mine.cells[3].outputs
    assert merged["cells"][2]["attachments"] == mine.cells[4].attachments
    nbformat.validate(merged)


def test_work_survives_a_second_release_and_an_editor_that_drops_ids():
    mine = worked(d=ANSWER, b="same, edited")
    mine.cells.append(new_code_cell(ASK.replace("...", "9")))
    for cell in mine.cells:
        del cell["id"]
    third = lesson(a="new title", z=ASK, f="end")
    merged = merge(merge(mine, NEW, NAME), third, NAME)
    assert sources(merged) == ["new title", "same, edited", ANSWER, ASK.replace("...", "9"), "end"]


@pytest.mark.parametrize("path", lesson_paths(), ids=lambda path: path.stem)
def test_a_saved_lesson_lists_its_own_cells(path):
    saved = read(path)
    assert origin(saved, path.name) == [(c["id"], fingerprint(c)) for c in saved["cells"]]


@pytest.mark.parametrize("path", sorted(RELEASED.glob("*.txt")), ids=lambda path: path.stem)
def test_every_answer_in_a_first_release_s_lesson_finds_its_exercise(path):
    name, texts = f"{path.stem}.ipynb", path.read_text("utf-8").split("\n# %%\n")
    mine = new_notebook(metadata={"forestedu": {"format": 1}})
    ids = {code: id for id, code in origin(mine, name)}
    for text in texts:
        cell = new_code_cell(text)
        cell.id = ids[fingerprint(cell)]
        cell.source = text.replace("...", "'mine'") if "fe.check(" in text else text
        mine.cells.append(cell)
    new = read(LESSONS / name)
    merged = sources(merge(mine, new, name))
    assert len(merged) == len(new["cells"])
    assert all(text in merged for text in sources(mine) if "'mine'" in text)


@pytest.fixture
def folder(tmp_path):
    main(["--no-launch", "--dir", str(tmp_path)])
    old = worked(d=ANSWER)
    nbformat.write(old, tmp_path / NAME)
    return tmp_path


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_a_start_announces_and_an_update_keeps_the_old_file_and_happens_once(folder, capsys):
    before = contents(folder)
    main(["--no-launch", "--dir", str(folder)])
    assert f"newer versions of {NAME}." in capsys.readouterr().out
    assert contents(folder) == before
    main(["update", "--dir", str(folder)])
    after = contents(folder)
    assert after["03_growing_a_tree.before-update-1.ipynb"] == before[NAME]
    assert ANSWER in sources(nbformat.read(folder / NAME, 4))
    assert len(after) == len(before) + 1
    main(["update", "--dir", str(folder)])
    main(["--no-launch", "--dir", str(folder)])
    assert contents(folder) == after
    assert "newer" not in capsys.readouterr().out


FUTURE = json.dumps({"cells": [], "metadata": {"forestedu": {"format": 99}}}).encode()


@pytest.mark.parametrize("damage", [b"", b'{"cells": [', b"[]", b"\xff\xfe\x00", b"{}", FUTURE])
def test_a_damaged_file_is_named_and_left_alone(folder, damage):
    (broken := folder / lesson_paths()[0].name).write_bytes(damage)
    with pytest.raises(SystemExit, match=f"{broken.name} is left alone"):
        main(["update", "--dir", str(folder)])
    assert broken.read_bytes() == damage
    assert len(sources(read(folder / NAME))) > len(OLD.cells)


def test_the_wrong_folder_is_not_filled_with_lessons(tmp_path):
    with pytest.raises(SystemExit, match="no lessons in"):
        main(["update", "--dir", str(tmp_path)])
    assert contents(tmp_path) == {}
