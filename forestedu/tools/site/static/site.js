// What a page needs on a phone.

// A picture of two panels is shown as one above the other. Any other is shown at a size that can be
// read, to be scrolled sideways. A button shows it whole.
for (const picture of document.querySelectorAll(".fe-picture")) {
  const make = (tag, className) => Object.assign(document.createElement(tag), { className });
  const cut = Number(picture.closest("[data-cut]")?.dataset.cut);
  if (cut) {
    const second = make("div", "fe-second");
    const copy = () => {
      const image = picture.querySelector("img")?.cloneNode();
      if (image) second.replaceChildren(Object.assign(image, { alt: "" }));
    };
    picture.classList.add("fe-parted");
    picture.parentElement.style.setProperty("--cut", cut);
    picture.after(second);
    copy();
    new MutationObserver(copy).observe(picture, { childList: true });
  }
  const button = make("button", "fe-enlarge");
  const toggle = () => (button.textContent = picture.classList.toggle("fe-large") ? "Show it whole" : "Enlarge");
  toggle();
  button.addEventListener("click", toggle);
  (picture.closest(".fe-view") ?? picture).parentElement.append(button);
}

// The theme leaves its contents drawer open over the section that was chosen.
document.addEventListener("click", ({ target }) => target.closest('dialog a[href^="#"]')?.closest("dialog").close());
