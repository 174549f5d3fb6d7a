import forestedu as fe

from . import figure, tree


@figure(0, "asks about sex")
def passengers(_, panel):
    panel.assert_diagram(tree(*fe.datasets.titanic(), max_depth=2), ["class", "age", "female"])
