// The source of frames on the web site: files that frames.py drew. `mount` comes from view.js.

{
  const pool = { busy: 0, views: new Set() };
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  // A finger that lands on a track moves its slider at once. If the page then scrolls, put it back.
  function guardScrolling(input) {
    let before;
    input.addEventListener("pointerdown", () => (before = input.value));
    function putBack() {
      input.value = before;
      input.dispatchEvent(new Event("input", { bubbles: true }));
    }
    input.addEventListener("pointercancel", putBack);
  }

  function addSlider(el, name, labels, index) {
    const input = make("input", { type: "range", min: 0, max: labels.length - 1, value: index });
    const readout = make("span", { ariaHidden: "true" });
    const row = make("label", { className: "fe-slider" });
    const read = () => (input.ariaValueText = readout.textContent = labels[input.value]);
    input.disabled = labels.length === 1;
    input.autocomplete = "off";
    input.addEventListener("input", read);
    read();
    guardScrolling(input);
    row.append(make("b", { textContent: name }), input, readout);
    el.append(row);
    return input;
  }

  function addExplorer(el) {
    const { folder, sliders, start, scale, bytes, captions } = JSON.parse(el.dataset.explorer);
    const inputs = sliders.map(([name, labels], k) => addSlider(el, name, labels, start[k]));
    const frame = (position) => {
      const name = position.join("-");
      return { position, bytes, url: `${folder}/${name}.png`, caption: captions[name] };
    };
    const steps = (position) => position.reduce((sum, at, k) => sum + Math.abs(at - start[k]), 0);
    // A reader who only scrolls past pays for the frames one step away, and no more.
    let moved = false;
    const view = mount(el, {
      sliders,
      scale,
      pool,
      first: frame(start),
      position: () => inputs.map((input) => input.valueAsNumber),
      load: async (position, ahead) =>
        ahead && !moved && steps(position) > 1 ? { skipped: true } : frame(position),
      trouble: () => "",
    });
    el.addEventListener("input", () => {
      moved = true;
      view.update();
    });
  }

  document.querySelectorAll("[data-explorer]").forEach(addExplorer);
}
