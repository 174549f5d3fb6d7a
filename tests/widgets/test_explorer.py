"""`fe.explorer` and saving, without a browser."""

import copy
import gc
import io
import subprocess
import sys
from base64 import b64decode

import matplotlib
import matplotlib.pyplot as plt
import nbformat
import numpy as np
import pytest
from matplotlib.figure import Figure
from PIL import Image

import forestedu as fe
from forestedu.tools.saving import WIDGET_VIEW, before_save
from forestedu.widgets import OURS, backdrop
from forestedu.widgets.live import View, answer
from forestedu.widgets.picture import styled_figure, to_png, with_footer
from forestedu.widgets.png import encode


def line(fig, depth=3, B=25):
    fig.subplots().plot([0, depth], [0, B])
    return f"{depth} by {B}"


def echo(fig, value):
    return repr(value)


@pytest.fixture
def lines():
    return fe.explorer(depth=range(1, 6), B=[1, 25, 300])(line)


def test_defaults_give_the_start_and_a_frame_follows_its_setting(lines):
    assert lines.values == {"depth": [1, 2, 3, 4, 5], "B": [1, 25, 300]}
    assert lines.frame().caption == "3 by 25"
    assert lines.frame(B=300).caption == "3 by 300"
    assert fe.explorer(value=[7, 8])(echo).frame().caption == "7"


def test_a_frame_owes_nothing_to_the_frames_before_it(lines):
    first = lines.frame()
    assert lines.frame(depth=5).png != first.png
    assert lines.frame() == first


def test_a_picture_keeps_its_colours_and_a_white_page():
    def patch(fig, value):
        fig.subplots().set_facecolor("#0072b2")

    image = Image.open(io.BytesIO(fe.explorer(value=[1])(patch).frame().png)).convert("RGB")
    assert image.getpixel((1, 1)) == (255, 255, 255)
    assert image.getpixel((600, 200)) == pytest.approx((0, 0x72, 0xB2), abs=3)


def pixels(png):
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB")).astype(int)


@pytest.mark.parametrize("colours", [2, 100, 2000])
def test_every_patch_of_colour_survives_encoding(colours):
    pale = np.random.default_rng(colours).integers(215, 256, (1, colours, 3))
    with styled_figure() as fig:
        fig.subplots().imshow(pale.astype("u1"), aspect="auto", interpolation="nearest")
        found, drawn = pixels(to_png(fig)), np.asarray(fig.canvas.buffer_rgba())[..., :3]
    assert np.array_equal(found[100:400, 200:1200], drawn[100:400, 200:1200])
    assert np.abs(found - drawn).mean() < 0.1


def test_a_narrow_colour_bar_has_no_false_stripes():
    with styled_figure() as fig:
        fig.set_layout_engine("none")
        fig.add_axes((0.5, 0, 0.02, 1)).imshow(np.arange(256)[:, None], aspect="auto")
        found, drawn = pixels(to_png(fig)), np.asarray(fig.canvas.buffer_rgba())[..., :3]
    assert np.array_equal(found[:, 680:690], drawn[:, 680:690])


def test_a_slanting_patch_is_exact_among_commoner_colours():
    drawn = np.full((200, 600, 4), 255, "u1")
    drawn[0:20:2, :, :3] = np.arange(600)[:, None] % 200  # thin lines of many greys
    for row in range(100, 104):
        drawn[row, row : row + 3, :3] = (101, 102, 110)
    assert np.array_equal(pixels(encode(drawn))[100:104], drawn[100:104, :, :3])


CHANGES = [
    lambda ax: None,
    lambda ax: ax.set(xlim=(0, 1.01)),
    lambda ax: ax.set(xticks=[0, 1], xticklabels=["no", "yes"]),
    lambda ax: ax.set(xticks=[0, 1], xticklabels=["no", "maybe"]),
    lambda ax: ax.set(ylabel="height"),
    lambda ax: ax.set_ylabel("height", color="red"),
    lambda ax: ax.get_yticklabels()[1].set(weight="bold"),
    lambda ax: ax.tick_params(length=9),
    lambda ax: ax.set(aspect=1),
    lambda ax: ax.set(ylim=(1e9, 1e9 + 1)),
    lambda ax: ax.set(ylim=(2e9, 2e9 + 1)),
]


