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
    assert drawn == sorted(drawn, key=sum)
    page.evaluate("move([2, 3])")
    assert page.inner_text(".fe-caption") == "at 2,3"
    assert page.evaluate("queue.length") == 0


def test_nothing_is_fetched_until_the_view_is_on_screen(mount):
    page = mount([5], above=5000)
    assert page.evaluate("queue.length") == 0
    page.locator("main").scroll_into_view_if_needed()
    page.wait_for_function("queue.length > 0")


@pytest.mark.parametrize(("seconds", "in_flight"), [(0.05, 3), (0.14, 2), (0.4, 1)])
def test_slower_frames_are_fetched_fewer_at_a_time(mount, seconds, in_flight):
    page = mount([50], seconds)
    assert page.evaluate("queue.length") == 1
    page.evaluate("answer(5)")
    assert page.evaluate("queue.length") == in_flight


def test_a_fast_drag_leaves_no_backlog(mount):
    page = mount([100])
    page.evaluate("for (let i = 1; i < 100; i++) move([i])")
    assert page.evaluate("queue.length") == 4
    page.evaluate("answer(4)")
    assert page.get_attribute(".fe-view", "data-state") == "waiting"
    assert page.inner_text(".fe-caption") == ""
    page.evaluate("answer(1)")
    assert page.inner_text(".fe-caption") == "at 99"


def test_large_frames_of_a_huge_grid_do_not_fill_the_browser(mount):
    page = mount([1000, 1000, 1000], size=2_000_000)
    for index in range(0, 1000, 125):
        page.evaluate("index => (move([index, 0, 0]), answer())", index)
        assert page.inner_text(".fe-caption") == f"at {index},0,0"
    assert page.evaluate("drawn.length") > 70
    assert page.evaluate("kept.size") * 2_000_000 < 80e6
    page.evaluate("view.close()")
    assert page.evaluate("kept.size") == 0
