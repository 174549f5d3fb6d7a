"""The parts of the site builder that need neither Sphinx nor a browser."""

import argparse
import json
import re
from html import unescape

import nbformat
import pytest

import forestedu as fe
from forestedu.tools import site
from forestedu.tools.site import folder, frames
from forestedu.tools.site.build import build
from forestedu.tools.site.pages import Repository, Site


def parse(*words):
    parser = argparse.ArgumentParser()
    site.add_arguments(parser)
    return parser.parse_args(words)


def write(root, **texts):
    root.mkdir(exist_ok=True)
    for name, text in texts.items():
        (root / name).write_text(text)
    return root


def contents(root):
    return {path.name: path.read_text() for path in root.iterdir() if path.name != folder.RECORD}


def test_arguments_are_read():
    args = parse("--lessons", "0", "--repository", "https://github.com/a-b/c.d.git")
    assert [path.name for path in args.lessons] == ["00_start_here.ipynb"]
    assert args.repository == "a-b/c.d"


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--lessons", "99"], "there is no lesson '99'"),
        (["--repository", "owner/repo"], "is not like https://github.com/OWNER/REPO"),
        (["--jobs", "0"], "at least 1"),
    ],
)
def test_bad_arguments_are_explained(words, message, capsys):
    with pytest.raises(SystemExit):
        parse(*words)
    assert message in capsys.readouterr().err


def test_a_missing_extra_is_named(monkeypatch, tmp_path):
    monkeypatch.setattr(site, "EXTRA", ["json", "no_such_builder"])
    with pytest.raises(SystemExit, match="`site` extra, and this Python lacks no_such_builder"):
        site.run(parse("--out", str(tmp_path / "new")))
    assert not (tmp_path / "new").exists()


def test_someone_elses_folder_or_file_is_left_alone(tmp_path):
    write(tmp_path, thesis="mine")
    for out in (tmp_path, tmp_path / "thesis"):
        with pytest.raises(SystemExit, match="not made by this command"):
            build([], out, None, jobs=1)
    assert [path.name for path in tmp_path.iterdir()] == ["thesis"]


def test_a_rebuild_replaces_only_its_own_files(tmp_path):
    out = tmp_path / "out"
    folder.claim(out)
    folder.replace(out, write(tmp_path / "first", index="1", stale="1"))
    write(out, CNAME="mine")
    folder.claim(out)
    folder.replace(out, write(tmp_path / "second", index="2"))
    assert contents(out) == {"index": "2", "CNAME": "mine"}
    with pytest.raises(SystemExit, match="CNAME was not made by this command"):
        folder.replace(out, write(tmp_path / "third", index="3", CNAME="3"))
    assert contents(out) == {"index": "2", "CNAME": "mine"}


@pytest.mark.slow
def test_a_failing_frame_is_named_and_the_last_site_stays(tmp_path):
    out, lesson = tmp_path / "out", tmp_path / "01_broken.ipynb"
    folder.claim(out)
    folder.replace(out, write(tmp_path / "first", index="1"))
    code = "import forestedu as fe\nfe.explorer(a=[1, 0])(lambda fig, a: 1 / a)"
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_code_cell(code)]), lesson)
    with pytest.raises(SystemExit, match=r"(?s)01_broken failed.*by zero.*frame for {'a': 0}"):
        build([lesson], out, None, jobs=1)
    assert contents(out) == {"index": "1"}


def test_exported_frames_are_the_explorers_own(tmp_path):
    @fe.explorer(a=[1, 2], b=["<x>", '"y"'])
    def words(fig, a=2, b="<x>"):
        fig.text(0.5, 0.5, b * a)
        return b * a

    html = frames.export(words, tmp_path, "here")
    facts = json.loads(unescape(re.search('data-explorer="(.*?)"', html)[1]))
    assert facts["start"] == [1, 0]
    assert facts["captions"] == {"0-0": "<x>", "0-1": '"y"', "1-0": "<x><x>", "1-1": '"y""y"'}
    assert (tmp_path / "here" / "0-1.png").read_bytes() == words.frame(a=1, b='"y"').png


def test_a_huge_grid_is_refused(tmp_path):
    huge = fe.explorer(a=range(100), b=range(100))(lambda fig, a, b: "")
    with pytest.raises(ValueError, match="too many for the site"):
        frames.export(huge, tmp_path, "huge")


@pytest.mark.parametrize(
    ("text", "alone", "with_repository"),
    [
        ("[a](../notebooks/01_a.ipynb#quiz)", "[a](01_a.ipynb#quiz)", "[a](01_a.ipynb#quiz)"),
        ("[`b`](../README.md)", "`b`", "[`b`](https://github.com/o/r/blob/v1/README.md)"),
        ("[c](binder.md#x)", "c", "[c](https://github.com/o/r/blob/v1/docs/binder.md#x)"),
        ("[d](https://example.org/d.md)",) * 3,
        ("[e](#below) and `rules[0](x)`",) * 3,
    ],
)
def test_links_lead_to_a_page_or_the_repository_or_become_text(text, alone, with_repository):
    assert Site(["01_a.ipynb"]).relink(text, "docs") == alone
    assert Site(["01_a.ipynb"], Repository("o/r", "v1")).relink(text, "docs") == with_repository