def test_a_saved_backdrop_gives_what_matplotlib_draws():
    for change in [change for change in CHANGES for _ in ("new", "saved")]:
        with styled_figure() as fig:
            change(fe.plots.panels(fig))
            ours = pixels(to_png(fig))
            assert backdrop._saved
            fig.set_gid(None)
            assert np.abs(ours - pixels(to_png(fig))).max() < 16


def test_a_transparent_figure_is_laid_on_white():
    with styled_figure() as fig:
        fig.set_facecolor((0, 0, 0, 0))
        assert pixels(to_png(fig)).min() == 255


@pytest.mark.parametrize("style", ["dark_background", "ggplot", "seaborn-v0_8-darkgrid"])
def test_the_reader_s_style_does_not_reach_a_frame(lines, style):
    fonts = {"font.sans-serif": matplotlib.rcParams["font.sans-serif"]}
    with matplotlib.style.context([style, fonts]):
        styled = lines.frame()
    assert styled == lines.frame()


def test_drawing_through_pyplot_gives_the_same_frame_and_no_stray_figure(lines):
    def through_pyplot(fig, depth=3, B=25):
        plt.plot([0, depth], [0, B])

    def on_both(fig, depth):
        line(fig)
        plt.plot([0, depth])

    assert fe.explorer(**lines.values)(through_pyplot).frame().png == lines.frame().png
    with pytest.raises(ValueError, match="Draw on fig"):
        fe.explorer(depth=[1])(on_both).frame()
    assert plt.get_fignums() == []


def test_a_shown_figure_is_young_garbage(lines):
    def figures():
        return sum(isinstance(thing, Figure) for thing in gc.get_objects())

    gc.collect()
    before = figures()
    answer(lines._draw_at, [0, 0])
    assert gc.isenabled()
    gc.collect(1)
    assert figures() == before


@pytest.mark.parametrize(
    "ladder",
    [[1, 1.0], [0, False, None], [0.12345671, 0.12345672], [np.zeros(2), np.ones(2)], [min, max]],
)
def test_values_that_are_hard_to_compare_stay_apart(ladder):
    explorer = fe.explorer(value=ladder)(echo)
    assert [explorer.frame(value=value).caption for value in ladder] == list(map(repr, ladder))
    assert len(set(explorer.labels["value"])) == len(ladder)


def test_a_rounded_float_finds_its_place():
    explorer = fe.explorer(value=np.linspace(0, 1, 11))(echo)
    assert explorer.position_of(value=0.3) == [3]


@pytest.mark.parametrize(
    ("mistake", "error", "message"),
    [
        (lambda: fe.explorer(), TypeError, "name each slider"),
        (lambda: fe.explorer(line), TypeError, "name each slider"),
        (lambda: fe.explorer(depth=3)(line), TypeError, "depth must be a list or range"),
        (lambda: fe.explorer(depth="123")(line), TypeError, "depth must be a list or range"),
        (lambda: fe.explorer(depth=[])(line), ValueError, "depth needs 1 to 1000 values"),
        (lambda: fe.explorer(depth=range(10**12))(line), ValueError, "got more"),
        (lambda: fe.explorer(m=[1])(line), TypeError, r"must take \(fig, m\)"),
        (lambda: fe.explorer(depth=[1, 2])(line), ValueError, "depth = 3 is not on its slider"),
        (lambda: fe.explorer(depth=[3])(line).frame(m=1), TypeError, "no slider is called 'm'"),
    ],
)
def test_a_mistake_is_named(mistake, error, message):
    with pytest.raises(error, match=message):
        mistake()


def test_the_output_holds_a_view_a_picture_with_a_footer_and_text(lines):
    data, metadata = lines._repr_mimebundle_()
    assert set(data) == {WIDGET_VIEW, "image/png", "text/plain"}
    assert data["text/plain"] == "depth = 3, B = 25\n3 by 25" == metadata["image/png"]["alt"]
    still = Image.open(io.BytesIO(b64decode(data["image/png"])))
    frame = Image.open(io.BytesIO(lines.frame().png))
    assert still.width == frame.width
    assert still.convert("L").crop((0, frame.height, *still.size)).getextrema()[0] < 50
    again, _ = lines._repr_mimebundle_()
    assert again["image/png"] == data["image/png"]
    assert again[WIDGET_VIEW] != data[WIDGET_VIEW]


def test_the_saved_picture_says_how_to_make_it_live(lines):
    heading = "depth = 3, B = 25   (Run this cell for sliders)"
    data, _ = lines._repr_mimebundle_()
    assert b64decode(data["image/png"]) == with_footer(lines.frame().png, heading, "3 by 25")


