"""What a class does to explorers, done in a real JupyterLab."""

import io
import json
import re
import shutil
import sys

import pytest
from PIL import Image
from playwright.sync_api import expect

import forestedu as fe
from benchmarks.driver import Lab, serve, until, write_notebook
from forestedu.course import lesson_paths
from forestedu.tools.launch import JUPYTER
from forestedu.widgets import WIDGET_VIEW

FIRST_LESSON = lesson_paths()[0].name
SLIDERS = ("m", "depth", "B")

# Each picture is one flat colour that spells its setting. While the file `hold` exists, a frame
# with a = 3 does not finish, so a test decides what happens during a frame.
TOY = """
import time
from pathlib import Path
import forestedu as fe

drawn = []

def draw(fig, a=0, b="low"):
    drawn.append((a, b))
    while a == 3 and Path("hold").exists():
        Path("held").touch()
        time.sleep(0.02)
    if b == "bad":
        raise ValueError("<b>no</b> such forest")
    fig.text(1, 0, "")
    fig.set(size_inches=(2, 1), facecolor=(a % 16 / 15, b == "high", 0))
    return f"a is {a} and b is {b}"

toy = fe.explorer(a=range(16), b=["low", "high", "bad"])(draw)
"""
RED = """image => {
    const canvas = new OffscreenCanvas(1, 1).getContext("2d");
    canvas.drawImage(image, 0, 0);
    return canvas.getImageData(0, 0, 1, 1).data[0];
}"""


@pytest.fixture(scope="module")
def window(browser):
    with serve() as server:
        lab = Lab(browser, server)
        yield lab
        lab.page.close()


@pytest.fixture
def lab(window):
    yield window
    for name in ("hold", "held"):
        (window.server.folder / name).unlink(missing_ok=True)
    window.page.evaluate("window.delay = 0")
    window.close_all()


@pytest.fixture
def start(lab, request):
    """Open a new notebook of these cells, run it, and return its name."""

    def start(*cells, lesson=True):
        name = f"{request.node.name}.ipynb"
        write_notebook(lab.server.folder / name, *cells, lesson=lesson)
        lab.open(name)
        lab.run_all()
        return name

    return start


def shows(explorer, a, b="low"):
    """Wait for the toy's caption at a setting, and check that the picture goes with it."""
    expect(explorer.caption).to_have_text(f"a is {a} and b is {b}")
    expect(explorer.picture).to_be_visible()
    assert round(explorer.picture.evaluate(RED) / 17) == a % 16


def hold(lab):
    (lab.server.folder / "hold").touch()


def wait_until_held(lab):
    until((lab.server.folder / "held").exists)


def pixels(explorer):
    return explorer.picture.evaluate(
        "async image => [...new Uint8Array(await (await fetch(image.src)).arrayBuffer())].join()"
    )


def settled(lab):
    """How many frames the toy has drawn, once the browser has stopped asking for more."""
    idle = "foresteduPools.get(kernel()).busy === 0"
    lab.page.wait_for_function(idle)
    return int(lab.ask("len(drawn)"))


def shows_saved_picture(lab, cell):
    picture = lab.cell(cell).locator(".jp-RenderedImage img")
    picture.scroll_into_view_if_needed()
    expect(picture).to_be_visible()
    assert picture.evaluate("image => image.decode().then(() => image.naturalWidth)") > 0
    expect(lab.notebook).not_to_contain_text(re.compile("model not found|Loading widget"))


