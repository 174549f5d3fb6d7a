"""Pixels as a small PNG in which every patch of colour is exact."""

import io
import zlib
from typing import Any

import numpy as np
from PIL import Image

EXACT = 128  # places in the palette for exact colours; the soft edges share the rest
MOST_SHARED = 0.04  # of the picture. The soft edges of its lines and letters take about 0.01


def encode(pixels: Any) -> bytes:
    """A PNG of an array [row, column, RGBA], laid on a white page."""
    if pixels[..., 3].min() < 255:
        page = Image.new("RGBA", pixels.shape[1::-1], "white")
        pixels = np.asarray(Image.alpha_composite(page, Image.fromarray(pixels)))
    image, out = _with_palette(pixels) or Image.fromarray(pixels).convert("RGB"), io.BytesIO()
    image.save(out, "png", compress_type=zlib.Z_RLE)
    return out.getvalue()


def _with_palette(pixels: Any) -> Image.Image | None:
    """The picture at one byte a pixel, or None if it has too many colours for that."""
    flat = np.ascontiguousarray(pixels).view(np.uint32).ravel()
    # A figure is mostly long runs of one colour, and it is far quicker to sort those.
    starts = np.flatnonzero(np.r_[True, flat[1:] != flat[:-1]])
    lengths = np.diff(starts, append=flat.size)
    colours, of_run = np.unique(flat[starts], return_inverse=True)
    area = np.bincount(of_run, lengths)
    patches = _patches(flat.reshape(pixels.shape[:2])).ravel()
    in_patch = np.bincount(of_run, np.logical_or.reduceat(patches, starts)) > 0
    common = np.lexsort((-area, ~in_patch))[:EXACT]
    if in_patch.sum() > EXACT or area[common].sum() < (1 - MOST_SHARED) * flat.size:
        return None
    rgb = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    near = Image.fromarray(rgb[np.newaxis]).quantize(256 - EXACT, Image.Quantize.FASTOCTREE)
    codes = np.array(near)[0] + len(common)
    codes[common] = np.arange(len(common))
    image = Image.fromarray(np.repeat(codes[of_run], lengths).reshape(pixels.shape[:2]))
    image.putpalette(rgb[common].tobytes() + bytes(near.getpalette() or []))
    return image


def _patches(grid: Any) -> Any:
    """Whether each pixel is the top left of a block of one colour, two pixels each way."""
    across, found = grid[:, :-1] == grid[:, 1:], np.zeros(grid.shape, bool)
    found[:-1, :-1] = across[:-1] & across[1:] & (grid[:-1, :-1] == grid[1:, :-1])
    return found
