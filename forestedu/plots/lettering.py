"""A reader's own names in a figure: always as plain text, and in a font that has their letters."""

import warnings
from contextlib import suppress
from functools import cache
from typing import Any

import matplotlib
from matplotlib import font_manager
from matplotlib.ft2font import FT2Font

NO_FONT = (
    "No installed font has some letters in your labels, so they are drawn as □. Install one, such "
    "as Noto Sans CJK (on Debian, Ubuntu or Colab: apt install fonts-noto-cjk), and restart Python."
)


def lettering(name: object) -> dict[str, Any]:
    """The text and its fonts, for matplotlib's `Text.set`."""
    text, families = str(name), list(matplotlib.rcParams["font.family"])
    for letter in _lacking(text):
        if family := _family_with(letter):
            families.append(family)
        else:
            _say_once()
            text = text.replace(letter, "□")
    return {"text": text, "family": list(dict.fromkeys(families)), "parse_math": False}


def can_draw(text: str) -> bool:
    """Whether some installed font has each letter."""
    return all(map(_family_with, _lacking(text)))


def _lacking(text: str) -> list[str]:
    """The letters that the usual font does not have."""
    if text.isascii():
        return []
    usual = font_manager.get_font(font_manager.findfont(font_manager.FontProperties()))
    return [c for c in dict.fromkeys(text) if c != "\n" and not usual.get_char_index(ord(c))]


@cache
def _family_with(letter: str) -> str:
    for path in _installed():
        with suppress(OSError, RuntimeError):  # a font that matplotlib cannot read
            if (font := FT2Font(path)).get_char_index(ord(letter)):
                _register(path)
                return font.family_name
    return ""


@cache
def _installed() -> list[str]:
    """The system's font files, with plain sans-serif ones first."""
    return sorted(
        font_manager.findSystemFonts(), key=lambda path: ("Sans" not in path, "Bold" in path, path)
    )


@cache
def _register(path: str) -> None:
    """matplotlib lists the fonts only once, and so misses any that were installed later."""
    font_manager.fontManager.addfont(path)


@cache
def _say_once() -> None:
    warnings.warn(NO_FONT, stacklevel=1)
