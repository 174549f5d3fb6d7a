"""Find where a figure's panels part, so that a phone can show one above the other."""

import io
import re
from typing import Any

import numpy as np
from PIL import Image


def inked_columns(png: bytes) -> Any:
    """For each column of pixels, whether anything is drawn in it."""
    return np.asarray(Image.open(io.BytesIO(png)).convert("L")).min(axis=0) < 255


def cut(inked: Any) -> str:
    """An HTML attribute with the share of the width at the widest gap near the middle, if any."""
    gaps = [found.span() for found in re.finditer(rb"\x00+", inked.tobytes())]
    central = [(a, b) for a, b in gaps if 0.28 < (a + b) / 2 / len(inked) < 0.72]
    if not central:
        return ""
    start, end = max(central, key=lambda gap: gap[1] - gap[0])
    return f' data-cut="{(start + end) / 2 / len(inked):.3f}"'
