"""Sphinx's settings. The paths are those of the folder that build.py gathers."""

project = html_title = "Decision trees and random forests"
language = "en"
extensions = ["myst_nb"]
exclude_patterns = ["served"]

nb_execution_mode = "off"
nb_code_prompt_show = "Predict first, then show the result"
nb_code_prompt_hide = "Hide the result"
nb_render_markdown_format = "myst"  # worked calculations hold mathematics
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 3
smartquotes_action = "qe"  # an option such as --out keeps both its hyphens

# The full SVG build is one file that fetches nothing. Its menu would load more.
mathjax_path = "tex-svg-full.js"
mathjax4_config = {"options": {"enableMenu": False}}
myst_update_mathjax = False  # or it would skip the replies in an answer box

html_theme = "sphinx_book_theme"
html_theme_options = {
    "use_download_button": False,  # it would offer the page's source, not the lesson
    "use_fullscreen_button": False,
    "navbar_persistent": [],
    "footer_content_items": [],
    "search_bar_text": "Search the course",
}
html_context = {"default_mode": "auto"}
html_static_path = ["static"]
html_extra_path = ["served"]
html_css_files = ["view.css", "site.css"]
html_js_files = [
    (f"{name}.js", {"defer": "defer"}) for name in ("view", "explorers", "answers", "site")
]
html_favicon = "static/icon.svg"
html_copy_source = False
html_use_index = False
