// The source of frames in a live notebook. It is appended to view.js and run by anywidget.

const GONE = ["starting", "restarting", "autorestarting", "terminating", "dead"];
const STOPPED =
  "The kernel has stopped or restarted. For live sliders, run the lesson again down to this cell.";
const OFFLINE =
  "The kernel is out of reach. If it does not come back, start it and run the lesson again.";

function render({ model, el }) {
  const sliders = model.get("sliders");
  // anywidget may stop offering the manager. The view then waits, and still shows no stale frame.
  const manager = model.widget_manager;
  const kernel = manager?.kernel;
  // Colab makes only the models that it is asked for, and the links are not among the box's children.
  const link = () => model.get("links").forEach((id) => manager?.get_model(id)?.catch(() => {}));
  link();
  model.on("change:links", link);
  guardSaving(manager?.context);
  const pools = (globalThis.foresteduPools ??= new WeakMap());
  const owner = kernel ?? manager ?? model;
  if (!pools.has(owner)) pools.set(owner, { busy: 0, views: new Set() });

  const pending = new Map();
  let stopped = false;
  const offline = () => Boolean(kernel) && kernel.connectionStatus !== "connected";
  const withPicture = (reply, png) =>
    png?.byteLength
      ? { ...reply, bytes: png.byteLength, url: URL.createObjectURL(new Blob([png], { type: "image/png" })) }
      : reply;
  const abandon = () => [...pending.values()].forEach((settle) => settle({ skipped: true }));

  function load(position) {
    return new Promise((resolve) => {
      const key = `${position}`;
      const settle = (reply) => {
        if (pending.get(key) === settle) pending.delete(key);
        resolve(reply);
      };
      pending.set(key, settle);
      // A kernel that goes idle with no reply was interrupted outside the drawing function.
      // Colab, which offers no kernel, says "idle" as soon as the request has been sent.
      const status = ({ content }) =>
        kernel && content.execution_state === "idle" && setTimeout(settle, 250, { interrupted: true });
      model.send({ position }, { iopub: { status } });
    });
  }

  const view = mount(el, {
    sliders,
    load,
    scale: model.get("scale"),
    pool: pools.get(owner),
    first: withPicture(model.get("first"), model.get("first_png")),
    position: () => sliders.map((_, k) => model.get(`index${k}`)),
    trouble: () => (stopped ? STOPPED : offline() ? OFFLINE : ""),
  });

  // A stock slider's handle has no name for a screen reader, and speaks its index as its value.
  // Its readout takes typing, which would relabel the picture without moving the slider.
  function mendSliders() {
    el.closest(".fe-explorer")?.querySelectorAll(".widget-slider").forEach((slider, k) => {
      const [name, labels] = sliders[k];
      const handle = slider.querySelector(".noUi-handle");
      handle.setAttribute("aria-label", name);
      handle.setAttribute("aria-valuetext", labels[model.get(`index${k}`)]);
      slider.querySelector(".widget-readout").contentEditable = "false";
      redrawn.observe(slider, { subtree: true, attributeFilter: ["aria-valuetext", "contenteditable"] });
    });
    redrawn.takeRecords(); // these changes call for no more mending
  }
  // Notebook 7 takes the arrow keys for its own commands, unless their target says not to.
  const claimArrows = ({ target, key }) =>
    target.matches?.(".fe-explorer .noUi-handle") &&
    target.toggleAttribute("data-lm-suppress-shortcuts", /^(Arrow|Home|End|Page)/.test(key));
  addEventListener("keydown", claimArrows, true);
  const redrawn = new MutationObserver(mendSliders);
  const placed = new ResizeObserver(mendSliders);
  placed.observe(el);

  const receive = (reply, buffers) =>
    pending.get(`${reply.position}`)?.(withPicture(reply, buffers?.[0]));
  model.on("msg:custom", receive);
  // anywidget drops every message to a model whose script took over 2 s to load, as it can in a
  // busy browser. So replies are also read straight from the kernel's connection.
  function overhear(_, { direction, msg: { content, buffers } }) {
    const mine = direction === "recv" && content.comm_id === model.get("comm_id");
    if (mine && content.data?.method === "custom") receive(content.data.content, buffers);
  }
  kernel?.anyMessage.connect(overhear);
  sliders.forEach((_, k) => model.on(`change:index${k}`, view.update));

  function watchKernel() {
    stopped ||= kernel.isDisposed || GONE.includes(kernel.status);
    if (stopped || offline()) abandon();
    view.update();
  }
  const signals = kernel ? [kernel.statusChanged, kernel.connectionStatusChanged, kernel.disposed] : [];
  signals.forEach((signal) => signal.connect(watchKernel));

  return () => {
    signals.forEach((signal) => signal.disconnect(watchKernel));
    kernel?.anyMessage.disconnect(overhear);
    removeEventListener("keydown", claimArrows, true);
    placed.disconnect();
    redrawn.disconnect();
    view.close();
    abandon();
  };
}

export default { render };
