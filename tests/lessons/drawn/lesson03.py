import forestedu as fe

from . import figure, tree


@figure(3, "XOR")
def greed(_, *panels):
    for seed, panel in enumerate(panels):
        rows = fe.datasets.xor(200, 0, seed)
        panel.assert_rows(*rows)
        panel.assert_ground(tree(*rows, max_depth=2).predict_proba)