def test_a_caption_is_never_read_as_mathematics():
    data, _ = fe.explorer(value=["cost_$_per_$"])(echo)._repr_mimebundle_()
    assert "image/png" in data


@pytest.mark.parametrize("error", [ValueError, SystemExit])
def test_an_error_at_the_start_still_gives_sliders(error):
    def broken(fig, value):
        raise error("no")

    data, _ = fe.explorer(value=[1, 2])(broken)._repr_mimebundle_()
    assert data["text/plain"] == f"value = 1\n{error.__name__}: no"
    assert WIDGET_VIEW in data


def test_an_interrupt_spoils_only_its_own_frame(monkeypatch):
    def draw(position):
        if position == [1]:
            raise KeyboardInterrupt
        return b"png", "drawn"

    view, sent = View(draw, first={"position": [0], "seconds": 0}), []
    monkeypatch.setattr(view, "send", lambda message, *_: sent.append(message))
    for index in (1, 2):
        view._reply({"position": [index]}, [])
    assert sent[0]["interrupted"]
    assert sent[1]["caption"] == "drawn"


def test_progress_outside_a_notebook_only_yields(capsys):
    assert list(fe.progress(iter("abc"))) == ["a", "b", "c"]
    assert capsys.readouterr() == ("", "")


def test_drawing_leaves_matplotlib_as_it_was_even_after_an_error(lines):
    before = [*dict.items(matplotlib.rcParams)]
    lines.frame()
    with pytest.raises(ZeroDivisionError):
        fe.explorer(value=[0])(lambda fig, value: 1 / value).frame()
    assert [*dict.items(matplotlib.rcParams)] == before


def test_importing_and_drawing_change_no_global_setting():
    script = """
import gc, os, sys, warnings
import anywidget, matplotlib.figure, numpy as np, pandas, sklearn.ensemble

def settings():
    return ([*dict.items(matplotlib.rcParams)], np.get_printoptions(), np.geterr(),
            np.random.get_state()[1].tolist(), sklearn.get_config(), gc.isenabled(), {**os.environ},
            list(warnings.filters), pandas.get_option("display.precision"))

before = settings()
import forestedu as fe
fe.explorer(a=[1])(lambda fig, a: fig.subplots())._repr_mimebundle_()
fe.figure, fe.progress, fe.check, fe.plots, fe.explore.three_dials
for now, then in zip(settings(), before):
    assert now == then, (now, then)
assert "matplotlib.pyplot" not in sys.modules
"""
    subprocess.run([sys.executable, "-c", script], check=True)


def test_the_save_hook_imports_nothing_heavy():
    script = "import sys, forestedu.tools.saving; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"sklearn", "numpy", "matplotlib", "ipywidgets"} & set(loaded)


def notebook_with_widgets(**metadata):
    view, v4 = {WIDGET_VIEW: {"model_id": "1"}}, nbformat.v4
    outputs = [
        v4.new_output("stream", text="mine"),
        v4.new_output("display_data", view),
        v4.new_output("execute_result", view | {"image/png": "AAAA", "text/plain": "caption"}),
    ]
    cells = [v4.new_markdown_cell("My notes"), v4.new_code_cell("answer = 8", outputs=outputs)]
    return v4.new_notebook(cells=cells, metadata={"widgets": {}, **metadata})


def test_saving_a_lesson_drops_its_widgets_and_nothing_else():
    lesson = notebook_with_widgets(forestedu={})
    wanted = copy.deepcopy(lesson)
    del wanted.metadata["widgets"], wanted.cells[1].outputs[1]
    del wanted.cells[1].outputs[1].data[WIDGET_VIEW]
    before_save(model={"type": "notebook", "content": lesson}, path="lesson.ipynb")
    assert lesson == wanted


@pytest.mark.parametrize(
    "model",
    [
        {"type": "notebook", "content": notebook_with_widgets()},
        {"type": "file", "content": "forestedu"},
        {"type": "directory"},
    ],
)
def test_saving_leaves_other_files_alone(model):
    wanted = copy.deepcopy(model)
    before_save(model=model, path="other")
    assert model == wanted


def test_saving_another_notebook_drops_only_our_own_views():
    notebook = notebook_with_widgets()
    notebook.cells[1].outputs[2].metadata.update(OURS)
    before_save(model={"type": "notebook", "content": notebook})
    assert [WIDGET_VIEW in out.data for out in notebook.cells[1].outputs[1:]] == [True, False]
