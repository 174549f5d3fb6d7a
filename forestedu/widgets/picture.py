"""Draw a figure in the course's style, without pyplot, and turn it into a small PNG."""

import io
import textwrap
from base64 import b64encode
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from . import backdrop
from .png import encode

SIZE = (8.4, 3.6)  # inches: with its sliders and caption, a figure fits a 1366×768 screen
DPI = 160
SCALE = 100 / DPI  # shown smaller than drawn, to be sharp on a dense screen
# The reader's own style, such as a dark one, is set aside. Only their choice of font stays.
_DRAWING = ("axes.", "boxplot.", "figure.", "grid.", "hatch.", "legend.", "lines.", "patch.")
_STYLE: dict[Any, Any] = {
    **{
        name: value
        for name, value in matplotlib.rcParamsDefault.items()
        if name.startswith((*_DRAWING, "image.", "path.", "text.", "xtick.", "ytick."))
    },
    **matplotlib.rc_params_from_file(
        Path(__file__).parent / "course.mplstyle", use_default_template=False
    ),
    "figure.dpi": DPI,
    "figure.figsize": list(SIZE),
    "figure.constrained_layout.use": True,
    "text.hinting": "no_hinting",  # it is slow, and of no use in a picture that is then scaled
}


@contextmanager
def styled_figure(size: tuple[float, float] = SIZE) -> Iterator[Figure]:
    """A blank figure. The course's style holds inside the block, and only there."""
    now = matplotlib.rcParams
    interactive = matplotlib.is_interactive()
    try:
        with matplotlib.rc_context({k: v for k, v in _STYLE.items() if now[k] != v}):
            yield FigureCanvasAgg(Figure(size)).figure
            # Jupyter turns this on when pyplot is first used, and it must stay on afterwards.
            interactive = matplotlib.is_interactive()
    finally:
        matplotlib.interactive(interactive)


def to_png(fig: Figure) -> bytes:
    """The figure as a PNG."""
    return encode(_render(fig))


def with_footer(png: bytes, heading: str, text: str) -> bytes:
    """The picture with a bold heading and some wrapped text under it."""
    picture = Image.open(io.BytesIO(png))
    width = picture.width / DPI
    lines = [(line, "bold") for line in textwrap.wrap(heading, int(width * 10.5))]
    lines += [(line, "normal") for line in textwrap.wrap(text, int(width * 12.5))]
    rows = len(lines) + 0.6
    with styled_figure((width, 0.21 * rows)) as fig:
        fig.add_artist(Line2D([0, 1], [0.99, 0.99], color="#999999", linewidth=0.8))
        for row, (line, weight) in enumerate(lines, 1):
            fig.text(0.012, 1 - row / rows, line, size=10, weight=weight, parse_math=False)
        footer = _render(fig)
    page = Image.new("RGBA", (picture.width, picture.height + len(footer)), "white")
    page.paste(picture)
    page.paste(Image.fromarray(footer), (0, picture.height))
    return encode(np.asarray(page))


def bundle(png: bytes, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Data and metadata of a Jupyter output that shows the picture, or else the text."""
    data = {"image/png": b64encode(png).decode(), "text/plain": text}
    width = round(Image.open(io.BytesIO(png)).width * SCALE)
    return data, {"image/png": {"width": width, "alt": text}}


def _render(fig: Figure) -> Any:
    canvas = FigureCanvasAgg(fig)
    backdrop.draw(canvas)
    return np.asarray(canvas.buffer_rgba())
