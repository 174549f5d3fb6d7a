"""A forest that reads handwritten digits."""

from itertools import product
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from sklearn.ensemble import RandomForestClassifier

from ..forests.members import first_trees
from ..plots import log_x, looks, panels
from ..widgets.explorer import Explorer, explorer
from ..widgets.progress import progress
from .depth import NO_LIMIT, max_depth

DOWN, ACROSS, PITCH = 4, 5, (10, 14)  # the pictures shown, and the pixels from one to the next


def read_digits(X_train: Any, y_train: Any, X_test: Any, y_test: Any) -> Explorer:
    """Depth, B and m of a forest that reads pictures of 8 by 8 pixels, given as rows of 64."""
    X, y = np.array(X_test), np.array(y_test)
    depths: list[Any] = [1, 2, 3, 5, NO_LIMIT]
    sizes, ms = [1, 3, 10, 30, 100], [1, 8, 64]
    said = {}
    for depth, m in progress(product(depths, ms)):
        forest = RandomForestClassifier(
            sizes[-1], max_depth=max_depth(depth), max_features=m, random_state=0
        ).fit(X_train, y_train)
        for B, chances in first_trees(forest, X, sizes).items():
            said[depth, B, m] = forest.classes_[chances.argmax(axis=1)]
    scores = {setting: np.mean(answers == y) for setting, answers in said.items()}

    @explorer(depth=depths, B=sizes, m=ms)
    def digits_read(fig: Figure, depth: Any = 3, B: int = 30, m: int = 8) -> str:
        left, right = panels(fig, 4, 3, left=0.02)
        _draw_answers(left, X, y, said[depth, B, m])
        for other in ms:
            look = looks.TEST | {"marker": "."} if other == m else looks.ONE_TREE | {"alpha": 1}
            right.plot(sizes, [scores[depth, size, other] for size in sizes], **look)
        right.plot(B, scores[depth, B, m], **looks.HERE)
        log_x(right, sizes, "number of trees, B")
        right.set(ylim=(0, 1.02), ylabel="share read correctly", title="Its score on new digits")
        trees = "One tree" if B == 1 else f"A forest of {B} trees"
        return f"{trees} reads {scores[depth, B, m]:.3f} of {len(y):,} new digits correctly."

    return digits_read


def _draw_answers(ax: Axes, X: Any, y: Any, said: Any) -> None:
    """The first pictures, each beside its answer, which is boxed if it is wrong."""
    sheet = np.zeros((DOWN * PITCH[0], ACROSS * PITCH[1]))
    wrong = {"facecolor": looks.CLASS_COLOURS[1], "edgecolor": "black", "pad": 2}
    for k in range(min(DOWN * ACROSS, len(y))):
        top, side = np.multiply(divmod(k, ACROSS), PITCH)
        sheet[top + 1 : top + 9, side : side + 8] = X[k].reshape(8, 8)
        box = None if said[k] == y[k] else wrong
        ax.text(side + 9.5, top + 4.5, str(said[k]), ha="center", va="center", size=13, bbox=box)
    ax.imshow(sheet, cmap="gray_r", interpolation="nearest")
    ax.set_axis_off()
    ax.set_title("New digits, and the forest's answers")
