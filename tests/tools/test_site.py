"""Build a site from one small lesson, and read it as a student would."""

import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from urllib.parse import unquote, urljoin, urlsplit

import nbformat
import pytest
from bs4 import BeautifulSoup
from nbformat.v4 import new_code_cell, new_markdown_cell, new_notebook
from playwright.sync_api import expect

import forestedu as fe
from forestedu.tools.site.build import build
from forestedu.tools.site.pages import Repository

EXPLORER = """\
@fe.explorer(depth=range(1, 5), leaf_size=[1, 5])
def lines(fig, depth=1, leaf_size=5):
    fig.add_subplot(xticks=[], yticks=[], ylim=(0, 6)).plot([depth, leaf_size])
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
    page.locator("#search-results").get_by_role("link", name="A small lesson").click()
    page.wait_for_url("**/01_small.html*")


def test_a_phone_loads_little_until_a_slider_is_touched(visit, site, served):
    phone = {"viewport": {"width": 390, "height": 800}, "has_touch": True, "is_mobile": True}
    page = visit(served, color_scheme="dark", **phone)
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
    assert picture.bounding_box()["width"] < 390
    page.get_by_role("button", name="Enlarge").first.tap()
    assert picture.bounding_box()["width"] == 840

    page.evaluate("scrollTo({top: 0, behavior: 'instant'})")
    page.locator(".bd-header-article .primary-toggle").tap()
    expect(page.get_by_role("link", name="01 · A small lesson")).to_be_in_viewport()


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
        ".fe-offer a"
    )
    download, binder = (link["href"] for link in offer)
    title, _, install, *rest = (cell.source for cell in nbformat.read(site / download, 4).cells)
    assert [title, *rest] == [cell.source for cell in CELLS]
    assert "https://github.com/owner/repo/archive/v1.zip" in install
    assert binder.endswith("/v2/gh/owner/repo/v1?urlpath=lab/tree/notebooks/01_small.ipynb")