def test_first_lesson_has_live_sliders_that_later_cells_cannot_disturb(lab):
    lab.open(FIRST_LESSON)
    lab.run_all()
    dials = lab.explorer()
    expect(dials.view).to_have_attribute("data-state", "ready")
    seen = [(dials.caption.inner_text(), pixels(dials))]
    at_start = {name: dials.slider(name).get_attribute("aria-valuenow") for name in SLIDERS}
    moves = [(name, "Home" if float(index) else "End") for name, index in at_start.items()]
    for name, key in moves:
        dials.slider(name).press(key)
        expect(dials.view).to_have_attribute("data-state", "ready")
        seen.append((dials.caption.inner_text(), pixels(dials)))
        assert seen[-1][0] != seen[-2][0]
        assert seen[-1][1] != seen[-2][1]
    assert dials.box.bounding_box()["height"] < lab.notebook.bounding_box()["height"]

    # A new display has no frames yet, so it must draw them after the names have changed.
    spoil = "unseen[:] = 0\nseen = unseen = m = B = depth = None\n"
    again = "next(out for out in Out.values() if hasattr(out, 'frame'))"
    lab.append(spoil + again)
    dials = lab.explorer(1)
    for (name, key), (caption, picture) in zip(moves, seen[1:], strict=True):
        dials.slider(name).press(key)
        expect(dials.caption).to_have_text(caption)
        assert pixels(dials) == picture


def save_and_come_back(lab):
    cells = [TOY, "for _ in fe.progress(range(2)):\n    pass\ntoy", "answer = 8\nprint(answer)"]
    write_notebook(lab.server.folder / "day.ipynb", *cells)
    lab.open("day.ipynb")
    lab.run_all()
    lab.explorer().step("a")
    shows(lab.explorer(), 1)
    lab.cell(2).get_by_role("textbox").fill("answer = 9  # mine")
    saved = lab.save()
    assert [cell.source for cell in saved.cells] == [*cells[:2], "answer = 9  # mine"]
    assert saved.cells[2].outputs[0].text == "8\n"
    (output,) = saved.cells[1].outputs
    assert set(output.data) == {"image/png", "text/plain"}

    kernel = lab.kernel_process()
    lab.page.get_by_role("tab", name="day.ipynb").get_by_title("Close").click()
    until(lambda: not kernel.is_running())
    until(lambda: lab.api("GET", "kernels") == [])

    lab.open("day.ipynb")
    shows_saved_picture(lab, 1)
    lab.run_all()
    lab.explorer().step("a", 2)
    shows(lab.explorer(), 2)


def test_closing_frees_the_kernel_and_a_saved_lesson_opens_with_pictures(lab):
    save_and_come_back(lab)


@pytest.mark.slow
def test_the_same_holds_in_a_plain_jupyterlab_set_up_as_on_binder(browser, tmp_path):
    # Binder starts JupyterLab itself, with the settings where binder/postBuild has put them.
    (tmp_path / "overrides.d").mkdir()
    shutil.copy(JUPYTER / "settings/overrides.json", tmp_path / "overrides.d/forestedu.json")
    plain = [sys.executable, "-m", "jupyterlab", "--allow-root", "--notebook-dir={folder}"]
    with serve([*plain, f"--LabApp.app_settings_dir={tmp_path}"]) as server:
        lab = Lab(browser, server)
        save_and_come_back(lab)
        lab.page.close()


@pytest.mark.parametrize("end", ["restart", "cull", "crash"])
@pytest.mark.slow
def test_an_explorer_says_when_its_kernel_has_gone(lab, start, end):
    start(TOY)
    kernel = lab.kernel_process()
    hold(lab)
    lab.append("toy")
    toy = lab.explorer()
    toy.step("a", 3)
    wait_until_held(lab)
    if end == "restart":
        lab.page.evaluate("panel().sessionContext.restartKernel()")
    elif end == "cull":
        lab.api("DELETE", "kernels/" + lab.page.evaluate("kernel().id"))
    else:
        kernel.kill()
        lab.page.get_by_role("dialog").get_by_role("button", name="Ok").click()
    expect(toy.notice).to_contain_text(re.compile("The kernel .* run the lesson again"))
    expect(toy.picture).to_be_hidden()
    expect(toy.caption).to_be_empty()
    toy.step("a", -3)
    shows(toy, 0)
    expect(toy.view).to_contain_text("run the lesson again")
    toy.step("a", 9)
    expect(toy.notice).to_contain_text("a = 9")
    expect(toy.picture).to_be_hidden()
    if end != "cull":
        lab.wait_for_kernel()
        lab.run_all()
        lab.explorer().step("b")
        shows(lab.explorer(), 0, "high")


