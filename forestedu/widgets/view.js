// The view of an explorer. It keeps the frames it has been sent, and fetches those near the
// sliders ahead of time. It is a classic script, because modules do not load from file://.
//
// `source` says where frames come from (kernel.js or explorers.js):
//   sliders       [[name, [label, ...]], ...]
//   scale         CSS pixels for each pixel of a picture
//   first         the reply for the starting position
//   position()    one index for each slider
//   load(position, ahead)  a promise of {url, bytes, caption, seconds}, {error},
//                          {interrupted} or {skipped}; `ahead` means nobody is waiting yet
//   trouble()     why no frame can be loaded now, or ""
//   pool          {busy, views}, shared by all the views that load from one place
// Call `update()` on the result whenever position() or trouble() may have changed.

const REACH = 200; // frames fetched around the sliders, at most
const BYTES = 20e6; // and their total size
const EFFORT = 20; // and the seconds that they take to draw
const SLOWEST = 3; // seconds: a frame that takes longer is drawn only on demand
const LANES = 3; // requests in flight, at most
const HOLD = 250; // milliseconds with no fetching ahead, after a sign that a jump is coming
const RETRY = 2000; // milliseconds before a picture that did not arrive is asked for again

function mount(el, source) {
  const add = (parent, tag, className) =>
    parent.appendChild(Object.assign(document.createElement(tag), { className }));
  const root = add(el, "div", "fe-view");
  const stage = add(root, "div", "fe-stage");
  const picture = add(stage, "div", "fe-picture");
  const notice = add(stage, "div", "fe-notice");
  const caption = add(root, "div", "fe-caption");
  const warning = add(root, "div", "fe-warning");
  const expand = add(root, "button", "fe-expand");
  const box = () => el.closest(".fe-explorer") ?? el;
  expand.textContent = "Full screen";
  expand.hidden = !document.fullscreenEnabled;
  expand.onclick = () =>
    document.fullscreenElement === box() ? document.exitFullscreen() : box().requestFullscreen();
  for (const spoken of [notice, caption, warning]) spoken.setAttribute("aria-live", "polite");

  const { pool, sliders } = source;
  const frames = new Map();
  const asked = new Set();
  let here = source.position();
  let near = []; // [position, steps from here], nearest first
  let travel = [0, 1]; // the slider last moved, and its direction
  let visible = false;
  let paused = false;
  let interrupted = false;
  let seconds = source.first.seconds ?? 0;
  let largest = 1;
  let transit = Infinity; // the least time that a request has spent on its way, in seconds
  let shown = null; // the position of the picture on screen
  let dragging = false;
  let lost = false; // whether the last picture failed to arrive
  let holding = null;

  const describe = (position) =>
    sliders.map(([name, labels], k) => `${name} = ${labels[position[k]]}`).join(", ");
  const missing = (position) => !frames.has(`${position}`) && !asked.has(`${position}`);
  const say = (node, text) => node.textContent !== text && (node.textContent = text);

  function survey() {
    const moves = [travel, ...sliders.flatMap((_, k) => [[k, 1], [k, -1]])];
    const reach = Math.min(REACH, BYTES / largest, EFFORT / seconds);
    const seen = new Set([`${here}`]);
    near = [[here, 0]];
    for (let i = 0; i < near.length && near.length < reach; i++) {
      const [from, steps] = near[i];
      for (const [k, step] of moves) {
        const to = from.map((index, j) => (j === k ? index + step : index));
        if (to[k] < 0 || to[k] >= sliders[k][1].length || seen.has(`${to}`)) continue;
        seen.add(`${to}`);
        near.push([to, steps + 1]);
      }
    }
    // A jump or a drag moves one slider, so each slider's whole track comes after the neighbours.
    const tracks = sliders.flatMap(([, labels], k) =>
      labels.map((_, index) => [here.with(k, index), Math.min(2.5, Math.abs(index - here[k]))]),
    );
    const close = (position) => seen.has(`${position}`);
    near = [...near, ...tracks.filter(([position]) => close(position))].sort((a, b) => a[1] - b[1]);
    const most = 2 * Math.min(REACH, BYTES / largest);
    for (const key of frames.keys()) if (frames.size > most && !close(key)) forget(key);
  }

  function forget(key) {
    const { image } = frames.get(key);
    if (image) URL.revokeObjectURL(image.src);
    frames.delete(key);
  }

  async function keep(position, reply) {
    if (reply.interrupted || reply.skipped) {
      for (const other of reply.interrupted ? pool.views : [view]) other.pause();
      interrupted ||= Boolean(reply.interrupted) && `${position}` === `${here}`;
      return;
    }
    const frame = { ...reply };
    if (reply.url) {
      frame.image = new Image();
      frame.image.alt = `${describe(position)}. ${reply.caption}`;
      lost = await new Promise((done) => {
        frame.image.onload = () => done(false);
        frame.image.onerror = () => done(true);
        frame.image.src = reply.url;
      });
      if (lost) return hold(RETRY);
      if (!pool.views.has(view)) return URL.revokeObjectURL(reply.url); // closed meanwhile
      frame.image.style.width = `${frame.image.naturalWidth * source.scale}px`;
    }
    frames.set(`${position}`, frame);
    seconds = reply.seconds ?? 0;
    largest = Math.max(largest, reply.bytes ?? 0);
  }

  // Ask for nothing ahead for a while, so that the next frame wanted finds no queue.
  function hold(milliseconds = HOLD) {
    clearTimeout(holding);
    holding = setTimeout(() => ((holding = null), fetchMore()), milliseconds);
  }

  function watchPointer({ type, target, buttons }) {
    const onSliders = box().contains(target) && !root.contains(target);
    const was = dragging;
    dragging = buttons > 0 && (type === "pointerdown" ? onSliders : dragging);
    if (onSliders || was) hold();
    if (was && !dragging) fetchMore();
  }

  async function request(position, ahead, known) {
    const began = performance.now();
    asked.add(`${position}`);
    pool.busy++;
    const reply = await (known ?? source.load(position, ahead));
    const spent = (performance.now() - began) / 1000;
    if (!known && reply.url) transit = Math.min(transit, Math.max(0, spent - (reply.seconds ?? 0)));
    await keep(position, reply);
    pool.busy--;
    asked.delete(`${position}`);
    show(ahead ? null : position);
    fetchMore();
  }

  // The frame that this view wants next, if the pool has room for it. Lower ranks go first.
  function wish() {
    if (source.trouble() || (lost && holding)) return null;
    // One request at a time leaves the shortest queue. More only fill the time spent in transit.
    const lanes = transit === Infinity ? 1 : Math.min(LANES, 1 + Math.floor(transit / (seconds || 1e-9)));
    // The frame that is wanted has a spare lane, except in a drag, where it would soon be stale.
    if (missing(here) && !interrupted)
      return pool.busy < lanes + !dragging ? { rank: 0, go: () => request(here, false) } : null;
    const held = [...pool.views].some((other) => other.holds());
    if (held || !visible || paused || document.hidden || seconds > SLOWEST || pool.busy >= lanes) return null;
    const [position, steps] = near.find(([position]) => missing(position)) ?? [];
    const rank = pool.moved === view ? steps : steps * 2;
    return position && { rank, go: () => request(position, true) };
  }

  function fetchMore() {
    for (;;) {
      const wishes = [...pool.views].map((other) => other.wish()).filter(Boolean);
      if (!wishes.length) return;
      wishes.sort((a, b) => a.rank - b.rank)[0].go();
    }
  }

  // `arrived` is a frame that was wanted a moment ago. It is shown, by name, until the next comes.
  function show(arrived) {
    const frame = frames.get(`${here}`);
    const trouble = source.trouble() || (lost && !frame ? "This picture did not arrive. Trying again …" : "");
    const ready = Boolean(frame) && !frame.error;
    const problem = frame?.error || trouble || (interrupted && "Interrupted. Move a slider to go on.");
    const newest = ready ? here : arrived;
    const image = frames.get(`${newest}`)?.image;
    if (image) shown = newest;
    if (image && picture.firstChild !== image) picture.replaceChildren(image);
    const behind = `Drawing ${describe(here)} …${shown ? ` The picture is for ${describe(shown)}.` : ""}`;
    say(caption, ready ? frame.caption : "");
    say(notice, ready ? "" : problem ? `${describe(here)}\n${problem}` : behind);
    say(warning, ready ? trouble : "");
    Object.assign(root.dataset, { position: here, shown });
    root.dataset.state = ready ? "ready" : problem ? "problem" : "waiting";
  }

  function update() {
    const now = source.position();
    const k = now.findIndex((index, j) => index !== here[j]);
    if (k >= 0) {
      travel = [k, Math.sign(now[k] - here[k])];
      if (Math.abs(now[k] - here[k]) > 1) hold();
      here = now;
      paused = interrupted = false;
      pool.moved = view;
      survey();
    }
    show();
    fetchMore();
  }

  const observer = new IntersectionObserver((entries) => {
    visible = entries.at(-1).isIntersecting;
    update();
  });
  const view = {
    update,
    wish,
    holds: () => dragging || holding !== null,
    pause: () => (paused = true),
    close() {
      observer.disconnect();
      clearTimeout(holding);
      pointer.forEach((type) => removeEventListener(type, watchPointer, true));
      document.removeEventListener("visibilitychange", update);
      pool.views.delete(view);
      [...frames.keys()].forEach(forget);
    },
  };
  pool.views.add(view);
  survey();
  request(source.first.position, false, source.first);
  const pointer = ["pointerdown", "pointermove", "pointerup", "pointercancel"];
  pointer.forEach((type) => addEventListener(type, watchPointer, true));
  observer.observe(root);
  document.addEventListener("visibilitychange", update);
  return view;
}
