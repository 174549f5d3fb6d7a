"""The search page. Its index is the lessons' own sentences, so it quotes no menu and no TeX."""

import json
from pathlib import Path

from bs4 import BeautifulSoup

_NOT_PROSE = ".cell, .fe-offer, .fe-answer, details, .headerlink, .highlight, thead"


def write_passages(built: Path) -> None:
    """Put search.js in the place of Sphinx's search, with each section of the site to look in."""
    passages = []
    for page in sorted(built.glob("*.html")):
        page_soup = BeautifulSoup(page.read_bytes(), "html.parser")
        article = page_soup.select_one("article.bd-article")
        if page.stem in ("index", "search", "genindex") or not article or not article.h1:
            continue
        for part in article.select(_NOT_PROSE):
            part.decompose()
        for formula in article.select(".math"):
            latex = formula.get_text().strip()[2:-2]
            formula.replace_with(
                latex if latex.replace(" ", "").replace("=", "").isalnum() else "…"
            )
        for row in article.select("tbody tr"):  # which is then quoted as a sentence
            cells = [cell.extract() for cell in row.select("td")]
            row.append(sentence := page_soup.new_tag("p"))
            sentence.string = " · ".join(filter(None, (c.get_text().strip() for c in cells))) + "."
        title = article.h1.get_text()
        for section in reversed(article.select("section")):  # the inner ones first
            heading = section.extract().select("h1, h2, h3, h4")[0].extract().get_text()
            text = " ".join(" ".join(p.get_text() for p in section.select("p")).split())
            passages.append([f"{page.name}#{section['id']}", title, heading, text])
    script = (Path(__file__).parent / "static" / "search.js").read_text(encoding="utf-8")
    (built / "_static" / "searchtools.js").write_text(script, encoding="utf-8")
    (built / "searchindex.js").write_text(
        f"Search.passages = {json.dumps(passages)};", encoding="utf-8"
    )
