"""The view's choice of frames, against a source whose replies the test hands out one by one."""

import pytest

from forestedu.widgets.live import VIEW_CSS, VIEW_JS

SOURCE = """([sizes, cost]) => {
    const svg = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"/>';
    const labels = (size) => Array.from({ length: size }, (_, index) => `${index}`);
    const turn = () => new Promise((done) => requestAnimationFrame(() => setTimeout(done)));
    Object.assign(window, { here: sizes.map(() => 0), queue: [], drawn: [], kept: new Set() });
    URL.revokeObjectURL = (url) => kept.delete(url);

    function reply(position) {
      const url = URL.createObjectURL(new Blob([svg], { type: "image/svg+xml" }));
      kept.add(url);
      return { position, url, caption: `at ${position}`, ...cost };
    }
    const pool = { busy: 0, views: new Set() };
    window.view = mount(document.querySelector("main"), {
      sliders: sizes.map((size, k) => [`s${k}`, labels(size)]),
      scale: 1,
      pool,
      first: reply(here),
      position: () => here,
      trouble: () => "",
      load: (position) => new Promise((done) => queue.push([position, done])),
    });
    window.settle = async () => {
      do await turn();
      while (pool.busy > queue.length);
    };
    window.move = (position) => {
      here = position;
      view.update();
    };
    // Answer requests in order, as a kernel does, until none is left or `most` are answered.
    window.answer = async (most = Infinity) => {
      for (await settle(); queue.length && most > 0; await settle()) {
        for (const [position, done] of queue.splice(0, most)) {
          drawn.push(position);
          done(reply(position));
          most--;
        }
      }
    };
    return settle().then(settle);
}"""


@pytest.fixture
def mount(browser):
    page = browser.new_page()

    def mount(sizes, seconds=0.1, size=30_000, above=0):
        page.set_content(f'<div style="height: {above}px"></div><main></main>')
        page.add_style_tag(content=VIEW_CSS)
        page.add_script_tag(content=VIEW_JS)
        page.evaluate(SOURCE, [sizes, {"seconds": seconds, "bytes": size}])
        return page

    yield mount
    page.close()


def test_every_frame_of_a_small_grid_is_fetched_once_nearest_first(mount):
    page = mount([3, 4])
    page.evaluate("answer()")
    drawn = page.evaluate("drawn")
    assert sorted(drawn) == [[i, j] for i in range(3) for j in range(4)][1:]
    assert [sum(position) for position in drawn] == [1, 1, 2, 2, 2, 3, 3, 3, 4, 4, 5]
    assert drawn[5] == [0, 3]  # the end of a track comes before others as far away
    page.evaluate("move([2, 3])")
    assert page.inner_text(".fe-caption") == "at 2,3"
    assert page.evaluate("queue.length") == 0


def test_nothing_is_fetched_until_the_view_is_on_screen(mount):
    page = mount([5], above=5000)
    assert page.evaluate("queue.length") == 0
    page.locator("main").scroll_into_view_if_needed()
    page.wait_for_function("queue.length > 0")


@pytest.mark.parametrize(("seconds", "transit", "in_flight"), [(1, 0, 1), (1, 1, 2), (0.1, 1, 3)])
def test_requests_overlap_only_to_fill_their_time_in_transit(mount, seconds, transit, in_flight):
    page = mount([50], seconds)
    assert page.evaluate("queue.length") == 1
    page.evaluate(
        "later => void (performance.now = () => later)",
        page.evaluate("performance.now()") + 1000 * (seconds + transit),
    )
    page.evaluate("answer(1)")
    assert page.evaluate("queue.length") == in_flight


@pytest.mark.parametrize(("seconds", "fetched"), [(1, 19), (5, 0)])
def test_slow_frames_are_fetched_ahead_within_a_budget(mount, seconds, fetched):
    page = mount([100], seconds)
    page.evaluate("answer()")
    assert page.evaluate("drawn.length") == fetched


def test_a_drag_shows_each_picture_by_name_and_leaves_no_backlog(mount):
    page = mount([100], seconds=2)
    page.evaluate("answer(1)")
    page.locator("main").dispatch_event("pointerdown", {"buttons": 1})
    page.evaluate("for (let i = 1; i < 50; i++) move([i])")
    page.evaluate("answer(1)")
    page.evaluate("for (let i = 50; i < 100; i++) move([i])")
    assert page.evaluate("queue.map(([position]) => position)") == [[49]]
    page.evaluate("answer(1)")
    assert page.get_attribute("img", "alt") == "s0 = 49. at 49"
    assert page.inner_text(".fe-notice") == "Drawing s0 = 99 … The picture is for s0 = 49."
    assert page.inner_text(".fe-caption") == ""
    page.evaluate("answer(1)")
    assert page.inner_text(".fe-caption") == "at 99"
    assert page.evaluate("queue.length") == 0
    page.locator("main").dispatch_event("pointerup")
    page.wait_for_function("queue.length > 0")


def test_large_frames_of_a_huge_grid_do_not_fill_the_browser(mount):
    page = mount([1000, 1000, 1000], size=2_000_000)
    for index in range(0, 1000, 125):
        page.evaluate("index => (move([index, 0, 0]), answer())", index)
        page.wait_for_function("!view.holds()")
        page.evaluate("answer()")
        assert page.inner_text(".fe-caption") == f"at {index},0,0"
    assert page.evaluate("drawn.length") > 70
    assert page.evaluate("kept.size") * 2_000_000 < 80e6
    page.evaluate("view.close()")
    assert page.evaluate("kept.size") == 0
