import numpy as np
from pictures import assert_close

import forestedu as fe
from forestedu.plots import looks

from . import figure, tree


@figure(7, "four leaves")
def ten_rows(_, panel):
    panel.assert_diagram(tree(np.arange(1, 11)[:, None], [0, 0, 0, 0, 0, 1, 1, 0, 1, 1]))


@figure(7, "Four cost lines")
def cost_lines(_, panel):
    lines = [np.polyfit(*line, 1) for line in panel.curves(looks.FORMULA)]
    assert_close(lines, [[4, 0], [3, 0.3 * 4 / 9], [2, 0.5 * 0.32], [1, 0.48]], within=0.0005)
    price, lowest = panel.curve({"color": "#dddddd"})
    assert_close(lowest, np.interp(price, [0, 0.08, 0.32, 1], [0, 0.32, 0.8, 1.48]))


@figure(7, "On XOR")
def stopped_and_pruned(_, stopped, pruned):
    assert len(stopped.ax.collections[0].get_paths()) == 1
    rows, labels = fe.datasets.xor(400, 0)
    labels[:40] ^= 1
    pruned.assert_rows(rows, labels)
    pruned.assert_ground(tree(rows, labels, ccp_alpha=0.02).predict_proba)
