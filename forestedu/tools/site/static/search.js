// Takes the place of Sphinx's searchtools.js. search.py gives it [link, page, heading, text] for
// each section. A page ranks by where the words stand: in its title, in a heading, or in its text.

const Search = {
  passages: [],

  find(query) {
    const words = query.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? [];
    const stems = words.map((word) => word.replace(/(?<=....)(ing|ed|es|s)$/, ""));
    const matcher = (parts) => new RegExp(`(?<![\\p{L}\\p{N}])${parts.join("\\p{L}*\\W+")}`, "giu");
    const count = (text, parts) => text.match(matcher(parts))?.length ?? 0;
    const pages = new Map();
    for (const [link, title, heading, text] of words.length ? this.passages : []) {
      if (!stems.every((stem) => count(`${title} ${heading} ${text}`, [stem]))) continue;
      const score = 0.1 + 10 * count(heading, stems) + Math.min(5, count(text, stems));
      const page = pages.get(title) ?? { title, total: 100 * count(title, stems), score: 0 };
      page.total += score;
      if (score >= page.score) {
        const sentences = text.split(/(?<=[.?!]) /);
        const having = (parts) => sentences.find((sentence) => count(sentence, parts));
        const excerpt = (having(stems) ?? having([stems[0]]) ?? sentences[0]).slice(0, 300);
        Object.assign(page, { score, link, heading, excerpt });
      }
      pages.set(title, page);
    }
    return [...pages.values()].sort((a, b) => b.total - a.total);
  },

  performSearch(query) {
    const make = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const found = this.find(query);
    const list = make("ul", { className: "search" });
    for (const { link, title, heading, excerpt } of found) {
      const name = heading === title ? title : `${title}: ${heading}`;
      const item = list.appendChild(make("li"));
      item.append(make("a", { href: link, textContent: name }), make("p", { textContent: excerpt }));
    }
    const summary = make("p", { textContent: `Pages found: ${found.length}` });
    document.getElementById("search-results").replaceChildren(summary, list);
  },
};

addEventListener("load", () => {
  const query = new URLSearchParams(location.search).get("q");
  if (!query || !document.getElementById("search-results")) return;
  document.querySelectorAll('input[name="q"]').forEach((input) => (input.value = query));
  Search.performSearch(query);
});
