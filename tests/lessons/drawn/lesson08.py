import numpy as np
from pictures import assert_close

import forestedu as fe
from forestedu.plots import looks

from . import X_TEST, Y_TEST, figure, histogram


@figure(8, "bagged trees against B")
def bagging_curve(names, panel):
    rows = {"test accuracy": (X_TEST, Y_TEST), "true accuracy": fe.fresh_rows(20_000)}
    for label, (X, y) in rows.items():
        sizes, heights = panel.curve(label)
        ones = np.cumsum([member.predict(X) for member in names["bag"]], axis=0)
        assert_close(heights, [np.mean((ones[int(B) - 1] > B / 2) == y) for B in sizes])
    assert_close(panel.heights("test accuracy")[-1], 148 / 180)
    assert panel.heights(looks.LIMIT)[0] > panel.heights("true accuracy").max()


@figure(8, "Histogram of r")
def share_right(names, panel):
    right = [bar.get_height() for bar in panel.ax.patches if bar.get_x() > 0.49]
    assert histogram(panel)[0] == 20_000
    # The vote also wins about half of the rows on which the trees tie.
    assert_close(sum(right) / 20_000, names["bag"].score(*fe.fresh_rows(20_000)), within=0.003)
