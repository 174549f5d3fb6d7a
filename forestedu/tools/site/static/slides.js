// Start a deck. Whatever is too wide or too tall for its slide is shrunk to fit, once it is typeset.

function fit(slide) {
  const body = slide.querySelector(".fe-body");
  const overflows = (el) => el.scrollWidth > el.clientWidth + 1 || el.scrollHeight > el.clientHeight + 1;
  body.style.fontSize = "";
  for (let share = 97; share > 50 && overflows(body); share -= 3) body.style.fontSize = `${share}%`;
}

window.MathJax = {
  options: { enableMenu: false, enableAssistiveMml: false },
  startup: {
    async pageReady() {
      await Reveal.initialize({
        width: 1920,
        height: 1080,
        margin: 0,
        center: false,
        controls: false,
        hash: true,
        slideNumber: "c/t",
        transition: "none",
        display: "flex",
        scrollActivationWidth: 0,
        plugins: [RevealNotes],
        // A slider that has the focus keeps the arrow keys, and a clicker still turns the page.
        keyboardCondition: () => !document.activeElement.matches("input"),
      });
      await MathJax.startup.defaultPageReady();
      fit(Reveal.getCurrentSlide());
      Reveal.on("slidechanged", ({ currentSlide }) => fit(currentSlide));
      document.body.dataset.ready = "yes";
    },
  },
};

addEventListener("keydown", (event) => {
  if (!event.target.matches?.("input") || !["PageDown", "PageUp", " ", "Escape"].includes(event.key)) return;
  event.preventDefault();
  event.stopPropagation();
  event.target.blur();
  if (event.key !== "Escape") event.key === "PageUp" ? Reveal.prev() : Reveal.next();
}, true);
