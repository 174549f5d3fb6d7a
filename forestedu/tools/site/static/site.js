// What a page needs on a phone.

// A picture is shown at a size that can be read, to be scrolled sideways, or whole.
for (const picture of document.querySelectorAll(".fe-picture")) {
  const button = Object.assign(document.createElement("button"), { className: "fe-enlarge" });
  const toggle = () => (button.textContent = picture.classList.toggle("fe-large") ? "Show it whole" : "Enlarge");
  toggle();
  button.addEventListener("click", toggle);
  (picture.closest(".fe-view") ?? picture).after(button);
}

// The theme leaves its contents drawer open over the section that was chosen.
document.addEventListener("click", ({ target }) => target.closest('dialog a[href^="#"]')?.closest("dialog").close());
