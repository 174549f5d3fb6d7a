from . import IRIS, X, Y, figure, tree


@figure(1, "irises by petal size")
def irises(_, panel):
    panel.assert_rows(*IRIS)


@figure(1, "asks about petal length")
def iris_tree(_, panel):
    panel.assert_diagram(tree(*IRIS, 42, max_depth=2), ["petal length", "petal width"])


@figure(1, "depth 3")
def small_tree(_, panel):
    panel.assert_diagram(tree(X, Y, max_depth=3))


@figure(1, "top of the full tree")
def full_tree(_, panel):
    panel.assert_diagram(tree(X, Y), whole=False)
    assert {"x3", "x7"} <= {text.split()[0] for text in panel.texts}


@figure(1, "own drawing")
def stump(names, panel):
    female, survived = names["fit_rows"]["female"], names["fit_survived"]
    assert panel.texts[0].startswith("female <= 0.5")
    for sex in (0, 1):
        counts = [int(sum((female == sex) & (survived == k))) for k in (0, 1)]
        assert any(f"value = {counts}" in text.replace(".0", "") for text in panel.texts)
