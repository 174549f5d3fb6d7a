// Answer boxes, and a memory of what was answered. The rules are a table from practice/rules.py.

{
  // A browser may forbid storage. The page then works as before, and forgets.
  const attempt = (action) => {
    try {
      return action();
    } catch {}
  };
  const key = (name) => `forestedu ${location.pathname} ${name}`;
  const recall = (name) => attempt(() => localStorage.getItem(key(name)));
  const remember = (name, value) => attempt(() => localStorage.setItem(key(name), value));

  function number(text) {
    const form = /^([-+]?[\d.]+(?:e[-+]?\d+)?)(?: ?\/ ?([\d.]+))? ?(%)?(?: ?°| +(?!per ?cent)[a-z]{3,})?$/;
    const [, top, bottom = 1, percent] = text.replace("−", "-").match(form) ?? [];
    return top / bottom / (percent ? 100 : 1);
  }

  // Which reply an answer gets. The last two are for a wrong answer and an unreadable one.
  function reply(text, { rules, size, words, anyOrder }) {
    const items = text.toLowerCase().replace(/[[\]()"']/g, "").split(",");
    const given = items.map((item) => (words ? item.replaceAll("_", " ").replace(/^[ .]+|[ .]+$/g, "") : number(item.trim())));
    if (given.some((value) => !words && !Number.isFinite(value))) return -1;
    if (anyOrder) given.sort((a, b) => (a > b) - (a < b));
    const fits = (wanted, k) =>
      Array.isArray(wanted) ? wanted.some(([low, high]) => low <= given[k] && given[k] <= high) : [null, given[k]].includes(wanted);
    const rule = rules.find(([patterns]) => patterns.every((p) => p.length === given.length && p.every(fits)));
    return rule?.[1] ?? (given.length === size ? -2 : -1);
  }

  for (const form of document.querySelectorAll(".fe-answer")) {
    const input = form.querySelector("input");
    const replies = [...form.querySelector(".fe-replies").children];
    function check() {
      const chosen = input.value.trim() && replies.at(reply(input.value, JSON.parse(form.dataset.rules)));
      replies.forEach((one) => (one.hidden = one !== chosen));
      remember(form.id, input.value);
    }
    form.addEventListener("submit", (event) => (event.preventDefault(), check()));
    input.addEventListener("input", () => replies.forEach((one) => (one.hidden = true)));
    if ((input.value = recall(form.id) ?? "")) check();
  }

  for (const option of document.querySelectorAll(".fe-quiz details")) {
    option.open = recall(option.textContent) === "true";
    option.addEventListener("toggle", () => remember(option.textContent, option.open));
  }
}
