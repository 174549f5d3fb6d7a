"""Build a site from one small lesson, and read it as a student would."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from firefox import firefox
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect
from whole_site import FAULTS, slide_faults

import forestedu as fe
from forestedu.practice.bank import exercises
from forestedu.practice.checking import check_value
from forestedu.practice.kinds import Value
from forestedu.tools.site.build import HERE, build
from forestedu.tools.site.exercises import HELP, answer_box
from forestedu.tools.site.markup import to_html
from forestedu.tools.site.pages import Repository

EXPLORER = """\
@fe.explorer(depth=range(1, 5), leaf_size=[1, 5])
def lines(fig, depth=1, leaf_size=5):
    for ax in fe.plots.panels(fig, 1, 1):
        ax.plot([depth, leaf_size])
    return f"<b>{depth * leaf_size}</b> rows"


lines"""
CELLS = [
    new_markdown_cell("# 01 · A small lesson\n\nHow tall is a larch? Its floor is $\\rho^2$."),
    new_code_cell("import forestedu as fe"),
    new_code_cell(EXPLORER),
    new_code_cell("fe.working.gain([[4, 0, 3, 5, 1], [2, 4, 7, 1, 1]])"),
    new_code_cell("with fe.figure('A \"rising\" line') as ax:\n    ax.plot([0, 1])"),
    new_markdown_cell("**Exercise ★** How many groups?"),
    new_code_cell('answer = ...\nfe.check("groups-at-depth", answer)'),
    new_markdown_cell(
        '## Sums\n\n**Predict.** What is six sevens? <span class="in-notebook">Run it.</span>'
    ),
    new_code_cell("print(6 * 7, 'apples')"),
    new_markdown_cell("<details>\n<summary>Open</summary>\n\nForty-two.\n\n</details>"),
    new_markdown_cell("$$" + " = ".join([r"\frac{1}{2} \times 0.444 + 0.125"] * 4) + "$$"),
    new_markdown_cell("## Elsewhere\n\n```python\nfit(it)\n```"),
    new_code_cell("fe.quiz(1)"),
    new_markdown_cell("Next: [a lesson that is not built](02_impurity_by_hand.ipynb)."),
]


@pytest.fixture(scope="module")
def site(browser, tmp_path_factory):
    folder = tmp_path_factory.mktemp("site")
    lesson = folder / "01_small.ipynb"
    nbformat.write(new_notebook(cells=CELLS), lesson)
    build([lesson], folder / "my cours é", Repository("owner/repo", "v1"), jobs=1)
    return folder / "my cours é"


class QuietHandler(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.fixture(scope="module")
def served(site):
    """The site's address, under a sub-path of a local server."""
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(QuietHandler, directory=site.parent)) as s:
        threading.Thread(target=s.serve_forever).start()
        yield f"http://127.0.0.1:{s.server_port}/my%20cours%20%C3%A9/"
        s.shutdown()


@pytest.fixture
def visit(browser):
    """Opens the lesson. Any error, or any request outside the site, fails the test."""
    faults, pages = [], []

    def open_lesson(root, **device):
        page = browser.new_page(**device)
        pages.append(page)
        page.set_default_timeout(60_000)
        page.on("pageerror", lambda error: faults.append(error.message))
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("request", lambda sent: sent.url.startswith(root) or faults.append(sent.url))
        page.goto(root + "01_small.html")
        page.locator(".fe-view").scroll_into_view_if_needed()
        return page

    yield open_lesson
    for page in pages:
        page.close()
    assert faults == []


def shown_at(page, position):
    """The picture, once the explorer is ready at a position."""
    return page.wait_for_selector(f'.fe-view[data-state="ready"][data-position="{position}"] img')


@pytest.mark.parametrize("where", ["server", "disk"])
def test_sliders_quiz_hints_mathematics_and_search(visit, site, served, where):
    page = visit(served if where == "server" else site.as_uri() + "/")
    before = shown_at(page, "0,1").screenshot()
    expect(page.locator(".fe-caption")).to_have_text("<b>5</b> rows")
    page.get_by_role("slider", name="depth").press("End")
    assert shown_at(page, "3,1").screenshot() != before
    expect(page.locator(".fe-caption")).to_have_text("<b>20</b> rows")

    right = next(option for option in fe.quiz(1).questions[0].options if option.correct)
    option = page.locator(".fe-quiz details", has_text=right.why.replace("`", "")).first
    expect(option.get_by_text("Right.")).to_be_hidden()
    option.locator("summary").click()
    expect(option.get_by_text("Right.")).to_be_visible()

    assert "Not answered" not in page.content()
    solution = page.locator(".fe-help", has_text="Solution")
    formula = solution.locator("mjx-container svg")
    formula.wait_for(state="attached")
    expect(formula).to_be_hidden()
    solution.locator("summary").click()
    expect(formula).to_be_visible()
    assert page.locator(".cell_output mjx-container").count() == 5
    assert page.get_by_alt_text('A "rising" line').count() == 1

    page.goto(urljoin(page.url, "search.html?q=larch"))
    expect(page.locator("#search-results li p")).to_have_text("How tall is a larch?")
    page.locator("#search-results").get_by_role("link", name="A small lesson").click()
    page.wait_for_url("**/01_small.html*")