def test_an_explorer_shown_twice_and_run_twice(lab, start):
    start(TOY, "display(toy, toy)")
    count = "len(__import__('ipywidgets').widgets.widget._instances)"
    widgets = lab.ask(count)
    lab.run(1)
    lab.run(1)
    first, second = lab.explorer(0), lab.explorer(1)
    first.step("a", 2)
    second.step("b")
    shows(first, 2)
    shows(second, 0, "high")
    expect(lab.notebook.locator(".jp-OutputArea img")).to_have_count(2)
    assert lab.ask(count) == widgets


@pytest.mark.parametrize("lesson", [True, False])
@pytest.mark.slow
def test_after_a_reload_an_explorer_is_a_picture_until_it_is_run(lab, start, lesson):
    name = start(TOY, "toy", lesson=lesson)
    lab.explorer().step("a", 2)
    shows(lab.explorer(), 2)
    settled(lab)
    lab.save()
    lab.reload()
    lab.open(name)
    shows_saved_picture(lab, 1)
    lab.run(1)
    shows(lab.explorer(), 0)
    lab.explorer().step("b")
    shows(lab.explorer(), 0, "high")


def test_an_interrupt_or_an_error_shows_in_place_and_the_explorer_goes_on(lab, start):
    hold(lab)
    start(TOY, "toy")
    toy = lab.explorer()
    toy.step("a", 3)
    wait_until_held(lab)
    expect(toy.notice).to_contain_text("Drawing a = 3")
    expect(toy.caption).to_be_empty()
    lab.command("notebook:interrupt-kernel")
    expect(toy.notice).to_contain_text("Interrupted")
    expect(toy.picture).to_be_hidden()
    (lab.server.folder / "hold").unlink()
    toy.step("a")
    shows(toy, 4)
    toy.step("a", -1)
    shows(toy, 3)

    toy.step("b", 2)
    expect(toy.notice).to_contain_text("ValueError: <b>no</b> such forest")
    expect(toy.picture).to_be_hidden()
    toy.step("b", -1)
    shows(toy, 3, "high")


def test_an_explorer_works_in_a_browser_too_busy_for_anywidgets_time_limit(lab, start):
    lab.page.evaluate("""() => {
        window.timeout = AbortSignal.timeout;
        AbortSignal.timeout = () => ({ addEventListener: (_, expire) => expire() });
    }""")
    start(TOY, "toy")
    toy = lab.explorer()
    lab.page.evaluate("void (AbortSignal.timeout = timeout)")
    toy.step("a", 2)
    shows(toy, 2)


def contrast(locator):
    """The WCAG contrast between the lightest and darkest pixels of an element."""
    darkest, lightest = Image.open(io.BytesIO(locator.screenshot())).convert("L").getextrema()
    return ((lightest / 255) ** 2.2 + 0.05) / ((darkest / 255) ** 2.2 + 0.05)


def test_mouse_keyboard_screen_reader_and_dark_theme(lab, start):
    start(TOY, "toy")
    toy = lab.explorer()
    lab.page.evaluate("window.delay = 150")
    toy.drag("a", 1)
    shows(toy, 15)
    settled(lab)
    shows(toy, 15)

    toy.slider("a").press("Home")
    lab.page.keyboard.press("Tab")
    expect(toy.slider("b")).to_be_focused()
    lab.page.keyboard.press("ArrowRight")
    shows(toy, 0, "high")
    expect(toy.slider("b")).to_have_attribute("aria-valuetext", "high")
    expect(toy.caption).to_have_attribute("aria-live", "polite")
    expect(toy.picture).to_have_accessible_name("a = 0, b = high. a is 0 and b is high")

    lab.command("apputils:change-theme", theme="JupyterLab Dark")
    expect(lab.page.locator("body")).to_have_attribute("data-jp-theme-light", "false")
    expect(lab.page.locator("#jupyterlab-splash")).to_have_count(0)
    for part in (".fe-caption", ".widget-label", ".widget-readout"):
        assert contrast(toy.box.locator(part).first) > 4.5, part
    toy.step("b")
    expect(toy.notice).to_contain_text("ValueError")
    assert contrast(toy.notice) > 4.5


