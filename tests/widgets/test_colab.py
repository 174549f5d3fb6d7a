"""Our side of Colab, against what the source of its widget manager and of anywidget says."""

import sys
from types import SimpleNamespace

import forestedu as fe
from forestedu.widgets import WIDGET_VIEW
from forestedu.widgets.live import View

# The manager has no kernel, makes a model only when asked, and says "idle" as soon as it has sent.
MANAGER = """async (esm) => {
    const script = new Blob([esm], { type: "text/javascript" });
    const { default: widget } = await import(URL.createObjectURL(script));
    const canvas = new OffscreenCanvas(9, 9);
    canvas.getContext("2d");
    const png = new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
    const state = {
      sliders: [["a", ["0", "1"]]], scale: 1, index0: 0, links: ["link"],
      first: { position: [0], caption: "at 0", seconds: 0 }, first_png: png,
    };
    const handlers = {};
    const reply = (position) =>
      handlers["msg:custom"]({ position, caption: `at ${position}` }, [png]);
    const model = {
      get: (name) => state[name],
      on: (event, handler) => (handlers[event] = handler),
      send({ position }, { iopub }) {
        iopub.status({ content: { execution_state: "idle" } });
        setTimeout(reply, 600, position);
      },
      widget_manager: {
        async get_model() {
          window.slide = (index) => handlers["change:index0"]((state.index0 = index));
        },
      },
    };
    widget.render({ model, el: document.querySelector("main") });
    slide(1);
}"""


def test_a_slider_is_linked_and_a_slow_frame_is_waited_for(browser):
    page = browser.new_page()
    page.set_content("<main></main>")
    page.evaluate(MANAGER, str(View._esm))
    page.wait_for_selector('.fe-view[data-state="ready"][data-position="1"]', timeout=20_000)
    assert page.locator(".fe-caption").inner_text() == "at 1"
    page.close()


def test_the_output_names_colab_s_widget_manager(monkeypatch):
    widgets = SimpleNamespace(_installed_url="manager.js")
    output = SimpleNamespace(enable_custom_widget_manager=lambda: None, _widgets=widgets)
    monkeypatch.setitem(sys.modules, "google.colab.output", output)
    _, metadata = fe.explorer(k=[1])(lambda fig, k: "")._repr_mimebundle_()
    assert metadata[WIDGET_VIEW]["colab"]["custom_widget_manager"]["url"] == "manager.js"