def test_a_phone_loads_little_until_a_slider_is_touched(visit, site, served):
    page = visit(served, color_scheme="dark", **PHONE)
    page.wait_for_load_state("networkidle")

    def loaded():
        names = page.evaluate("performance.getEntriesByType('resource').map((e) => e.name)")
        return {site / urlsplit(name.removeprefix(served)).path for name in [page.url, *names]}

    def frames():
        return {path.stem for path in loaded() if path.parent.name == "explorer1"}

    assert frames() == {"0-1", "1-1", "0-0"}
    assert sum(path.stat().st_size for path in loaded() if "tex-svg" not in path.name) < 1e6
    assert page.evaluate("document.documentElement.scrollWidth") == 390

    page.get_by_role("slider", name="leaf size").tap(position={"x": 5, "y": 18})
    picture = shown_at(page, "0,0")
    page.wait_for_function("performance.getEntries().some((e) => e.name.endsWith('3-1.png'))")
    second = page.locator(".fe-second img").first
    assert second.get_attribute("src") == picture.get_attribute("src")
    assert picture.bounding_box()["width"] > 600
    assert 350 < second.bounding_box()["x"] + second.bounding_box()["width"] <= 390
    page.get_by_role("button", name="Show it whole").first.tap()
    assert picture.bounding_box()["width"] < 390
    page.locator("div.math svg").wait_for()
    edges = "all => all.map((svg) => svg.getBoundingClientRect().right)"
    assert max(page.locator("mjx-container > svg").evaluate_all(edges)) <= 390

    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.locator(".bd-header-article .primary-toggle").tap()
    expect(page.get_by_role("link", name="01 · A small lesson")).to_be_in_viewport()


PHONE = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}


def test_scrolling_over_a_slider_leaves_it_and_the_contents_close(visit, served):
    page = visit(served, **PHONE)
    box, top = page.get_by_role("slider", name="depth").bounding_box(), page.evaluate("scrollY")
    finger = page.context.new_cdp_session(page)
    for kind, rise in [("Start", 0), *(("Move", 15 * k) for k in range(1, 9)), ("End", None)]:
        points = [] if rise is None else [{"x": 330, "y": box["y"] + 18 - rise}]
        finger.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": points})
    page.wait_for_function("top => scrollY > top", arg=top)
    shown_at(page, "0,1")

    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.locator(".bd-header-article .secondary-toggle").click()
    page.locator("dialog[open]").get_by_role("link", name="Sums").click()
    expect(page.locator("dialog[open]")).to_have_count(0)


def test_answers_are_checked_and_remembered_and_a_prediction_is_hidden(visit, served):
    page = visit(served)
    assert "Run it" not in page.content()
    expect(page.get_by_text("42 apples")).to_be_hidden()
    page.get_by_text("Predict first, then show").click()
    expect(page.get_by_text("42 apples")).to_be_visible()
    box, reply = page.get_by_label("Your answer"), page.locator(".fe-replies > :visible")
    for answer, words in [("6", "Not yet"), ("many", "needs a number"), ("8", "Right")]:
        box.fill(answer)
        box.press("Enter")
        expect(reply).to_contain_text(words)
    page.locator(".fe-quiz summary").first.click()
    page.wait_for_function("Object.values(localStorage).includes('true')")
    page.reload()
    expect(box).to_have_value("8")
    expect(reply.locator("mjx-container")).not_to_have_count(0)
    expect(page.locator(".fe-quiz details[open]")).to_have_count(1)


def test_a_slider_recovers_after_the_network_drops(browser, served):
    page = browser.new_page()
    page.goto(served + "index.html")  # which opens with the first explorer
    shown_at(page, "0,1")
    page.route("**/pictures/**", lambda route: route.abort())
    page.get_by_role("slider", name="depth").press("End")
    expect(page.locator(".fe-notice")).to_contain_text("Trying again")
    page.unroute("**/pictures/**")
    shown_at(page, "3,1")
    page.get_by_role("slider", name="leaf size").press("Home")
    shown_at(page, "3,0")
    page.close()