def test_a_quiz_works_by_keyboard_in_an_untrusted_lesson_with_no_kernel(lab):
    name = lesson_paths()[1].name
    question = fe.quiz(name).questions[0]
    lab.open(name, kernel=False)
    assert lab.page.evaluate("[...panel().model.cells].some((cell) => !cell.trusted)")
    until(lambda: lab.api("GET", "kernels") == [])
    options = lab.notebook.locator(".fe-quiz details")
    # A notebook that has just opened takes the focus for itself, and lays out only what is in view.
    lab.notebook.get_by_text("Choose an answer").click()
    options.first.locator("summary").focus()
    for index, option in enumerate(question.options):
        verdict = options.nth(index).get_by_text("Right." if option.correct else "No.", exact=True)
        expect(options.nth(index).locator("summary")).to_be_focused()
        expect(verdict).to_be_hidden()
        lab.page.keyboard.press("Space")
        expect(verdict).to_be_visible()
        lab.page.keyboard.press("Tab")


def test_a_slow_explorer_is_drawn_ahead_and_pyplot_still_works_after_one(lab, start):
    slow = "fe.explorer(a=range(3))(lambda _, a: time.sleep(0.7) or draw(plt.figure(), a))"
    start(TOY + "import matplotlib.pyplot as plt", slow)
    shows(lab.explorer(), 0)
    assert settled(lab) == 3
    expect(lab.cell(1).locator("img")).to_have_count(1)
    lab.append("plt.plot([1, 2]);")
    expect(lab.cell(2).locator("img")).to_have_count(1)


def test_a_narrow_window_and_the_full_screen(lab, start):
    start(TOY, "fe.explorer(min_samples_leaf=[1, 5])(lambda fig, min_samples_leaf: fig.gca())")
    toy = lab.explorer()
    for width in (683, 1366):
        lab.page.set_viewport_size({"width": width, "height": 768})
        until(lambda: toy.box.locator(".noUi-base").bounding_box()["width"] > 150)
        assert toy.box.locator(".widget-label").evaluate("l => l.scrollWidth <= l.clientWidth")
    toy.box.get_by_role("button", name="Full screen").click()
    until(lambda: toy.picture.bounding_box()["width"] > 0.9 * lab.page.evaluate("innerWidth"))
    toy.step("min samples leaf")
    expect(toy.view).to_have_attribute("data-shown", "1")
    toy.box.get_by_role("button", name="Full screen").click()
    lab.page.wait_for_function("!document.fullscreenElement")


@pytest.mark.slow
def test_a_huge_explorer_draws_only_the_frames_near_its_sliders(lab, start):
    huge = "fe.explorer(a=range(1000), c=range(1000), d=range(1000))"
    start(TOY, huge + "(lambda fig, a, c, d: draw(fig, a))")
    toy = lab.explorer()
    shows(toy, 0)
    assert settled(lab) <= 210
    toy.slider("a").press("End")
    shows(toy, 999)


def test_a_lecturer_s_own_notebook_is_saved_and_downloaded_with_its_pictures(lab, start):
    other = "import ipywidgets\nipywidgets.Button()"
    start(TOY, "list(fe.progress([1]));", "toy", other, lesson=False)
    expect(lab.explorer().view).to_have_attribute("data-state", "ready")
    as_binder_takes_it = lab.page.evaluate("panel().content.model.toJSON()")
    lab.append("'not yet saved'")
    with lab.page.expect_download() as download:
        lab.command("docmanager:download")
    downloaded = json.loads(download.value.path().read_bytes())
    assert "not yet saved" in "".join(downloaded["cells"][-1]["source"])
    for notebook in (as_binder_takes_it, downloaded):
        _, bar, picture, button = (cell["outputs"] for cell in notebook["cells"][:4])
        assert bar == [] and sorted(picture[0]["data"]) == ["image/png", "text/plain"]
        assert WIDGET_VIEW in button[0]["data"]
    lab.explorer().step("a")
    expect(lab.explorer().caption).to_have_text("a is 1 and b is low")
