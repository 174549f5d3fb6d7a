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
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from PIL import Image

from .canvas import Canvas

SIZE = (8.4, 3.6)  # inches: with its sliders and caption, a figure fits a 1366×768 screen
DPI = 160
SCALE = 100 / DPI  # shown smaller than drawn, to be sharp on a dense screen
_STYLE: Any = matplotlib.rc_params_from_file(
    Path(__file__).parent / "course.mplstyle", use_default_template=False
)
# Fitting letters to the pixel grid is slow, and of no use in a picture that is then scaled.
_STYLE["text.hinting"] = "no_hinting"


@contextmanager
def styled_figure(size: tuple[float, float] = SIZE) -> Iterator[Figure]:
    """A blank figure. The course's style holds inside the block, and only there."""
    with matplotlib.rc_context(_STYLE):
        yield Canvas(Figure(size, dpi=DPI, layout="constrained")).figure


def to_png(fig: Figure) -> bytes:
    """The figure as a PNG."""
    return _encode(_render(fig))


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
    page = Image.new("RGBA", (picture.width, picture.height + footer.height), "white")
    page.paste(picture)
    page.paste(footer, (0, picture.height))
    return _encode(page)


def bundle(png: bytes, text: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """Data and metadata of a Jupyter output that shows the picture, or else the text."""
    data = {"image/png": b64encode(png).decode(), "text/plain": text}
    width = round(Image.open(io.BytesIO(png)).width * SCALE)
    return data, {"image/png": {"width": width, "alt": text}}


def _render(fig: Figure) -> Image.Image:
    canvas = Canvas(fig)
    canvas.draw()
    return Image.fromarray(np.asarray(canvas.buffer_rgba()).copy())


def _encode(image: Image.Image) -> bytes:
    """A palette PNG, which is under half the size of a full-colour one."""
    # Quantising would merge white with pale colours, so white goes through it as transparent.
    pixels = np.array(image)
    whole = pixels.view(np.uint32)
    whole[whole == 0xFFFFFFFF] = 0
    small = Image.fromarray(pixels).quantize(256, Image.Quantize.FASTOCTREE)
    palette = np.array(small.getpalette("RGBA"), np.uint8).reshape(-1, 4)
    palette[palette[:, 3] == 0] = 255
    small.putpalette(palette[:, :3].tobytes())
    out = io.BytesIO()
    small.save(out, "png", compress_level=4)
    return out.getvalue()