def test_a_deck_asks_before_it_answers_and_its_sliders_work(browser, site):
    page = browser.new_page(viewport={"width": 1920, "height": 1080})
    assert slide_faults(page, site / "slides-01_small.html") == []
    slides = page.locator("section .fe-body").all_text_contents()
    order = ["larch", "six sevens", "Forty-two", "fit(it)", fe.quiz(1).questions[0].text[:20]]
    places = [next(k for k, text in enumerate(slides) if words in text) for words in order]
    assert places == sorted(set(places))
    assert page.locator("section").nth(places[2]).locator(".fragment mjx-container").count() == 3
    page.evaluate("k => Reveal.slide(k, 0, -1)", places[1])
    result = page.locator("section.present .fragment", has_text="42 apples")
    result.wait_for(state="hidden")
    page.keyboard.press("PageDown")
    result.wait_for(state="visible")
    page.evaluate("Reveal.slide(1)")
    page.get_by_role("slider", name="depth").press("ArrowRight")
    assert shown_at(page, "1,1").bounding_box()["height"] > 700
    page.keyboard.press("PageDown")
    assert page.evaluate("Reveal.getIndices().h") == 2
    page.evaluate("document.querySelector('.fe-body').append('word '.repeat(900))")
    assert [number for number, _ in page.evaluate(FAULTS)] == [1]
    page.close()


@pytest.mark.slow
def test_in_firefox(site, tmp_path):
    if not shutil.which("firefox-esr"):
        pytest.skip("firefox-esr is not installed")
    use = """
        const slider = await seen(".fe-slider input"), box = await seen(".fe-answer input");
        slider.value = 3;
        slider.dispatchEvent(new Event("input", { bubbles: true }));
        const picture = await seen('.fe-view[data-state="ready"][data-position="3,1"] img');
        box.value = "16/2";
        box.form.requestSubmit();
        await seen(".fe-replies mjx-container svg");
        return [picture.alt, (await seen(".fe-replies > div")).innerText.split(".")[0]];
    """
    lesson = (site / "01_small.html").as_uri()
    with firefox(tmp_path) as read:
        assert read(lesson, use) == ["depth = 4, leaf size = 5. <b>20</b> rows", "Right"]
        assert read(lesson, "return (await seen('.fe-answer input')).value") == "16/2"
        found = read(
            urljoin(lesson, "search.html?q=larch"), "return (await seen('.search p')).innerText"
        )
        assert found == "How tall is a larch?"
        overflow = f"await until(() => document.body.dataset.ready); return ({FAULTS})()"
        assert read(urljoin(lesson, "slides-01_small.html"), overflow) == []


def test_a_box_replies_as_the_notebook_does(browser):
    values = [exercise for exercise in exercises().values() if isinstance(exercise, Value)]
    page = browser.new_page()
    page.set_content("".join(map(answer_box, values)))
    page.add_script_tag(path=HERE / "static" / "answers.js")
    reply = """([id, answers]) => answers.map((text) => {
        const form = document.getElementById(`answer-${id}`);
        form.querySelector("input").value = text;
        form.requestSubmit();
        return form.querySelector(".fe-replies > :not([hidden])").textContent;
    })"""
    for exercise in values:
        answers = [typed for key in (exercise.answer, *exercise.mistakes) for typed in forms(key)]
        for answer, found in zip(
            answers, page.evaluate(reply, [exercise.id, answers]), strict=True
        ):
            said = check_value(exercise, answer, HELP).text
            said = re.sub(r"`.*` is not the answer", "That is not the answer", said)
            wanted = BeautifulSoup(to_html(said), "html.parser").text.split("needs")[0].split()
            assert found.split()[: len(wanted)] == wanted, (exercise.id, answer)
    page.close()


def forms(key):
    """Ways to type a key, and to get it nearly right."""
    items = list(key) if isinstance(key, list | tuple) else [key]
    ways = [str, lambda word: f" {word.upper()}.", lambda word: word + "s"]
    if not isinstance(items[0], str):
        ways = [f"{{:.{figures}g}}".format for figures in (1, 2, 3, 9)] + ["{:.1%}".format]
        ways += [lambda v: f"{100 * v:.3g}", lambda v: str(v + 0.4), lambda v: f"{round(8 * v)}/8"]
    return [", ".join(map(way, order)) for way in ways for order in (items, items[::-1])]


def test_no_link_is_broken_and_the_lesson_is_offered(site):
    for page in site.glob("*.html"):
        for tag in BeautifulSoup(page.read_bytes(), "html.parser").select("[href], [src]"):
            link = urlsplit(tag.get("href") or tag["src"])
            if link.scheme:
                assert tag.name == "a", f"{page.name} loads {link.geturl()}"
            else:
                target = site / Path(unquote(link.path) or page.name)
                assert target.is_file(), f"{page.name} links to {link.geturl()}"
                anchor = f'id="{unquote(link.fragment)}"'
                assert not link.fragment or anchor in target.read_text(encoding="utf-8")
    offer = BeautifulSoup((site / "01_small.html").read_bytes(), "html.parser").select(
        ".fe-offer details a"
    )
    download, binder = (link["href"] for link in offer)
    title, _, install, *rest = (cell.source for cell in nbformat.read(site / download, 4).cells)
    assert [title, *rest] == [cell.source for cell in CELLS]
    assert "https://github.com/owner/repo/archive/v1.zip" in install
    assert binder.endswith("/v2/gh/owner/repo/v1?urlpath=lab/tree/notebooks/01_small.ipynb")
