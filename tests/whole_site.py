"""Read a whole built site in Chromium: `python tests/whole_site.py DIR`. `.ci/run` does this."""

import re
import shutil
import sys
from pathlib import Path

from playwright.sync_api import sync_playwright

# Each slide that spills over its room, has type under 30 pixels high, or has TeX that failed.
FAULTS = """async () => {
    const faults = [];
    for (const [k, slide] of Reveal.getSlides().entries()) {
      Reveal.slide(k, 0, 99);
      const body = slide.querySelector(".fe-body");
      while (body.querySelector('.fe-view:not([data-state="ready"])'))
        await new Promise(requestAnimationFrame);
      fit(slide);
      const parts = [...body.querySelectorAll("p, pre, li, td")];
      const least = Math.min(...parts.map((part) => parseFloat(getComputedStyle(part).fontSize)));
      const over = [body.scrollWidth - body.clientWidth, body.scrollHeight - body.clientHeight];
      if (Math.max(...over) > 1) faults.push([k + 1, `spills by ${over}`]);
      else if (least < 30) faults.push([k + 1, `type of ${least} px`]);
      else if (body.querySelector("[data-mjx-error]")) faults.push([k + 1, "bad TeX"]);
    }
    return faults;
}"""
# What is cut off at the right of a phone's screen, other than a table or a picture that scrolls.
CUT_OFF = """() => [...document.querySelectorAll("article :is(pre, mjx-container > svg)")]
    .filter((part) => !part.closest("table"))
    .filter((p) => p.getBoundingClientRect().right > 390 || p.scrollWidth > p.clientWidth + 1)
    .map((part) => part.textContent.slice(0, 40) || "a formula")"""
NOTEBOOK_ONLY = re.compile(r"Shift\+Enter|[Rr]un (?:this|the next) cell|fe\.(?:drill|check)\(\"")


def slide_faults(page, path):
    page.goto(path.as_uri())
    page.wait_for_selector("body[data-ready]", timeout=120_000)
    return page.evaluate(FAULTS)


def faults(browser, site):
    hall = browser.new_page(viewport={"width": 1920, "height": 1080})
    phone = browser.new_page(viewport={"width": 390, "height": 800}, is_mobile=True)
    for lesson in sorted(site.glob("[0-9]*.html")):
        found = slide_faults(hall, lesson.with_name(f"slides-{lesson.name}"))
        phone.goto(lesson.as_uri())
        phone.evaluate("document.querySelectorAll('details').forEach((d) => (d.open = true))")
        phone.evaluate("window.MathJax?.startup?.promise")
        found += phone.evaluate(CUT_OFF) + NOTEBOOK_ONLY.findall(phone.inner_text("article"))
        yield from (f"{lesson.stem}: {fault}" for fault in found)
    for query, number in {"out of bag": "11", "pruning": "07", "Shapley value": "20"}.items():
        phone.goto(f"{(site / 'search.html').as_uri()}?q={query}")
        if not (first := phone.inner_text("#search-results a")).startswith(number):
            yield f"a search for {query!r} gives {first!r} first"


if __name__ == "__main__":
    with sync_playwright() as playwright:
        chromium = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        sys.exit("\n".join(faults(chromium, Path(sys.argv[1]).resolve())) or 0)
