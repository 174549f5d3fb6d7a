// The source of frames on the web site: files that frames.py drew. `mount` comes from view.js.

{
  const pool = { busy: 0, views: new Set() };
  const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

  function addSlider(el, name, labels, index) {
    const input = make("input", { type: "range", min: 0, max: labels.length - 1, value: index });
    const readout = make("span", { ariaHidden: "true" });
    const row = make("label", { className: "fe-slider" });
    const read = () => (input.ariaValueText = readout.textContent = labels[input.value]);
    input.disabled = labels.length === 1;
    input.autocomplete = "off";
    input.addEventListener("input", read);
    read();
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

  // On a phone a picture is shrunk to fit. This shows it at full size, to be scrolled sideways.
  function addEnlarger(picture) {
    const button = make("button", { className: "fe-enlarge", textContent: "Enlarge" });
    button.addEventListener("click", () => {
      button.textContent = picture.classList.toggle("fe-large") ? "Fit to screen" : "Enlarge";
    });
    (picture.closest(".fe-view") ?? picture).after(button);
  }

  document.querySelectorAll("[data-explorer]").forEach(addExplorer);
  document.querySelectorAll(".fe-picture").forEach(addEnlarger);

  // Search fetches each page that it finds to quote from it, which file:// forbids.
  if (location.protocol === "file:") DOCUMENTATION_OPTIONS.SHOW_SEARCH_SUMMARY = false;
}
