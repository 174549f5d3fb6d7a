"""In a lesson's kernel: make each explorer that is shown write all its frames to files."""

import json
from html import escape
from itertools import count, islice, product
from pathlib import Path

import numpy as np
from IPython import get_ipython
from IPython.display import display

from ...widgets.explorer import Explorer
from ...widgets.picture import SCALE
from .panels import cut, inked_columns

MOST_FRAMES = 2000  # a few minutes of drawing, and about 50 MB


def record(root: str, folder: str) -> None:
    """From now on, show explorers as `export` does, in numbered folders under root/folder."""
    numbers = count(1)

    def show(explorer: Explorer) -> None:
        html = export(explorer, Path(root), f"{folder}/explorer{next(numbers)}")
        display({"text/html": html}, raw=True)

    get_ipython().display_formatter.ipython_display_formatter.for_type(Explorer, show)


def export(explorer: Explorer, root: Path, folder: str) -> str:
    """Draw every frame into root/folder, and return the HTML that explorers.js gives sliders to."""
    grid = product(*(range(len(ladder)) for ladder in explorer.values.values()))
    positions = list(islice(grid, MOST_FRAMES + 1))
    if len(positions) > MOST_FRAMES:
        raise ValueError(f"{explorer!r} has over {MOST_FRAMES} settings, too many for the site")
    (root / folder).mkdir(parents=True)
    captions, largest, inked = {}, 0, []
    for position in positions:
        setting = explorer.setting_at(position)
        try:
            frame = explorer.frame(**setting)
        except Exception as error:
            error.add_note(f"while drawing the frame for {setting}")
            raise
        inked.append(inked_columns(frame.png))
        name = "-".join(map(str, position))
        (root / folder / f"{name}.png").write_bytes(frame.png)
        captions[name], largest = frame.caption, max(largest, len(frame.png))
    (root / folder / "start.png").write_bytes(explorer.frame().png)
    facts = {
        "folder": folder,
        "sliders": list(explorer.labels.items()),
        "start": explorer.position_of(),
        "scale": SCALE,
        "bytes": largest,
        "captions": captions,
    }
    parting = cut(np.any(inked, axis=0)) if len(set(map(len, inked))) == 1 else ""
    return (
        f'<div class="fe-explorer"{parting} '
        f'data-explorer="{escape(json.dumps(facts, ensure_ascii=False))}">'
        "<noscript>These sliders need JavaScript.</noscript></div>"
    )
