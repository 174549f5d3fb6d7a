import numpy as np
from pictures import assert_close

from . import X, Y, figure, tree


@figure(12, "depth 2")
def credited_tree(_, panel):
    panel.assert_diagram(tree(X, Y, max_depth=2))


@figure(12, "Permutation importance by column")
def permutation_bars(names, panel):
    heights = [panel.named_bars[str(j)] for j in range(20)]
    assert_close(heights, names["result"].importances.mean(axis=1))
    assert set(np.argsort(heights)[-2:]) == {4, 6}


@figure(12, "Breiman's importance")
def breiman_bars(_, panel):
    clear = {int(column) for column, height in panel.named_bars.items() if height > 0.005}
    assert clear == {1, 4, 6, 11, 14, 15, 18}
